"""`bgtools edit`."""

import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import bgtools
from bgtools.base.printable import printable
from bgtools.base.saving import output_path
from bgtools.cli.places import located, place_options

_HINT = "To transcribe a match, name its file: bgtools edit final.mat. "


def _names_a_match(target: str, given: dict[str, Any]) -> bool:
    """A file's name does, unless a move in it or other conditions are asked for."""
    asks_more = any(value is not None for name, value in given.items() if name not in ("target", "match", "encoding"))
    suffix = Path(target).suffix[1:].lower()
    is_a_name = suffix.isalpha() and suffix != "xgp" and "\n" not in target
    return is_a_name and not asks_more


@click.command()
@click.argument("target", metavar="[FILE|POSITION]", required=False)
@place_options
@click.option("--launch/--no-launch", default=True, help="Open the browser, or only print the address.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any free one.")
def edit(launch: bool, port: int, **given: Any) -> None:
    """Transcribe a match, or set up a position, on a board in your browser.

    FILE is a new .mat file, or any match to go on with or correct. It is saved after every change, and your original is
    kept. With a POSITION, with --game and --roll, or with nothing, you set up a position and see the best action.
    """
    import asyncio
    import webbrowser

    from bgtools.editor.match_file import MatchFile
    from bgtools.editor.server import serve
    from bgtools.editor.session import Session

    given["target"] = target = given["target"] or bgtools.Position.start().xgid
    if _names_a_match(target, given):
        session = Session(MatchFile(output_path(target), given["match"] or 1, given["encoding"]))
    else:
        session = Session(located(given).position)

    def announce(address: str) -> None:
        saving = f"Every change is saved to {printable(str(session.file.path))}. " if session.file else _HINT
        click.echo(f"The editor is at {address}\n{saving}Ctrl-C stops the editor.")
        if launch:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    sys.warnoptions.append("ignore:resource_tracker")  # loky cleans up after a stopped worker, and need not say so
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(session, port, announce))
