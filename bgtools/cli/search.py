"""`bgtools search`."""

from typing import Any

import click

import bgtools
from bgtools.base.printable import counted
from bgtools.cli import loading, options, output
from bgtools.cli.filters import filter_options, given_filters
from bgtools.cli.options import Format
from bgtools.errors import BgtoolsError, UnknownNameError

_SHOWN_AS_TEXT = 50
_COLUMNS = {
    "File": ("file", "s"),
    "Game": ("game", "d"),
    "Roll": ("roll", "d"),
    "Player": ("player", "s"),
    "Dice": ("dice", "s"),
    "Played": ("play", "s"),
    "Best": ("best", "s"),
    "Mistake": ("mistake", "s"),
    "Loss": ("loss", ".3f"),
    "Depth": ("depth", "s"),
    "Distance": ("distance", "d"),
    "Position": ("xgid", "s"),
}


def _print_text(rows: "bgtools.Rows", *, is_sql: bool, is_cut: bool) -> None:
    if is_sql:
        numbers = {name for row in rows for name, value in row.items() if isinstance(value, int | float)}
        output.print_table(rows, {name: (name, ".6g" if name in numbers else "s") for name in rows.columns})
    elif rows:
        for row in rows:
            row["mistake"] = row["mistake"] or row["error"]  # a cube error has its name however small it is
        used = {
            heading: column for heading, column in _COLUMNS.items() if any(r.get(column[0]) is not None for r in rows)
        }
        output.print_table(rows[:_SHOWN_AS_TEXT] if is_cut else rows, used)
    more = is_cut and len(rows) > _SHOWN_AS_TEXT
    print(f"The first {_SHOWN_AS_TEXT}; --limit or --format csv gives more" if more else counted(len(rows), "row"))


@click.command()
@options.paths
@options.reading
@filter_options
@options.number("--limit", "The most rows to give.", least=0)
@click.option("--sql", metavar="QUERY", help="One DuckDB query, instead of filters, over the selected matches.")
@options.depth("Analyse the matches first.")
@options.stored
@options.printing
def search(paths: tuple[str, ...], sql: str | None, form: Format, table: str | None, **given: Any) -> None:
    """Find decisions and positions. Scores and checkers are seen by the player who decides, whom --player names.

    Tables: actions (with --sql, rows), files.
    """
    filters = given_filters(given) | ({} if given["limit"] is None else {"limit": given["limit"]})
    if sql and filters:
        raise BgtoolsError(f"--sql takes no --{min(filters).replace('_', '-')}; put the condition in the query")
    printed, whole = (
        output.chosen_tables(form, table, ("rows" if sql else "actions", "files")),
        loading.loaded(paths, given),
    )
    try:
        matches, names = whole.select(**loading.conditions(given)), {key: given[key] for key in ("player", "opponent")}
    except UnknownNameError as error:
        output.complain(str(error))
        matches, names = whole[:0], {}
    if given["depth"] or given["stored"]:
        matches = loading.analysed(matches, given)
    if is_cut := form is Format.TEXT and not (sql or filters.keys() & {"limit", "near"}):
        filters["limit"] = _SHOWN_AS_TEXT + 1
    found = bgtools.Rows.of(matches.sql(sql, arrow=True) if sql else matches.search(arrow=True, **names, **filters))
    if form is Format.TEXT:
        _print_text(found, is_sql=bool(sql), is_cut=is_cut)
    else:
        output.print_data(form, printed, lambda name: whole.rows(name) if name == "files" else found)
