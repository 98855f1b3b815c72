"""Gets numbered batches of games, from the cache or on an executor.

A batch depends only on its position, its number and the settings. So it does not matter who plays it, or when.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import partial

from bgtools.analysis.cubeless import cubeless_equity, won_against
from bgtools.analysis.engines import engine, engine_name
from bgtools.analysis.engines.protocol import Batch
from bgtools.analysis.rollouts.settings import Settings
from bgtools.base.cache import Cache
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.errors import EngineError
from bgtools.rules.board import has_finished
from bgtools.rules.stakes import Situation

ROLLOUT_VERSION = 1  # raise it when a change alters a batch, or how it is stored


def play_batch(start: Situation, seed: int, plies: int, truncate: int) -> Batch:
    if has_finished(start.board.opponent):
        lost = won_against(start.board.mover).flipped()
        return Batch(cubeless_equity(start, start.side, lost), lost)
    return engine().roll_out(start, seed, plies, truncate)


def _play(settings: Settings, task: tuple[Situation, int]) -> Batch:
    start, number = task
    digest = hashlib.sha256(f"{settings.seed}:{number}".encode()).digest()
    return play_batch(start, int.from_bytes(digest[:4]) >> 1, settings.plies, settings.truncate)


def batches(
    starts: Sequence[Situation], numbers: range, settings: Settings, executor: Executor, *, use_cache: bool
) -> Iterator[list[Batch]]:
    """For each number, a batch from each start. A longer rollout finds a shorter one's batches in the cache."""
    salt = (ROLLOUT_VERSION, engine_name(), settings.seed, settings.plies, settings.truncate)
    tasks, distinct = [(start, n) for n in numbers for start in dict.fromkeys(starts)], dict[Situation, Batch]()
    results = Cache[tuple[Situation, int], Batch](salt, Batch, is_on=use_cache).map(
        partial(_play, settings), tasks, executor
    )
    for (start, _), batch in zip(tasks, results, strict=True):
        if isinstance(batch, Failure):
            raise EngineError(f"the rollout cannot go on: {batch.reason}")
        distinct[start] = batch
        if len(distinct) == len(set(starts)):
            yield [distinct[start] for start in starts]
            distinct.clear()
