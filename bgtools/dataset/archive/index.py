"""A segment's index: its files, their matches, and what made its tables.

Format 1 lacks the stamps and how each file was last read, and format 2 the spares. A new field or table needs a new
format, as a release that does not know it would take it for damage.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from typing import Any

import msgspec

from bgtools.base import version
from bgtools.errors import ArchiveError
from bgtools.formats.decoding import is_unicode

FORMAT, VERSION = "bgtools-archive", 3


@dataclass(slots=True)
class ArchivedMatch:
    number: int  # its place in the file when it was imported, and its key in the tables for good
    fingerprint: str  # as imported
    depth: str | None = None
    engine: str | None = None
    read_as: str | None = None  # its fingerprint when the file was last read
    place: int | None = None  # its place in the file then

    @property
    def fingerprints(self) -> set[str]:
        return {self.fingerprint, self.read_as or self.fingerprint}


@dataclass(slots=True)
class ArchivedFile:
    name: str
    sha256: str
    format: str
    is_whole: bool  # none of its matches is left out
    matches: list[ArchivedMatch]
    encoding: str | None = None
    is_encoding_given: bool = False  # by the user; format 1 always guessed
    matches_found: int | None = None  # when it was last read, held or not
    tables_version: int = 0  # of its rows; behind the segment's if it could not be read again

    @property
    def is_encoding_assumed(self) -> bool:
        return self.encoding is not None and not self.is_encoding_given and not is_unicode(self.encoding)

    @property
    def is_outdated(self) -> bool:
        return self.tables_version < version.TABLES_VERSION


@dataclass(slots=True)
class Spare:
    """An original whose matches count through better copies in other files."""

    name: str
    sha256: str
    fingerprints: list[str]  # of those copies; it is removed with the last of them


@dataclass
class Stamp:
    """What made a table."""

    tables_version: int
    bgtools: str


@dataclass
class Segment:
    number: int
    revision: int = 0  # 0 until it is first written
    files: list[ArchivedFile] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)  # by table
    stamps: dict[str, Stamp] = field(default_factory=dict)  # by table
    spares: list[Spare] = field(default_factory=list)

    @property
    def name(self) -> str:
        return revision_name(self.number, self.revision)

    @property
    def originals(self) -> list[ArchivedFile | Spare]:
        return [*self.files, *self.spares]

    @property
    def is_outdated(self) -> bool:
        return not self.is_newer and any(
            stamp.tables_version < version.TABLES_VERSION for stamp in self.stamps.values()
        )

    @property
    def is_newer(self) -> bool:
        return any(stamp.tables_version > version.TABLES_VERSION for stamp in self.stamps.values())


def revision_name(number: int, revision: int) -> str:
    return f"{number:06}-{revision:04}"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def require_known_format(found: int) -> None:
    if found > VERSION:
        raise ArchiveError(
            f"the archive has format version {found}, from a newer bgtools; this one reads up to {VERSION}"
        )


def _checksum(index: dict[str, Any]) -> str:
    parts = [index[part] for part in ("files", "tables", "stamps", "spares") if part in index]
    return sha256(json.dumps(parts, sort_keys=True).encode())


def index_bytes(segment: Segment) -> bytes:
    content = asdict(segment)
    index = {"version": VERSION, "tables": segment.checksums} | {n: content[n] for n in ("files", "stamps", "spares")}
    return json.dumps(index | {"checksum": _checksum(index)}).encode()


def parse_index(number: int, revision: int, data: bytes) -> Segment:
    """The segment that an index describes. Raises ValueError, LookupError or TypeError if it is damaged."""
    index = json.loads(data)
    if _checksum(index) != index["checksum"]:
        raise ValueError("wrong checksum")
    require_known_format(index["version"])
    unstamped = {table: {"tables_version": 0, "bgtools": index.get("written_by")} for table in index["tables"]}
    place = {"number": number, "revision": revision, "checksums": index["tables"]}
    return msgspec.convert({"stamps": unstamped} | index | place, Segment)
