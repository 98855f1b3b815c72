"""Gets numbered batches of games, from the cache or on an executor.

A batch depends only on its position, its number and the settings. So it does not matter who plays it, or when.
"""

import hashlib
import logging
import time
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from bgtools.analysis.cache import cache_folder
from bgtools.analysis.cubeless import cubeless_equity, won_against
from bgtools.analysis.engines import engine, engine_name
from bgtools.analysis.engines.protocol import Batch
from bgtools.analysis.rollouts.settings import Settings
from bgtools.errors import EngineError
from bgtools.parallel.executors import Executor, Failure
from bgtools.parallel.progress import Progress
from bgtools.rules.board import has_finished
from bgtools.rules.stakes import Situation
from bgtools.saving import write_atomically

ROLLOUT_VERSION = 1  # raise it when a change alters a batch, or how it is stored
_SECONDS_BETWEEN_SAVES = 2
_log = logging.getLogger(__name__)


class _Entry(msgspec.Struct):
    version: int
    key: str
    batches: list[Batch]


def play_batch(start: Situation, seed: int, plies: int, truncate: int) -> Batch:
    if has_finished(start.board.opponent):
        lost = won_against(start.board.mover).flipped()
        return Batch(cubeless_equity(start, start.side, lost), lost)
    return engine().roll_out(start, seed, plies, truncate)


def _play(settings: Settings, task: tuple[Situation, int]) -> Batch:
    start, number = task
    digest = hashlib.sha256(f"{settings.seed}:{number}".encode()).digest()
    return play_batch(start, int.from_bytes(digest[:4]) >> 1, settings.plies, settings.truncate)


def _path(start: Situation, settings: Settings) -> Path:
    """The number of trials is no part of the key, so that a longer rollout builds on a shorter."""
    identity = (ROLLOUT_VERSION, engine_name(), start, settings.seed, settings.plies, settings.truncate)
    return cache_folder() / "rollouts" / f"{hashlib.sha256(repr(identity).encode()).hexdigest()[:40]}.json.z"


def _stored(path: Path) -> list[Batch]:
    try:
        entry = msgspec.json.decode(zlib.decompress(path.read_bytes()), type=_Entry)
        if (entry.version, entry.key) != (ROLLOUT_VERSION, path.name):
            raise ValueError("the entry is of another rollout")
    except OSError:
        return []
    except (zlib.error, ValueError, msgspec.DecodeError):
        _log.warning("the cache entry %s is damaged; its work is done again", path)
        return []
    return entry.batches


class Batches:
    """Those played so far from each of `starts`."""

    def __init__(self, starts: Sequence[Situation], settings: Settings, *, use_cache: bool) -> None:
        self._starts, self._settings = starts, settings
        self._paths = {start: _path(start, settings) for start in starts} if use_cache else {}
        self._played = {start: _stored(self._paths[start]) if use_cache else [] for start in starts}
        self._unsaved: set[Situation] = set()
        self._given = 0

    def _save(self) -> None:
        try:
            for start in self._unsaved & self._paths.keys():
                path = self._paths[start]
                entry = _Entry(ROLLOUT_VERSION, path.name, self._played[start])
                write_atomically(path, zlib.compress(msgspec.json.encode(entry)))
        except OSError as error:
            self._paths.clear()
            _log.warning("the rollout is not cached: cannot write to %s (%s)", path.parent, error.strerror)
        self._unsaved.clear()

    def first(self, count: int, executor: Executor, progress: Progress) -> list[list[Batch]]:
        """So many for each start. `progress` counts batches of all the starts together."""
        tasks = [(start, n) for n in range(count) for start, played in self._played.items() if n >= len(played)]
        progress(count - self._given - len(tasks) / len(self._played))
        self._given, saved_at = count, time.monotonic()
        try:
            for (start, _), batch in executor.map(partial(_play, self._settings), tasks):
                if isinstance(batch, Failure):
                    raise EngineError(f"the rollout cannot go on: {batch.reason}")
                self._played[start].append(batch)
                self._unsaved.add(start)
                progress(1 / len(self._played))
                if time.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                    self._save()
                    saved_at = time.monotonic()
        finally:
            self._save()
        return [self._played[start][:count] for start in self._starts]
