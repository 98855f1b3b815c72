"""Works out the columns that the package relies on, for tables that an earlier release stored without them."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from bgtools.dataset.archive.disk import ArchiveDisk
from bgtools.dataset.archive.index import Segment
from bgtools.model.replayed import ANSWERS
from bgtools.notation.xgid import parse_board
from bgtools.rules.game_plans import plan_of
from bgtools.tables.audit import ROW_CLASSES

if TYPE_CHECKING:
    import pyarrow as pa

_COMPLETE_FROM = {"matches": 4, "rolls": 1, "priced_rolls": 1, "cubes": 1}  # the version of the tables


def lacks_columns(segment: Segment, table: str) -> bool:
    """True if any of the segment's files has rows in this table from before its columns were complete."""
    return min(file.tables_version for file in segment.files) < _COMPLETE_FROM.get(table, 0)


def _add_extents(matches: list[dict[str, Any]], games: list[dict[str, Any]]) -> None:
    by_match = defaultdict(list)
    for game in games:
        by_match[game["file"], game["match"]].append(game)
    for match in matches:
        own = by_match[match["file"], match["match"]]
        match["guesses"], match["stood"] = match["guesses"] or 0, match["stood"] or 0
        match["finished_games"] = sum(game["winner"] is not None for game in own)
        match["open_rolls"] = sum(game["rolls"] for game in takewhile(lambda g: g["winner"] is None, reversed(own)))


def _add_plans(rows: list[dict[str, Any]]) -> None:
    for row in rows:
        if row["xgid"] and not row["plan"]:
            board = parse_board(row["xgid"].removeprefix("XGID=").partition(":")[0])
            row["plan"] = plan_of(board.flipped() if row.get("action") in ANSWERS.values() else board, row["kind"])


def completed(disk: ArchiveDisk, segment: Segment, table: str, names: Mapping[str, str]) -> "pa.Table":
    """The rows of the files in `names`, under the names that it gives them."""
    from bgtools.tables.frames import to_arrow

    rows = [row for row in disk.read_table(segment, table).to_pylist() if row["file"] in names]
    if table == "matches":
        _add_extents(rows, disk.read_table(segment, "games").to_pylist())
    else:
        _add_plans(rows)
    return to_arrow(ROW_CLASSES[table], [row | {"file": names[row["file"]]} for row in rows])
