"""An analysis in memory. Its matches are kept as rows in Arrow, which take a tenth of the room of their objects."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import pyarrow as pa

from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ANALYSIS_TABLES, ROW_CLASSES, Tables
from bgtools.tables.frames import joined, to_arrow

ArrowTables = dict[str, pa.Table]


def in_arrow(tables: Tables) -> ArrowTables:
    return {table: to_arrow(ROW_CLASSES[table], rows) for table, rows in tables.items()}


def _stretches(table: pa.Table) -> dict[MatchKey, tuple[int, int]]:
    """For each match, the index of its first row and its number of rows."""
    numbered = table.select(["file", "match"]).append_column("row", pa.array(range(len(table)), pa.int64()))
    groups = numbered.group_by(["file", "match"]).aggregate([("row", "min"), ("row", "count")]).to_pylist()
    return {(group["file"], group["match"]): (group["row_min"], group["row_count"]) for group in groups}


class Prices:
    """The tables of an analysis, with the players' names as the files have them."""

    def __init__(self, parts: Iterable[ArrowTables], *, cache: bool) -> None:
        parts = list(parts)
        self.tables = {name: joined(ROW_CLASSES[name], (part[name] for part in parts)) for name in ANALYSIS_TABLES}
        self.cache = cache  # whether what is later worked out from it may be kept

    @cached_property
    def _places(self) -> dict[str, dict[MatchKey, tuple[int, int]]]:
        return {name: _stretches(table) for name, table in self.tables.items()}

    def rows_of(self, key: MatchKey) -> Tables:
        return {
            name: table.slice(*self._places[name].get(key, (0, 0))).to_pylist() for name, table in self.tables.items()
        }

    def only(self, key: MatchKey) -> "Prices":
        return Prices([in_arrow(self.rows_of(key))], cache=self.cache)

    @cached_property
    def priced_rolls(self) -> Counter[MatchKey]:
        counts = Counter[MatchKey]()
        for row in self.tables["players"].select(["file", "match", "rolls"]).to_pylist():
            counts[row["file"], row["match"]] += row["rolls"]
        return counts
