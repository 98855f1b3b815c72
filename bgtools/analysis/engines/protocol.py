"""The forms in which the engine takes boards and gives values.

Equities are cubeful and normalised. Plies count as in XG: 1-ply is the bare network.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bgtools.model.verdicts import Chances, rounded
from bgtools.rules.board import BAR, Board, from_signed, signed_points

# The opponent's bar, the mover's points with opposing checkers negative, and the mover's bar. Engines give boards
# like this, and most are never looked at.
Packed = list[int]
BATCH = 36  # games that are played out together


def pack(board: Board) -> Packed:
    return [board.opponent[BAR], *signed_points(board), board.mover[BAR]]


def unpack(board: Packed) -> Board:
    return from_signed(board[1:BAR], board[BAR], board[0])


def rounded_chances(chances: Sequence[float]) -> Chances:
    """The chances rounded and kept within 0 and 1, which a sampled look or a rollout can just overstep."""
    return Chances(*(rounded(min(max(chance, 0.0), 1.0)) for chance in chances))


class Skill(NamedTuple):
    """How well a rollout's games are played: plays at 1-ply and cubes at 2-ply, and those this close a ply deeper."""

    close_play: float = 0.0
    close_cube: float = 0.0


class Evaluation(NamedTuple):
    """The value of a position, or of the play that leads to `board`."""

    equity: float
    board: Packed
    chances: Chances
    plies: int
