"""`bgtools search`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from bgtools.cli import options, output
from bgtools.cli.options import Format
from bgtools.collection.collection import MatchCollection
from bgtools.errors import BgtoolsError
from bgtools.parallel.workers import Workers
from bgtools.printable import counted
from bgtools.sources.finding import is_archive

if TYPE_CHECKING:
    import pyarrow as pa

    from bgtools.search.database import Database

_SHOWN_AS_TEXT = 50
_ROWS_AT_ONCE = 5000
_COLUMNS = {
    "File": ("file", "s"),
    "Game": ("game", "d"),
    "Roll": ("roll", "d"),
    "Player": ("player", "s"),
    "Dice": ("dice", "s"),
    "Played": ("play", "s"),
    "Best": ("best", "s"),
    "Error": ("error", "s"),
    "Loss": ("loss", ".3f"),
    "Depth": ("depth", "s"),
    "Distance": ("distance", "d"),
    "Position": ("xgid", "s"),
}


def _sheet(table: "pa.Table") -> output.Sheet:
    from bgtools.tables.frames import with_plain_dates

    table = with_plain_dates(table)
    rows = (tuple(row.values()) for batch in table.to_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
    return output.Sheet(table.column_names, rows)


def _report_unreadable(database: "Database") -> int:
    if not database.count("files"):
        output.require_files(0, database.count("skipped"))
    return output.report_unreadable(database.query("FROM files WHERE error IS NOT NULL").to_pylist())


def _analysed(collection: MatchCollection, database: "Database", depth: str | None, *, stored: bool) -> "Database":
    """The selected matches alone go to the engine."""
    from bgtools.matches import Matches

    if database.selected is not None:
        unread = database.query("SELECT file FROM files WHERE error IS NOT NULL UNION SELECT file FROM skipped")
        collection = collection.only(database.selected, unread["file"].to_pylist())
    return Matches(collection).analyze(depth, stored=stored)._database


def _print_text(found: output.Sheet, *, is_sql: bool, is_cut: bool) -> None:
    rows = found.records()
    if is_sql:
        numbers = {name for row in rows for name, value in row.items() if isinstance(value, int | float)}
        output.print_table(rows, {name: (name, ".6g" if name in numbers else "s") for name in found.columns})
    elif rows:
        used = {
            heading: column for heading, column in _COLUMNS.items() if any(r.get(column[0]) is not None for r in rows)
        }
        output.print_table(rows[:_SHOWN_AS_TEXT] if is_cut else rows, used)
    more = is_cut and len(rows) > _SHOWN_AS_TEXT
    print(f"The first {_SHOWN_AS_TEXT}; --limit or --format csv gives more" if more else counted(len(rows), "row"))


@click.command()
@options.paths
@options.encoding
@options.selection
@options.filters
@options.number("--limit", "The most rows to give.", least=0)
@click.option("--sql", metavar="QUERY", help="One DuckDB query, instead of filters, over the selected matches.")
@options.depth("Analyse the matches first.")
@options.stored
@options.output_format
@options.table
@options.jobs
@options.scheduler
def search(
    paths: tuple[str, ...],
    chosen: options.Chosen,
    encoding: str | None,
    sql: str | None,
    depth: str | None,
    stored: bool,
    output_format: Format,
    table: str | None,
    jobs: int | None,
    scheduler: str | None,
    **given: Any,
) -> None:
    """Find decisions and positions. Scores and checkers are seen by the player who decides, whom --player names.

    Tables: actions (with --sql, rows), files.
    """
    from bgtools.search.database import Database
    from bgtools.search.filters import needs_analysis

    filters = {name: value for name, value in given.items() if value is not None}
    if sql and filters:
        raise BgtoolsError(f"--sql takes no --{min(filters).replace('_', '-')}; put the condition in the query")
    printed = output.chosen_tables(output_format, table, ("rows" if sql else "actions", "files"))
    collection = MatchCollection.kept(paths, Workers(jobs, scheduler), encoding)
    for aliases in chosen.aliases:
        collection = collection.with_aliases(aliases)
    everything = Database(collection)
    unreadable = _report_unreadable(everything)
    searched = everything.select(**chosen.conditions)
    if depth or stored or (needs_analysis(filters) and not all(map(is_archive, paths))):
        searched = _analysed(collection, searched, depth, stored=stored)
    is_cut = output_format is Format.TEXT and not (sql or filters.keys() & {"limit", "near"})
    if is_cut:
        filters["limit"] = _SHOWN_AS_TEXT + 1
    found = searched.sql(sql) if sql else searched.search(filters | {"player": chosen.player})
    if output_format is Format.TEXT:
        _print_text(_sheet(found), is_sql=bool(sql), is_cut=is_cut)
    else:
        output.print_data(
            output_format, printed, lambda name: _sheet(everything.query("FROM files") if name == "files" else found)
        )
    sys.exit(output.UNUSABLE if unreadable else 0)
