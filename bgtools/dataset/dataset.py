"""The matches that were given together, as selected, renamed and analysed."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

from bgtools.base.parallel.workers import Workers
from bgtools.base.printable import printable
from bgtools.base.saving import OverwriteGuard
from bgtools.dataset.copies import Duplicate, duplicates_among, version_of
from bgtools.dataset.inputs import Source
from bgtools.dataset.memory import MemoryStore
from bgtools.dataset.replaying import Product, ReplayedFile
from bgtools.dataset.store import Part, Store
from bgtools.errors import BgtoolsError
from bgtools.model.priced import PricedMatch
from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ANALYSIS_TABLES, ROW_CLASSES, SUMMARY_TABLES
from bgtools.tables.columns import Row

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from bgtools.dataset.prices import Prices

_log = logging.getLogger(__name__)


def _renamed(aliases: Mapping[str, str], file: ReplayedFile) -> ReplayedFile:
    matches = (
        replace(m, names=(aliases.get(m.names[0], m.names[0]), aliases.get(m.names[1], m.names[1])))
        for m in file.matches
    )
    return file._replace(matches=tuple(matches)) if aliases else file


def _of_renamed(make: Callable[[ReplayedFile], Product], aliases: Mapping[str, str], file: ReplayedFile) -> Product:
    return make(_renamed(aliases, file))


@dataclass(frozen=True, eq=False)
class Dataset:
    """A view of some stores. It never changes: `replace` gives another view, which shares them."""

    stores: tuple[Store, ...]
    workers: Workers = field(default_factory=Workers)
    encoding: str | None = None  # as the user named it
    selected: tuple[MatchKey, ...] | None = None  # in their order; None for all
    aliases: Mapping[str, str] = field(default_factory=dict)
    prices: "Prices | None" = None  # its analysis, which stands in for any that the stores hold

    @cached_property
    def keys(self) -> tuple[MatchKey, ...]:
        return tuple(key for store in self.stores for key in store.depths) if self.selected is None else self.selected

    def only(self, keys: Iterable[MatchKey]) -> Self:
        return replace(self, selected=tuple(keys))

    @cached_property
    def guard(self) -> OverwriteGuard:
        return OverwriteGuard(path for store in self.stores for path in store.paths(store.names))

    # Files and matches

    @cached_property
    def _homes(self) -> dict[str, Store]:
        return {name: store for store in self.stores for name in store.names}

    def home_of(self, name: str) -> Store:
        if name not in self._homes:
            raise BgtoolsError(f"no such file was loaded: {name}")
        return self._homes[name]

    def sources(self, store: Store) -> Iterator[Source]:
        """A store's selected files, and those without a match, so that they are still reported."""
        if self.selected is None:
            return store.sources(store.names)
        numbers, with_matches = defaultdict(set), {file for file, _ in store.depths}
        for file, number in self.selected:
            numbers[file].add(number)
        names = [name for name in store.names if name in numbers or name not in with_matches]
        return (source._replace(selected=frozenset(numbers[source.name])) for source in store.sources(names))

    def files(self) -> Iterator[ReplayedFile]:
        return (
            _renamed(self.aliases, store.replayed(source)) for store in self.stores for source in self.sources(store)
        )

    def each_file(self, make: Callable[[ReplayedFile], Product]) -> Iterator[Product]:
        """What `make` makes of each of `files`, on the workers."""
        with self.workers.start() as executor:
            for store in self.stores:
                yield from store.each_file(partial(_of_renamed, make, self.aliases), self.sources(store), executor)

    def file_of(self, key: MatchKey) -> ReplayedFile:
        """The file of one match, with that match alone. Raises BgtoolsError if it can no longer be read."""
        name, number = key
        store = self.home_of(name)
        file = store.replayed(next(store.sources([name])))
        if file.error:
            raise BgtoolsError(f"{name}: {file.error}")
        if not file.only([number]).matches:
            raise BgtoolsError(f"{name}: there is no match {number}; the last is {file.matches[-1].number}")
        return _renamed(self.aliases, file.only([number]))

    def priced(self, file: ReplayedFile) -> PricedMatch:
        """The first match of a file, with whatever analysis there is."""
        from bgtools.analysis.priced import unpriced
        from bgtools.tables.codec import decoded

        match = file.matches[0]
        rows = self.prices and self.prices.rows_of(match.key)
        return decoded(match, rows) if rows and rows["players"] else unpriced(match)

    def readable(self, key: MatchKey) -> PricedMatch | None:
        """One match; or None, with an error in the log, if its file can no longer be read."""
        try:
            return self.priced(self.file_of(key))
        except BgtoolsError as error:
            _log.error("%s", printable(str(error)))
            return None

    # Tables

    def _parts(self, table: str) -> list[Part]:
        if self.prices and table in (*ANALYSIS_TABLES, "bare_rolls"):
            return [self.prices.tables[table]] if table in ANALYSIS_TABLES else []
        return [part for store in self.stores for part in store.parts(table)]

    def query(self, sql: str, parameters: Sequence[Any] = ()) -> "pa.Table":
        """Run SQL over the tables as selected and renamed, starting again if an archive changes meanwhile."""
        from bgtools.dataset.queries import View, run_query

        while True:
            before = [store.state() for store in self.stores]
            try:
                return run_query(sql, parameters, View(self._parts, self.selected, self.aliases), self.workers.jobs)
            except BgtoolsError:
                if [store.state() for store in self.stores] == before:
                    raise

    @cached_property
    def _plain_stores(self) -> list[MemoryStore] | None:
        """The stores, if their rows are this view's as they stand, so that no query is needed."""
        in_memory = [store for store in self.stores if isinstance(store, MemoryStore)]
        return in_memory if len(in_memory) == len(self.stores) and self.selected is None and not self.aliases else None

    def table(self, name: str) -> "pa.Table":
        from bgtools.tables.frames import joined

        return (
            self.query(f"FROM parts.{name}")
            if self._plain_stores is None
            else joined(ROW_CLASSES[name], self._parts(name))
        )

    def rows(self, table: str) -> list[Row]:
        if self._plain_stores is None or table not in SUMMARY_TABLES:
            return list(self.table(table).to_pylist())
        return [row for store in self._plain_stores for row in store.summary[table]]

    @cached_property
    def _frames(self) -> dict[str, "pd.DataFrame"]:
        return {}

    def frame(self, table: str) -> "pd.DataFrame":
        from bgtools.tables.frames import from_arrow

        if table not in self._frames:
            self._frames[table] = from_arrow(self.table(table))
        return self._frames[table]

    @cached_property
    def match_rows(self) -> dict[MatchKey, Row]:
        return {(row["file"], row["match"]): row for row in self.rows("matches")}

    @property
    def players(self) -> list[str]:
        """Each name, once for each match played."""
        return [row[side] for row in self.match_rows.values() for side in ("left", "right")]

    # Copies

    @cached_property
    def duplicates(self) -> list[Duplicate]:
        """The matches that pooled figures leave out, as another copy of each counts."""
        priced = self.prices.priced_rolls if self.prices else {}
        return duplicates_among(version_of(row, priced.get(key, 0)) for key, row in self.match_rows.items())

    @cached_property
    def counted(self) -> list[MatchKey]:
        left_out = {duplicate.left_out.key for duplicate in self.duplicates}
        return [key for key in self.keys if key not in left_out]

    def __reduce__(self) -> tuple[Any, ...]:
        return Dataset, (self.stores, self.workers, self.encoding, self.selected, self.aliases, self.prices)
