"""Ranks the plays, or the cube actions, of a single position."""

import math
from itertools import groupby
from typing import NamedTuple

from bgtools.analysis.answering import answer
from bgtools.analysis.cubeless import equity_per_chance
from bgtools.analysis.depths import Depth
from bgtools.analysis.questions import about_position
from bgtools.errors import EngineError
from bgtools.model.verdicts import ERROR, Candidate, Chances, CubeVerdict, Declined, RollVerdict, Verdict
from bgtools.notation.plays import CANNOT_MOVE
from bgtools.rules.board import Board
from bgtools.rules.stakes import Situation

_PLAYS_SHOWN = 5
_TOO_CLOSE = ERROR  # a short rollout typically moves a 3-ply cube decision by over half of this


class Option(NamedTuple):
    """One action of a hint, seen by the player who decides."""

    action: str
    equity: float
    loss: float
    plies: int | None
    chances: Chances | None
    played: bool = False  # it is the play that was asked about


class Hint(NamedTuple):
    advice: str
    options: list[Option]  # best first
    exact: bool
    caveat: str | None = None  # a sentence, where the advice is no better than another action, or may not be


def close_call(cube: CubeVerdict, situation: Situation) -> str | None:
    """A sentence, if a deeper look may well reverse the decision."""
    beavers = situation.stakes.beavers
    (best, least), (second, more), *_ = sorted(cube.answers(beavers).items(), key=lambda answer: answer[1])
    gaps = {} if situation.offered else {"double and no double": abs(cube.gain_from_doubling(beavers))}
    gaps[f"{best} and {second}"] = more - least
    close = [f"{actions} are {gap:.3f} apart" for actions, gap in gaps.items() if gap < _TOO_CLOSE]
    if cube.exact or not close:
        return None
    return f"Too close to call at this depth: {'; '.join(close)}. A long rollout may settle it."


def ranked(situation: Situation, roll: RollVerdict) -> list[Candidate]:
    """The candidates, best first. Of plays that tie, as the cube ends the game, the best without it leads."""
    worth = equity_per_chance(situation)

    def without_the_cube(play: Candidate) -> float:
        return sum(chance * each for chance, each in zip(play.chances, worth, strict=True)) if play.chances else 0.0

    ties = groupby(roll.candidates, key=lambda play: (play.equity, play.plies))
    return [play for _, tied in ties for play in sorted(tied, key=without_the_cube, reverse=True)]


def _about_doubling(cube: CubeVerdict, beavers: bool) -> Hint:
    equities = {"no double": cube.no_double} | {f"double, {name}": e for name, e in cube.answers(beavers).items()}
    best = cube.best_action(beavers)
    options = [
        Option(action, equity, round(abs(equity - equities[best]), 6), cube.plies, cube.chances)
        for action, equity in equities.items()
    ]
    options.sort(key=lambda option: (option.action != best, option.loss))
    return Hint(cube.advice(beavers), options, cube.exact)


def _about_answering(cube: CubeVerdict, beavers: bool) -> Hint:
    chances = cube.chances.flipped() if cube.chances else None
    options = [
        Option(name, -equity, round(cube.grade_answer(name, beavers).loss, 6), cube.plies, chances)
        for name, equity in cube.answers(beavers).items()
    ]
    options.sort(key=lambda option: option.loss)
    return Hint(options[0].action, options, cube.exact)


def _about_playing(situation: Situation, roll: RollVerdict) -> Hint:
    best = roll.candidates[0].equity
    options = [
        Option(c.play or CANNOT_MOVE, c.equity, round(max(0.0, best - c.equity), 6), c.plies, c.chances, c.played)
        for c in ranked(situation, roll)
    ]
    equal = sum((option.equity, option.plies) == (best, options[0].plies) for option in options)
    caveat = (
        f"The first {equal} plays are equal, and are listed by their equity without the cube." if equal > 1 else None
    )
    return Hint(options[0].action, options, roll.exact, caveat)


def thorough(depth: Depth) -> Depth:
    """This depth for a hint: every look at the cube is taken, and several plays reach the last stage."""
    stages = tuple(
        stage._replace(width=max(stage.width, _PLAYS_SHOWN), window=math.inf, doubt=math.inf, beyond_doubt=math.inf)
        for stage in depth.stages
    )
    return Depth(stages, (math.inf,) * len(depth.cube_doubts))


def hint_from(situation: Situation, verdict: Verdict) -> Hint:
    """The hint that a verdict on the question `about_position` gives."""
    if verdict.roll:
        return _about_playing(situation, verdict.roll)
    assert verdict.cube
    found = (_about_answering if situation.offered else _about_doubling)(verdict.cube, situation.stakes.beavers)
    return found._replace(caveat=close_call(verdict.cube, situation))


def hint(situation: Situation, depth: Depth, played: Board | None = None) -> Hint:
    """The ranked actions of a position. The play that leaves `played` is priced as deeply as the best."""
    question = about_position(situation)
    if isinstance(question, Declined):
        raise EngineError(f"no hint: {question}")
    return hint_from(situation, answer(question._replace(played=played), thorough(depth)))
