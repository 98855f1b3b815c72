"""Names files safely, and writes them so that each is either whole or absent, and no input is lost."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO
from unicodedata import normalize

from bgtools.base.printable import printable
from bgtools.errors import BgtoolsError

PathLike = str | os.PathLike[str]

TEMPORARY_SUFFIX = ".partial"
_LONGEST_NAME_PART = 200
_STANDARD_INPUT = "-"
_ESCAPED_BYTE = re.compile(rb"\\x([89a-f][0-9a-f])")  # how the tables spell a byte of a name that is not UTF-8
_PRIVATE, _USUAL = 0o600, 0o666


def storable_name(name: str) -> str:
    """A relative path that every system allows, and that stays inside whatever folder it is written to."""
    from pathvalidate import sanitize_filename

    parts = printable(name).replace("\\", "/").split("/")
    shortened = (part.encode()[-_LONGEST_NAME_PART:].decode(errors="ignore") for part in parts)
    return "/".join(sanitize_filename(part, "_") for part in shortened if part.strip(". ")) or "match"


def name_key(name: str) -> str:
    """A name as Windows and macOS compare it: without regard to case, or to how accents are composed."""
    return normalize("NFC", normalize("NFD", name).casefold())


def unused_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, numbered if need be. `taken` holds the `name_key` of each name in use, and gains this one's."""
    name, path, copies = wanted, PurePosixPath(wanted), 1
    while name_key(name) in taken:
        copies += 1
        name = str(path.with_name(f"{path.stem} ({copies}){path.suffix}"))
    taken.add(name_key(name))
    return name


def output_path(path: PathLike) -> Path:
    """The path with `~` as the home folder, unless a file has that very name."""
    return Path(path if os.path.lexists(path) else os.path.expanduser(path))


def names_a_folder(path: PathLike) -> bool:
    """True for a folder that exists, and for a new one whose name ends in a slash."""
    return output_path(path).is_dir() or os.fspath(path).endswith(("/", os.sep))


def anchored(names: Iterable[str], folder: str) -> list[str]:
    """The names of inputs as paths below `folder`, which stay true if the working folder changes."""
    return [name if name == _STANDARD_INPUT else os.path.join(folder, name) for name in names]


def _identity(path: Path) -> object:
    """A value that is equal for every name of one file; None if there is no file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    # Some network and cloud drives do not number their files.
    return (status.st_dev, status.st_ino) if status.st_ino else name_key(os.path.realpath(path))


def _input_identity(name: str) -> object:
    """The identity of the file that holds an input: itself, its zip or e-mail, or the one behind standard input."""
    if name == _STANDARD_INPUT:
        try:
            status = os.fstat(sys.stdin.fileno())
        except (OSError, ValueError):
            return None
        return status.st_dev, status.st_ino
    unescaped = _ESCAPED_BYTE.sub(lambda found: bytes([int(found[1], 16)]), os.fsencode(name))
    for path in (Path(name), Path(unescaped.decode(sys.getfilesystemencoding(), "surrogateescape"))):
        if identity := _identity(path):
            return identity
        if container := next(filter(os.path.isfile, path.parents), None):
            return _identity(container)
    return None


class OverwriteGuard:
    """Refuses an output that would replace an input, or without force any other file.

    An input that is a folder, as the parts of an archive are, covers every path in it, and so takes no new file.
    """

    def __init__(self, inputs: Iterable[str] = ()) -> None:
        self._inputs = list(inputs)

    @cached_property
    def _identities(self) -> set[object]:
        return set(map(_input_identity, self._inputs)) - {None}

    def checked(self, path: PathLike, *, force: bool = True) -> Path:
        """`path`, if it may be written."""
        target = output_path(path)
        written = Path(os.path.realpath(target))
        exists = os.path.isfile(written)
        if exists and any(_identity(place) in self._identities for place in (written, *written.parents)):
            raise BgtoolsError(f"{target} is an input, and inputs are never changed; choose another name")
        if any(os.path.isdir(folder) and _identity(folder) in self._identities for folder in written.parents):
            raise BgtoolsError(f"{target} is inside an input, and inputs are never changed; choose another place")
        if exists and not force:
            raise BgtoolsError(f"{target} exists; --force (force=True) overwrites it")
        return target


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def write_durably(path: Path, data: bytes) -> None:
    """Write a file, and return once its content is on the disk."""
    with path.open("wb") as file:
        file.write(data)
        _sync(file)


def _copy_permissions(old: Path, new: Path) -> None:
    """Give a file another's owner and mode, as far as allowed, and never so that more people can read it."""
    status = old.stat()
    with suppress(OSError):
        os.chown(new, -1, status.st_gid)
        os.chown(new, status.st_uid, -1)
    with suppress(OSError):
        if new.stat().st_gid == status.st_gid:
            shutil.copystat(old, new)  # with any access list
        else:
            new.chmod(stat.S_IMODE(status.st_mode) & ~stat.S_IRWXG)


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Write a file whole or not at all, keeping its permissions. With `durable`, it also survives a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(8).hex()}{TEMPORARY_SUFFIX}")
    has_permissions = hasattr(os, "chown") and path.is_file()  # on Windows, a file takes its folder's
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=_PRIVATE if has_permissions else _USUAL)) as file:
            if has_permissions:
                _copy_permissions(path, temporary)
            file.write(data)
            if durable:
                _sync(file)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def save_bytes(path: PathLike, data: bytes) -> Path:
    """Write a file that the user asked for."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            write_atomically(Path(os.path.realpath(target)), data)
    except OSError as error:
        raise BgtoolsError(f"{path}: cannot be written: {str(error.strerror).lower()}") from None
    return target


def save_text(path: PathLike, text: str) -> Path:
    return save_bytes(path, text.encode(errors="replace"))
