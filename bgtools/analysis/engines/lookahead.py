"""Values batches of boards some rolls ahead. The small network picks the plays to consider, and bgsage's value them.

A position's *figures* are its five chances, and then its equity at each of the `Cubes`. Each board comes with its
*place* among those cubes, and plays are chosen to suit that.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bgtools.analysis.cubes import CUBELESS, Cubes
from bgtools.analysis.engines import kernel
from bgtools.analysis.engines.kernel import BAR, CHANCES, CHECKERS, OFF, THEIR_BAR, THEIR_OFF, Array, Boards
from bgtools.analysis.engines.protocol import Packed
from bgtools.analysis.engines.sage.evaluator import SageNetworks
from bgtools.analysis.exact.endings import Endings
from bgtools.rules.plays import CHANCES_OF_ROLLS, ROLLS

DICE = np.array(ROLLS, np.int64)
ODDS = np.array(CHANCES_OF_ROLLS)
_MIRROR = np.array([*range(BAR, THEIR_BAR - 1, -1), THEIR_OFF, OFF])
_SIGNS = np.array([1, *[-1] * 24, 1, 1, 1], np.int8)


class Breadth(NamedTuple):
    """Which of a roll's plays bgsage sees: at most `width`, within `window` of the small network's best."""

    width: int
    window: float


LAST_ROLL, REPLY, EVERY_PLAY = Breadth(2, 0.015), Breadth(5, 0.06), Breadth(kernel.MOST_PLAYS, 1e6)


def as_rows(boards: Sequence[Packed]) -> Boards:
    rows = np.zeros((len(boards), kernel.SLOTS), np.int8)
    rows[:, :OFF] = boards
    rows[:, OFF] = CHECKERS - np.maximum(rows[:, 1:OFF], 0).sum(axis=1)
    rows[:, THEIR_OFF] = CHECKERS + np.minimum(rows[:, 1:BAR], 0).sum(axis=1) - rows[:, THEIR_BAR]
    return rows


def turned(boards: Boards) -> Boards:
    """The boards as the other player sees them."""
    return boards.take(_MIRROR, axis=-1) * _SIGNS


def opposed(figures: Array) -> Array:
    """The other player's figures."""
    theirs = -figures
    theirs[..., 0] += 1
    theirs[..., 1:3], theirs[..., 3:5] = figures[..., 3:5], figures[..., 1:3]
    return theirs


def at_places(equities: Array, places: Array) -> Array:
    """The entry of each row at that row's own place."""
    chosen: Array = equities[np.arange(len(places)), places]
    return chosen


def best_of_each(equities: Array, counts: Array) -> Array:
    """The index of the greatest in each run, whose lengths are `counts`; of equals, the first."""
    order: Array = np.lexsort((-equities, np.arange(len(counts)).repeat(counts)))[counts.cumsum() - counts]
    return order


class Networks:
    def __init__(self) -> None:
        self.large = SageNetworks()
        with np.load(Path(__file__).with_name("ranker.npz")) as layers:
            names = ("shares", "second", "second_bias", "last", "last_bias")
            self.small = tuple(np.ascontiguousarray(layers[name], np.float32) for name in names)
        kernel.load()


class Lookahead:
    """Values boards at one score and cube. Those among the `endings` get their exact values."""

    def __init__(self, networks: Networks, cubes: Cubes, endings: Endings | None = None) -> None:
        self.networks, self.cubes, self.endings = networks, cubes, endings
        # Plays are ranked as if the cube stayed where it is, but gammons count in spite of the Jacoby rule.
        own = cubes.wins if cubes.is_match else np.broadcast_to(cubes.wins[0, CUBELESS], cubes.wins.shape)
        other = own[::-1]
        swing = own[..., :1] + other[..., :1]
        self._worth = 2 * np.concatenate([swing, np.diff(own), -np.diff(other)], axis=-1) / swing

    def leaders(self, boards: Boards, side: int, places: Array, rolls: Array, breadth: Breadth) -> tuple[Boards, Array]:
        """The likeliest plays of each board for each of its rolls, in one list, and how many each roll has."""
        rolls = np.broadcast_to(rolls, (len(boards), *rolls.shape[-2:])).copy()
        plays = np.empty((rolls.size // 2 * breadth.width, kernel.SLOTS), np.int8)
        counts = kernel.find_leaders(boards, rolls, self._worth[side, places], self.networks.small, *breadth, plays)
        return plays[: counts.sum()], counts.ravel()

    def bare(self, plays: Boards, side: int, before: Boards | None = None) -> Array:
        """The 1-ply figures of `side`, who has just moved, if the opponent does not double now."""
        chances, cubes = self.networks.large.chances(plays, before), self.cubes
        equities = kernel.cubeful(plays, chances, cubes.wins, cubes.taken, cubes.factor, side)
        return np.concatenate([chances, equities], axis=1)

    def priced(self, plays: Boards, side: int, places: Array, plies: int) -> Array:
        """The figures of `side`, who has just moved, allowing for the opponent's cube action."""
        if plies == 1:
            figures = self.bare(plays, side)
        else:
            figures = opposed(self.rolling(turned(plays), 1 - side, places, plies))
        figures[:, CHANCES:] = -self.cubes.with_best_action(-figures[:, CHANCES:], 1 - side)
        if self.endings:
            self.endings.correct(figures, plays, side)
        return figures

    def best_plays(
        self, boards: Boards, side: int, places: Array, rolls: Array, breadth: Breadth
    ) -> tuple[Boards, Array]:
        """The best play at 1-ply and its figures, for each board and each of its rolls in turn."""
        plays, counts = self.leaders(boards, side, places, rolls, breadth)
        places = places.repeat(rolls.shape[-2]).repeat(counts)
        figures = self.priced(plays, side, places, 1)
        best = best_of_each(at_places(figures[:, CHANCES:], places), counts)
        return plays[best], figures[best]

    def after_each_roll(self, boards: Boards, side: int, places: Array, plies: int) -> Array:
        """The figures after the best play, by board and roll."""
        if len(boards) > len(DICE):  # the games of a rollout start alike
            keys = np.column_stack([boards, places.astype(np.int8)]).view(f"V{kernel.SLOTS + 1}").ravel()
            _, firsts, copies = np.unique(keys, return_index=True, return_inverse=True)
            if len(firsts) < len(boards):
                return self.after_each_roll(boards[firsts], side, places[firsts], plies)[copies]
        plays, figures = self.best_plays(boards, side, places, DICE, LAST_ROLL if plies == 1 else REPLY)
        if plies > 1:
            figures = self.priced(plays, side, places.repeat(len(DICE)), plies)
        return figures.reshape(len(boards), len(DICE), -1)

    def rolling(self, boards: Boards, side: int, places: Array, plies: int) -> Array:
        """The figures of `side`, who is about to roll and does not double, at 2-ply or more."""
        return mean_of_rolls(self.after_each_roll(boards, side, places, plies - 1))


def mean_of_rolls(figures: Array) -> Array:
    """The mean over the 21 rolls. Unlike a matrix product, it is summed in the same order in any batch."""
    mean: Array = (figures * ODDS[:, np.newaxis]).sum(axis=-2)
    return mean
