"""Names files safely, and writes them so that each is either whole or absent."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from bgtools.errors import BgtoolsError

TEMPORARY_SUFFIX = ".partial"
_LONGEST_NAME_PART = 200


def storable_name(name: str) -> str:
    """A relative path that stays inside whatever folder it is written to."""
    parts = [part.replace(":", "_") for part in name.replace("\\", "/").split("/") if part.strip(". ")]
    return "/".join(part.encode()[-_LONGEST_NAME_PART:].decode(errors="ignore") for part in parts) or "match"


def unused_name(wanted: str, taken: set[str]) -> str:
    """`wanted`, numbered if need be, and noted in `taken`. Case is ignored, as some file systems do."""
    name, path, copies = wanted, PurePosixPath(wanted), 1
    while name.casefold() in taken:
        copies += 1
        name = str(path.with_name(f"{path.stem} ({copies}){path.suffix}"))
    taken.add(name.casefold())
    return name


class OverwriteGuard:
    """Inputs are never overwritten, and other files only by force."""

    def __init__(self, inputs: Iterable[str], *, force: bool) -> None:
        self.inputs, self.force = set(map(os.path.realpath, inputs)), force

    def check(self, target: Path) -> None:
        if os.path.realpath(target) in self.inputs:
            raise BgtoolsError(f"{target} is an input, and inputs are never changed; choose another OUT")
        if target.is_file() and not self.force:
            raise BgtoolsError(f"{target} exists; --force overwrites it")


def write_durably(path: Path, data: bytes) -> None:
    """Returns once the content is on the disk."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    """With `durable`, the content is on the disk before it takes the name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(8).hex()}{TEMPORARY_SUFFIX}")
    try:
        (write_durably if durable else Path.write_bytes)(temporary, data)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def save_bytes(path: str | os.PathLike[str], data: bytes) -> Path:
    """Write a file that the user asked for."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            write_atomically(target.resolve(), data)
    except OSError as error:
        raise BgtoolsError(f"{path}: cannot be written: {str(error.strerror).lower()}") from None
    return target


def save_text(path: str | os.PathLike[str], text: str) -> Path:
    return save_bytes(path, text.encode(errors="replace"))
