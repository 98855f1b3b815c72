"""Tells what an archive wrote from what people and other programs left in it, which it never touches."""

import contextlib
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from bgtools.archive.index import revision_name
from bgtools.archive.store import ADDING, LOCK, REMOVING, REVISION, REVISION_FILES, STAGED_ORIGINAL, STAGING, Store
from bgtools.saving import TEMPORARY_SUFFIX
from bgtools.sources.finding import ARCHIVE_MANIFEST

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


def _is_own(store: Store, path: Path) -> bool:
    own = _OWN_FOLDER if path.is_dir() else _OWN_FILE
    return bool(own.fullmatch(path.relative_to(store.path).as_posix()))


def _entries(store: Store, folder: Path) -> Iterator[Path]:
    """What is in the archive's own folders, each folder after its contents."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        for path in sorted(folder.iterdir()):
            if path.is_dir() and _is_own(store, path):
                yield from _entries(store, path)
            yield path


def own_files(store: Store, folder: Path) -> list[Path]:
    return [path for path in _entries(store, folder) if path.is_file() and _is_own(store, path)]


def unlisted_originals(store: Store) -> list[Path]:
    listed = {file.sha256 for segment in store.segments() for file in segment.originals}
    return [path for path in own_files(store, store.path / "originals") if path.name not in listed]


def discard(store: Store, folder: Path) -> None:
    """Delete what the archive wrote in one of its folders, and the folder too unless strays remain."""
    for path in [*_entries(store, folder), folder]:
        if path.exists() and _is_own(store, path):
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()


def strays(store: Store) -> list[str]:
    found = (path for path in _entries(store, store.path) if not _is_own(store, path) and not is_clutter(path.name))
    return [path.relative_to(store.path).as_posix() for path in found]


def spent_folders(store: Store) -> list[str]:
    """Superseded revisions of which only the folder is left, because of what others put in it."""
    newest = store.revisions()
    superseded = (revision_name(n, revision) for n, revision in store.all_revisions() if revision < newest[n])
    folders = (store.segment_folder / name for name in superseded)
    return [f"segments/{folder.name}" for folder in folders if folder.is_dir() and not own_files(store, folder)]
