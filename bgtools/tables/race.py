"""The table `race`."""

from typing import TypedDict, cast

from bgtools.coach.races import RaceAdvice, isight_percent, race_counts
from bgtools.rules.board import Board
from bgtools.tables.columns import (
    Chance,
    Pips,
)


class RaceRow(TypedDict, total=False):
    """A row for each player of a position without contact, seen by that player. The player on turn comes first, and
    alone has advice and chances. An explanation has no advice and no `win`. See [Theory](positions.md#races)."""

    player: str
    pips: int
    keith: int
    """The Keith count in pips, before the player on turn adds a seventh."""
    isight: int
    """The Isight count in pips."""
    epc: Pips
    """The effective pip count."""
    epc_exact: bool
    """The checkers are all home, so `epc` is no estimate."""
    keith_advice: str | None
    """The cube action by Keith's rule."""
    isight_advice: str | None
    """The cube action by Isight's rule."""
    engine_advice: str | None
    """The engine's cube action for money."""
    score_advice: str | None
    """The engine's cube action at the position's score."""
    isight_win: Chance | None
    """Of winning, by Isight's formula."""
    win: float | None


def race_rows(board: Board, names: tuple[str, str], advice: RaceAdvice | None = None) -> list[RaceRow]:
    """The rows of `race` for a board without contact. The player on turn is first, in `names` too."""
    counts = zip(names, race_counts(board), strict=True)
    own, other = (cast(RaceRow, {"player": name, **count._asdict()}) for name, count in counts)
    own["isight_win"] = round(min(1.0, max(0.0, isight_percent(board) / 100)), 4)
    if advice:
        own["keith_advice"], own["isight_advice"], own["engine_advice"] = advice.keith, advice.isight, advice.engine
        own["score_advice"], own["win"] = advice.at_score, advice.win
    return [own, other]
