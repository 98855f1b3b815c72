"""What the script is told of a match. script/shapes.d.ts declares the same for the other side."""

from functools import lru_cache
from typing import Any

from msgspec import Struct

from bgtools.model.verdicts import Chances
from bgtools.notation.diagram import score_text
from bgtools.notation.plays import checker_stops, parse_play
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import pips
from bgtools.rules.plays import Dice, Hops
from bgtools.rules.stakes import Situation, seen_by

Paths = tuple[tuple[int, ...], ...]  # where each checker starts, hits in passing, and ends


class Shape(Struct, omit_defaults=True, gc=False):
    """What is at its default is left out of the JSON."""


class Diagram(Shape):
    """Pairs are the left player's and the right player's."""

    checkers: list[str]  # a hexadecimal digit for each of a player's own points, from off (0) to the bar (25)
    pips: list[int]
    score: tuple[int, int]
    stakes: str
    side: int
    xgid: str
    dice: Dice | None = None
    cube: int | None = None  # there is none in the Crawford game
    owner: int | None = None
    offered: bool = False


class Option(Shape):
    """A play or a cube action, as priced."""

    action: str
    equity: float
    paths: Paths = ()
    plies: int | None = None
    chances: list[float] | None = None  # wins, gammons won, gammons lost
    played: bool = False


class CubeFigures(Shape):
    """For the player who may double."""

    options: list[Option]
    advice: str
    plies: int | None
    chances: list[float] | None


class Frame(Shape):
    """A roll, a cube action, or the end of a game."""

    kind: str  # roll, cube or end
    key: str  # its address within the game
    action: str
    side: int | None = None
    roll: int | None = None
    diagram: Diagram | None = None
    dice: str | None = None
    paths: Paths = ()
    words: str = ""
    line: int = 0
    comment: str = ""
    written: str = ""  # where the record is at fault or in doubt
    faulty: bool = False
    mended: bool = False  # it is shown as it was surely meant
    inferred: bool = False
    check_line: int = 0
    best: str | None = None
    loss: float | None = None
    grade: str | None = None
    counted: bool = False
    luck: float | None = None
    joker: int = 0  # 1, or -1 for its opposite
    worth: float | None = None  # to the left player: the chance to win the match, or the points expected
    exact: bool = False
    likely_slip: bool = False
    remarks: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    cube: CubeFigures | None = None  # on a roll, the decision not to double before it
    why: dict[str, Any] | None = None  # the fields of a `Why`


class GameView(Shape):
    number: int
    score: tuple[int, int]
    steps: list[Frame]
    crawford: bool = False


def rounded(figure: float | None, digits: int = 4) -> float | None:
    return None if figure is None else round(figure, digits)


def main_chances(chances: Chances | None) -> list[float] | None:
    return chances and [round(share, 3) for share in (chances.win, chances.win_gammon, chances.lose_gammon)]


def paths_of(hops: Hops) -> Paths:
    return tuple(checker_stops(hops))


@lru_cache(maxsize=8192)
def paths_of_play(play: str) -> Paths:
    """For a play as a verdict spells it."""
    return paths_of(parse_play(play))


def diagram_of(situation: Situation) -> Diagram:
    sides = seen_by(situation.board, situation.side)
    return Diagram(
        checkers=[counts.hex()[1::2] for counts in sides],
        pips=[pips(counts) for counts in sides],
        score=situation.stakes.score,
        stakes=score_text(situation),
        side=situation.side,
        xgid=to_xgid(situation, from_bottom=True),
        dice=situation.dice,
        cube=None if situation.stakes.crawford else situation.cube.value,
        owner=situation.cube.owner,
        offered=situation.offered,
    )
