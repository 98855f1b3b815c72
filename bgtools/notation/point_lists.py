"""Positions as point lists: `24:2 13:5 8:3 6:5 vs 24:2 13:5 8:3 6:5`, with the player on turn first."""

import re
from collections.abc import Mapping

from bgtools.errors import NotationError
from bgtools.notation.plays import point_text
from bgtools.rules.board import BAR, CHECKERS, HOME_TOP, OFF, Board, checkers, has_finished

_VERSUS = re.compile(r"(?i)\bvs\b\.?")
_PAIR = re.compile(r"(?i)(bar|off|[0-9]{1,2}):([0-9]{1,2})")
_OWNERS = ("the player on turn", "the opponent")
_EXAMPLE = '"24:2 13:5 8:3 6:5 vs bar:1 6:4 off:10"'


def _side(points: Mapping[int, int], owner: str) -> bytes:
    total = sum(points.values())
    is_bearing_off = OFF not in points and 0 < max((p for p, count in points.items() if count), default=0) <= HOME_TOP
    if total > CHECKERS:
        raise NotationError(f"{owner} has {total} checkers, {total - CHECKERS} too many")
    if total < CHECKERS and not is_bearing_off:
        hint = "" if OFF in points else f"; if the rest are borne off, add off:{CHECKERS - total}"
        raise NotationError(f"{owner} has only {total} of the {CHECKERS} checkers{hint}")
    return checkers(points)


def board_of(mover: Mapping[int, int], opponent: Mapping[int, int], owners: tuple[str, str] = _OWNERS) -> Board:
    """A board from each side's counts, in its own numbering. Only a side that is all home may leave OFF unsaid."""
    board = Board(_side(mover, owners[0]), _side(opponent, owners[1]))
    for point in range(1, BAR):
        if board.mover[point] and board.opponent[BAR - point]:
            raise NotationError(
                f"both players have checkers on one point: the {point} point of {owners[0]} "
                f"is the {BAR - point} point of {owners[1]}"
            )
    if all(map(has_finished, board)):
        raise NotationError("the board is empty")
    return board


def is_point_list(text: str) -> bool:
    """True if the text is meant as a point list, even a faulty one."""
    first = text.replace(",", " ").split(maxsplit=1)[:1]
    return bool(first and (_PAIR.fullmatch(first[0]) or (_VERSUS.search(text) and _PAIR.search(text))))


def _points(text: str, owner: str) -> dict[int, int]:
    points: dict[int, int] = {}
    for word in text.replace(",", " ").split():
        if not (pair := _PAIR.fullmatch(word)):
            raise NotationError(f"{word[:20]!r} is no point:count pair; a point list reads like {_EXAMPLE}")
        name = pair[1].lower()
        point = BAR if name == "bar" else OFF if name == "off" else int(name)
        if point > BAR:
            raise NotationError(f"there is no {point} point; the points are 1 to 24, bar and off")
        if point in points:
            raise NotationError(f"{name} is listed twice for {owner}")
        points[point] = int(pair[2])
    return points


def read_point_list(text: str) -> Board:
    sides = _VERSUS.split(text)
    if len(sides) != 2:
        raise NotationError(f"a point list has two sides with vs between them, like {_EXAMPLE}")
    return board_of(_points(sides[0], _OWNERS[0]), _points(sides[1], _OWNERS[1]))


def point_list(board: Board) -> str:
    return " vs ".join(
        " ".join(f"{point_text(point)}:{side[point]}" for point in range(BAR, -1, -1) if side[point]) for side in board
    )
