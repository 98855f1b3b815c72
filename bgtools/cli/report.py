"""`bgtools report`."""

import sys
from typing import Any

import click

from bgtools.cli import options, output
from bgtools.cli.engine import Request, engine_options
from bgtools.cli.loading import narrowed, player_names
from bgtools.cli.options import Chosen
from bgtools.errors import BgtoolsError, EngineError
from bgtools.names import known_name
from bgtools.printable import printable
from bgtools.saving import names_a_folder, output_path


def _is_folder(out: str) -> bool:
    path = output_path(out)
    if names_a_folder(out):
        return True
    if path.suffix.lower() in (".html", ".htm"):
        return False
    if path.suffix or path.exists():
        raise BgtoolsError(f"{out}: the page's name must end in .html; for a new folder of pages, end it in /")
    return True


@click.command()
@engine_options
@options.selection
@click.option("--title", metavar="TEXT", help="The heading, such as an event's name.")
@click.option("--audit-only", is_flag=True, help="Show the moves and the faults, without the engine.")
@options.flag("--comments", "Put the files' comments into the page, where everybody can read them.")
@options.out("FILE.html|FOLDER", "The page to write, or a folder for an index and a page for each match.")
def report(chosen: Chosen, out: str, title: str | None, audit_only: bool, comments: bool, **given: Any) -> None:
    """Write an offline viewer, for a match or for a collection.

    --player says whose page a collection opens on. Alone, it leaves the other players' matches in the report.
    """
    from bgtools.render.viewer.report import Report

    request, folder = Request(**given), _is_folder(out)
    if audit_only and (request.depth or request.stored):
        raise BgtoolsError("--audit-only shows no analysis; leave out --depth and --stored")
    collection = narrowed(request.load(), chosen.unless_only_a_player())
    player = known_name(chosen.player, player_names(collection)) if chosen.player and collection.match_rows else None
    if audit_only:
        analysis, status = (
            None,
            output.UNUSABLE if output.report_unreadable(collection.table("files").to_pylist()) else 0,
        )
    else:
        try:
            analysis, status = request.analyse(collection)
        except EngineError as error:
            raise EngineError(f"{error}\nWith --audit-only, a report needs no engine.") from None
        collection = analysis._collection
    if collection.match_rows:
        written = Report(
            collection, analysis, title, player, cache=not request.no_cache, progress=True, comments=comments
        )
        print(printable(f"Wrote {written.save(out, folder=folder)}"))
    sys.exit(status)
