"""The store for files outside an archive. Each is read once, so that a later change to it changes nothing here."""

import os
import weakref
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial, reduce
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any

from bgtools.base.limits import MEGABYTE
from bgtools.base.parallel.workers import Workers
from bgtools.base.saving import anchored
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import ReplayedFile
from bgtools.dataset.store import Part, Store
from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ROW_CLASSES, SUMMARY_TABLES, Tables, extend, no_rows

if TYPE_CHECKING:
    import pyarrow as pa

_BYTES_IN_MEMORY = 8 * MEGABYTE  # more spill to a temporary file


class MemoryStore(Store):
    def __init__(self, sources: Iterable[Source], workers: Workers, paths: list[str] | None = None) -> None:
        """Keep the files' bytes. `paths` says where they lie on the disk, if their names do not."""
        super().__init__()
        self._spool = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self._shelf: dict[str, tuple[Source, int, int]] = {}  # with the start and the size of its bytes
        for source in sources:
            if source.name not in self._shelf:  # a member of a zip may be given alone too
                self._shelf[source.name] = source._replace(data=b""), self._spool.tell(), self._spool.write(source.data)
        self._workers, self._folder, self._arrow = workers, os.getcwd(), dict[str, "pa.Table"]()
        self.size, self._paths = self._spool.tell(), paths

    @property
    def names(self) -> Sequence[str]:
        return list(self._shelf)

    def paths(self, names: Iterable[str]) -> list[str]:
        if self._paths is not None:
            return self._paths
        skipped = {row["file"] for row in self.summary["skipped"]}  # they only lay in a folder
        return anchored(set(names) - skipped, self._folder)

    def sources(self, names: Iterable[str]) -> Iterator[Source]:
        for source, start, size in map(self._shelf.__getitem__, names):
            self._spool.seek(start)
            yield source._replace(data=self._spool.read(size))

    def _tables(self, wanted: Sequence[str]) -> Iterator[Tables]:
        with self._workers.start() as executor:
            yield from self.each_file(partial(ReplayedFile.tables, wanted=wanted), self.sources(self.names), executor)

    @cached_property
    def summary(self) -> Tables:
        """The small tables of an audit, as rows, so that a plain audit needs no Arrow."""
        return reduce(extend, self._tables(SUMMARY_TABLES), no_rows())

    @cached_property
    def depths(self) -> dict[MatchKey, str | None]:
        return dict.fromkeys((row["file"], row["match"]) for row in self.summary["matches"])

    def parts(self, table: str) -> list[Part]:
        from bgtools.tables.frames import joined, to_arrow

        table = table.removeprefix("bare_")
        if table not in self._arrow:
            parts, row_class = self._tables([table]) if table == "rolls" else [self.summary], ROW_CLASSES[table]
            self._arrow[table] = joined(row_class, (to_arrow(row_class, part[table]) for part in parts))
        return [self._arrow[table]]

    def __reduce__(self) -> tuple[Any, ...]:
        return MemoryStore, (list(self.sources(self.names)), self._workers, self.paths(self.names))
