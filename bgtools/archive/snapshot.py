"""An archive as it stood when it was opened."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bgtools.archive.store import Segment, Store, StoredFile
from bgtools.errors import ArchiveError
from bgtools.tables.schema import ANALYSIS_TABLES
from bgtools.work.sources import Source


def _rows_of(rows: Any, files: list[StoredFile]) -> Any:
    import pyarrow as pa
    import pyarrow.compute as pc

    return rows.filter(pc.is_in(rows["file"], pa.array([file.name for file in files], pa.string())))


def _contents(file: StoredFile) -> tuple[str, str, list[int]]:
    return file.name, file.sha256, [match.number for match in file.matches]


class Snapshot:
    """In its tables, `file` is the archive's path joined with the stored name."""

    def __init__(self, store: Store, only: str | None = None) -> None:
        self.store, self.segments, self.only = store, store.segments(verified=True), only
        self.prefix = store.name.rstrip("/") + "/"
        self.stored_files = [file for segment in self.segments for file in segment.files if only in (None, file.name)]
        if only and not self.stored_files:
            raise ArchiveError(f"it holds no file {only}; `bgtools archive list` names them")

    def originals(self, files: list[StoredFile] | None = None) -> Iterator[Source]:
        for file in self.stored_files if files is None else files:
            yield self.store.original(file)._replace(name=self.prefix + file.name)

    def _read(self, segment: Segment, table: str) -> Any:
        """A later revision will do, as long as it only adds to what this one had."""
        newest = self.store.revisions().get(segment.number, segment.revision)
        if newest == segment.revision:
            return self.store.read_table(segment, table)
        later = self.store.read_index(segment.number, newest)
        if table in ANALYSIS_TABLES:
            files = [file for file in segment.files if any(match.depth for match in file.matches)]
            is_kept = all(file in later.files for file in files)
        else:
            files, still_there = segment.files, list(map(_contents, later.files))
            is_kept = all(_contents(file) in still_there for file in files)
        if not is_kept:
            raise ArchiveError(f"{self.store.name} has had matches removed or analysed anew; load it again")
        return _rows_of(self.store.read_table(later, table), files)

    def table_parts(self, table: str, files: list[StoredFile] | None = None) -> Iterator[Any]:
        """An Arrow table for each segment, with the rows of `files` or of every file."""
        import pyarrow.compute as pc

        files = self.stored_files if files is None and self.only else files
        for segment in self.segments:
            if self.only and self.stored_files[0] not in segment.files:
                continue
            rows = self.store.steadily(partial(self._read, segment, table))
            rows = rows if files is None else _rows_of(rows, files)
            yield rows.set_column(0, "file", pc.binary_join_element_wise(self.prefix, rows["file"], ""))

    def unanalysed_rolls(self) -> Iterator[Any]:
        import pyarrow.compute as pc

        def keys(rows: Any) -> Any:
            return pc.binary_join_element_wise(rows["file"], pc.cast(rows["match"], "string"), "#").combine_chunks()

        for rolls, players in zip(self.table_parts("rolls"), self.table_parts("players"), strict=True):
            yield rolls.filter(pc.invert(pc.is_in(keys(rolls), keys(players)))) if len(players) else rolls
