"""Which positions are small enough to solve, and where one side's checkers can go."""

from collections import Counter
from functools import lru_cache

from bgtools.rules.board import CHECKERS, HOME_TOP, OFF, Board, checkers, is_race, pips, rearmost
from bgtools.rules.plays import ROLLS, can_hop, dice_to_play, hop_once

_NOBODY = checkers({})
_FEW_CHECKERS = 6
_MOST_PAIRS = 50_000  # of the two sides' layouts, where a side has more than a few checkers
_LAYOUTS_KEPT = 5000


def _count_layouts(side: bytes) -> int:
    """The number of ways in which these checkers can stand if none moves back."""
    by_rearmost = [1]  # the layouts of the checkers counted so far, by their highest point
    for point in range(1, rearmost(side) + 1):
        for _ in range(side[point]):
            by_rearmost = [sum(by_rearmost[: highest + 1]) for highest in range(point + 1)]
    return sum(by_rearmost)


_MOST_LAYOUTS = _count_layouts(checkers({HOME_TOP: _FEW_CHECKERS}))


def is_solvable(board: Board) -> bool:
    """True of a small race in which both players have borne off a checker, so that no gammon can arise."""
    fewest_off = min(side[OFF] for side in board)
    if not fewest_off or not is_race(board):
        return False
    own, other = map(_count_layouts, board)
    has_few_checkers = CHECKERS - fewest_off <= _FEW_CHECKERS
    return max(own, other) <= _MOST_LAYOUTS and (has_few_checkers or own * other <= _MOST_PAIRS)


@lru_cache(maxsize=6 * _LAYOUTS_KEPT)
def _after_die(side: bytes, die: int) -> tuple[bytes, ...]:
    board = Board(side, _NOBODY)
    starts = [start for start in range(1, rearmost(side) + 1) if can_hop(board, start, die)]
    return tuple(hop_once(board, start, max(start - die, OFF))[0].mover for start in starts) or (side,)


def _after_dice(side: bytes, dice: tuple[int, ...]) -> set[bytes]:
    reached = {side}
    for die in dice:
        reached = {after for layout in reached for after in _after_die(layout, die)}
    return reached


@lru_cache(maxsize=_LAYOUTS_KEPT)
def after_each_roll(side: bytes) -> tuple[tuple[bytes, ...], ...]:
    """What each of the ROLLS can leave. Nothing blocks in a race, so every die can be played, in either order."""
    orders = ({dice_to_play(dice), dice_to_play(dice)[::-1]} for dice in ROLLS)
    return tuple(tuple({after for order in both for after in _after_dice(side, order)}) for both in orders)


def layouts_from(side: bytes) -> list[bytes]:
    """This layout and all in which no checker stands further back, fewest pips first: the first has no checker left."""
    found: list[tuple[int, ...]] = [()]
    for top in (point for point in range(rearmost(side), OFF, -1) for _ in range(side[point])):
        found = [(*points, p) for points in found for p in range(min((top, *points[-1:])) + 1)]
    return sorted((checkers(Counter(points)) for points in found), key=lambda layout: (pips(layout), layout))


def largest_ending(side: bytes, is_race: bool) -> bytes:
    """The most checkers on one point whose layouts the solver can take, of those that this side may come to."""
    point, left = (min(rearmost(side), HOME_TOP), CHECKERS - side[OFF]) if is_race else (HOME_TOP, CHECKERS)
    stacks = (checkers({point: count}) for count in range(min(left, CHECKERS - 1), 0, -1))
    return next(stack for stack in stacks if _count_layouts(stack) <= _MOST_LAYOUTS)
