"""The methods `search` and `sql` of the classes that hold a collection."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import pandas as pd
import pyarrow as pa

from bgtools.collection.collection import MatchCollection
from bgtools.search.filters import Filters, selection_in
from bgtools.tables.frames import from_arrow
from bgtools.tables.schema import AUDIT_TABLES

if TYPE_CHECKING:
    from bgtools.search.database import Database


class Searchable:
    _collection: MatchCollection

    def _search_table(self, table: str) -> pa.Table | None:
        """A table that is in memory already; any other is read where it lies."""
        return self._collection.table(table) if table in AUDIT_TABLES else None

    @cached_property
    def _database(self) -> "Database":
        from bgtools.search.database import Database

        return Database(self._collection, self._search_table)

    def search(self, **filters: Unpack[Filters]) -> pd.DataFrame:
        """The rolls and cube decisions that pass every filter.

        The filters are those of `select`, where `player` is also who decides, and score, away, cube, dice, kind, plan,
        type, error, min_loss, max_loss, position, pattern, near and limit.
        """
        return from_arrow(self._database.select(**selection_in(filters)).search(filters))

    def sql(self, query: str, parameters: Sequence[Any] = ()) -> pd.DataFrame:
        """One DuckDB query over files, skipped, matches, games, findings, rolls, cubes, players, alternatives, actions.

        It can touch no other file. Each `?` in the query takes the next of `parameters`.
        """
        return from_arrow(self._database.sql(query, parameters))
