"""Why an action is wrong, as sentences, tables and maps."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bgtools.api.tabled import Table, Tabled
from bgtools.base.printable import printable
from bgtools.base.saving import OverwriteGuard, PathLike, save_bytes
from bgtools.coach.explaining.reasons import Explained
from bgtools.errors import BgtoolsError
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import is_race
from bgtools.rules.stakes import Situation
from bgtools.tables.columns import Row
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

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Explanation(Tabled):
    """Why one action beats another. It prints as its reasons. Equities are the deciding player's."""

    comparison, reasons, replies = Table(ComparisonRow), Table(ReasonRow), Table(ReplyRow)
    race, scores = Table(RaceRow), Table(ScoreRow)

    def __init__(
        self, situation: Situation, players: tuple[str, str], explained: Explained, guard: OverwriteGuard
    ) -> None:
        explained = explained.called((printable(players[0]), printable(players[1])))
        self._explained, self._guard = explained, guard
        self._tables: dict[str, Sequence[Row]] = {
            "comparison": [comparison_row(to_xgid(situation), explained)],
            "reasons": reason_rows(explained),
            "replies": reply_rows(explained),
            "race": race_rows(situation.board, players) if is_race(situation.board) else [],
            "scores": score_rows(explained),
        }

    def _rows(self, source: str) -> Sequence[Row]:
        return self._tables[source]

    def draw(self, figure: "Figure | None" = None) -> "Figure":
        """The temperature maps of both actions, beside their difference or the map of scores."""
        from bgtools.render.charts.explanations import draw_explanation

        if not self._explained.replies:
            raise BgtoolsError("there are no maps of a stored analysis, nor without the engine")
        if figure is None:
            from matplotlib import pyplot

            figure = pyplot.figure()
        return draw_explanation(self._explained, figure)

    def save(self, path: PathLike) -> Path:
        """Write the maps as SVG or PNG, whichever the extension names."""
        path = self._guard.checked(path)
        if path.suffix.lower() not in (".svg", ".png"):
            raise BgtoolsError(f"{path}: the maps are written as .svg or .png")
        from matplotlib.figure import Figure

        picture = io.BytesIO()
        self.draw(Figure()).savefig(picture, format=path.suffix.lower().removeprefix("."))
        return save_bytes(path, picture.getvalue())

    def _headline(self) -> str:
        why, (row,) = self._explained, self._tables["comparison"]
        unsaid = "short rollout" if why.replies else "as saved"
        depth = "exact" if why.exact else f"{row['plies']}-ply" if row["plies"] else unsaid
        best, loss = f"Best: {why.best} ({why.best_equity:+.3f}, {depth}).", round(row["loss"], 3)
        loses = f"{why.played}, which " + (f"loses {loss:.3f}" if loss else "is as good")
        if why.played == why.best:
            return best
        if why.given == why.played:
            return f"{best} Played: {loses}{f': {why.mistake}' if why.mistake else ''}."
        return f"{best}{' That was played.' if why.given else ''} Next best: {loses}."

    def __repr__(self) -> str:
        return "\n".join([self._headline(), *(f"- {reason.text}" for reason in self._explained.reasons)])
