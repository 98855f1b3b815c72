"""Changes an archive, one whole revision of one segment at a time."""

import contextlib
import json
import logging
import os
import shutil
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bgtools.archive.store import FORMAT, INDEXES, TABLES, VERSION, Segment, Store, StoredFile, index_checksum, sha256
from bgtools.errors import ArchiveError
from bgtools.saving import TEMPORARY_SUFFIX, write_atomically, write_durably
from bgtools.tables.schema import Row
from bgtools.version import __version__
from bgtools.work.sources import ARCHIVE_MANIFEST, has_manifest

_LOCK, _STAGING = "lock", "staging"
_log = logging.getLogger(__name__)

MatchKey = tuple[str, int]  # stored name, match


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


def _without(rows: Any, dropped: Collection[MatchKey]) -> Any:
    import pyarrow as pa

    keys = zip(rows["file"].to_pylist(), rows["match"].to_pylist(), strict=True)
    return rows.filter(pa.array([key not in dropped for key in keys], pa.bool_())) if dropped else rows


class Writer:
    """Made by `writing`, which holds the archive's lock."""

    def __init__(self, store: Store) -> None:
        self.store, self.staging = store, store.path / _STAGING

    def tidy(self) -> None:
        """Clear away superseded revisions, and whatever an interrupted writer left."""
        present = Counter(folder.name.partition("-")[0] for folder in self.store.segment_folder.glob("*-*"))
        for number, revision in self.store.revisions().items():
            # A half-copied archive may hold a newer revision that is not whole.
            if present[f"{number:06}"] > 1 and self.store.is_whole(number, revision):
                for folder in self.store.revision_folders(number)[:-1]:
                    shutil.rmtree(folder, ignore_errors=True)
        shutil.rmtree(self.staging, ignore_errors=True)

    def write_manifest(self) -> None:
        manifest = (
            json.dumps({"format": FORMAT, "version": VERSION, "segments": max(self.store.revisions(), default=0)})
            + "\n"
        )
        write_atomically(self.store.path / ARCHIVE_MANIFEST, manifest.encode(), durable=True)

    def keep_original(self, data: bytes) -> None:
        staged, path = self.staging / "original", self.store.original_path(sha256(data))
        for folder in (self.staging, path.parent):
            if not folder.is_dir():
                folder.mkdir(parents=True)
        write_durably(staged, data)
        staged.replace(path)

    def revised(
        self,
        segment: Segment,
        tables: Collection[str],
        added: Mapping[str, list[Row]],
        dropped: Collection[MatchKey] = (),
    ) -> dict[str, Any]:
        """These tables of a segment, without the rows of some matches and with others added."""
        import pyarrow as pa

        from bgtools.tables.frames import to_arrow

        revised = {}
        for table in tables:
            old = (
                [_without(self.store.read_table(segment, table), dropped)]
                if segment.revision and table != "files"
                else []
            )
            revised[table] = pa.concat_tables([*old, to_arrow(table, added.get(table, []))])
        return revised

    def commit(self, segment: Segment, files: list[StoredFile], tables: dict[str, Any]) -> Segment:
        """Publish the segment's next revision. Tables not given are carried over."""
        from bgtools.tables.frames import to_arrow

        tables = tables | {"files": to_arrow("files", [(f.name, None, f.format, len(f.matches)) for f in files])}
        revised = Segment(segment.number, segment.revision + 1, files, dict(segment.checksums))
        folder = self.staging / revised.name
        folder.mkdir(parents=True, exist_ok=True)
        for table in TABLES:
            if table in tables:
                data = _parquet(tables[table])
                revised.checksums[table] = sha256(data)
            else:
                data = self.store.steadily(self.store.table_path(segment, table).read_bytes)
            write_durably(folder / f"{table}.parquet", data)
        listed = [asdict(file) for file in files]
        index = {
            "version": VERSION,
            "written_by": __version__,
            "files": listed,
            "tables": revised.checksums,
            "checksum": index_checksum(listed, revised.checksums),
        }
        for name in INDEXES:
            write_durably(folder / name, json.dumps(index).encode())
        for changed in {folder, *(self.store.original_path(file.sha256).parent for file in files)}:
            if changed.is_dir():
                _flush_folder(changed)
        self.store.segment_folder.mkdir(exist_ok=True)
        folder.rename(self.store.segment_folder / revised.name)
        _flush_folder(self.store.segment_folder)
        if revised.number > self.store.read_manifest():
            self.write_manifest()
        self.tidy()
        return revised


def _refuse_foreign_folder(store: Store) -> None:
    if store.path.exists() and not store.path.is_dir():
        raise ArchiveError(f"{store.name} is a file; an archive is a folder")
    store.path.mkdir(parents=True, exist_ok=True)
    others = [name for name in os.listdir(store.path) if name != _LOCK and not name.endswith(TEMPORARY_SUFFIX)]
    if others and not has_manifest(store.path):
        if store.revisions():
            raise store.damaged(f"{ARCHIVE_MANIFEST} is missing")
        raise ArchiveError(f"{store.name} holds other files; an archive needs a new or empty folder")


@contextlib.contextmanager
def writing(store: Store, *, create: bool = False, check_version: bool = True) -> Iterator[Writer]:
    """Wait for any other writer. The system frees the lock if its holder is killed."""
    from filelock import FileLock, Timeout

    writer, lock = Writer(store), FileLock(store.path / _LOCK)
    try:
        if create:
            _refuse_foreign_folder(store)
        if check_version and (has_manifest(store.path) or not create):
            store.read_manifest()
        try:
            lock.acquire(timeout=1)
        except Timeout:
            _log.warning("waiting for another process that is writing to %s", store.name)
            lock.acquire()
        try:
            if create and not has_manifest(store.path):
                writer.write_manifest()
            writer.tidy()
            yield writer
        finally:
            writer.tidy()
            lock.release()
    except OSError as error:
        cause = f"cannot write to {store.name}: {error.strerror or error}"
        raise ArchiveError(f"{cause}. What it held is safe; run the command again to finish") from None
