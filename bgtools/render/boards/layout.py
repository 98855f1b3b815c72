"""Where everything on a board's picture goes. LEFT has the dark checkers and sits at the bottom; y runs downwards."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bgtools.base.printable import counted
from bgtools.notation.diagram import score_text, turn_text
from bgtools.notation.plays import checker_stops
from bgtools.rules.board import BAR, OFF, pips
from bgtools.rules.plays import Hops
from bgtools.rules.stakes import LEFT, RIGHT, Situation, seen_by

_POINT, _RADIUS, _BAR_WIDTH, _TRAY, _RIM, _CAPTION = 34, 15, 36, 46, 18, 28
_FIELD_HEIGHT, _STACK = 340, 5
WIDTH, HEIGHT = 2 * _TRAY + 12 * _POINT + _BAR_WIDTH, _FIELD_HEIGHT + 2 * (_RIM + _CAPTION)
_TOP, _BOTTOM, _MIDDLE = _CAPTION + _RIM, HEIGHT - _CAPTION - _RIM, HEIGHT / 2
_LONGEST_NAME = 20  # two must fit on one line

_PAPER, _INK, _FRAME, _FELT, _WELL = "#ffffff", "#22262b", "#4a3b32", "#efe6d2", "#382c25"
_POINT_COLOURS = ("#c9b48f", "#7d9c96")
_CHECKERS = (("#27364a", "#a9b6c9"), ("#fffdf7", "#6b6257"))  # fill and rim, by side
PLAYED, BEST = "#d55e00", "#0072b2"
_SPOTS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # on a grid of three by three

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    rim: str | None = None
    rounding: float = 0


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    rim: str | None = None


class Polygon(NamedTuple):
    corners: list[Point]
    fill: str
    rim: str | None = None


class Label(NamedTuple):
    x: float
    y: float  # of the text's middle
    text: str
    size: float
    fill: str
    align: str = "center"


Shape = Box | Disc | Polygon | Label


def _x(point: int) -> float:
    """The middle of one of LEFT's points."""
    column = point - 13 if point > 12 else 12 - point
    return _TRAY + (column + 0.5) * _POINT + (_BAR_WIDTH if column > 5 else 0)


def _place(side: int, point: int, level: int) -> Point:
    """The middle of the checker that is `level` from the foot of `side`'s point."""
    level, towards_own_edge = min(level, _STACK - 1), 1 if side == LEFT else -1
    if point == OFF:
        return WIDTH - _TRAY / 2, _MIDDLE + towards_own_edge * _FIELD_HEIGHT / 3
    if point == BAR:
        return WIDTH / 2, _MIDDLE - towards_own_edge * (3 + 2 * min(level, 3)) * _RADIUS
    point = point if side == LEFT else BAR - point
    rise = (1 + 2 * level) * _RADIUS + 1
    return _x(point), _TOP + rise if point > 12 else _BOTTOM - rise


def _furniture(on_turn: int) -> Iterator[Shape]:
    yield Box(0, 0, WIDTH, HEIGHT, _PAPER, rounding=6)
    yield Box(0, _CAPTION, WIDTH, HEIGHT - 2 * _CAPTION, _FRAME, rounding=6)
    for x in (_TRAY, WIDTH / 2 + _BAR_WIDTH / 2):
        yield Box(x, _TOP, 6 * _POINT, _FIELD_HEIGHT, _FELT)
    for x in (6, WIDTH - _TRAY + 6):
        yield Box(x, _TOP, _TRAY - 12, _FIELD_HEIGHT, _WELL, rounding=3)
    for point in sorted(range(1, BAR), key=lambda point: point % 2):
        x, foot, tip = _x(point), *((_TOP, _TOP + 142) if point > 12 else (_BOTTOM, _BOTTOM - 142))
        yield Polygon([(x - _POINT / 2, foot), (x + _POINT / 2, foot), (x, tip)], _POINT_COLOURS[point % 2])
    for point in range(1, BAR):
        y = _TOP - _RIM / 2 if point > 12 else _BOTTOM + _RIM / 2
        yield Label(_x(point), y, str(point if on_turn == LEFT else BAR - point), 11, _FELT)


