"""`bgtools report`."""

from typing import Any

import click

from bgtools.base.printable import printable
from bgtools.cli import loading, options
from bgtools.errors import BgtoolsError, EngineError


@click.command()
@options.analysing
@click.option("--title", metavar="TEXT", help="The heading, such as an event's name.")
@click.option("--audit-only", is_flag=True, help="Show the moves and the faults, without the engine.")
@options.flag("--comments", "Put the files' comments into the page, where everybody can read them.")
@options.out(
    "FILE.html|FOLDER", "The page to write, or a folder for an index and a page for each match.", ".html", ".htm", ""
)
def report(out: str, title: str | None, audit_only: bool, comments: bool, **given: Any) -> None:
    """Write an offline viewer, for a match or for a collection.

    --player says whose page a collection opens on. Alone, it leaves the other players' matches in the report.
    """
    if audit_only and (given["depth"] or given["stored"]):
        raise BgtoolsError("--audit-only shows no analysis; leave out --depth and --stored")
    whole = loading.loaded(given["paths"], given)
    if not (matches := loading.selected(whole, given, unless_only_a_player=True)):
        return
    whole.select(player=given["player"])  # an unknown name is refused before the wait for the engine
    try:
        shown = matches if audit_only else loading.analysed(matches, given)
    except EngineError as error:
        raise EngineError(f"{error}\nWith --audit-only, a report needs no engine.") from None
    print(printable(f"Wrote {shown.report(out, given['player'], title=title, comments=comments)}"))
