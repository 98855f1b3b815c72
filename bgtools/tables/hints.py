"""The tables `positions` and `hints`."""

from typing import TypedDict

from bgtools.analysis.hints import Hint
from bgtools.tables.columns import (
    WithChances,
    chance_columns,
)


class PositionRow(TypedDict):
    """The position that was shown, seen by the player on turn."""

    xgid: str
    gnu_id: str
    """Its GNU Backgammon ID, as `position:match`."""
    kind: str
    pips: int
    opponent_pips: int
    ogid: str | None
    """Its OpenGammon ID."""


class HintRow(WithChances):
    """A row for each of a position's best plays or cube actions, seen by the player who decides."""

    rank: int
    action: str
    equity: float
    loss: float
    plies: int | None
    played: bool
    exact: bool


def hint_rows(hint: Hint) -> list[HintRow]:
    return [
        HintRow(
            rank=rank,
            action=option.action,
            equity=option.equity,
            loss=option.loss,
            plies=option.plies,
            **chance_columns(option.chances),
            played=option.played,
            exact=hint.exact,
        )
        for rank, option in enumerate(hint.options, 1)
    ]
