"""Works a race back from its last roll: every pair of layouts, with every cube that can arise.

Arrays end in an axis of cubes, whose first place is the game without a cube. Equities are normalised to the cube and
the score of the situation solved. With no gammons the Jacoby rule changes nothing, and no right double is a beaver.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bgtools.analysis.exact.reach import after_each_roll, layouts_from
from bgtools.analysis.questions import without_distant_limit
from bgtools.rules import match_equity
from bgtools.rules.board import pips
from bgtools.rules.plays import ROLLS, ways
from bgtools.rules.stakes import Cube, Situation

Equities = NDArray[np.float64]

_CUBELESS, _AS_IT_STANDS = 0, 1
_WEIGHTS = np.array([ways(dice) / 36 for dice in ROLLS])
_LAYOUTS_AT_A_TIME = 8  # keeps the working arrays small


class Value(NamedTuple):
    """For the player on turn in the situation solved."""

    win: float  # if the game is played out
    equity: float
    if_doubled: float  # the equity had that player doubled before the roll, and been taken; NaN if not allowed


class _Double(NamedTuple):
    """By places on the axis of cubes."""

    before: int
    taken: int
    factor: int  # money play without a limit is the same at every level, so one level stands for all


class _Cubes:
    def __init__(self, situation: Situation) -> None:
        self.situation, stakes = situation, situation.stakes
        self.cubes: list[Cube | None] = [None, situation.cube]
        self.doubles: tuple[list[_Double], list[_Double]] = ([], [])  # by side
        factor = 1 if stakes.length or stakes.cube_limit else 2
        for place, cube in enumerate(self.cubes):  # the list grows as doubles lead to new cubes
            for side, doubles in enumerate(self.doubles):
                if cube and stakes.can_double(cube, side):
                    taken = Cube(2 * cube.value // factor, 1 - side)
                    if taken not in self.cubes:
                        self.cubes.append(taken)
                    doubles.append(_Double(place, self.cubes.index(taken), factor))
        self.wins = [self._wins(side) for side in (0, 1)]

    def _wins(self, winner: int) -> Equities:
        """What the game is worth to its winner, at each cube."""
        stakes, side = self.situation.stakes, self.situation.side
        scale, sign = match_equity.scale(stakes, side, self.situation.cube.value), 1 if winner == side else -1
        worths = (match_equity.worth_after(stakes, side, sign * cube.value) for cube in self.cubes if cube)
        return np.array([1.0, *(sign * scale.equity(worth) for worth in worths)])

    def with_best_action(self, rolling: Equities, side: int) -> Equities:
        """`side`'s equities before the cube decision, from those of rolling."""
        best = rolling.copy()
        for before, taken, factor in self.doubles[side]:
            doubled = np.minimum(factor * rolling[..., taken], self.wins[side][before])
            best[..., before] = np.maximum(rolling[..., before], doubled)
        return best


class _Plays:
    """The plays of some layouts for every roll, as places among all of that side's layouts."""

    def __init__(self, layouts: Sequence[bytes], places: Mapping[bytes, int]) -> None:
        choices = [plays for layout in layouts for plays in after_each_roll(layout)]
        # With the longest lists first, those that have an nth play are a slice.
        order = np.argsort([-len(plays) for plays in choices])
        self.unsorted = np.argsort(order)
        nth_plays: list[list[int]] = [[] for _ in choices[order[0]]]
        for choice in order:
            for column, after in zip(nth_plays, choices[choice], strict=False):
                column.append(places[after])
        self.nth_plays = [np.array(column) for column in nth_plays]

    def rolling(self, opponents: Equities) -> Equities:
        """The mean over the rolls of the best play. Both arrays go by the roller's layout, then the opponent's."""
        first, *others = self.nth_plays
        least = opponents.take(first, axis=0)
        for plays in others:
            rivals = least[: len(plays)]
            np.minimum(rivals, opponents.take(plays, axis=0), out=rivals)
        by_roll = least.take(self.unsorted, axis=0).reshape(-1, len(ROLLS), *opponents.shape[1:])
        mean: Equities = np.einsum("r,lroc->loc", -_WEIGHTS, by_roll)
        return mean


def _batches(layouts: Sequence[bytes]) -> Iterator[list[bytes]]:
    """Layouts with equal pips cannot lead to one another, and so are solved together."""
    for _, group in groupby(layouts, pips):
        equal = list(group)
        for start in range(0, len(equal), _LAYOUTS_AT_A_TIME):
            yield equal[start : start + _LAYOUTS_AT_A_TIME]


def after_plays(situation: Situation) -> Mapping[bytes, Value]:
    """The value of each layout that the player on turn can reach, with the opponent to double or roll next."""
    return _solve(without_distant_limit(situation._replace(dice=None, offered=False)))


@lru_cache(maxsize=1)  # a solution can take a second, and an explanation needs the one behind its verdict again
def _solve(situation: Situation) -> Mapping[bytes, Value]:
    side, cubes = situation.side, _Cubes(situation)
    own, other = map(layouts_from, situation.board)
    own_places, other_places = ({layout: n for n, layout in enumerate(layouts)} for layouts in (own, other))
    replies = _Plays(other, other_places)

    theirs = np.empty((len(own), len(other), len(cubes.cubes)))  # the opponent's equities when on turn
    theirs[0] = -cubes.wins[side]
    for batch in _batches(own[1:-1]):
        ours = cubes.with_best_action(_Plays(batch, own_places).rolling(theirs), side)
        ours[:, 0] = -cubes.wins[1 - side]
        rolling = replies.rolling(np.ascontiguousarray(ours.swapaxes(0, 1)))
        theirs[[own_places[layout] for layout in batch]] = cubes.with_best_action(rolling, 1 - side).swapaxes(0, 1)

    double = next((double for double in cubes.doubles[side] if double.before == _AS_IT_STANDS), None)
    return {
        layout: Value(
            (1 + equities[_CUBELESS]) / 2,
            equities[_AS_IT_STANDS],
            double.factor * equities[double.taken] if double else math.nan,
        )
        for layout, equities in zip(own[:-1], (-theirs[:-1, -1]).tolist(), strict=True)
    }
