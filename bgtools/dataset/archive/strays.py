"""Tells what an archive wrote from what people and other programs left in it, which it never touches."""

import contextlib
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from bgtools.base.saving import TEMPORARY_SUFFIX
from bgtools.dataset.archive.disk import (
    ADDING,
    LOCK,
    REMOVING,
    REVISION,
    REVISION_FILES,
    STAGED_ORIGINAL,
    STAGING,
    ArchiveDisk,
)
from bgtools.dataset.archive.index import revision_name
from bgtools.dataset.inputs import ARCHIVE_MANIFEST

# What file managers, systems and sync programs put in a folder unasked, and an interrupted write of the manifest.
_CLUTTER = (
    *(".ds_store", "._*", ".localized", "icon\r", ".spotlight-v100", ".fseventsd", ".trash*", ".temporaryitems"),
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
    *(".directory", "lost+found", ".dropbox", ".stfolder", "@eadir", f".*{TEMPORARY_SUFFIX}"),
)
_OWN_FOLDER = re.compile(f"originals(/[0-9a-f]{{2}})?|(segments|{STAGING})(/{REVISION.pattern})?")
_OWN_FILE = re.compile(
    r"originals/([0-9a-f]{2})/\1[0-9a-f]{62}"
    f"|(segments|{STAGING})/{REVISION.pattern}/({'|'.join(map(re.escape, REVISION_FILES))})"
    f"|{STAGING}/({STAGED_ORIGINAL}|{ADDING}|{REMOVING})|{LOCK}|{re.escape(ARCHIVE_MANIFEST)}"
)


def is_clutter(name: str) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in _CLUTTER)


def _is_own(disk: ArchiveDisk, path: Path) -> bool:
    own = _OWN_FOLDER if path.is_dir() else _OWN_FILE
    return bool(own.fullmatch(path.relative_to(disk.path).as_posix()))


def _entries(disk: ArchiveDisk, folder: Path) -> Iterator[Path]:
    """What is in the archive's own folders, each folder after its contents."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        for path in sorted(folder.iterdir()):
            if path.is_dir() and _is_own(disk, path):
                yield from _entries(disk, path)
            yield path


def own_files(disk: ArchiveDisk, folder: Path) -> list[Path]:
    return [path for path in _entries(disk, folder) if path.is_file() and _is_own(disk, path)]


def unlisted_originals(disk: ArchiveDisk) -> list[Path]:
    listed = {file.sha256 for segment in disk.segments() for file in segment.originals}
    return [path for path in own_files(disk, disk.path / "originals") if path.name not in listed]


def discard(disk: ArchiveDisk, folder: Path) -> None:
    """Delete what the archive wrote in one of its folders, and the folder too unless strays remain."""
    for path in [*_entries(disk, folder), folder]:
        if path.exists() and _is_own(disk, path):
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()


def strays(disk: ArchiveDisk) -> list[str]:
    found = (path for path in _entries(disk, disk.path) if not _is_own(disk, path) and not is_clutter(path.name))
    return [path.relative_to(disk.path).as_posix() for path in found]


def spent_folders(disk: ArchiveDisk) -> list[str]:
    """Superseded revisions of which only the folder is left, because of what others put in it."""
    newest = disk.revisions()
    superseded = (revision_name(n, revision) for n, revision in disk.all_revisions() if revision < newest[n])
    folders = (disk.segment_folder / name for name in superseded)
    return [f"segments/{folder.name}" for folder in folders if folder.is_dir() and not own_files(disk, folder)]
