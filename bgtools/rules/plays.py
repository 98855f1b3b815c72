"""Which plays a roll allows."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from bgtools.rules.board import BAR, HOME_TOP, OFF, Board, has_finished, rearmost

Dice = tuple[int, int]

FACES = range(1, 7)
ROLLS: tuple[Dice, ...] = tuple((high, low) for high in FACES for low in range(1, high + 1))


class Hop(NamedTuple):
    """One checker going from `start` to `end` in the mover's numbering, with one die or several."""

    start: int
    end: int
    hit: bool = False


Hops = tuple[Hop, ...]


def ways(dice: Dice) -> int:
    """How many of the 36 throws give this roll."""
    return 1 if dice[0] == dice[1] else 2


def higher_first(dice: Dice) -> Dice:
    return dice if dice[0] >= dice[1] else (dice[1], dice[0])


CHANCES_OF_ROLLS = tuple(ways(dice) / 36 for dice in ROLLS)


def mean_over_rolls(figures: Iterable[float]) -> float:
    """The mean over the 36 throws, given a figure for each of the 21 ROLLS."""
    return sum(ways(dice) * figure for dice, figure in zip(ROLLS, figures, strict=True)) / 36


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """The dice of a roll, higher first; a double counts four times."""
    return dice * 2 if dice[0] == dice[1] else higher_first(dice)


def can_hop(board: Board, start: int, die: int) -> bool:
    mover, opponent = board.mover, board.opponent
    if not mover[start] or (mover[BAR] and start != BAR):
        return False
    if start > die:
        return opponent[BAR - start + die] < 2
    last = rearmost(mover)
    return last <= HOME_TOP and start in (die, last)


def can_play(board: Board, die: int) -> bool:
    if board.mover[BAR]:
        return board.opponent[die] < 2
    return any(can_hop(board, start, die) for start in range(rearmost(board.mover), OFF, -1))


def is_shut_out(board: Board) -> bool:
    """True if no roll could move anything, so that the turn may be passed without rolling."""
    return not any(can_play(board, die) for die in FACES)


def hop_once(board: Board, start: int, end: int) -> tuple[Board, Hop]:
    """Move one checker without asking whether that is allowed, hitting a blot where it lands."""
    mover, opponent = bytearray(board.mover), board.opponent
    mover[start] -= 1
    mover[end] += 1
    hit = OFF < end < BAR and opponent[BAR - end] == 1
    if hit:
        struck = bytearray(opponent)
        struck[BAR - end] = 0
        struck[BAR] += 1
        opponent = bytes(struck)
    return Board(bytes(mover), opponent), Hop(start, end, hit)


def move_as_written(board: Board, hops: Iterable[Hop]) -> Board | None:
    """The board after these hops, whatever the dice; None if no hand could make them."""
    mover, opponent = list(board.mover), bytearray(board.opponent)
    for start, end, _ in hops:
        mover[start] -= 1
        mover[end] += 1
        if OFF < end < BAR and opponent[BAR - end]:
            if opponent[BAR - end] > 1:
                return None
            opponent[BAR - end] = 0
            opponent[BAR] += 1
    return Board(bytes(mover), bytes(opponent)) if min(mover) >= 0 else None


def _play_in_order(board: Board, dice: tuple[int, ...]) -> tuple[int, dict[Board, Hops]]:
    """How many of the dice can be played in this order, and every result of playing that many."""
    reached: dict[Board, Hops] = {board: ()}
    for used, die in enumerate(dice):
        further: dict[Board, Hops] = {}
        for position, hops in reached.items():
            top = rearmost(position.mover)
            if hops and die == dice[used - 1]:
                top = min(top, hops[-1].start)  # equal dice commute, so rear-first order finds every result
            for start in range(top, OFF, -1):
                if position.mover[start] and can_hop(position, start, die):
                    after, hop = hop_once(position, start, max(start - die, OFF))
                    further.setdefault(after, (*hops, hop))
        if not further:
            return used, reached
        reached = further
    return len(dice), reached


@lru_cache(maxsize=256)
def legal_plays(board: Board, dice: Dice) -> Mapping[Board, Hops]:
    """Every board a roll can lead to, still from the mover's side, with one way there as a hop per die.

    A roll that cannot be played leads to the unchanged board.
    """
    order = dice_to_play(dice)
    used, plays = _play_in_order(board, order)
    if dice[0] == dice[1]:
        return plays
    used_low_first, plays_low_first = _play_in_order(board, order[::-1])
    if used == used_low_first == 2:
        return plays_low_first | plays
    if used >= used_low_first:
        return plays
    # Bearing off the last checker ends the game, so the other die need not be found a use.
    return plays_low_first | {after: hops for after, hops in plays.items() if has_finished(after.mover)}
