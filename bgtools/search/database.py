"""Answers searches and SQL about a collection, and leaves an archive's rows on the disk."""

import copy
import logging
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self, Unpack

import duckdb
import pyarrow as pa

from bgtools.collection.collection import MatchCollection
from bgtools.collection.selection import Selection, selected
from bgtools.errors import BgtoolsError, UnknownNameError
from bgtools.printable import counted
from bgtools.search.connection import connect, run_query
from bgtools.search.filters import needs_analysis, search_query
from bgtools.search.read_only import ReadOnlyFiles
from bgtools.search.tables import HeldTables, TableParts
from bgtools.search.views import VIEWS, create_views, views_for, words_in
from bgtools.tables.matches import MatchRow

_TABLES_HINT = f"The tables are {', '.join(VIEWS)}."
_ANALYSED_NAMES = re.compile(r"\b(players|cubes|alternatives|loss|luck|best|counted|grade|joker|equity|mwc)", re.I)
_ROWS_AT_ONCE = 1000
_log = logging.getLogger(__name__)


def _explained(error: duckdb.Error) -> BgtoolsError:
    if isinstance(error, duckdb.PermissionException):
        return BgtoolsError(f"a query cannot use files. {_TABLES_HINT}")
    hint = f" {_TABLES_HINT}" if isinstance(error, duckdb.CatalogException) else ""
    return BgtoolsError(f"the query failed: {str(error).splitlines()[0]}{hint}")


class Database:
    def __init__(self, collection: MatchCollection, held: HeldTables = lambda table: None) -> None:
        self._parts = TableParts(collection, held)
        self.selected = self._parts.selected_matches()

    def select(self, **selection: Unpack[Selection]) -> Self:
        """An unknown name selects nothing, with a warning."""
        if all(value is None for value in selection.values()):
            return self
        batches = self.query("FROM matches").to_batches(_ROWS_AT_ONCE)
        matches = [MatchRow(**row) for batch in batches for row in batch.to_pylist()]
        narrowed = copy.copy(self)
        try:
            narrowed.selected = [
                (match.file, match.match) for match in selected(matches, self._parts.collection.aliases, **selection)
            ]
        except UnknownNameError as error:
            _log.warning("%s", error)
            narrowed.selected = []
        return narrowed

    def _run(self, query: str, parameters: Sequence[Any]) -> pa.Table:
        """Each query has a connection of its own, so none affects the next."""
        views, collection = views_for(query), self._parts.collection
        tables = self._parts.for_views(views)
        files = ReadOnlyFiles()
        with connect(collection.workers.jobs, files) as connection:
            create_views(connection, files, views, tables, collection.aliases, self.selected)
            return run_query(connection, query, parameters)

    def query(self, query: str, parameters: Sequence[Any] = ()) -> pa.Table:
        """It starts again if a writer retires a revision in the meantime."""
        while True:
            before = self._parts.revisions()
            try:
                return self._run(query, parameters)
            except duckdb.Error as error:
                if self._parts.revisions() == before:
                    raise _explained(error) from None

    def count(self, rows: str) -> int:
        return int(self.query(f"SELECT count(*) AS n FROM {rows}")["n"][0].as_py())

    def _warn_of_missing_analysis(self) -> None:
        if bare := self.count('matches ANTI JOIN players USING (file, "match")'):
            _log.warning("%s without analysis; analyse or import with a depth to include them", counted(bare, "match"))

    def sql(self, query: str, parameters: Sequence[Any] = ()) -> pa.Table:
        """A user's query."""
        if _ANALYSED_NAMES.search(query) or {"actions", "error"} <= words_in(query):
            self._warn_of_missing_analysis()
        return self.query(query, parameters)

    def search(self, filters: Mapping[str, Any]) -> pa.Table:
        """Among the selected matches: `select` takes the filters that choose them."""
        query, parameters = search_query(filters)
        if needs_analysis(filters):
            if not self.count("players") and self.count("matches"):
                raise BgtoolsError(
                    "these filters need analysis: give --depth to `search` or `import`, or in Python use .analyze()"
                )
            self._warn_of_missing_analysis()
        return self.query(query, parameters)
