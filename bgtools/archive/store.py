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
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from bgtools.errors import ArchiveError, DamagedArchiveError
from bgtools.tables.schema import ANALYSIS_TABLES
from bgtools.work.sources import ARCHIVE_MANIFEST, Source

FORMAT, VERSION = "bgtools-archive", 1
AUDITED_TABLES = ("files", "matches", "games", "findings", "rolls")
TABLES = (*AUDITED_TABLES, *ANALYSIS_TABLES)
INDEXES = ("index.json", "index-copy.json")  # only the index ties analysis to the originals, so it is kept twice
_REVISION = re.compile(r"(\d{6,})-(\d{4,})")
_ATTEMPTS = 20
Value = TypeVar("Value")


@dataclass
class StoredMatch:
    number: int  # within its file
    fingerprint: str
    depth: str | None = None
    engine: str | None = None


@dataclass
class StoredFile:
    name: str
    sha256: str
    format: str
    is_whole: bool  # none of its matches is left out as a duplicate or removed
    matches: list[StoredMatch]


@dataclass
class Segment:
    number: int
    revision: int = 0  # 0 until it is first written
    files: list[StoredFile] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)  # by table

    @property
    def name(self) -> str:
        return revision_name(self.number, self.revision)


def revision_name(number: int, revision: int) -> str:
    return f"{number:06}-{revision:04}"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def index_checksum(files: Any, tables: Any) -> str:
    return sha256(json.dumps([files, tables], sort_keys=True).encode())


class Store:
    def __init__(self, path: Path, name: str | None = None) -> None:
        self.path, self.name = path, name or str(path)
        self.segment_folder = path / "segments"

    def damaged(self, cause: str) -> ArchiveError:
        return DamagedArchiveError(f"the archive is damaged: {cause}; run `bgtools archive check {self.name} --repair`")

    def read_manifest(self) -> int:
        """Checks the format version, and returns how many segments there must be at least."""
        try:
            manifest = json.loads((self.path / ARCHIVE_MANIFEST).read_bytes())
            version = int(manifest["version"])
            if version <= VERSION:
                return int(manifest["segments"])
        except (FileNotFoundError, NotADirectoryError):
            if self.revisions():
                raise self.damaged(f"{ARCHIVE_MANIFEST} is missing") from None
            raise ArchiveError(f"{self.name} is not an archive; `bgtools import` makes one") from None
        except (ValueError, LookupError, TypeError):
            raise self.damaged(f"{ARCHIVE_MANIFEST} cannot be read") from None
        raise ArchiveError(
            f"the archive has format version {version}, from a newer bgtools; this one reads up to {VERSION}"
        )

    def revisions(self) -> dict[int, int]:
        """The newest revision of each segment."""
        names = (entry.name for entry in self.segment_folder.iterdir()) if self.segment_folder.is_dir() else ()
        return dict(sorted((int(found[1]), int(found[2])) for found in map(_REVISION.fullmatch, names) if found))

    def read_index(self, number: int, revision: int, copy: str = INDEXES[0]) -> Segment:
        name = revision_name(number, revision)
        try:
            index = json.loads((self.segment_folder / name / copy).read_bytes())
            if index_checksum(index["files"], index["tables"]) != index["checksum"]:
                raise ValueError("wrong checksum")
            files = [StoredFile(**f | {"matches": [StoredMatch(**m) for m in f["matches"]]}) for f in index["files"]]
            return Segment(number, revision, files, dict(index["tables"]))
        except (ValueError, LookupError, TypeError):
            raise self.damaged(f"segments/{name}/{copy} cannot be read") from None

    def sound_indexes(self, number: int, revision: int) -> list[Segment]:
        """Other failures to read, such as a lack of permission, are no damage and are raised."""
        sound = []
        for copy in INDEXES:
            with contextlib.suppress(DamagedArchiveError, FileNotFoundError):
                sound.append(self.read_index(number, revision, copy))
        return sound

    def damaged_tables(self, segment: Segment) -> set[str]:
        damaged = set(TABLES)
        for table in TABLES:
            with contextlib.suppress(DamagedArchiveError, FileNotFoundError):
                self.table_bytes(segment, table)
                damaged.remove(table)
        return damaged

    def is_whole(self, number: int, revision: int) -> bool:
        indexes = self.sound_indexes(number, revision)
        return len(indexes) == len(INDEXES) and not self.damaged_tables(indexes[0])

    def revision_folders(self, number: int) -> list[Path]:
        """Oldest first."""
        return sorted(self.segment_folder.glob(f"{number:06}-[0-9]*"))

    def steadily(self, read: Callable[[], Value]) -> Value:
        """Read again if a writer retires a revision in the meantime."""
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
            count, revisions = self.read_manifest(), self.revisions()
            segments = [self.read_index(n, revisions.get(n, 1)) for n in range(1, max([count, *revisions]) + 1)]
            for segment, table in product(segments, TABLES if verified else ()):
                self.table_bytes(segment, table)
            return segments

        return self.steadily(read)

    def table_path(self, segment: Segment, table: str) -> Path:
        return self.segment_folder / segment.name / f"{table}.parquet"

    def table_bytes(self, segment: Segment, table: str) -> bytes:
        data = self.table_path(segment, table).read_bytes()
        if sha256(data) != segment.checksums.get(table):
            raise self.damaged(f"segments/{segment.name}/{table}.parquet has changed")
        return data

    def read_table(self, segment: Segment, table: str) -> Any:
        """An Arrow table of exactly this revision."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        from bgtools.tables.frames import conformed

        return conformed(
            table, pq.ParquetFile(pa.BufferReader(self.table_bytes(segment, table))).read(use_threads=False)
        )

    def original_path(self, digest: str) -> Path:
        return self.path / "originals" / digest[:2] / digest

    def original(self, file: StoredFile) -> Source:
        try:
            data = self.original_path(file.sha256).read_bytes()
        except OSError as error:
            return Source(file.name, error=f"its original in the archive cannot be read: {error.strerror}")
        if sha256(data) != file.sha256:
            return Source(file.name, error="its original in the archive is damaged; import the file again")
        return Source(file.name, data, inner_name=file.name, kept=tuple(match.number for match in file.matches))
