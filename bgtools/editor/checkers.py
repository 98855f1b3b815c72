"""Checkers that are put on a board by hand, and may for a while stand as no game allows."""

from typing import Any, NamedTuple

from bgtools.api.position import Position

OFF, BAR, CHECKERS = 0, 25, 15


class LooseCheckers(NamedTuple):
    """For the bottom and the top player: the count on each own point, up to the bar. All others are off."""

    counts: tuple[tuple[int, ...], ...] = ((0,) * (BAR + 1),) * 2

    @classmethod
    def of(cls, position: Position) -> "LooseCheckers":
        own, other = position.board.own, position.board.opposing
        sides = (0, *(own[p] for p in range(1, BAR)), own.bar), (0, *(other[BAR - p] for p in range(1, BAR)), other.bar)
        return cls(sides if position.turn == "bottom" else sides[::-1])

    def put(self, side: int, point: int, count: int) -> "LooseCheckers":
        """With so many on a point, in place of whatever stood there."""
        counts = [list(own) for own in self.counts]
        if point != OFF:
            counts[side][point] = max(0, min(count, CHECKERS))
        if count and OFF < point < BAR:
            counts[1 - side][BAR - point] = 0
        return LooseCheckers(tuple(map(tuple, counts)))

    def moved(self, side: int, start: int, end: int) -> "LooseCheckers":
        """With one checker moved. It hits a blot, and stays where it is if the point is the opponent's."""
        opposing = self.counts[1 - side][BAR - end] if OFF < end < BAR else 0
        if opposing > 1 or start == end or (start != OFF and not self.counts[side][start]):
            return self
        lifted = self.put(side, start, self.counts[side][start] - 1)
        return lifted.put(side, end, self.counts[side][end] + 1).put(
            1 - side, BAR, self.counts[1 - side][BAR] + opposing
        )

    def _with_off(self) -> list[tuple[int, ...]]:
        return [(max(0, CHECKERS - sum(own)), *own[1:]) for own in self.counts]

    def point_list(self) -> str:
        names = ["off", *range(1, BAR), "bar"]
        return " vs ".join(" ".join(map("{}:{}".format, names, own)) for own in self._with_off())

    def diagram(self) -> dict[str, Any]:
        return {
            "checkers": ["".join(f"{count:x}" for count in own) for own in self._with_off()],
            "pips": [sum(point * count for point, count in enumerate(own)) for own in self.counts],
        }
