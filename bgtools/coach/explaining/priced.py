"""Explains priced decisions at little cost: from their verdicts, with one shallow look at the next roll."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bgtools.analysis.engines import engine_name, require_engine
from bgtools.analysis.questions import about_position
from bgtools.base.cache import Cache
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.base.version import __version__
from bgtools.coach.explaining.cube_reasons import cube_reasons
from bgtools.coach.explaining.cubes import AWAYS, deciding_on, explain_cube, spelt_action
from bgtools.coach.explaining.outcomes import EXACT, Sight
from bgtools.coach.explaining.play_reasons import play_reasons
from bgtools.coach.explaining.plays import AS_GOOD, TOO_CLOSE, explain_play
from bgtools.coach.explaining.reasons import NAMELESS, Explained
from bgtools.coach.mistakes import board_after, cube_mistake, play_mistake
from bgtools.errors import BgtoolsError, EngineError
from bgtools.model.priced import NO_DOUBLE, Priced, PricedCube
from bgtools.model.verdicts import Candidate, CubeVerdict, Declined
from bgtools.notation.diagram import Names
from bgtools.rules.stakes import Situation

_FORMAT = "explanations 3"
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


def why_of(explained: Explained, names: Names = NAMELESS) -> Why:
    """What a page shows of an explanation. `names` has the player on turn first, which a doubler still is."""
    return Why(
        explained.mistake and explained.mistake.value,
        [reason.text for reason in explained.called(names).reasons],
        [round(reply.best_equity, 2) for reply in explained.replies],
        [round(reply.played_equity, 2) for reply in explained.replies],
        explained.plies,
        explained.exact,
    )


class PlayComparison(NamedTuple):
    situation: Situation
    played: Candidate  # or the next best, if the best was played
    best: Candidate
    exact: bool
    names: Names = NAMELESS  # the player on turn first

    def in_words(self) -> Explained:
        situation, played, best, exact, _ = self
        made, right = board_after(situation.board, played.play), board_after(situation.board, best.play)
        mistake = play_mistake(situation.board, made, right, played.chances, best.chances) if made and right else None
        figures, given = (best.equity, played.equity, best.plies, exact), (played if played.played else best).play
        if best.equity - played.equity < TOO_CLOSE:
            return Explained(best.play, played.play, *figures, None, [AS_GOOD], [], (), given)
        reasons = play_reasons(situation, played, best)
        return Explained(best.play, played.play, *figures, mistake, reasons, [], (), given)

    def with_replies(self, situation: Situation, *, in_full: bool) -> Explained:
        return explain_play(
            situation, self.played, self.best, EXACT if self.exact else _MAP_SIGHT, spell_replies=in_full
        )


class CubeComparison(NamedTuple):
    situation: Situation
    verdict: CubeVerdict
    action: str
    names: Names = NAMELESS

    def in_words(self) -> Explained:
        situation, verdict, action, _ = self
        equities = verdict.options(situation.stakes.beavers, answering=situation.offered)
        best, next_best, *_ = equities
        other = action if action in equities and action != best else next_best
        figures = equities[best], equities[other], verdict.plies, verdict.exact
        mistake = cube_mistake(verdict.grade(other, situation.stakes.beavers))
        return Explained(best, other, *figures, mistake, cube_reasons(situation, verdict, other), [], (), action)

    def with_replies(self, situation: Situation, *, in_full: bool) -> Explained:
        sight, aways = EXACT if self.verdict.exact else _MAP_SIGHT, AWAYS if in_full else ()
        return explain_cube(situation, self.verdict, [self.action], sight, aways)


Comparison = PlayComparison | CubeComparison


def comparison_of(decision: Priced, players: Names | None = None, play: str | None = None) -> Comparison | None:
    """The best action against the one taken, or `play`; None unless the analysis prices it and another.

    `players` has the left one first. A `play` that the analysis left out raises.
    """
    if not (situation := decision.situation) or not decision.verdict:
        return None
    names = (players[situation.side], players[1 - situation.side]) if players else NAMELESS
    if isinstance(decision, PricedCube):
        action = spelt_action(situation, play) if play else decision.action if decision.is_written else NO_DOUBLE
        return CubeComparison(deciding_on(situation, action) if play else situation, decision.verdict, action, names)
    candidates = decision.candidates
    if play:
        wanted = board_after(situation.board, play)
        candidates = tuple(c._replace(played=board_after(situation.board, c.play) == wanted) for c in candidates)
        if not any(candidate.played for candidate in candidates):
            raise BgtoolsError(f"the analysis does not price {play}; it has {', '.join(c.play for c in candidates)}")
    if len(candidates) < 2 or not any(candidate.played for candidate in candidates):
        return None
    best, *others = candidates
    played = next((candidate for candidate in others if candidate.played), others[0])
    return PlayComparison(situation, played, best, decision.verdict.exact, names)


def _can_look(analyser: str) -> bool:
    """True if our engine runs and gave the verdicts. Its replies might contradict those of another analyser."""
    try:
        require_engine()
    except EngineError:
        return False
    return analyser == engine_name()


def _with_replies(comparison: Comparison, *, in_full: bool) -> Explained:
    question = about_position(comparison.situation)
    return (
        comparison.in_words()
        if isinstance(question, Declined)
        else comparison.with_replies(question.situation, in_full=in_full)
    )


def explained(comparison: Comparison, analyser: str) -> Explained:
    return _with_replies(comparison, in_full=True) if _can_look(analyser) else comparison.in_words()


def _explain_all(task: list[Comparison]) -> list[Why]:
    return [why_of(_with_replies(comparison, in_full=False), comparison.names) for comparison in task]


def whys(
    tasks: Sequence[list[Comparison]], analyser: str, executor: Executor, *, use_cache: bool
) -> Iterator[list[Why]]:
    """The explanations of each task's comparisons, in order, from the cache or the workers."""
    cache = Cache[list[Comparison], list[Why]]((_FORMAT, __version__, analyser), list[Why], is_on=use_cache)
    can_look = _can_look(analyser) or (analyser == engine_name() and not executor.is_local)
    results = cache.map(_explain_all, tasks, executor, _WORTH_SPREADING) if can_look else map(cache.get, tasks)
    for task, result in zip(tasks, results, strict=True):
        if isinstance(result, Failure):
            _log.warning("%d errors have no temperature map: %s", len(task), result.reason)
        yield result if isinstance(result, list) else [why_of(one.in_words(), one.names) for one in task]
