"""What each of the 21 rolls is worth to the player on turn. Their weighted mean is the position's equity."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import unpack
from bgtools.analysis.exact.reach import after_each_roll
from bgtools.notation.plays import CANNOT_MOVE, short_form
from bgtools.rules.board import Board, pips
from bgtools.rules.plays import ROLLS, Dice, legal_plays
from bgtools.rules.stakes import Situation

if TYPE_CHECKING:
    from bgtools.analysis.exact.solver import Solved


class Sight(NamedTuple):
    """How the next roll is valued: exactly, or by the engine, with that roll as the first of its `plies`."""

    plies: int | None
    exact: bool = False


EXACT = Sight(None, exact=True)


class RollResult(NamedTuple):
    dice: Dice
    equity: float
    after: Board | None = None  # the best play of the roll; None if the game ends before it


def spelt(before: Board, outcome: RollResult) -> str | None:
    if outcome.after is None:
        return None
    return short_form(legal_plays(before, outcome.dice)[outcome.after]) or CANNOT_MOVE


def opponents_turn(situation: Situation, after: Board) -> Situation:
    return situation._replace(board=after.flipped(), side=1 - situation.side, dice=None, offered=False)


def whatever_the_roll(equity: float) -> list[RollResult]:
    return [RollResult(dice, equity) for dice in ROLLS]


def rolling(situation: Situation, sight: Sight) -> list[RollResult]:
    """The outcome of each roll, if the player on turn does not double."""
    if sight.exact:
        return _solved(situation, lambda value: value.equity)
    assert sight.plies, "a rolled-out figure cannot be taken apart roll by roll"
    priced = engine().price(situation, engine().best_plays(situation, ROLLS), sight.plies - 1)
    return [RollResult(dice, play.equity, unpack(play.board)) for dice, play in zip(ROLLS, priced, strict=True)]


def _solved(situation: Situation, equity: Callable[["Solved"], float]) -> list[RollResult]:
    from bgtools.analysis.exact.solver import after_plays  # it loads numpy

    values, outcomes = after_plays(situation), []
    for dice, layouts in zip(ROLLS, after_each_roll(situation.board.mover), strict=True):
        best = max(layouts, key=lambda layout: (equity(values[layout]), values[layout].win, -pips(layout), layout))
        outcomes.append(RollResult(dice, equity(values[best]), Board(best, situation.board.opponent)))
    return outcomes


def doubled(situation: Situation, answer: str, sight: Sight) -> list[RollResult]:
    """The outcome of each roll after a double and this answer, on the scale of the cube before it."""
    if answer == "pass":
        return whatever_the_roll(1.0)
    if answer == "beaver":  # the same player holds the cube, at twice the stake
        return [outcome._replace(equity=2 * outcome.equity) for outcome in doubled(situation, "take", sight)]
    if sight.exact:
        return _solved(situation, lambda value: value.if_doubled)
    from bgtools.analysis.cubes import after_take, before_take  # it loads numpy

    taken = rolling(after_take(situation), sight)
    return [outcome._replace(equity=before_take(situation, outcome.equity)) for outcome in taken]
