"""Which rolls can hit a blot, exactly, without generating every play. Sets of points are bit masks."""

from bgtools.rules.board import BAR, Board, is_race
from bgtools.rules.plays import FACES, ROLLS, Dice, legal_plays

_OCCUPIED = bytes(b"01"[n > 0] for n in range(256))
_BLOT = bytes(b"01"[n == 1] for n in range(256))
_OPEN = bytes(b"01"[n < 2] for n in range(256))
_MIXED_ROLLS = [dice for dice in ROLLS if dice[0] != dice[1]]


def _some_play_hits(board: Board, dice: Dice) -> bool:
    return any(after.opponent[BAR] > board.opponent[BAR] for after in legal_plays(board, dice))


def hitting_rolls(board: Board) -> list[Dice]:
    """The rolls, higher die first, that have a complete legal play which hits."""
    if is_race(board):
        return []
    on_bar, theirs = board.mover[BAR], board.opponent[1:BAR]
    blots, open_points = int(theirs.translate(_BLOT), 2) << 1, int(theirs.translate(_OPEN), 2) << 1
    own = int(board.mover[BAR - 1 : 0 : -1].translate(_OCCUPIED), 2) << 1
    if not blots:
        return []
    # Where each die can land first.
    first = [((1 << BAR if on_bar else own) >> die) & open_points for die in range(7)]
    rolls = []

    for die in FACES:
        landed = first[die]
        reached = landed | own if on_bar and landed else landed
        for _ in range(4 - max(on_bar, 1)):
            reached = (reached >> die) & open_points
            landed |= reached
        if landed & blots:
            rolls.append((die, die))

    for dice in _MIXED_ROLLS:
        doubtful = False
        for one, other in (dice, dice[::-1]):
            landed = first[one]
            movable = landed | own if on_bar else landed
            second = (movable >> other) & open_points if landed and on_bar < 2 else 0
            # A hit with one die stands only if the other die is then played as the rules demand.
            if on_bar:
                completes = bool(second) or on_bar > 1 or not first[other]
            else:
                completes = bool(((landed & blots) >> other) & open_points) or first[other].bit_count() > 1
            if second & blots or (landed & blots and completes):
                rolls.append(dice)
                break
            doubtful |= bool(landed & blots)
        else:
            if doubtful and _some_play_hits(board, dice):
                rolls.append(dice)
    return rolls
