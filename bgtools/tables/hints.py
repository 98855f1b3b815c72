"""The tables `positions` and `hints`."""

from bgtools.analysis.hints import Hint
from bgtools.tables.row import Row
from bgtools.tables.shared_columns import chance_columns


class PositionRow(Row, frozen=True):
    """The position that was shown, seen by the player on turn."""

    xgid: str
    gnu_id: str
    """Its GNU Backgammon ID, as `position:match`."""
    kind: str
    pips: int
    opponent_pips: int
    ogid: str | None
    """Its OpenGammon ID."""


class HintRow(Row, frozen=True):
    """A row for each of a position's best plays or cube actions, seen by the player who decides."""

    rank: int
    action: str
    equity: float
    loss: float
    plies: int | None
    win: float | None = None
    win_gammon: float | None = None
    win_backgammon: float | None = None
    lose_gammon: float | None = None
    lose_backgammon: float | None = None
    played: bool = False
    exact: bool = False


def hint_rows(hint: Hint) -> list[HintRow]:
    return [
        HintRow(
            rank,
            option.action,
            option.equity,
            option.loss,
            option.plies,
            **chance_columns(option.chances),
            played=option.played,
            exact=hint.exact,
        )
        for rank, option in enumerate(hint.options, 1)
    ]
