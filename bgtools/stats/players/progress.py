"""Whether a player is improving, judged by a straight line through the PRs of their matches.

A timeline is the rows of `players` that have a date, in the order played, with the moment of each in `when`.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bgtools.base.printable import counted
from bgtools.stats.players.ratings import student_t
from bgtools.tables.frames import to_frame
from bgtools.tables.pooled import ProgressRow

Numbers = NDArray[np.float64]

FEWEST_MATCHES = 5
_PARTS = {"checker_": "Checker play", "cube_": "Cube play"}  # by the prefix of their columns
_CONFIDENCE = {"": 0.97, "checker_": 0.99, "cube_": 0.99}  # so that all three intervals hold together at 95%
_TOO_FEW, _UNCLEAR = "too few matches", "no clear change"


class Line(NamedTuple):
    """PR against time, which runs from 0 at the first match to 1 at the last."""

    start: float
    change: float
    covariances: list[Numbers]  # of those two: if all decisions vary alike, and by each match's own miss (HC3)
    matches: int

    def margin(self, of_start: float, of_change: float, confidence: float) -> float:
        """Half the interval of this weighted sum of `start` and `change`, by the more cautious covariance."""
        weights = np.array([of_start, of_change])
        variance = max(weights @ covariance @ weights for covariance in self.covariances)
        return float(student_t(self.matches - 2, confidence) * np.sqrt(variance))


def fitted_line(own: pd.DataFrame, part: str = "") -> Line | None:
    """The least-squares line of one player's timeline, with matches weighted by their decisions; None if too few."""
    prs = own[f"{part}pr"].to_numpy(float, na_value=np.nan)
    is_known = ~np.isnan(prs)
    if (matches := int(is_known.sum())) < FEWEST_MATCHES:
        return None
    when, roots = own["when"].to_numpy()[is_known], np.sqrt(own[f"{part}decisions"].to_numpy(float)[is_known])
    design = np.column_stack([roots, roots * ((when - when.min()) / np.ptp(when))])
    solver, weighted = np.linalg.pinv(design), roots * prs[is_known]
    start, change = solver @ weighted
    misses, leverages = weighted - design @ (start, change), (design * solver.T).sum(axis=1)
    pulls = solver * misses / np.maximum(1 - leverages, 1e-9)
    return Line(start, change, [solver @ solver.T * (misses @ misses) / (matches - 2), pulls @ pulls.T], matches)


def _judged(own: pd.DataFrame, part: str = "") -> dict[str, Any]:
    if not (line := fitted_line(own, part)):
        return {"verdict": _TOO_FEW}
    margin = line.margin(0, 1, _CONFIDENCE[part])
    low, high = round(line.change - margin, 6), round(line.change + margin, 6)
    verdict = "improving" if high < 0 else "worsening" if low > 0 else _UNCLEAR
    return {"verdict": verdict, "change": round(line.change, 6), "low": low, "high": high}


def progress(timeline: pd.DataFrame, players: list[str]) -> pd.DataFrame:
    """The table `progress`, with a row for each of `players`."""
    rows, timelines = [], dict(list(timeline.groupby("player")))
    for player in players:
        own = timelines.get(player, timeline.head(0))
        judged = {part + name: value for part in _CONFIDENCE for name, value in _judged(own, part).items()}
        rows.append({"player": player, "matches": len(own), **judged})
    return to_frame(ProgressRow, rows)


def band(own: pd.DataFrame, points: int = 25) -> pd.DataFrame:
    """Points along one player's line, as `when`, `pr`, and the `low` and `high` of its 95% band; none if too few."""
    if not (line := fitted_line(own)):
        return pd.DataFrame(columns=["when", "pr", "low", "high"])
    shares = np.linspace(0, 1, points)
    pr, margins = line.start + line.change * shares, np.array([line.margin(1, share, 0.95) for share in shares])
    levels = pd.DataFrame({"pr": pr, "low": pr - margins, "high": pr + margins}).clip(lower=0)
    return levels.assign(when=pd.date_range(own["when"].min(), own["when"].max(), periods=points))


def _movement(judged: dict[str, Any]) -> str:
    change, low, high = judged["change"], judged["low"], judged["high"]
    if judged["verdict"] == _UNCLEAR:
        return f"PR moved by {change:+z.1f}, but the true change may be anything from {low:+z.1f} to {high:+z.1f}"
    least, most = sorted((abs(low), abs(high)))
    way = "fell" if change < 0 else "rose"
    return f"PR {way} by {abs(change):.1f} (with 95% confidence, by {least:.1f} to {most:.1f})"


def sentences(name: str, own: pd.DataFrame) -> list[str]:
    """The verdict on one player's timeline, and then on checker play and on the cube, a sentence each."""
    whole = _judged(own)
    if whole["verdict"] == _TOO_FEW:
        return [
            f"Too few dated matches to tell whether {name} is improving: {len(own)} of the {FEWEST_MATCHES} needed."
        ]
    first, last = own["when"].min().date(), own["when"].max().date()
    period = f"{counted(len(own), 'dated match')} " + (f"on {first}" if first == last else f"from {first} to {last}")
    told = [f"{name} {_state(whole)}: over {period}, {_movement(whole)}."]
    for part, title in _PARTS.items():
        if (judged := _judged(own, part))["verdict"] != _TOO_FEW:
            told.append(f"{title} {_state(judged)}: its {_movement(judged)}.")
    return told


def _state(judged: dict[str, Any]) -> str:
    return f"{'shows' if judged['verdict'] == _UNCLEAR else 'is'} {judged['verdict']}"
