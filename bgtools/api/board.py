"""The checkers of a position, for reading."""

from collections.abc import Iterator
from dataclasses import dataclass

from bgtools.errors import NotationError
from bgtools.rules import board as rules
from bgtools.rules.board import BAR, HOME_TOP, OFF

_POINTS = range(1, BAR)


@dataclass(frozen=True, repr=False)
class Checkers:
    """One player's checkers. Points are numbered for the player on turn, whoever owns the checkers."""

    _counts: bytes  # in the owner's numbering
    _is_on_turn: bool

    def __getitem__(self, point: int) -> int:
        """How many stand on a point from 1 to 24."""
        if point not in _POINTS:
            raise NotationError(f"the points are 1 to 24, not {point!r}; see also .bar, .off and .points")
        return self._counts[point if self._is_on_turn else BAR - point]

    def __iter__(self) -> Iterator[int]:
        """The occupied points."""
        return iter(self.points)

    @property
    def points(self) -> dict[int, int]:
        """The occupied points, with the number of checkers on each."""
        return {point: self[point] for point in _POINTS if self[point]}

    @property
    def bar(self) -> int:
        return self._counts[BAR]

    @property
    def off(self) -> int:
        return self._counts[OFF]

    @property
    def made_points(self) -> tuple[int, ...]:
        """The points with two checkers or more."""
        return tuple(point for point in _POINTS if self[point] > 1)

    @property
    def blots(self) -> tuple[int, ...]:
        """The points with a single checker."""
        return tuple(point for point in _POINTS if self[point] == 1)

    @property
    def closed_points(self) -> tuple[int, ...]:
        """The made points of the owner's home board."""
        return tuple(point for point in self.made_points if (point if self._is_on_turn else BAR - point) <= HOME_TOP)

    def __repr__(self) -> str:
        return f"<Checkers: {self.points}, {self.bar} on the bar, {self.off} off>"


@dataclass(frozen=True)
class Board:
    """Seen by the player on turn, whose `own` checkers move from the 24 point to the 1 point."""

    own: Checkers
    opposing: Checkers

    @classmethod
    def _of(cls, board: rules.Board) -> "Board":
        return cls(Checkers(board.mover, _is_on_turn=True), Checkers(board.opponent, _is_on_turn=False))
