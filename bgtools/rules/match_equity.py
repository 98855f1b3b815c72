"""What a score is worth: match-winning chances (MWC), and the scale between them and normalised equity."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from bgtools.rules.stakes import Stakes

MOST_AWAY = 25


@cache
def _table() -> list[list[float]]:
    lines = Path(__file__).with_name("kazaross_xg2.txt").read_text(encoding="ascii").splitlines()
    return [[float(entry) for entry in line.split()] for line in lines if not line.startswith("#")]


def winning_chance(away: int, opponent_away: int, *, post_crawford: bool) -> float:
    """The chance to win the match at the start of a game, for the player who needs `away` points."""
    if away <= 0 or opponent_away <= 0:
        return float(away <= 0)
    if post_crawford and opponent_away == 1:
        return _table()[MOST_AWAY][away - 1]
    if post_crawford and away == 1:
        return 1 - _table()[MOST_AWAY][opponent_away - 1]
    return _table()[away - 1][opponent_away - 1]


def is_covered(stakes: Stakes) -> bool:
    return all(0 < stakes.away(side) <= MOST_AWAY for side in (0, 1))


def _has_cube(stakes: Stakes) -> bool:
    """False if the cube can never be turned, in which case the table's post-Crawford figures do not apply."""
    return stakes.cube_limit != 1


def worth_at_start(stakes: Stakes, side: int) -> float:
    """`side`'s match-winning chance before the opening roll; 0 points in money play."""
    if not stakes.length:
        return 0.0
    post_crawford = not stakes.crawford and _has_cube(stakes)
    return winning_chance(stakes.away(side), stakes.away(1 - side), post_crawford=post_crawford)


def worth_after(stakes: Stakes, side: int, points: int) -> float:
    """`side`'s match-winning chance after winning `points`, or losing them if negative; in money play, the points."""
    if not stakes.length:
        return float(points)
    away, opponent_away = stakes.away(side), stakes.away(1 - side)
    post_crawford = (1 in (away, opponent_away) or not stakes.crawford_rule) and _has_cube(stakes)
    return winning_chance(away - max(points, 0), opponent_away + min(points, 0), post_crawford=post_crawford)


class Scale(NamedTuple):
    """The worth of winning and of losing a single game, which normalised equity calls +1 and -1."""

    win: float
    lose: float

    @property
    def per_equity(self) -> float:
        return (self.win - self.lose) / 2

    def worth(self, equity: float) -> float:
        return self.lose + (equity + 1) * self.per_equity

    def equity(self, worth: float) -> float:
        return (worth - self.lose) / self.per_equity - 1


def scale(stakes: Stakes, side: int, cube_value: int) -> Scale:
    return Scale(worth_after(stakes, side, cube_value), worth_after(stakes, side, -cube_value))
