"""Turns PATH arguments into files' bytes: files, folders, globs, zips, e-mails and standard input."""

import glob
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, TextIO, cast

from bgtools.base import limits
from bgtools.base.saving import PathLike, unused_name
from bgtools.dataset.containers import Member, is_encoded_mail, is_zip, mail_members, zip_members
from bgtools.errors import BgtoolsError
from bgtools.formats import MATCH_SUFFIXES

Given = PathLike | IO[bytes] | IO[str]
ARCHIVE_MANIFEST = "bgtools-archive.json"
_EDITORS_COPY = re.compile(r"(?i)\.mat\.orig\d*$")


class HeldMatch(NamedTuple):
    """How an archive finds one of its matches again in a file: its fingerprint, and how the file last read."""

    fingerprint: str
    read_as: str
    place: int
    matches_in_file: int | None
    games: int | None  # given where `matches_in_file` is not known


class Source(NamedTuple):
    """One input file: its bytes, or why there are none."""

    name: str
    data: bytes = b""
    expected: bool = True  # named by the user, or named like a match; any other file may be skipped
    error: str | None = None
    inner_name: str = ""  # its path below the folder or zip that was given
    in_folder: bool = False  # it was found by searching one
    kept: dict[int, HeldMatch] | None = None  # the matches that an archive holds of it, by their number in the tables
    encoding: str | None = None  # guessed, unless it is given or an archive remembers it
    is_encoding_given: bool = False  # by the user, here or when the file was imported
    selected: frozenset[int] | None = None  # the numbers of the only matches that are asked about


class ArchiveFolder(NamedTuple):
    name: str
    path: Path
    only: str | None = None  # one of its files


def flattened(paths: Iterable[object], *also: type) -> list[Any]:
    """Paths, open files and objects of the classes `also`, given one by one, in lists, or both."""
    found: list[object] = []
    for given in paths:
        if isinstance(given, (str, os.PathLike, *also)) or hasattr(given, "read"):
            found.append(given)
        elif isinstance(given, Iterable) and not isinstance(given, bytes | bytearray):
            found += flattened(given, *also)
        else:
            raise BgtoolsError(
                f"expected a path or an open file, not {type(given).__name__}; `loads` reads from memory"
            )
    return found


def _decoded(name: str) -> str:
    return os.fsencode(name).decode("utf-8", errors="backslashreplace")


def _looks_like_match(name: str) -> bool:
    return name.lower().endswith(MATCH_SUFFIXES) and not PurePosixPath(name).name.startswith(".")


def _too_large(name: str, expected: bool) -> Source:
    message = f"the file is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB, the limit"
    return Source(name, expected=expected or name.lower().endswith(".txt"), error=message)


def _unpacked(members: Iterable[Member], container: str, inner: str) -> Iterator[Source]:
    taken: set[str] = set()
    for member in members:
        within = member.name and unused_name(member.name, taken)
        name, expected = f"{container}/{within}" if within else container, _looks_like_match(within)
        if member.is_too_large:
            yield _too_large(name, expected)
        elif member.error or within.lower().endswith(".zip"):
            yield Source(name, error=member.error or "a zip inside another file is not opened; unpack the outer one")
        else:
            yield Source(name, member.data, expected, inner_name=inner + within)


