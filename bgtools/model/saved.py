"""The analysis that another program left in a file. Plies count as in XG; a rollout or a book has none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bgtools.rules.board import Board

# Of a win, a gammon and a backgammon, then of losing a gammon and a backgammon; each includes the larger results.
SavedChances = Sequence[float]

_BEYOND_ANY_EQUITY = 50


def if_analysed(equity: float | None) -> float | None:
    """The equity, or None for an absurd one such as -99 or -1000, by which programs mark what is not analysed."""
    return equity if equity is not None and abs(equity) < _BEYOND_ANY_EQUITY else None


class SavedPlay(NamedTuple):
    board: Board  # after the play, seen by the roller
    equity: float
    chances: SavedChances | None = None
    plies: int | None = None


@dataclass(slots=True)
class SavedRoll:
    """Another program's verdict on a roll, in normalised equity for the roller."""

    luck: float | None = None
    candidates: list[SavedPlay] = field(default_factory=list)  # as the program ranks them
    loss: float | None = None
    counted: bool | None = None  # whether the play counts towards PR, where the file says


class SavedCube(NamedTuple):
    """Another program's equities for the player on turn, before the action it is attached to."""

    no_double: float
    double_take: float
    double_pass: float
    in_mwc: bool = False  # the first two are match-winning chances rather than normalised equities
    chances: SavedChances | None = None
    plies: int | None = None
    counted: bool | None = None  # whether the choice to double or not counts towards PR, where the file says
    answer_counted: bool | None = None
