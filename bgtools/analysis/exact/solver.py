"""Works a race back from its last roll: every pair of layouts, with every cube that can arise.

Arrays end in an axis of `Cubes`. With no gammons the Jacoby rule changes nothing, and no right double is a beaver.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from bgtools.analysis.cubes import AS_IT_STANDS, CANNOT_DOUBLE, CUBELESS, Cubes, Equities, cubes_of
from bgtools.analysis.exact.reach import after_each_roll, layouts_from
from bgtools.analysis.questions import without_distant_limit
from bgtools.rules.board import pips
from bgtools.rules.plays import CHANCES_OF_ROLLS, ROLLS
from bgtools.rules.stakes import Situation

_WEIGHTS = np.array(CHANCES_OF_ROLLS)
_LAYOUTS_AT_A_TIME = 8  # keeps the working arrays small


class Solved(NamedTuple):
    """What a play is worth to the player on turn in the situation solved."""

    win: float  # if the game is played out
    equity: float
    if_doubled: float  # the equity had that player doubled before the roll, and been taken; NaN if not allowed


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
        mean: Equities = np.einsum("r,lroc->loc", -_WEIGHTS.astype(by_roll.dtype), by_roll)
        return mean


def _batches(layouts: Sequence[bytes]) -> Iterator[list[bytes]]:
    """Layouts with equal pips cannot lead to one another, and so are solved together."""
    for _, group in groupby(layouts, pips):
        equal = list(group)
        for start in range(0, len(equal), _LAYOUTS_AT_A_TIME):
            yield equal[start : start + _LAYOUTS_AT_A_TIME]


def solve(
    cubes: Cubes, side: int, own: Sequence[bytes], other: Sequence[bytes], precision: type[np.floating] = np.float64
) -> tuple[Equities, Equities]:
    """The equities of `side` when on turn, and those of the opponent, both before the cube decision.

    They go by the place among `side`'s layouts, then the opponent's. Each list is one of `layouts_from`.
    """
    own_places, other_places = ({layout: n for n, layout in enumerate(layouts)} for layouts in (own, other))
    replies, wins = _Plays(other, other_places), cubes.wins[..., 0]
    ours, theirs = np.zeros((2, len(own), len(other), wins.shape[1]), precision)
    theirs[0] = -wins[side]
    for batch in _batches(own[1:]):
        rows = slice(own_places[batch[0]], own_places[batch[-1]] + 1)
        ours[rows] = cubes.with_best_action(_Plays(batch, own_places).rolling(theirs), side)
        ours[rows, 0] = -wins[1 - side]
        rolling = replies.rolling(np.ascontiguousarray(ours[rows].swapaxes(0, 1)))
        theirs[rows] = cubes.with_best_action(rolling, 1 - side).swapaxes(0, 1)
    return ours, theirs


def after_plays(situation: Situation) -> Mapping[bytes, Solved]:
    """The value of each layout that the player on turn can reach, with the opponent to double or roll next."""
    return _after_plays(without_distant_limit(situation._replace(dice=None, offered=False)))


@lru_cache(maxsize=1)  # a solution can take a second, and an explanation needs the one behind its verdict again
def _after_plays(situation: Situation) -> Mapping[bytes, Solved]:
    side, cubes = situation.side, cubes_of(situation.stakes, situation.cube)
    own, other = map(layouts_from, situation.board)
    _, theirs = solve(cubes, side, own, other)
    taken = cubes.taken[side, AS_IT_STANDS]
    return {
        layout: Solved(
            (1 + equities[CUBELESS]) / 2,
            equities[AS_IT_STANDS],
            math.nan if taken == CANNOT_DOUBLE else cubes.factor * equities[taken],
        )
        for layout, equities in zip(own, (-theirs[:, -1]).tolist(), strict=True)
    }
