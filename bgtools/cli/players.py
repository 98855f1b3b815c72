"""`bgtools players`."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from bgtools.cli import options, output
from bgtools.cli.engine import Request, engine_options
from bgtools.cli.loading import file_rows, narrowed, player_names
from bgtools.cli.options import Chosen, Format
from bgtools.printable import counted
from bgtools.tables.files import FileRow

if TYPE_CHECKING:
    import pandas as pd

    from bgtools.analysed import Analysis

_TABLES = (
    "standings",
    "head_to_head",
    "trend",
    "leaks",
    "plans",
    "mistakes",
    "kinds",
    "phases",
    "cube_errors",
    "scores",
    "openings",
    "study",
    "files",
)


def _player_table(analysis: "Analysis", name: str, player: str | None, count: int) -> "pd.DataFrame":
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "standings": analysis.standings,
        "head_to_head": analysis.head_to_head,
        "trend": analysis.trend,
        "leaks": lambda: analysis.leaks(player),
        "plans": lambda: analysis.losses("plan"),
        "mistakes": lambda: analysis.losses("mistake"),
        "kinds": lambda: analysis.losses("kind"),
        "phases": lambda: analysis.losses("phase"),
        "cube_errors": lambda: analysis.losses("cube error"),
        "scores": lambda: analysis.losses("score"),
        "openings": analysis.openings,
        "study": lambda: analysis.study_list(player, count),
    }
    table = tables[name]()
    return table if player is None else table[table["player"] == player]


@click.command()
@engine_options
@options.selection
@options.number("--count", "The length of the study list; 10 by default.", least=0, default=10)
@options.output_format
@options.table
def players(chosen: Chosen, count: int, output_format: Format, table: str | None, **given: Any) -> None:
    """Compare players across matches. With --player, show that player's progress, leaks and study list.

    Tables: standings, head_to_head, trend, leaks, plans, mistakes, kinds, phases, cube_errors, scores, openings,
    study, files.
    """
    from bgtools.cli import analysis_text
    from bgtools.players.ratings import made_by, shown

    printed, request = output.chosen_tables(output_format, table, _TABLES), Request(**given)
    whole, player = request.load(), chosen.player
    collection = narrowed(whole, chosen)
    analysis, status = request.analyse(collection)
    analysis_text.warn_of_doubts(analysis)
    made_by(analysis.decisions, player)  # refuses a player without a priced decision
    everybody = [collection.aliases.get(name, name) for name in player_names(whole)]
    output.hint_at_aliases(everybody, [player] if player else player_names(collection))

    def sheet(name: str) -> output.Sheet:
        if name == "files":
            return output.sheet(FileRow, file_rows(whole))
        return output.frame_sheet(_player_table(analysis, name, player, count))

    def text_rows(name: str) -> list[dict[str, Any]]:
        rows = _player_table(analysis, name, player, count)
        return output.frame_sheet(shown(rows) if "adjusted_pr" in rows else rows).records()

    if output_format is Format.TEXT:
        if left_out := len(whole.match_rows) - len(collection.match_rows):
            print(f"{counted(len(collection.match_rows), 'match')} selected; {left_out:,} more are left aside.\n")
        analysis_text.print_players(analysis, text_rows, player)
        analysis_text.print_copies(analysis, collection)
    else:
        output.print_data(output_format, printed, sheet)
    sys.exit(status)
