"""What a play leaves on the board, in the terms that players compare plays by. Points are the mover's."""

from typing import NamedTuple

from bgtools.rules.board import BAR, HOME_TOP, OFF, THEIR_BAR_POINT, Board, closed_points, is_race, pips, rearmost
from bgtools.rules.plays import ways
from bgtools.rules.shots import hitting_rolls

THEIR_HOME = range(THEIR_BAR_POINT + 1, BAR)
# The most valuable first.
ANCHORS = (20, 21, 18, 22, 19, 23, 24)
KEY_POINTS = (6, 5, 4, 7, 3, 8, 9, 2, 1)
_DEEP_POINTS = (1, 2)
STRONG_BOARD = 3  # points


class Features(NamedTuple):
    hits: frozenset[int]
    has_contact: bool
    anchors: list[int]  # the most valuable first
    points: list[int]  # those of KEY_POINTS that are held and can still matter, likewise
    prime: int  # the most points in a row in front of an opposing checker
    blots: frozenset[int]  # that an opposing checker has still to pass
    shots: int
    back: tuple[int, ...]  # each checker on the opponent's bar point or behind it, the rearmost first
    deep: int  # checkers on the ace and deuce points
    off: int
    pips_to_home: int

    @property
    def is_split(self) -> bool:
        return len(set(self.back) - {BAR}) > 1


def shots_at(after: Board) -> int:
    """The opponent's rolls, of 36, that hit outside the opponent's home board: a hit inside it gains little ground."""
    exposed = bytes(0 if n == 1 and point in THEIR_HOME else n for point, n in enumerate(after.mover))
    return sum(map(ways, hitting_rolls(Board(after.opponent, exposed))))


def lead(board: Board) -> int:
    """The pips by which the mover is ahead."""
    return pips(board.opponent) - pips(board.mover)


def in_the_zone(side: bytes) -> int:
    """The checkers that are near enough to attack in their home board: those up to the 11 point."""
    return sum(side[1:12])


def longest_row(points: set[int]) -> int:
    longest = run = 0
    for point in range(1, THEIR_BAR_POINT):
        run = run + 1 if point in points else 0
        longest = max(longest, run)
    return longest


def _anchors(after: Board, blocking: set[int]) -> list[int]:
    """The mover's anchors. The 24 point is one only against a strong board."""
    starting_point = set() if closed_points(after.opponent) >= STRONG_BOARD else {BAR - 1}
    return [point for point in ANCHORS if point in blocking - starting_point]


def _key_points(after: Board, blocking: set[int]) -> list[int]:
    """The mover's home and blocking points. The 1 and 2 points count only as part of a strong board."""
    if is_race(after):
        return []
    home = {point for point in range(1, HOME_TOP + 1) if after.mover[point] > 1}
    useless = set() if len(home.difference(_DEEP_POINTS)) >= STRONG_BOARD else set(_DEEP_POINTS)
    return [point for point in KEY_POINTS if point in (blocking | home) - useless]


def features(before: Board, after: Board) -> Features:
    """The features of the play from `before` to `after`. Both boards are seen by the mover."""
    own = after.mover
    in_play = range(BAR - rearmost(after.opponent) + 1, BAR)
    blocking = {point for point in in_play if own[point] > 1}
    return Features(
        hits=frozenset(p for p in range(1, BAR) if before.opponent[BAR - p] > after.opponent[BAR - p]),
        has_contact=not is_race(after),
        anchors=_anchors(after, blocking),
        points=_key_points(after, blocking),
        prime=longest_row(blocking),
        blots=frozenset(point for point in in_play if own[point] == 1),
        shots=shots_at(after),
        back=tuple(point for point in range(BAR, THEIR_BAR_POINT - 1, -1) for _ in range(own[point])),
        deep=sum(own[point] for point in _DEEP_POINTS),
        off=own[OFF],
        pips_to_home=sum(own[point] * (point - HOME_TOP) for point in range(HOME_TOP + 1, BAR + 1)),
    )
