"""Why an action is wrong, as sentences, tables and maps."""

import io
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from bgtools.coach.explaining.reasons import Explained
from bgtools.collection.loaded import Origin
from bgtools.errors import BgtoolsError
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import is_race
from bgtools.rules.stakes import Situation
from bgtools.saving import save_bytes
from bgtools.sources.finding import PathLike
from bgtools.tables.explanations import (
    ComparisonRow,
    ReasonRow,
    ReplyRow,
    ScoreRow,
    comparison_row,
    reason_rows,
    reply_rows,
    score_rows,
)
from bgtools.tables.race import RaceRow, race_rows
from bgtools.tables.row import Row

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

TABLES: dict[str, type[Row]] = {
    "reasons": ReasonRow,
    "replies": ReplyRow,
    "race": RaceRow,
    "scores": ScoreRow,
    "comparison": ComparisonRow,
}


class Explanation:
    """What `Position.explain` returns. It prints as its reasons. Equities are the deciding player's."""

    def __init__(self, situation: Situation, players: tuple[str, str], explained: Explained, origin: Origin) -> None:
        race = race_rows(situation.board, players) if is_race(situation.board) else []
        self._explained, self._origin = explained, origin
        self._comparison, self._race = comparison_row(to_xgid(situation), explained), race
        self._rows: dict[str, Sequence[Row]] = {
            "reasons": reason_rows(explained),
            "replies": reply_rows(explained),
            "race": race,
            "scores": score_rows(explained),
            "comparison": [self._comparison],
        }

    def _frame(self, table: str) -> "pd.DataFrame":
        from bgtools.tables.frames import to_frame

        return to_frame(TABLES[table], self._rows[table])

    @cached_property
    def comparison(self) -> "pd.DataFrame":
        """One row: the two actions, their equities, and the kind of mistake."""
        return self._frame("comparison")

    @cached_property
    def reasons(self) -> "pd.DataFrame":
        """Each sentence, with the figures that it claims."""
        return self._frame("reasons")

    @cached_property
    def replies(self) -> "pd.DataFrame":
        """The equity of both actions after each of the 21 next rolls."""
        return self._frame("replies")

    @cached_property
    def race(self) -> "pd.DataFrame":
        """The counts before the action, the player on turn first; empty while there is contact."""
        return self._frame("race")

    @cached_property
    def scores(self) -> "pd.DataFrame":
        """The cube action for money and at other scores; empty for a play."""
        return self._frame("scores")

    def draw(self, figure: "Figure | None" = None) -> "Figure":
        """The temperature maps of both actions, beside their difference or the map of scores."""
        from bgtools.render.charts.explanations import draw_explanation

        if figure is None:
            from matplotlib import pyplot

            figure = pyplot.figure()
        return draw_explanation(self._explained, figure)

    def save(self, path: PathLike) -> Path:
        """Write the maps as SVG or PNG, whichever the extension names."""
        path = self._origin.guard().checked(path)
        if path.suffix.lower() not in (".svg", ".png"):
            raise BgtoolsError(f"{path}: the maps are written as .svg or .png")
        from matplotlib.figure import Figure

        picture = io.BytesIO()
        self.draw(Figure()).savefig(picture, format=path.suffix.lower().removeprefix("."))
        return save_bytes(path, picture.getvalue())

    def _headline(self) -> str:
        row = self._comparison
        depth = "exact" if row.exact else "short rollout" if self._explained.rolled_out else f"{row.plies}-ply"
        best = f"Best: {row.best} ({row.best_equity:+.3f}, {depth})."
        if row.played == row.best:
            return best
        if row.given == row.played:
            return f"{best} Played: {row.played}, which loses {row.loss:.3f}" + (
                f": {row.mistake}." if row.mistake else "."
            )
        return f"{best}{' That was played.' if row.given else ''} Next best: {row.played}, which loses {row.loss:.3f}."

    def __repr__(self) -> str:
        return "\n".join([self._headline(), *(f"- {reason.text}" for reason in self._explained.reasons)])
