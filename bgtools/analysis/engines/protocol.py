"""What the search and the rollouts need of an evaluator.

Equities are cubeful and normalised, for the player on turn in the situation passed. Plies count as in XG: 1-ply is
the bare network.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bgtools.model.verdicts import Chances
from bgtools.rules.board import BAR, Board, from_signed, signed_points
from bgtools.rules.plays import Dice
from bgtools.rules.stakes import Situation

# The opponent's bar, the mover's points with opposing checkers negative, and the mover's bar. Engines give boards
# like this, and most are never looked at.
Packed = list[int]
BATCH = 36  # games that are played out together; each of the 36 rolls comes up once at every turn


def pack(board: Board) -> Packed:
    return [board.opponent[BAR], *signed_points(board), board.mover[BAR]]


def unpack(board: Packed) -> Board:
    return from_signed(board[1:BAR], board[BAR], board[0])


class Evaluation(NamedTuple):
    """Of a position, or of a play by the board it leads to."""

    equity: float
    board: Packed
    chances: Chances
    plies: int


class Batch(NamedTuple):
    """The mean of its games, for the player on turn."""

    equity: float
    chances: Chances


class Engine(Protocol):
    def plays(self, situation: Situation, dice: Dice) -> list[Evaluation]:
        """Every legal play at 1-ply, best first."""

    def best_plays(self, situation: Situation, rolls: Sequence[Dice]) -> list[Packed]:
        """The best play at 1-ply for each roll."""

    def price(self, situation: Situation, boards: list[Packed], plies: int) -> list[Evaluation]:
        """What each of these plays is worth, allowing for the opponent's cube action."""

    def on_roll(self, situation: Situation, plies: int) -> Evaluation:
        """What the position is worth before the roll: at 1-ply without doubling, deeper with the best cube action."""

    def double_take(self, situation: Situation, plies: int) -> float:
        """What it is worth once a double is taken."""

    def roll_out_cube(self, situation: Situation, batch: int) -> tuple[float, float, Chances]:
        """No double and double/take from a short rollout. A batch always has the same dice. It knows no cube limit."""

    def roll_out(self, situation: Situation, seed: int, plies: int, truncate: int) -> Batch:
        """The player on turn rolls without doubling first. The dice depend on `seed` alone, which has at most 31 bits.

        The games stop after `truncate` rolls, unless that is 0.
        """
