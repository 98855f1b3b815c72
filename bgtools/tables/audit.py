"""The tables that describe matches, by name, and how an audited match fills those that need no analysis."""

from collections.abc import Iterator

from bgtools.model.replayed import ReplayedMatch
from bgtools.tables.columns import Row
from bgtools.tables.decisions import AlternativeRow, CubeRow, PricedRollRow, RollRow, roll_row
from bgtools.tables.files import FileRow, SkippedRow
from bgtools.tables.findings import FindingRow, finding_rows
from bgtools.tables.games import GameRow, game_row
from bgtools.tables.matches import MatchRow, match_row
from bgtools.tables.players import PlayerRow

Tables = dict[str, list[Row]]  # some rows of some tables

SUMMARY_TABLES = ("files", "skipped", "matches", "games", "findings")  # `rolls` is large, and made only on request
ANALYSIS_TABLES = ("priced_rolls", "cubes", "players", "alternatives")
ROW_CLASSES: dict[str, type] = {
    "files": FileRow,
    "skipped": SkippedRow,
    "matches": MatchRow,
    "games": GameRow,
    "findings": FindingRow,
    "rolls": RollRow,
    "priced_rolls": PricedRollRow,
    "cubes": CubeRow,
    "players": PlayerRow,
    "alternatives": AlternativeRow,
}


def no_rows() -> Tables:
    return {table: [] for table in ROW_CLASSES}


def extend(tables: Tables, more: Tables) -> Tables:
    """`tables`, with the rows of `more` added to it."""
    for table, rows in more.items():
        tables[table] += rows
    return tables


def audit_rows(match: ReplayedMatch, table: str) -> Iterator[Row]:
    if table == "matches":
        yield match_row(match)
    for game in match.games:
        if table == "games":
            yield game_row(match, game)
        elif table == "findings":
            yield from finding_rows(match, game)
        elif table == "rolls":
            yield from (roll_row(match, game, roll) for roll in range(1, len(game.turns) + 1))
