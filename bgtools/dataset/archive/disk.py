"""The layout of an archive, and reading it.

    bgtools-archive.json      the format version, and the number of segments
    originals/ab/abcd...      each imported file, named by its SHA-256
    segments/000003-0002/     segment 3, revision 2: its index and a Parquet file for each table

A revision is never changed. It appears by a single rename, and supersedes the segment's earlier ones, so a reader
needs no lock.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from bgtools.dataset.archive.index import (
    ArchivedFile,
    Segment,
    Spare,
    parse_index,
    require_known_format,
    revision_name,
    sha256,
)
from bgtools.dataset.inputs import ARCHIVE_MANIFEST, Source
from bgtools.errors import ArchiveError, DamagedArchiveError
from bgtools.tables.audit import ANALYSIS_TABLES, ROW_CLASSES

if TYPE_CHECKING:
    import pyarrow as pa

LOCK, STAGING, STAGED_ORIGINAL = "lock", "staging", "original"
# Notes in the staging folder: the originals that are being added or removed. Those that no index lists are deleted.
ADDING, REMOVING = "adding", "removing"
OWN_PARTS = (ARCHIVE_MANIFEST, "originals", "segments")
AUDITED_TABLES = ("files", "matches", "games", "findings", "rolls")
TABLES = (*AUDITED_TABLES, *ANALYSIS_TABLES)
MATCH_TABLES = tuple(table for table in TABLES if table != "files")
INDEXES = ("index.json", "index-copy.json")  # only the index ties analysis to the originals, so it is kept twice
REVISION_FILES = (*INDEXES, *(f"{table}.parquet" for table in TABLES))
REVISION = re.compile("([0-9]{6})-([0-9]{4}|[1-9][0-9]{4,})")
_ATTEMPTS = 20
T = TypeVar("T")


class Manifest(NamedTuple):
    version: int
    segments: int  # how many there must be at least


class ArchiveDisk:
    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path, self.name = path, name or str(path)
        self.segment_folder = path / "segments"
        self._verified: dict[Path, tuple[int, int]] = {}  # each table's size and time of change when it was hashed

    def damaged(self, cause: str) -> ArchiveError:
        return DamagedArchiveError(f"the archive is damaged: {cause}; run `bgtools archive check {self.name} --repair`")

    def read_manifest(self) -> Manifest:
        try:
            manifest = json.loads((self.path / ARCHIVE_MANIFEST).read_bytes())
            require_known_format(int(manifest["version"]))
            return Manifest(int(manifest["version"]), int(manifest["segments"]))
        except (FileNotFoundError, NotADirectoryError):
            if self.revisions():
                raise self.damaged(f"{ARCHIVE_MANIFEST} is missing") from None
            raise ArchiveError(f"{self.name} is not an archive; `bgtools import` makes one") from None
        except (ValueError, LookupError, TypeError):
            raise self.damaged(f"{ARCHIVE_MANIFEST} cannot be read") from None

    def all_revisions(self) -> list[tuple[int, int]]:
        """Each segment and revision that has a folder, oldest first."""
        names = (entry.name for entry in self.segment_folder.iterdir()) if self.segment_folder.is_dir() else ()
        return sorted((int(found[1]), int(found[2])) for found in map(REVISION.fullmatch, names) if found)

    def revisions(self) -> dict[int, int]:
        """The newest revision of each segment."""
        return dict(self.all_revisions())

    def read_index(self, number: int, revision: int, copy: str = INDEXES[0]) -> Segment:
        name = revision_name(number, revision)
        try:
            return parse_index(number, revision, (self.segment_folder / name / copy).read_bytes())
        except (ValueError, LookupError, TypeError):
            raise self.damaged(f"segments/{name}/{copy} cannot be read") from None

    def sound_indexes(self, number: int, revision: int) -> list[Segment]:
        """The copies of a revision's index that are undamaged. A failure such as a lack of permission is raised."""
        sound = []
        for copy in INDEXES:
            with contextlib.suppress(DamagedArchiveError, FileNotFoundError):
                sound.append(self.read_index(number, revision, copy))
        return sound

    def damaged_tables(self, segment: Segment) -> set[str]:
        damaged = set(TABLES)
        for table in TABLES:
            with contextlib.suppress(DamagedArchiveError, FileNotFoundError):
                self.verified_path(segment, table)
                damaged.remove(table)
        return damaged

    def is_whole(self, number: int, revision: int) -> bool:
        indexes = self.sound_indexes(number, revision)
        return len(indexes) == len(INDEXES) and not self.damaged_tables(indexes[0])

    def steadily(self, read: Callable[[], T]) -> T:
        """The result of `read`, which is called again if a writer retires a revision in the meantime."""
        for _ in range(_ATTEMPTS):
            before = self.revisions()
            try:
                return read()
            except FileNotFoundError as error:
                if self.revisions() == before:
                    raise self.damaged(f"{error.filename or 'a table'} is missing") from None
        raise ArchiveError(f"{self.name} keeps changing; try again")

    def segments(self, *, verified: bool = False) -> list[Segment]:
        def read() -> list[Segment]:
            count, revisions = self.read_manifest().segments, self.revisions()
            segments = [self.read_index(n, revisions.get(n, 1)) for n in range(1, max([count, *revisions]) + 1)]
            for segment, table in product(segments, TABLES if verified else ()):
                self.verified_path(segment, table)
            return segments

        return self.steadily(read)

    def table_path(self, segment: Segment, table: str) -> Path:
        return self.segment_folder / segment.name / f"{table}.parquet"

    def verified_path(self, segment: Segment, table: str) -> Path:
        """The path of a table whose checksum holds. It is hashed once, and again only if the file is touched."""
        path = self.table_path(segment, table)
        status = path.stat()
        if self._verified.get(path) != (status.st_size, status.st_mtime_ns):
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != segment.checksums.get(table):
                    raise self.damaged(f"segments/{segment.name}/{table}.parquet has changed")
            self._verified[path] = status.st_size, status.st_mtime_ns
        return path

    def table_as_written(self, segment: Segment, table: str) -> "pa.Table":
        """An Arrow table of exactly this revision, with the columns that it was written with."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        data = self.verified_path(segment, table).read_bytes()
        return pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False)

    def read_table(self, segment: Segment, table: str) -> "pa.Table":
        """An Arrow table of this revision, with today's columns."""
        from bgtools.tables.frames import conformed

        return conformed(ROW_CLASSES[table], self.table_as_written(segment, table))

    def salvaged(self, number: int, table: str, columns: Sequence[str]) -> set[tuple[Any, ...]]:
        """The distinct values of some columns in a segment's newest revision, unverified; none if it is unreadable."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        def read() -> set[tuple[Any, ...]]:
            data = self.table_path(Segment(number, self.revisions()[number]), table).read_bytes()
            rows = pq.ParquetFile(pa.BufferReader(data)).read(list(columns), use_threads=False)
            return set(zip(*(rows[column].to_pylist() for column in columns), strict=True))

        try:
            return self.steadily(read)
        except (DamagedArchiveError, OSError, ValueError, LookupError, pa.ArrowException):
            return set()

    def noted(self, note: str) -> set[str]:
        path = self.path / STAGING / note
        return set(path.read_text(errors="replace").split()) if path.is_file() else set()

    def original_path(self, digest: str) -> Path:
        return self.path / "originals" / digest[:2] / digest

    def original(self, file: ArchivedFile | Spare) -> Source:
        """The bytes of a stored file, or why they cannot be had. `replayable` adds how to read them."""
        try:
            data = self.original_path(file.sha256).read_bytes()
        except OSError as error:
            return Source(file.name, error=f"its original in the archive cannot be read: {error.strerror}")
        if sha256(data) != file.sha256:
            return Source(file.name, error="its original in the archive is damaged; import the file again")
        return Source(file.name, data, inner_name=file.name, in_folder=True)
