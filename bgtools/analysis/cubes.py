"""Every cube that a game can come to, and what a win is worth at each.

The search, the rollouts and the solver value a position for all of them at once, along an array's last axis.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bgtools.rules import match_equity
from bgtools.rules.stakes import BACKGAMMON, GAMMON, LEFT, RIGHT, SINGLE, Cube, Situation, Stakes

Equities = NDArray[np.floating]

CUBELESS, AS_IT_STANDS = 0, 1  # places on the axis
CANNOT_DOUBLE = -1
_SIDES, _LEVELS = (LEFT, RIGHT), (SINGLE, GAMMON, BACKGAMMON)


def after_take(situation: Situation) -> Situation:
    """The position once the player on turn has doubled and been taken."""
    return situation._replace(cube=Cube(2 * situation.cube.value, 1 - situation.side))


def before_take(situation: Situation, equity: float) -> float:
    """An equity of the position `after_take`, on the scale of the cube before the double."""
    before, after = (match_equity.scale(situation.stakes, situation.side, n * situation.cube.value) for n in (1, 2))
    return before.equity(after.worth(equity))


class Cubes:
    """Equities are normalised to the cube that the game has now."""

    def __init__(self, stakes: Stakes, cube: Cube) -> None:
        self.is_match = stakes.length > 0
        # Money play without a limit is the same at every level, so one level stands for all, times this factor.
        self.factor = 1 if stakes.length or stakes.cube_limit else 2
        cubes, taken = [cube], [[CANNOT_DOUBLE, CANNOT_DOUBLE]]
        for before in cubes:  # the list grows as doubles lead to new cubes
            after = {s: Cube(2 * before.value // self.factor, 1 - s) for s in _SIDES if stakes.can_double(before, s)}
            cubes += [new for new in after.values() if new not in cubes]
            taken.append([AS_IT_STANDS + cubes.index(after[s]) if s in after else CANNOT_DOUBLE for s in _SIDES])

        def wins(side: int) -> list[list[float]]:
            scale = match_equity.scale(stakes, side, cube.value)
            points = ([stakes.points(at, level) for level in _LEVELS] for at in cubes)
            return [[*_LEVELS], *([scale.equity(match_equity.worth_after(stakes, side, n)) for n in p] for p in points)]

        self.taken = np.array(taken, np.int64).T.copy()  # by side and place: where that side's double leads
        self.wins = np.array([wins(side) for side in _SIDES], np.float64)  # by side, place and level of the win
        self.cash = np.where(self.taken == CANNOT_DOUBLE, -np.inf, self.wins[..., 0])

    def doubling(self, rolling: Equities, side: int) -> Equities:
        """What a double is worth to `side` once rightly answered, from the equities of rolling; -inf if not allowed."""
        taken = self.factor * rolling[..., self.taken[side]]
        answered: Equities = np.minimum(taken, self.cash[side], dtype=rolling.dtype)
        return answered

    def with_best_action(self, rolling: Equities, side: int) -> Equities:
        """`side`'s equities before the cube decision, from those of rolling."""
        best: Equities = np.maximum(rolling, self.doubling(rolling, side))
        return best


cubes_of = lru_cache(maxsize=256)(Cubes)
