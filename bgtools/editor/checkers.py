"""Checkers that are put on a board by hand, and may for a while stand as no game allows."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bgtools.api.position import Position
from bgtools.errors import NotationError

OFF, BAR, CHECKERS = 0, 25, 15


class LooseCheckers(NamedTuple):
    """Checkers that need not be a position yet: for each seat, the count on each own point from off to the bar.

    The count at OFF only says whether the player bears off. If so, all other checkers are off, and none is forgotten.
    """

    counts: tuple[tuple[int, ...], ...] = ((0,) * (BAR + 1),) * 2

    @classmethod
    def of(cls, position: Position) -> "LooseCheckers":
        own, other = position.board.own, position.board.opposing
        sides = (
            (own.off, *(own[p] for p in range(1, BAR)), own.bar),
            (other.off, *(other[BAR - p] for p in range(1, BAR)), other.bar),
        )
        return cls(sides if position.turn == "bottom" else sides[::-1])

    def put(self, side: int, point: int, count: int) -> "LooseCheckers":
        """The checkers with so many on a point, in place of whatever stood there."""
        counts = [list(own) for own in self.counts]
        counts[side][point] = max(0, min(count, CHECKERS))
        if count and OFF < point < BAR:
            counts[1 - side][BAR - point] = 0
        return LooseCheckers(tuple(map(tuple, counts)))

    def moved(self, side: int, start: int, end: int) -> "LooseCheckers":
        """The checkers with one moved. It hits a blot, and stays where it is if the point is the opponent's."""
        opposing = self.counts[1 - side][BAR - end] if OFF < end < BAR else 0
        if opposing > 1 or start == end or (start != OFF and not self.counts[side][start]):
            return self
        lifted = self.put(side, start, self.counts[side][start] - 1)
        return lifted.put(side, end, self.counts[side][end] + 1).put(
            1 - side, BAR, self.counts[1 - side][BAR] + opposing
        )

    def _with_off(self) -> list[tuple[int, ...]]:
        return [(max(0, CHECKERS - sum(own[1:])), *own[1:]) for own in self.counts]

    def position(self, names: Sequence[str]) -> Position:
        """The position with the bottom player on turn. An impossible board raises, in the page's terms."""
        lists = [
            " ".join(f"{point or 'off'}:{count}" for point, count in enumerate(counts) if point or own[OFF])
            for own, counts in zip(self.counts, self._with_off(), strict=True)
        ]
        try:
            return Position(" vs ".join(lists), (names[0], names[1]))
        except NotationError as error:
            words = {"the player on turn": names[0], "the opponent": names[1]}
            problem = re.sub(
                "|".join(words), lambda found: words[found[0]], re.sub("add off:.*", "click their tray", str(error))
            )
            raise NotationError(problem) from None

    def diagram(self) -> dict[str, Any]:
        return {
            "checkers": ["".join(f"{count:x}" for count in own) for own in self._with_off()],
            "pips": [sum(point * count for point, count in enumerate(own)) for own in self.counts],
        }
