"""Each roll of a match with the chances it had, packed small for the dice tests."""

import math
from collections import Counter
from typing import NamedTuple

from bgtools.model.replayed import ReplayedGame, ReplayedMatch, Status
from bgtools.rules.board import BAR, closed_points, is_race, pips
from bgtools.rules.plays import FACES, higher_first, ways
from bgtools.rules.shots import hitting_rolls

# One byte for each. Chances are in 36ths, and 0 where the question does not arise.
FIELDS = (
    *("side", "high", "low", "opening", "previous_high", "previous_low", "follows_own_double"),
    *("race", "ahead", "behind", "entry_chance", "entered", "shot_chance", "could_hit"),
)
_NO_POSITION = (0,) * 7
_TOO_UNLIKELY = 1e-3  # none of 1,305 matches that a server recorded comes below it


class MatchThrows(NamedTuple):
    names: tuple[str, str]
    packed: bytes
    has_stock_dances: bool


def _game_throws(game: ReplayedGame, entries_are_complete: bool) -> bytes:
    values: list[int] = []
    previous, doubled = (0, 0), [False, False]
    for index, turn in enumerate(game.turns):
        dice = high, low = higher_first(turn.dice)
        is_opening = index == 0 and game.from_opening
        is_doubtful = (
            turn.status is Status.VOID or not turn.has_known_dice or (turn.inferred and turn.status is Status.FAULTY)
        )
        if is_doubtful or high not in FACES or low not in FACES or (is_opening and high == low):
            continue
        values += (turn.side, high, low, is_opening, *previous, doubled[turn.side])
        previous, doubled[turn.side] = dice, high == low
        if (board := turn.before) is None or not turn.has_certain_board:
            values += _NO_POSITION
            continue
        lead, shots = pips(board.opponent) - pips(board.mover), hitting_rolls(board)
        closed = closed_points(board.opponent) if board.mover[BAR] and entries_are_complete else 0
        entered = min(board.opponent[high], board.opponent[low]) < 2
        values += (is_race(board), lead > 0, lead < 0, closed and 36 - closed**2, entered)
        values += (sum(map(ways, shots)), dice in shots)
    return bytes(values)


def _has_stock_dances(match: ReplayedMatch) -> bool:
    """Some transcribers write one roll, such as 66, for every failure to enter."""
    dances = [
        (higher_first(turn.dice), turn.before.opponent)
        for game in match.games
        for turn in game.turns
        if turn.before and turn.before.mover[BAR] and turn.before == turn.after and turn.status is Status.LEGAL
    ]
    for dice, seen in Counter(dice for dice, _ in dances).most_common(1):
        mean = sum(ways(dice) / closed_points(side) ** 2 for _, side in dances if min(side[dice[0]], side[dice[1]]) > 1)
        # Chernoff's bound on the chance of seeing it so often.
        return seen > mean and seen - mean + seen * math.log(mean / seen) < math.log(_TOO_UNLIKELY)
    return False


def match_throws(match: ReplayedMatch) -> MatchThrows:
    # Where failed entries go unwritten, the written ones would look lucky.
    complete = not any(game.lacks_rolls for game in match.games)
    packed = b"".join(_game_throws(game, complete) for game in match.games)
    return MatchThrows(match.names, packed, _has_stock_dances(match))
