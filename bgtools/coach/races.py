"""The counts by which players judge a race, and what each says of the cube in money play."""

from typing import NamedTuple

from bgtools.analysis.depths import Depth
from bgtools.analysis.hints import hint
from bgtools.analysis.questions import reason_to_decline
from bgtools.rules.board import HOME_TOP, OFF, Board, pips
from bgtools.rules.stakes import Situation, Stakes

_HIGH_POINTS = (4, 5, 6)


class RaceCount(NamedTuple):
    """The counts of one player."""

    pips: int
    keith: int  # before the seventh that the player on turn adds
    isight: int
    epc: float
    epc_exact: bool


def _stacked(side: bytes, free_on_low_points: int) -> int:
    """Pips for the checkers beyond so many on the 1 and 2 points, and beyond three on the 3 point."""
    return 2 * max(0, side[1] - free_on_low_points) + max(0, side[2] - free_on_low_points) + max(0, side[3] - 3)


def keith_count(side: bytes) -> int:
    return pips(side) + _stacked(side, 1) + sum(not side[point] for point in _HIGH_POINTS)


def crossovers(side: bytes) -> int:
    """The moves from one quarter of the board to the next that it takes to bring every checker home."""
    return sum(n * ((point - 1) // HOME_TOP) for point, n in enumerate(side) if point != OFF)


def isight_count(side: bytes, other: bytes) -> int:
    """The Isight count of `side`, in which gaps, checkers and crossovers count only where the other has fewer."""
    gaps = sum(not side[point] and other[point] > 0 for point in _HIGH_POINTS)
    more_checkers = max(0, other[OFF] - side[OFF])
    more_crossovers = max(0, crossovers(side) - crossovers(other))
    return pips(side) + _stacked(side, 2) + gaps + more_checkers + more_crossovers


def _advice(doubles: bool, takes: bool) -> str:
    """A count's verdict, worded as the engine's advice is."""
    return f"{'double' if doubles else 'no double'}, {'take' if takes else 'pass'}"


def keith_excess(board: Board) -> int:
    """By how much the count of the player on turn, raised by a seventh and rounded down, exceeds the other's."""
    own, other = map(keith_count, board)
    return own + own // 7 - other


def keith_advice(board: Board, *, redouble: bool) -> str:
    excess = keith_excess(board)
    return _advice(excess <= (3 if redouble else 4), excess >= 2)


def isight_percent(board: Board) -> float:
    """The method's estimate of the chance of the player on turn. In a lopsided race it runs past 0 or 100."""
    own, other = isight_count(*board), isight_count(*board.flipped())
    return 80 - own / 3 + 2 * (other - own)


def isight_advice(board: Board, *, redouble: bool) -> str:
    percent = isight_percent(board)
    return _advice(percent >= (70 if redouble else 68), percent <= 76)


def race_counts(board: Board) -> tuple[RaceCount, RaceCount]:
    """The counts of the player on turn and of the opponent, on a board without contact."""
    from bgtools.coach.effective_pips import effective_pips  # it loads numpy

    own, other = (
        RaceCount(pips(side), keith_count(side), isight_count(side, rival), *effective_pips(side))
        for side, rival in (board, board.flipped())
    )
    return own, other


class RaceAdvice(NamedTuple):
    """Verdicts on the cube before the roll. The counts are made for money play, so `engine` is too."""

    keith: str
    isight: str
    engine: str
    win: float | None  # the engine's, for the player on turn
    at_score: str | None  # the engine's, where the cube can be turned in a match


def race_advice(situation: Situation, depth: Depth) -> RaceAdvice | None:
    """What the counts and the engine say of the cube; None where the opponent owns it."""
    if situation.cube.owner == 1 - situation.side:
        return None
    board, redouble = situation.board, situation.cube.owner is not None
    before = situation._replace(dice=None, offered=False, redoubles=0)
    for_money = hint(before._replace(stakes=Stakes()), depth)
    chances = for_money.options[0].chances
    is_live_in_match = before.stakes.length and before.stakes.can_double(before.cube, before.side)
    return RaceAdvice(
        keith_advice(board, redouble=redouble),
        isight_advice(board, redouble=redouble),
        for_money.advice,
        chances.win if chances else None,
        hint(before, depth).advice if is_live_in_match and not reason_to_decline(before) else None,
    )
