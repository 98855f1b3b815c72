"""Plays a batch of games from one position, side by side, and takes the luck of each roll out of their results."""

import numpy as np

from bgtools.analysis.cubes import AS_IT_STANDS
from bgtools.analysis.engines.kernel import CHANCES, CHECKERS, OFF, Array, Boards
from bgtools.analysis.engines.lookahead import (
    DICE,
    ODDS,
    Breadth,
    Lookahead,
    as_rows,
    at_places,
    best_of_each,
    mean_of_rolls,
    opposed,
    turned,
)
from bgtools.analysis.engines.protocol import BATCH, Skill, pack
from bgtools.rules.stakes import Situation

_CONSIDERED = Breadth(8, 0.1)
_THROWS = np.arange(len(DICE)).repeat(np.rint(36 * ODDS).astype(int))  # the roll of each of the 36


class _Games:
    """The games of a batch that are still going on. The same side is on turn in all."""

    def __init__(self, ahead: Lookahead, start: Situation, skill: Skill) -> None:
        self.ahead, self.skill, self.side, self.first_side = ahead, skill, start.side, start.side
        self.numbers, self.boards = np.arange(BATCH), as_rows([pack(start.board)]).repeat(BATCH, axis=0)
        self.places, self.factors = np.full(BATCH, AS_IT_STANDS), np.ones(BATCH)
        self.results = np.zeros((BATCH, CHANCES + 1))

    def outcomes(self, figures: Array) -> Array:
        """The chances and the equity at each game's own cube, for the player who was on turn at the start."""
        equities = self.factors * at_places(figures[:, CHANCES:], self.places)
        own = np.column_stack([figures[:, :CHANCES], equities])
        return own if self.side == self.first_side else opposed(own)

    def end(self, ended: Array, figures: Array) -> None:
        self.results[self.numbers[ended]] += self.outcomes(figures)[ended]
        self.numbers, self.boards = self.numbers[~ended], self.boards[~ended]
        self.places, self.factors = self.places[~ended], self.factors[~ended]

    def _cube_actions(self, figures: Array) -> tuple[Array, Array]:
        """What a double gains, and by how much the taker is worse off than by passing, per unit of each game's cube."""
        cubes, side, places, equities = self.ahead.cubes, self.side, self.places, figures[:, CHANCES:]
        gain = at_places(cubes.doubling(equities, side) - equities, places)
        excess = cubes.factor * at_places(equities, cubes.taken[side, places]) - cubes.wins[side, places, 0]
        unit = cubes.wins[:, places, 0].mean(axis=0)
        return gain / unit, excess / unit

    def offer_doubles(self, expected: Array) -> Array:
        """Turns the cubes that are taken, and tells which games are passed. `expected` are the figures of rolling."""
        gain, excess = self._cube_actions(expected)
        margin = self.skill.close_cube
        if (close := (abs(gain) < margin) | ((gain > 0) & (abs(excess) < margin))).any():
            deeper = expected.copy()
            deeper[close] = self.ahead.rolling(self.boards[close], self.side, self.places[close], 3)
            gain, excess = self._cube_actions(deeper)
        taken = (gain > 0) & (excess < 0)
        self.places[taken] = self.ahead.cubes.taken[self.side, self.places[taken]]
        self.factors[taken] *= self.ahead.cubes.factor
        passed: Array = (gain > 0) & ~taken
        return passed

    def choose_plays(self, rolls: Array) -> tuple[Boards, Array]:
        """The play made in each game, and its 1-ply figures."""
        ahead, side = self.ahead, self.side
        plays, counts = ahead.leaders(self.boards, side, self.places, DICE[rolls, np.newaxis], _CONSIDERED)
        places = self.places.repeat(counts)
        figures = ahead.priced(plays, side, places, 1)
        equities = at_places(figures[:, CHANCES:], places)
        best = best_of_each(equities, counts)
        unit = ahead.cubes.wins[:, places, 0].mean(axis=0)
        close = equities[best].repeat(counts) - equities < self.skill.close_play * unit
        is_open = (np.add.reduceat(close, counts.cumsum() - counts, dtype=int) > 1).repeat(counts)
        if (close := close & is_open).any():
            equities[is_open] = -np.inf
            equities[close] = at_places(ahead.priced(plays[close], side, places[close], 2)[:, CHANCES:], places[close])
            best = best_of_each(equities, counts)
        return plays[best], figures[best]


def play_out(ahead: Lookahead, start: Situation, seed: int, skill: Skill, truncate: int) -> Array:
    """Plays a batch, and gives each game's five chances and equity for the player on turn, who does not double first.

    The dice depend on `seed` alone. The games stop after `truncate` rolls, unless that is 0.
    """
    games, dice, turn = _Games(ahead, start, skill), np.random.default_rng(seed), 0
    while len(games.numbers):
        side, throws = games.side, _THROWS[dice.integers(len(_THROWS), size=BATCH)]
        by_roll = ahead.after_each_roll(games.boards, side, games.places, 1)
        expected = mean_of_rolls(by_roll)
        if turn and turn == truncate:
            expected[:, CHANCES:] = ahead.cubes.with_best_action(expected[:, CHANCES:], side)
            games.end(np.ones(len(expected), bool), expected)
            break
        if turn and (passed := games.offer_doubles(expected)).any():
            cashed = expected.copy()
            cashed[:, CHANCES:] = ahead.cubes.wins[side, :, 0]
            games.end(passed, cashed)
            by_roll, expected = by_roll[~passed], expected[~passed]
            if passed.all():
                break
        rolls = throws[games.numbers]
        games.results[games.numbers] -= games.outcomes(at_places(by_roll, rolls)) - games.outcomes(expected)
        plays, figures = games.choose_plays(rolls)
        games.boards, ended = turned(plays), plays[:, OFF] == CHECKERS
        games.end(ended | ahead.endings.holds(plays, side) if ahead.endings else ended, figures)
        games.side, turn = 1 - side, turn + 1
    return games.results
