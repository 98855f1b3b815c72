"""Has questions answered, from the cache or on an executor. A task is a few turns, so one game fills every core."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from bgtools.analysis.answering import answer, with_difficulty
from bgtools.analysis.depths import Depth, depth_named
from bgtools.analysis.difficulty.model import model
from bgtools.analysis.engines import engine_name, require_engine
from bgtools.analysis.priced import priced_game
from bgtools.analysis.questions import Question, questions
from bgtools.base.cache import Cache
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.base.parallel.progress import Progress
from bgtools.base.printable import printable
from bgtools.errors import EngineError
from bgtools.model.priced import PricedMatch
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.verdicts import Declined, Verdict

_TURNS_PER_TASK = 12
_MATCHES_AT_A_TIME = 100
_log = logging.getLogger(__name__)


def _answer_all(engine: str, depth: Depth, task: list[Question]) -> list[Verdict]:
    if engine_name() != engine:
        raise EngineError(f"a worker has {engine_name()}, but this is {engine}; install the same on both")
    return [with_difficulty(question, answer(question, depth)) for question in task]


def answers(
    tasks: Sequence[list[Question]], depth: Depth, executor: Executor, *, use_cache: bool
) -> Iterator[list[Verdict] | Failure]:
    """The verdicts on each task's questions, in order, from the cache or the executor."""
    cache = Cache[list[Question], list[Verdict]](
        (engine_name(), model().version, depth), list[Verdict], is_on=use_cache
    )
    if executor.is_local and any(cache.get(task) is None for task in tasks):
        require_engine()  # before any worker is started in vain
    return cache.map(partial(_answer_all, engine_name(), depth), tasks, executor)


class _Plan:
    """The questions about one match, cut into tasks."""

    def __init__(self, match: ReplayedMatch) -> None:
        self.match, self.asked = match, [questions(game) for game in match.games]
        self.tasks: list[list[Question]] = []
        for game in self.asked:
            waiting = (question for question in game.values() if isinstance(question, Question))
            while task := list(islice(waiting, _TURNS_PER_TASK)):
                self.tasks.append(task)

    def _verdicts(self, results: Iterator[list[Verdict] | Failure], progress: Progress) -> Iterator[Verdict | Declined]:
        for task, result in zip(self.tasks, results, strict=False):
            progress(1 / len(self.tasks))
            if isinstance(result, Failure):
                _log.error("%s: %d turns are not priced: %s", printable(self.match.file), len(task), result.reason)
                yield from [Declined.CRASHED] * len(task)
            else:
                yield from result

    def priced(self, results: Iterator[list[Verdict] | Failure], depth: str, progress: Progress) -> PricedMatch:
        """The priced match, from as many of the next `results` as it has tasks."""
        verdicts = self._verdicts(results, progress)
        games = [
            priced_game(game, {n: next(verdicts) if isinstance(q, Question) else q for n, q in asked.items()})
            for game, asked in zip(self.match.games, self.asked, strict=True)
        ]
        if not self.tasks:
            progress(1)
        return PricedMatch(self.match, games, engine_name(), depth)


def price_matches(
    matches: Iterable[ReplayedMatch], depth: str, executor: Executor, *, use_cache: bool, progress: Progress
) -> Iterator[PricedMatch]:
    """The priced matches in order, each as soon as it is done. `progress` counts matches."""
    plans = map(_Plan, matches)
    while group := list(islice(plans, _MATCHES_AT_A_TIME)):
        tasks = [task for plan in group for task in plan.tasks]
        results = answers(tasks, depth_named(depth), executor, use_cache=use_cache)
        yield from (plan.priced(results, depth, progress) for plan in group)
