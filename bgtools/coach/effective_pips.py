"""The effective pip count (EPC): the mean number of rolls needed to bear off, times the pips of a mean roll."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bgtools.rules.board import CHECKERS, HOME_TOP, OFF, pips, rearmost
from bgtools.rules.plays import FACES, ROLLS, dice_to_play, ways

MEAN_ROLL = 49 / 6
_TRIALS = 360
_HOME = range(1, HOME_TOP + 1)
_DIGITS = (CHECKERS + 1) ** np.arange(HOME_TOP)  # a home board is a number with a digit for each point
_LOWEST_GOOD_POINT = 4


class EffectivePips(NamedTuple):
    pips: float
    exact: bool


class _HomeBoards:
    """Every way to have up to 15 checkers at home, with the mean rolls that it needs when played to need fewest."""

    def __init__(self) -> None:
        dividers = np.array(list(combinations(range(CHECKERS + HOME_TOP), HOME_TOP)))
        boards = np.diff(dividers, prepend=-1) - 1
        boards = boards[np.argsort(boards @ _DIGITS)]
        self._numbers = boards @ _DIGITS
        self._after_die = {die: np.array([self._moved(boards, start, die) for start in _HOME]) for die in FACES}
        self._rolls = self._solved(boards @ np.array(_HOME))

    def _moved(self, boards: NDArray[np.int64], start: int, die: int) -> NDArray[np.intp]:
        """The place of each board after this hop. Where it is illegal, the board stays, which is never best."""
        is_legal = boards[:, start - 1] > 0
        if die > start:
            is_legal &= ~boards[:, start:].any(axis=1)
        change = (_DIGITS[start - die - 1] if start > die else 0) - _DIGITS[start - 1]
        after: NDArray[np.int64] = np.where(is_legal, self._numbers + change, self._numbers)
        return np.searchsorted(self._numbers, after)

    def _solved(self, pip_counts: NDArray[np.int64]) -> NDArray[np.float64]:
        """Each board's mean rolls, solved from the fewest pips up. `needed[dice]` is that once they are played."""
        dice_left = [(), *((die,) * count for die in FACES for count in (1, 2, 3))]
        needed = {dice: np.where(pip_counts == 0, 0.0, np.inf) for dice in dice_left}
        for count in range(1, pip_counts.max() + 1):
            places = np.flatnonzero(pip_counts == count)
            moves = {die: after[:, places] for die, after in self._after_die.items()}
            mean = np.ones(len(places))
            for roll in ROLLS:
                orders = {dice_to_play(roll), dice_to_play(roll)[::-1]}
                best = np.min([needed[dice[1:]][moves[dice[0]]] for dice in orders], axis=(0, 1))
                mean += ways(roll) / 36 * best
            for dice in dice_left[1:]:
                needed[dice][places] = needed[dice[1:]][moves[dice[0]]].min(axis=0)
            needed[()][places] = mean
        return needed[()]

    def rolls(self, side: Sequence[int], dice: Sequence[int] = ()) -> float:
        """The mean rolls needed once `dice` have been played."""
        places = np.searchsorted(self._numbers, [_DIGITS @ list(side[1 : HOME_TOP + 1])])
        for die in dice:
            places = self._after_die[die][:, places].ravel()
        return float(self._rolls[places].min())


@cache
def _home_boards() -> _HomeBoards:
    return _HomeBoards()


def _bring_in(side: bytearray, die: int) -> None:
    """Play a die onto the highest of the 6, 5 and 4 points that it reaches, or else with the rearmost checker."""
    starts = (end + die for end in range(HOME_TOP, _LOWEST_GOOD_POINT - 1, -1))
    start = next((start for start in starts if start > HOME_TOP and side[start]), rearmost(side))
    side[start] -= 1
    side[max(start - die, OFF)] += 1


def _trial(start: bytes, generator: random.Random) -> float:
    """The pips rolled until every checker is home, and the exact count from there.

    Adding up pips, and not rolls, leaves only the wastage to chance.
    """
    side, rolled = bytearray(start), 0
    dice: list[int] = []
    while rearmost(side) > HOME_TOP:
        if not dice:
            dice = sorted(dice_to_play((generator.choice(FACES), generator.choice(FACES))))
            rolled += sum(dice)
        _bring_in(side, dice.pop())
    return rolled + MEAN_ROLL * _home_boards().rolls(side, dice)


def effective_pips(side: bytes) -> EffectivePips:
    """One side's EPC: exact once every checker is home, and before that the mean of seeded trials."""
    if rearmost(side) <= HOME_TOP:
        return EffectivePips(round(MEAN_ROLL * _home_boards().rolls(side), 3), exact=True)
    generator = random.Random(pips(side))
    return EffectivePips(round(fmean(_trial(side, generator) for _ in range(_TRIALS)), 1), exact=False)
