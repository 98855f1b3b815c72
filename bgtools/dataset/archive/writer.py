"""Changes an archive, one whole revision of one segment at a time."""

import contextlib
import errno
import json
import logging
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from bgtools.base import version
from bgtools.base.saving import write_atomically, write_durably
from bgtools.dataset.archive.disk import (
    ADDING,
    INDEXES,
    LOCK,
    MATCH_TABLES,
    REMOVING,
    STAGED_ORIGINAL,
    STAGING,
    TABLES,
    ArchiveDisk,
)
from bgtools.dataset.archive.index import FORMAT, VERSION, ArchivedFile, Segment, Spare, Stamp, index_bytes, sha256
from bgtools.dataset.archive.strays import discard, is_clutter, own_files, unlisted_originals
from bgtools.dataset.inputs import ARCHIVE_MANIFEST, has_manifest
from bgtools.errors import ArchiveError, DamagedArchiveError
from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ROW_CLASSES, Tables, no_rows
from bgtools.tables.columns import Row
from bgtools.tables.files import FileRow

_log = logging.getLogger(__name__)


def _flush_folder(path: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _parquet(table: Any) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd")
    return bytes(sink.getvalue().to_pybytes())


def revised_table(table: str, old: Any, dropped: Collection[MatchKey], added: Sequence[Row]) -> Any:
    """An Arrow table without the rows of some matches, and with others added. `old` is None for a new segment."""
    import pyarrow as pa

    from bgtools.tables.frames import to_arrow

    new = to_arrow(ROW_CLASSES[table], added)
    if old is None:
        return new
    if dropped:
        keys = zip(old["file"].to_pylist(), old["match"].to_pylist(), strict=True)
        old = old.filter(pa.array([key not in dropped for key in keys], pa.bool_()))
    return pa.concat_tables([old, new], promote_options="default") if added else old


class Writer:
    """Publishes revisions of segments. Made by `writing`, which holds the archive's lock."""

    def __init__(self, disk: ArchiveDisk) -> None:
        self.disk, self.staging = disk, disk.path / STAGING

    def tidy(self) -> None:
        """Clear away superseded revisions."""
        disk, newest = self.disk, self.disk.revisions()
        for number, revision in disk.all_revisions():
            folder = disk.segment_folder / Segment(number, revision).name
            # A half-copied archive may hold a newer revision that is not whole.
            if revision < newest[number] and (not own_files(disk, folder) or disk.is_whole(number, newest[number])):
                discard(disk, folder)

    def clear_staging(self) -> None:
        """Clear away whatever this writer or an interrupted one left, and the originals that it was removing."""
        self.tidy()
        if noted := self.disk.noted(ADDING) | self.disk.noted(REMOVING):
            try:
                unlisted = unlisted_originals(self.disk)
            except DamagedArchiveError:
                return  # a repair may need them
            for path in unlisted:
                if path.name in noted:
                    path.unlink()
        discard(self.disk, self.staging)

    def note(self, name: str, digests: Iterable[str]) -> None:
        self.staging.mkdir(exist_ok=True)
        with (self.staging / name).open("a") as file:
            file.writelines(f"{digest}\n" for digest in digests)

    def write_manifest(self, segments: int) -> None:
        manifest = json.dumps({"format": FORMAT, "version": VERSION, "segments": segments}) + "\n"
        write_atomically(self.disk.path / ARCHIVE_MANIFEST, manifest.encode(), durable=True)

    def keep_original(self, data: bytes) -> None:
        staged, path = self.staging / STAGED_ORIGINAL, self.disk.original_path(sha256(data))
        self.note(ADDING, () if path.exists() else [path.name])
        path.parent.mkdir(parents=True, exist_ok=True)
        write_durably(staged, data)
        staged.replace(path)

    def revised(
        self, segment: Segment, tables: Collection[str], added: Tables, dropped: Collection[MatchKey] = ()
    ) -> dict[str, Any]:
        """These tables of a segment, without the rows of some matches and with others added."""
        old = {table: self.disk.table_as_written(segment, table) if segment.revision else None for table in tables}
        return {table: revised_table(table, old[table], dropped, added[table]) for table in tables}

    def drop(self, segment: Segment, doomed: Collection[MatchKey], spares: list[Spare]) -> None:
        """Publish the segment without these matches, and with these `spares` in place of its own."""
        kept = []
        for file in segment.files:
            if matches := [match for match in file.matches if (file.name, match.number) not in doomed]:
                kept.append(file if matches == file.matches else replace(file, matches=matches, is_whole=False))
        if (kept, spares) != (segment.files, segment.spares):
            self.note(REMOVING, (file.sha256 for file in segment.originals))
            self.commit(replace(segment, spares=spares), kept, self.revised(segment, MATCH_TABLES, no_rows(), doomed))

    def _files_table(self, segment: Segment, files: list[ArchivedFile]) -> Any:
        from bgtools.tables.frames import to_arrow

        rows = [
            FileRow(
                file=file.name,
                error=None,
                format=file.format,
                matches=len(file.matches),
                encoding=file.encoding,
                encoding_assumed=file.is_encoding_assumed,
            )
            for file in files
        ]
        if not segment.is_newer:
            return to_arrow(FileRow, rows)
        stored = self.disk.table_as_written(segment, "files")
        old = {record["file"]: record for record in stored.to_pylist()}
        return stored.from_pylist(
            [old[row["file"]] | {"matches": row["matches"]} for row in rows], schema=stored.schema
        )

    def commit(self, segment: Segment, files: list[ArchivedFile], tables: dict[str, Any], *, after: int = 0) -> Segment:
        """Publish the segment's next revision, or the one `after` a later one. Tables not given are carried over.

        Those given must be up to date, or else from a newer bgtools and with nothing added.
        """
        if tables:
            tables = tables | {"files": self._files_table(segment, files)}
        stamp = Stamp(version.TABLES_VERSION, version.__version__)
        stamps = segment.stamps if segment.is_newer else segment.stamps | dict.fromkeys(tables, stamp)
        revised = replace(
            segment,
            revision=max(segment.revision, after) + 1,
            files=files,
            checksums=dict(segment.checksums),
            stamps=stamps,
        )
        folder = self.staging / revised.name
        folder.mkdir(parents=True, exist_ok=True)
        for table in TABLES:
            if table in tables:
                data = _parquet(tables[table])
                revised.checksums[table] = sha256(data)
            else:
                data = self.disk.steadily(self.disk.table_path(segment, table).read_bytes)
            write_durably(folder / f"{table}.parquet", data)
        index = index_bytes(revised)
        for name in INDEXES:
            write_durably(folder / name, index)
        for changed in {folder, *(self.disk.original_path(file.sha256).parent for file in revised.originals)}:
            if changed.is_dir():
                _flush_folder(changed)
        manifest = self.disk.read_manifest()
        if manifest.version < VERSION:
            # An older release must refuse the archive before it can meet an index that it would take for damaged.
            self.write_manifest(manifest.segments)
            _flush_folder(self.disk.path)
        self.disk.segment_folder.mkdir(exist_ok=True)
        folder.rename(self.disk.segment_folder / revised.name)
        _flush_folder(self.disk.segment_folder)
        if revised.number > manifest.segments:
            self.write_manifest(revised.number)
        self.tidy()
        return revised


def _refuse_foreign_folder(disk: ArchiveDisk) -> None:
    if disk.path.exists() and not disk.path.is_dir():
        raise ArchiveError(f"{disk.name} is a file; an archive is a folder")
    disk.path.mkdir(parents=True, exist_ok=True)
    others = [name for name in os.listdir(disk.path) if name != LOCK and not is_clutter(name)]
    if others and not has_manifest(disk.path):
        if disk.revisions():
            raise disk.damaged(f"{ARCHIVE_MANIFEST} is missing")
        raise ArchiveError(f"{disk.name} holds other files; an archive needs a new or empty folder")


@contextlib.contextmanager
def writing(disk: ArchiveDisk, *, create: bool = False, check_version: bool = True) -> Iterator[Writer]:
    """A writer, once any other has finished. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    writer, lock = Writer(disk), FileLock(disk.path / LOCK)
    try:
        if create:
            _refuse_foreign_folder(disk)
        if check_version and (has_manifest(disk.path) or not create):
            disk.read_manifest()
        try:
            lock.acquire(timeout=1)
        except Timeout:
            _log.warning("waiting for another process that is writing to %s", disk.name)
            lock.acquire()
        try:
            if create and not has_manifest(disk.path):
                writer.write_manifest(0)
            writer.clear_staging()
            yield writer
        finally:
            writer.clear_staging()
            lock.release()
    except OSError as error:
        cause = f"cannot write to {disk.name}: {error.strerror or error}"
        is_read_only = isinstance(error, PermissionError) or error.errno == errno.EROFS
        advice = "make it writable, or work on a copy" if is_read_only else "run the command again to finish"
        raise ArchiveError(f"{cause}. What it held is safe; {advice}") from None
