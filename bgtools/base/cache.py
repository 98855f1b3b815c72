"""Results kept on disk, so that no work is done twice. Past a limit, those that were used longest ago go."""

import hashlib
import logging
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import platformdirs

from bgtools.base.limits import MEGABYTE
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.base.saving import write_atomically
from bgtools.errors import BgtoolsError

FORMAT_VERSION = 3
_DEFAULT_MEGABYTES = 1024
_SHELVES = 256  # folders, each with an equal share of the limit, so that a write looks at one of them only
_log = logging.getLogger(__name__)

Task = TypeVar("Task")
Result = TypeVar("Result")


def cache_folder() -> Path:
    return Path(os.environ.get("BGTOOLS_CACHE") or platformdirs.user_cache_dir("bgtools"))


def _shelf_bytes() -> int:
    megabytes = os.environ.get("BGTOOLS_CACHE_MB") or str(_DEFAULT_MEGABYTES)
    if not megabytes.isdecimal():
        raise BgtoolsError(f"BGTOOLS_CACHE_MB is a whole number of megabytes, not {megabytes!r}")
    return int(megabytes) * MEGABYTE // _SHELVES


def _trim(shelf: Path, room: int) -> None:
    with suppress(FileNotFoundError):  # another process is trimming it too
        entries = [(path.stat(), path) for path in shelf.glob("*.json.z")]
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            room -= status.st_size
            if room < 0:
                path.unlink()


class Cache(Generic[Task, Result]):
    """Results of the type `kind`, by task. `salt` holds all else that they depend on. Unless `is_on`, it is empty."""

    def __init__(self, salt: object, kind: Any, *, is_on: bool = True) -> None:
        self._salt, self._kind = (FORMAT_VERSION, salt), kind
        self._is_on = self._is_writable = is_on
        self._room = _shelf_bytes()

    def _path(self, task: Task) -> Path:
        key = hashlib.sha256(repr((self._salt, task)).encode()).hexdigest()[:40]
        return cache_folder() / key[:2] / f"{key}.json.z"

    def get(self, task: Task) -> Result | None:
        if not self._is_on:
            return None
        path = self._path(task)
        result: Result
        try:
            content = zlib.decompress(path.read_bytes())  # zlib's checksum catches any damage
            version, name, result = msgspec.json.decode(content, type=tuple[int, str, self._kind])  # type: ignore[name-defined]
            if (version, name) != (FORMAT_VERSION, path.name):
                raise ValueError("the entry is for another task")
        except OSError:
            return None
        except (zlib.error, ValueError, msgspec.DecodeError):
            _log.warning("the cache entry %s is damaged; its work is done again", path)
            return None
        with suppress(OSError):
            os.utime(path)
        return result

    def put(self, task: Task, result: Result) -> None:
        if not self._is_writable:
            return
        path = self._path(task)
        try:
            write_atomically(path, zlib.compress(msgspec.json.encode((FORMAT_VERSION, path.name, result))))
            _trim(path.parent, self._room)
        except OSError as error:
            self._is_writable = False
            _log.warning("results are not cached: cannot write to %s (%s)", cache_folder(), error.strerror)

    def map(
        self, compute: Callable[[Task], Result], tasks: Sequence[Task], executor: Executor, worth_spreading: int = 2
    ) -> Iterator[Result | Failure]:
        """The result of each task, in order: from the cache, or else computed on the executor and kept."""
        known = [self.get(task) for task in tasks]
        missing = [task for task, result in zip(tasks, known, strict=True) if result is None]
        computed = executor.map(compute, missing, worth_spreading)
        for found in known:
            if found is not None:
                yield found
                continue
            task, result = next(computed)
            if not isinstance(result, Failure):
                self.put(task, result)
            yield result
