"""The solved bear-offs at which the games of a rollout end."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from bgtools.analysis.cubes import CUBELESS, Cubes, Equities
from bgtools.analysis.exact.reach import largest_ending, layouts_from
from bgtools.analysis.exact.solver import solve
from bgtools.rules.board import CHECKERS, HOME_TOP, OFF, is_race, rearmost
from bgtools.rules.stakes import LEFT, Situation, seen_by

_DIGITS = (CHECKERS + 1) ** np.arange(HOME_TOP)  # make one number of the counts on the home points
_HOMES = (slice(1, 7), slice(24, 18, -1))  # of the mover and the opponent, in the kernel's boards
_OFF = slice(26, 28)


class Endings:
    """Every pair of layouts that these two stacks lead to, by side. They are solved when the first is asked for."""

    def __init__(self, cubes: Cubes, *stacks: bytes) -> None:
        self._cubes, self._stacks = cubes, stacks

    @cached_property
    def _solved(self) -> tuple[tuple[Equities, Equities], list[dict[int, int]]]:
        left, right = map(layouts_from, self._stacks)
        numbers = (np.array([list(layout[1 : HOME_TOP + 1]) for layout in own]) @ _DIGITS for own in (left, right))
        places = [{number: place for place, number in enumerate(own.tolist())} for own in numbers]
        return solve(self._cubes, LEFT, left, right, np.float32), places

    def holds(self, plays: NDArray[np.int8], side: int) -> NDArray[np.bool_]:
        """Which of these boards, as `side` has left them, are solved and not yet won."""
        held = np.ones(len(plays), np.bool_)
        for home, off, player in zip(_HOMES, plays[:, _OFF].T, (side, 1 - side), strict=True):
            stack, sign = self._stacks[player], 1 if player == side else -1
            if not (held := held & (off >= stack[OFF]) & (off < CHECKERS)).any():
                break
            held &= np.maximum(sign * plays[:, home][:, : rearmost(stack)], 0).sum(axis=1) + off == CHECKERS
        return held

    def correct(self, figures: NDArray[np.float64], plays: NDArray[np.int8], side: int) -> None:
        """Gives the plays that are held their exact chances and equities, for `side`, who made them."""
        if not (held := self.holds(plays, side)).any():
            return
        on_turn, places = self._solved
        homes = _HOMES if side == LEFT else _HOMES[::-1]
        left, right = (
            [own[number] for number in (abs(plays[held, home]) @ _DIGITS).tolist()]
            for own, home in zip(places, homes, strict=True)
        )
        equities = -on_turn[1 - side][left, right]
        figures[held] = np.column_stack([(1 + equities[:, CUBELESS]) / 2, np.zeros((len(left), 4)), equities])


_kept = lru_cache(maxsize=6)(Endings)  # the largest takes a second or two to solve, and tens of megabytes


def endings_of(start: Situation, cubes: Cubes) -> Endings:
    board = seen_by(start.board, start.side)
    return _kept(cubes, *(largest_ending(side, is_race(board)) for side in board))
