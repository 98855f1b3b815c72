"""What the script is told of a match. script/shapes.d.ts declares the same for the other side."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from bgtools.model.verdicts import Candidate, Chances
from bgtools.notation.diagram import score_text
from bgtools.notation.plays import checker_stops, dice_text, parse_play
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import pips
from bgtools.rules.plays import Dice, Hops
from bgtools.rules.stakes import Situation, seen_by

Paths = tuple[tuple[int, ...], ...]  # where each checker starts, hits in passing, and ends
_PLAYS_SHOWN = 5
_SHOWN_AS_EQUAL = 0.0005


class Shape(Struct, omit_defaults=True, gc=False):
    """A record for the script. Fields at their default are left out of the JSON."""


class Diagram(Shape):
    """A position to draw. In each pair, the left player's value comes first."""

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


class ShownOption(Shape):
    """A play or a cube action, as priced."""

    action: str
    equity: float
    paths: Paths = ()
    plies: int | None = None
    chances: list[float] | None = None  # wins, gammons won, gammons lost
    played: bool = False
    rough: bool = False  # it was priced less deeply than the best


class CubeFigures(Shape):
    """A cube decision, seen by the player who makes it."""

    options: list[ShownOption]  # the best first
    answers: dict[str, float]  # the doubler's equity after each answer; empty if the decision is the answer
    advice: str  # for both players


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
    stood: bool = False  # it is illegal, and the record says that it stood
    supplied: bool = False  # the record lacks it, and a correction adds it
    inferred: bool = False
    check_line: int = 0
    best: str | None = None
    loss: float | None = None
    grade: str | None = None
    luck: float | None = None
    joker: int = 0  # 1, or -1 for its opposite
    worth: float | None = None  # to the left player: the chance to win the match, or the points expected
    exact: bool = False
    likely_slip: bool = False
    remarks: tuple[str, ...] = ()
    options: Sequence[ShownOption] = ()
    cube: CubeFigures | None = None  # on a roll, the decision not to double before it
    why: dict[str, Any] | None = None  # the fields of a `Why`
    question: str = ""  # on an error, for practice


class GameView(Shape):
    number: int
    score: tuple[int, int]
    steps: list[Frame]
    crawford: bool = False


def rounded_or_none(figure: float | None, digits: int = 4) -> float | None:
    return None if figure is None else round(figure, digits)


def paths_of(hops: Hops) -> Paths:
    return tuple(checker_stops(hops))


@lru_cache(maxsize=8192)
def _paths_of_play(play: str) -> Paths:
    return paths_of(parse_play(play))


def _main_chances(chances: Chances | None) -> list[float] | None:
    return chances and [round(share, 3) for share in (chances.win, chances.win_gammon, chances.lose_gammon)]


def options_of(candidates: Sequence[Candidate], *, are_plays: bool) -> list[ShownOption]:
    """The leading candidates and the one played. Those priced less deeply than the best come last."""
    options = []
    for rank, (action, equity, chances, plies, played) in enumerate(candidates):
        if rank < _PLAYS_SHOWN or played:
            best = candidates[0]  # without plies it is from a rollout or a book, and so the deepest
            is_shallower = plies is not None and (best.plies is None or plies < best.plies)
            is_rough = is_shallower or equity > best.equity + _SHOWN_AS_EQUAL
            paths = _paths_of_play(action) if are_plays else ()
            options.append(
                ShownOption(action, round(equity, 4), paths, plies, _main_chances(chances), played, is_rough)
            )
    return sorted(options, key=lambda option: option.rough)


def question(situation: Situation) -> str:
    """What a card asks. It depends on the position alone, and so tells nothing of the answer."""
    if situation.dice:
        return f"How do you play {dice_text(situation.dice)}?"
    if situation.offered:
        answers = "Take, pass or beaver" if situation.stakes.beavers else "Take or pass"
        return f"You are doubled to {2 * situation.cube.value}. {answers}?"
    return "Do you double?" if situation.cube.owner is None else f"Do you redouble to {2 * situation.cube.value}?"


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