def _checkers(side: int, counts: bytes) -> Iterator[Shape]:
    fill, rim = _CHECKERS[side]
    shown = {point: min(counts[point], _STACK - 1 if point == BAR else _STACK) for point in range(1, BAR + 1)}
    for point, count in shown.items():
        yield from (Disc(*_place(side, point, level), _RADIUS - 0.5, fill, rim) for level in range(count))
    for point, count in shown.items():
        if counts[point] > count:
            yield Label(*_place(side, point, count - 1), str(counts[point]), 14, _CHECKERS[1 - side][0])
    for level in range(counts[OFF]):
        y = _BOTTOM - 11 - 10 * level if side == LEFT else _TOP + 2 + 10 * level
        yield Box(WIDTH - _TRAY + 8, y, _TRAY - 16, 8, fill, rim, 2)


def _cube(situation: Situation) -> Iterator[Shape]:
    value, owner = situation.cube
    x, y = _TRAY / 2, _MIDDLE if owner is None else _BOTTOM - 19 if owner == LEFT else _TOP + 19
    if situation.offered:
        value, x, y = 2 * value, _x(9 if situation.side == LEFT else 3) - _POINT / 2, _MIDDLE
    if not situation.stakes.crawford:
        yield Box(x - 15, y - 15, 30, 30, _PAPER, _INK, 4)
        yield Label(x, y, str(value), 17 if value < 100 else 10, _INK)


def _dice(situation: Situation) -> Iterator[Shape]:
    fill, rim = _CHECKERS[situation.side]
    for face, point in zip(situation.dice or (), (4, 3) if situation.side == LEFT else (10, 9), strict=False):
        yield Box(_x(point) - 14, _MIDDLE - 14, 28, 28, fill, rim, 5)
        for spot in map(int, _SPOTS.get(face, "")):
            x, y = _x(point) + 7.5 * (spot % 3 - 1), _MIDDLE + 7.5 * (spot // 3 - 1)
            yield Disc(x, y, 2.7, _CHECKERS[1 - situation.side][0])


def _arrow(start: Point, end: Point, colour: str) -> Polygon:
    length = math.dist(start, end) or 1
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    outline = [
        (0, 2.5),
        (length - 13, 2.5),
        (length - 13, 7.5),
        (length, 0),
        (length - 13, -7.5),
        (length - 13, -2.5),
        (0, -2.5),
    ]
    return Polygon([(start[0] + a * dx - b * dy, start[1] + a * dy + b * dx) for a, b in outline], colour, _PAPER)


def _arrows(situation: Situation, hops: Hops, colour: str) -> Iterator[Shape]:
    counts = list(situation.board.mover)
    for stops in checker_stops(hops):
        for start, end in pairwise(stops):
            counts[start] -= 1
            leaves, lands = (
                _place(situation.side, start, max(counts[start], 0)),
                _place(situation.side, end, counts[end]),
            )
            yield _arrow(leaves, lands, colour)
            counts[end] += 1


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}\u2026"


def _captions(situation: Situation, names: tuple[str, str]) -> Iterator[Shape]:
    sides, score = seen_by(situation.board, situation.side), situation.stakes.score
    for side, y in ((RIGHT, _CAPTION / 2), (LEFT, HEIGHT - _CAPTION / 2)):
        caption = f"{_shortened(names[side])}: {score[side]}  \u00b7  {counted(pips(sides[side]), 'pip')}"
        yield Disc(13, y, 7, *_CHECKERS[side])
        yield Label(26, y, caption, 14, _INK, "left")
    yield Label(WIDTH - 6, _CAPTION / 2, score_text(situation), 12, _INK, "right")
    turn = turn_text(situation, _shortened(names[situation.side]))
    yield Label(WIDTH - 6, HEIGHT - _CAPTION / 2, turn, 12, _INK, "right")


def shapes(situation: Situation, names: tuple[str, str], hops: Hops = (), colour: str = PLAYED) -> list[Shape]:
    """The picture's shapes, from back to front. Points carry the numbers of the player who decides."""
    sides = seen_by(situation.board, situation.side)
    return [
        *_furniture(situation.actor),
        *_checkers(LEFT, sides[LEFT]),
        *_checkers(RIGHT, sides[RIGHT]),
        *_cube(situation),
        *_dice(situation),
        *_arrows(situation, hops, colour),
        *_captions(situation, names),
    ]
