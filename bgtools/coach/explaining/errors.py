"""Explains many priced errors at little cost: from their verdicts, with one shallow look at the next roll."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bgtools.analysis.cache import DiskCache
from bgtools.analysis.engines import engine_name, require_engine
from bgtools.analysis.questions import Declined, about_position
from bgtools.analysis.verdicts import Candidate, CubeVerdict
from bgtools.coach.explaining.cubes import explain_cube
from bgtools.coach.explaining.outcomes import EXACT, Sight
from bgtools.coach.explaining.plays import explain_play
from bgtools.coach.explaining.reasons import Explained, Reason
from bgtools.coach.explaining.sentences import cube_reasons, play_reasons
from bgtools.coach.mistakes import board_after, cube_mistake, play_mistake
from bgtools.errors import EngineError
from bgtools.parallel.executors import Executor, Failure
from bgtools.rules.stakes import Situation
from bgtools.version import __version__

_FORMAT = "explanations 2"
_MAP_SIGHT = Sight(2)  # any deeper, and the maps would cost as much as the analysis
_WORTH_SPREADING = 8  # tasks; fewer are done before workers have loaded the engine
_log = logging.getLogger(__name__)


class Why(NamedTuple):
    mistake: str | None
    reasons: list[str]
    # The deciding player's equity after each of the 21 next rolls. They are empty without the engine.
    after_best: Sequence[float] = ()
    after_played: Sequence[float] = ()
    plies: int | None = None  # of those
    exact: bool = False


def _texts(reasons: list[Reason]) -> list[str]:
    return [reason.text for reason in reasons]


def with_maps(explained: Explained) -> Why:
    return Why(
        explained.mistake and explained.mistake.value,
        _texts(explained.reasons),
        [round(reply.best_equity, 2) for reply in explained.replies],
        [round(reply.played_equity, 2) for reply in explained.replies],
        explained.plies,
        explained.exact,
    )


class PlayError(NamedTuple):
    situation: Situation
    played: Candidate
    best: Candidate
    exact: bool

    def in_words(self) -> Why:
        before = self.situation.board
        made, right = board_after(before, self.played.play), board_after(before, self.best.play)
        mistake = play_mistake(before, made, right, self.played.chances, self.best.chances) if made and right else None
        return Why(mistake and mistake.value, _texts(play_reasons(self.situation, self.played, self.best)))

    def explained(self, situation: Situation) -> Explained:
        sight = EXACT if self.exact else _MAP_SIGHT
        return explain_play(situation, self.played, self.best, sight, spell_replies=False)


class CubeError(NamedTuple):
    situation: Situation
    verdict: CubeVerdict
    action: str

    def in_words(self) -> Why:
        mistake = cube_mistake(self.verdict.grade(self.action, self.situation.stakes.beavers))
        return Why(mistake and mistake.value, _texts(cube_reasons(self.situation, self.verdict, self.action)))

    def explained(self, situation: Situation) -> Explained:
        sight = EXACT if self.verdict.exact else _MAP_SIGHT
        return explain_cube(situation, self.verdict, [self.action], sight, aways=())


Error = PlayError | CubeError


def _why(error: Error) -> Why:
    question = about_position(error.situation)
    return error.in_words() if isinstance(question, Declined) else with_maps(error.explained(question.situation))


def _explain_all(errors: list[Error]) -> list[Why]:
    return [_why(error) for error in errors]


def _has_engine() -> bool:
    try:
        require_engine()
    except EngineError:
        return False
    return True


def whys(tasks: Sequence[list[Error]], analyser: str, executor: Executor, *, use_cache: bool) -> Iterator[list[Why]]:
    """For each task, in order. Another analyser's verdicts get words alone: our maps might contradict them."""
    if analyser != engine_name():
        yield from ([error.in_words() for error in task] for task in tasks)
        return
    cache = DiskCache[Error, Why]((_FORMAT, __version__, analyser), Why) if use_cache else None
    known = [cache.get(task) if cache else None for task in tasks]
    missing = [task for task, found in zip(tasks, known, strict=True) if found is None]
    can_look = bool(missing) and (not executor.is_local or _has_engine())
    results = executor.map(_explain_all, missing, _WORTH_SPREADING) if can_look else None
    for task, found in zip(tasks, known, strict=True):
        if found is None and results:
            _, result = next(results)
            if isinstance(result, Failure):
                _log.warning("%d errors have no temperature map: %s", len(task), result.reason)
            else:
                found = result
                if cache:
                    cache.put(task, result)
        yield found or [error.in_words() for error in task]
