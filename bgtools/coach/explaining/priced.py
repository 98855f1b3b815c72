"""Explains a position in depth, or the priced decisions of matches with one shallow look at the next roll."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bgtools.analysis.answering import answer
from bgtools.analysis.depths import Depth
from bgtools.analysis.engines import is_our_engine, require_engine
from bgtools.analysis.hints import ranked, thorough
from bgtools.analysis.questions import about_position
from bgtools.base.cache import Cache
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.base.version import __version__
from bgtools.coach.explaining.cubes import AWAYS, explain_cube
from bgtools.coach.explaining.outcomes import EXACT, Sight
from bgtools.coach.explaining.plays import explain_play
from bgtools.coach.explaining.reasons import NAMELESS, Explained
from bgtools.coach.mistakes import board_after
from bgtools.errors import BgtoolsError, EngineError
from bgtools.model.priced import NO_DOUBLE, Priced, PricedCube
from bgtools.model.verdicts import CubeVerdict, Declined, RollVerdict
from bgtools.notation.diagram import Names
from bgtools.rules.board import Board
from bgtools.rules.stakes import Situation

_FORMAT = "explanations 4"
_DEEPEST_PLIES = 3  # for a cube: any deeper verdict is a rollout, which cannot be taken apart roll by roll
_MAP_PLIES = 2  # any deeper, and the maps would cost as much as the analysis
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
        explained.reply_plies,
        explained.exact,
    )


class Comparison(NamedTuple):
    """A priced decision, with the action to set against the best: the candidate marked as played, or a cube action."""

    situation: Situation
    verdict: RollVerdict | CubeVerdict
    actions: Sequence[str] = ()
    names: Names = NAMELESS  # the player on turn first

    def explained(self, plies: int | None = None, *, in_full: bool = False) -> Explained:
        """With the next roll followed to so many `plies`, or solved if the verdict is; None gives words alone."""
        situation, verdict, sight = self.situation, self.verdict, None
        if plies and not isinstance(question := about_position(situation), Declined):
            situation, sight = question.situation, EXACT if verdict.exact else Sight(plies)
        if isinstance(verdict, CubeVerdict):
            return explain_cube(situation, verdict, self.actions, sight, AWAYS if in_full else ())
        return explain_play(situation, verdict, sight, spell_replies=in_full)


def explain(situation: Situation, depth: Depth, played: Board | None = None, actions: Sequence[str] = ()) -> Explained:
    """Price a position, and set the best against the play that leaves `played`, cube `actions`, or the next best."""
    question = about_position(situation)
    if isinstance(question, Declined):
        raise EngineError(f"no explanation: {question}")
    if not question.situation.dice and not question.cube_action:
        raise EngineError("no explanation: there are no dice to play, and the player on turn cannot double")
    roll, cube = answer(question._replace(played=played), thorough(depth))
    if cube:
        return Comparison(situation, cube, actions).explained(_DEEPEST_PLIES, in_full=True)
    assert roll
    roll = roll._replace(candidates=tuple(ranked(question.situation, roll)))
    return Comparison(situation, roll).explained(roll.candidates[0].plies or _DEEPEST_PLIES, in_full=True)


def comparison_of(decision: Priced, players: Names | None = None, play: str | None = None) -> Comparison | None:
    """The best action against the one taken, or `play`; None unless the analysis prices it and another.

    `players` has the left one first. A `play` that the analysis left out raises.
    """
    if not (situation := decision.situation) or not decision.verdict:
        return None
    names = (players[situation.side], players[1 - situation.side]) if players else NAMELESS
    if isinstance(decision, PricedCube):
        action = play or (decision.action if decision.is_written else NO_DOUBLE)
        is_priced = action != "beaver" or situation.stakes.beavers
        return Comparison(situation, decision.verdict, (action,) if play or is_priced else (), names)
    candidates = decision.candidates
    if play:
        wanted = board_after(situation.board, play)
        candidates = tuple(c._replace(played=board_after(situation.board, c.play) == wanted) for c in candidates)
        if not any(candidate.played for candidate in candidates):
            raise BgtoolsError(f"the analysis does not price {play}; it has {', '.join(c.play for c in candidates)}")
    if len(candidates) < 2 or not any(candidate.played for candidate in candidates):
        return None
    return Comparison(situation, decision.verdict._replace(candidates=candidates), (), names)


def _can_look(analyser: str) -> bool:
    """True if our engine runs and gave the verdicts. Its replies might contradict those of another analyser."""
    try:
        require_engine()
    except EngineError:
        return False
    return is_our_engine(analyser)


def explained(comparison: Comparison, analyser: str) -> Explained:
    """Explain a priced decision, following the next roll to `plies`, or exactly if solved; None gives words alone."""
    return comparison.explained(_MAP_PLIES if _can_look(analyser) else None, in_full=True)


def _explain_all(task: list[Comparison]) -> list[Why]:
    return [why_of(comparison.explained(_MAP_PLIES), comparison.names) for comparison in task]


def whys(
    tasks: Sequence[list[Comparison]], analyser: str, executor: Executor, *, use_cache: bool
) -> Iterator[list[Why]]:
    """The explanations of each task's comparisons, in order, from the cache or the workers."""
    cache = Cache[list[Comparison], list[Why]]((_FORMAT, __version__, analyser), list[Why], is_on=use_cache)
    can_look = _can_look(analyser) or (is_our_engine(analyser) and not executor.is_local)
    results = cache.map(_explain_all, tasks, executor, _WORTH_SPREADING) if can_look else map(cache.get, tasks)
    for task, result in zip(tasks, results, strict=True):
        if isinstance(result, Failure):
            _log.warning("%d errors have no temperature map: %s", len(task), result.reason)
        yield result if isinstance(result, list) else [why_of(one.explained(), one.names) for one in task]