def _file(given: str, inner: str, is_named: bool) -> Iterator[Source]:
    name, path, inner = _decoded(given), Path(given), _decoded(inner)
    expected = is_named or _looks_like_match(inner)
    try:
        if not is_named and not path.is_file():
            yield Source(name, expected=expected, error="not a regular file")
            return
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = file.read(4 if size > limits.FILE_BYTES else size or limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        yield Source(name, error="no such file or folder" if isinstance(error, FileNotFoundError) else cause.lower())
        return
    if name.lower().endswith(".zip") or (is_named and is_zip(data)):
        yield from _unpacked(zip_members(path), name, "" if is_named else f"{inner}/")
    elif is_encoded_mail(data):
        yield from _unpacked(mail_members(data), name, "" if is_named else f"{inner}/")
    else:
        yield _too_large(name, expected) if size > limits.FILE_BYTES else Source(name, data, expected, None, inner)


def _open_file(file: IO[bytes] | IO[str], taken: set[str]) -> Iterator[Source]:
    path = getattr(file, "name", None)
    name = unused_name(_decoded(path) if isinstance(path, str) and path else "<memory>", taken)
    try:
        # The bytes behind a text file that nobody has read from yet need not be in the encoding it was opened with.
        is_untouched = isinstance(file, io.TextIOWrapper) and file.seekable() and file.tell() == 0
        stream: IO[Any] = cast(TextIO, file).buffer if is_untouched else file
        content = stream.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        yield Source(name, error=f"cannot be read: {error}")
        return
    inner = Path(name).name
    if isinstance(content, str):
        yield Source(name, content.encode(errors="replace"), inner_name=inner, encoding="utf-8")
    elif is_zip(content):
        yield from _unpacked(zip_members(io.BytesIO(content)), name, "")
    else:
        yield Source(name, content, inner_name=inner)


def is_archive(path: PathLike) -> bool:
    """True for an archive's folder, even one that has lost its manifest."""
    return has_manifest(path) or all(os.path.isdir(os.path.join(path, part)) for part in ("originals", "segments"))


def has_manifest(path: PathLike) -> bool:
    return os.path.isfile(os.path.join(path, ARCHIVE_MANIFEST))


def _inside_another(given: str) -> list[Source | ArchiveFolder]:
    """A file in a zip or an archive, named as the tables name it."""
    path = Path(given)
    outer = next((parent for parent in path.parents if os.path.exists(parent)), path)
    if is_archive(outer):
        return [ArchiveFolder(_decoded(str(outer)), outer, path.relative_to(outer).as_posix())]
    members = _file(str(outer), outer.name, is_named=True) if os.path.isfile(outer) else ()
    return [member._replace(expected=True) for member in members if Path(member.name) == path]


class _Finder:
    def __init__(self) -> None:
        self.seen: set[str] = set()

    def is_new(self, path: str) -> bool:
        """Note a path, and say whether this is the first time: a file may be given twice, and a link may lead back."""
        identity = os.path.realpath(path) if os.path.isdir(path) else os.path.abspath(path)
        known = identity in self.seen
        self.seen.add(identity)
        return not known

    def walk(
        self, path: str, inner: str, is_named: bool, is_within_folder: bool = False
    ) -> Iterator[Source | ArchiveFolder]:
        if not self.is_new(path):
            return
        if is_within_folder and _EDITORS_COPY.search(path):
            yield Source(_decoded(path), expected=False, error="the editor's copy of a file from before it was changed")
        elif not os.path.isdir(path):
            found = _file(path, inner or Path(path).name, is_named)
            yield from (source._replace(in_folder=is_within_folder) for source in found)
        elif is_archive(path) and is_within_folder:
            yield Source(_decoded(path), expected=False, error="an archive is read only when it is named")
        elif is_archive(path):
            yield ArchiveFolder(_decoded(path), Path(path))
        else:
            try:
                names = sorted(entry.name for entry in os.scandir(path))
            except OSError as error:
                yield Source(_decoded(path), error=str(error.strerror).lower())
                return
            if is_named and not names:
                yield Source(_decoded(path), error="the folder is empty")
            for name in names:
                child = os.path.join(path, name)
                if not (name.startswith(".") and os.path.isdir(child)):
                    yield from self.walk(
                        child, f"{inner}/{name}" if inner else name, is_named=False, is_within_folder=True
                    )


def find_sources(paths: Iterable[Given]) -> Iterator[Source | ArchiveFolder]:
    """The files and archives at these paths, read one at a time, and named by the path as it was given."""
    finder, open_names = _Finder(), set[str]()
    for item in paths:
        if not isinstance(item, str | os.PathLike):
            yield from _open_file(item, open_names)
            continue
        given = os.fspath(item)
        path = given if os.path.lexists(given) else os.path.expanduser(given)
        if given == "-":
            yield Source(given, sys.stdin.buffer.read(limits.FILE_BYTES + 1), inner_name="standard input.mat")
        elif "\n" in given.strip() and not os.path.lexists(path):
            yield Source("<text>", error="several lines of text are no path; `bgtools.loads` reads a match from text")
        elif not os.path.lexists(path) and not glob.glob(path) and (inside := _inside_another(path)):
            yield from inside
        elif os.path.lexists(path) or not any(sign in path for sign in "*?["):
            yield from finder.walk(path, "", is_named=True)
        elif found := sorted(glob.glob(path, recursive=True)):
            for match in found:
                yield from finder.walk(match, Path(match).name, is_named=False)
        else:
            yield Source(_decoded(given), error="no file matches this pattern")
