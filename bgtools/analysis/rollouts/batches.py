"""Gets numbered batches of games, from the cache or on an executor.

A batch depends only on its position, its number and the settings. So it does not matter who plays it, or when.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bgtools.analysis.cubes import cubes_of
from bgtools.analysis.engines import engine, engine_name
from bgtools.analysis.engines.protocol import Skill
from bgtools.analysis.exact.endings import endings_of
from bgtools.analysis.questions import without_distant_limit
from bgtools.analysis.rollouts.settings import Settings
from bgtools.base.cache import Cache
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.errors import EngineError
from bgtools.model.verdicts import Chances
from bgtools.rules.stakes import Situation

ROLLOUT_VERSION = 2  # raise it when a change alters a batch, or how it is stored


class Batch(NamedTuple):
    """The results of 36 games, for the player on turn at their start."""

    equities: list[float]  # of each game
    chances: Chances  # their mean


def play_batch(start: Situation, seed: int, skill: Skill, truncate: int) -> Batch:
    networks = engine().networks  # first, since it says why the imports below would fail
    from bgtools.analysis.engines.kernel import CHANCES
    from bgtools.analysis.engines.lookahead import Lookahead
    from bgtools.analysis.engines.trials import play_out

    cubes = cubes_of(without_distant_limit(start).stakes, start.cube)
    games = play_out(Lookahead(networks, cubes, endings_of(start, cubes)), start, seed, skill, truncate)
    return Batch(games[:, CHANCES].tolist(), Chances(*games[:, :CHANCES].mean(axis=0).tolist()))


def _play(settings: Settings, task: tuple[Situation, int]) -> Batch:
    start, number = task
    digest = hashlib.sha256(f"{settings.seed}:{number}".encode()).digest()
    return play_batch(start, int.from_bytes(digest), settings.skill, settings.truncate)


def batches(
    starts: Sequence[Situation], numbers: range, settings: Settings, executor: Executor, *, use_cache: bool
) -> Iterator[tuple[Situation, Batch]]:
    """Yields a batch from each start for each number. A longer rollout finds a shorter one's batches in the cache."""
    salt = (ROLLOUT_VERSION, engine_name(), settings.seed, settings.skill, settings.truncate)
    tasks = [(start, number) for number in numbers for start in starts]
    results = Cache[tuple[Situation, int], Batch](salt, Batch, is_on=use_cache).map(
        partial(_play, settings), tasks, executor
    )
    for (start, _), batch in zip(tasks, results, strict=True):
        if isinstance(batch, Failure):
            raise EngineError(f"the rollout cannot go on: {batch.reason}")
        yield start, batch
