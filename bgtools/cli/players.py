"""`bgtools players`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import bgtools
from bgtools.base.printable import counted
from bgtools.cli import loading, options, output
from bgtools.cli.filters import filter_options, given_filters
from bgtools.cli.options import Format

if TYPE_CHECKING:
    import pandas as pd

    from bgtools import Analysis

_GROUPINGS = {
    "plans": "plan",
    "mistakes": "mistake",
    "kinds": "kind",
    "phases": "phase",
    "cube_errors": "cube error",
    "scores": "score",
}
_TABLES = ("standings", "progress", "head_to_head", "trend", "leaks", *_GROUPINGS, "openings", "study", "files")


def _table(analysis: "Analysis", name: str, given: loading.Given, *, rough: bool) -> "pd.DataFrame":
    player = given["player"]
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "standings": analysis.standings,
        "head_to_head": lambda: analysis.head_to_head(rough=rough),
        "progress": lambda: analysis.progress(player),
        "trend": lambda: analysis.trend(given["period"]),
        "leaks": lambda: analysis.leaks(player),
        "openings": analysis.openings,
        "study": lambda: analysis.study_list(player, given["count"], **given_filters(given)),
    }
    table = analysis.losses(_GROUPINGS[name]) if name in _GROUPINGS else tables[name]()
    return table if player is None else table[table["player"] == player]


@click.command()
@options.analysing
@filter_options
@options.number("--count", "The length of the study list; 10 by default.", least=0, default=10)
@click.option("--period", type=click.Choice(["day", "week", "month", "quarter", "year"]), help="The step of the trend.")
@options.printing
def players(form: Format, table: str | None, **given: Any) -> None:
    """Say whether a player is improving and what to work on, and compare the players.

    Without --player, the verdict is on whoever has the most decisions. With --opponent, it tells how that opponent's
    cube errs too. The filters of `search` narrow the study list.

    Tables: standings, progress, head_to_head, trend, leaks, plans, mistakes, kinds, phases, cube_errors, scores,
    openings, study, files.
    """
    from bgtools.cli import analysis_text

    printed, whole = output.chosen_tables(form, table, _TABLES), loading.loaded(given["paths"], given)
    if filters := given_filters(given):
        whole[:0].search(**filters)  # a mistake shows before the wait for the engine
    analysis = loading.analysed(loading.selected(whole, given), given)
    analysis_text.warn_of_doubts(analysis)
    analysis.study_list(given["player"])  # refuses a player without a priced decision

    def rows(name: str) -> bgtools.Rows:
        return (
            whole.rows(name)
            if name == "files"
            else bgtools.Rows.of(_table(analysis, name, given, rough=form is not Format.TEXT))
        )

    if form is Format.TEXT:
        if left_out := len(whole) - len(analysis):
            print(f"{counted(len(analysis), 'match')} selected; {left_out:,} more are left aside.\n")
        analysis_text.print_players(analysis, rows, given["player"], given["opponent"])
        analysis_text.print_copies(analysis)
    else:
        output.print_data(form, printed, rows)
