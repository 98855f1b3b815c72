"""Charts of one match."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bgtools.base.printable import counted
from bgtools.dataset.dataset import Dataset
from bgtools.errors import BgtoolsError
from bgtools.model.verdicts import BLUNDER, JOKER
from bgtools.render.look import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    SIDES,
    axes_or_new,
    finish,
    legend_below,
    nothing_to_show,
    short,
)
from bgtools.stats.players.course import course

_ROOM_FOR_A_LABEL = 0.04  # of the chart's width
_MOST_RUNGS = 6  # in a long session the crosses would otherwise fill the chart
_ROOM_FOR_A_CROSS, _CROSS_HEIGHT = 0.014, 0.045  # of its width and its height


class _Course(NamedTuple):
    steps: pd.DataFrame
    left: str
    right: str
    scale: int
    unit: str
    note: str


def _course(dataset: Dataset) -> _Course:
    if not dataset.keys:
        raise BgtoolsError("there is no match to draw")
    match, count = dataset.priced(dataset.file_of(dataset.keys[0])), len(dataset.keys)
    (left, right), steps = match.replayed.names, pd.DataFrame(course(match)).astype(float).astype({"game": int})
    scale, unit = (100, "% of the match") if match.replayed.record.rules.length else (1, "points")
    note = f"The first of {count:,} matches; .match(n) chooses another" if count > 1 else ""
    return _Course(steps, short(left), short(right), scale, unit, note)


def _mark_games(ax: Axes, steps: pd.DataFrame) -> None:
    starts = steps.groupby("game")["step"].min()
    last = steps["step"].max() + 1
    ax.set_xlim(0, last)
    for (game, start), end in zip(starts.items(), [*starts.iloc[1:], last], strict=True):
        ax.axvline(start - 0.5, color="#d0d4d9", linewidth=0.8, zorder=0)
        if end - start >= _ROOM_FOR_A_LABEL * last:
            middle, along_x = (start + end - 1) / 2, ax.get_xaxis_transform()
            ax.text(middle, 0.99, f"G{game}", transform=along_x, ha="center", va="top", color=GREY, size=8)


def _spread(steps: Iterable[float], heights: Iterable[float], width: float, rise: float) -> list[float]:
    """For each cross, the nearest height off the line, in steps of `rise`, at which it hides no other."""
    placed: list[tuple[float, float]] = []
    for step, on_line in zip(steps, heights, strict=True):
        near = [height for other, height in placed if step - other < width]
        rungs = (on_line + rung * rise for rung in range(1, _MOST_RUNGS + 1))
        free = (height for height in rungs if all(abs(height - other) > 0.9 * abs(rise) for other in near))
        placed.append((step, next(free, on_line + rise)))
    return [height for _, height in placed]


def match_course(dataset: Dataset, ax: Axes | None) -> Axes:
    ax, (steps, left, right, scale, _, note) = axes_or_new(ax), _course(dataset)
    if steps["worth"].iloc[:-1].isna().all():
        return nothing_to_show(ax, "No roll of this match is priced", note)
    x, y, level = steps["step"].to_numpy(float), scale * steps["worth"].to_numpy(float), 50 if scale > 1 else 0
    ax.plot(x, y, color=INK, linewidth=1.3)
    marked = scale * steps["worth"].ffill().bfill()
    rise = _CROSS_HEIGHT * (100 if scale > 1 else max(1.0, marked.max() - marked.min()))
    for side, name in enumerate((left, right)):
        ahead = y < level if side else y > level
        ax.fill_between(x, y, level, where=ahead.tolist(), interpolate=True, color=SIDES[side], alpha=0.13, linewidth=0)
        own = steps[steps["side"] == side]
        jokers, blunders = own[own["luck"] > JOKER], own[own["loss"] >= BLUNDER]
        colour, at, on_line = SIDES[side], blunders["step"], marked[blunders.index]
        ax.scatter(jokers["step"], marked[jokers.index], 30, "w", edgecolors=colour, zorder=3, label=f"joker, {name}")
        heights = _spread(at, on_line, _ROOM_FOR_A_CROSS * x[-1], -rise if side else rise)
        ax.vlines(at, on_line, heights, colour, linewidth=0.6)
        ax.scatter(at, heights, 42, colour, marker="X", linewidths=0, zorder=3, label=f"blunder, {name}")
    _mark_games(ax, steps)
    legend_below(ax, 2)
    final = y[~np.isnan(y)][-1]
    if scale == 1:
        title = f"{left} ends {counted(round(abs(final)), 'point')} {'ahead' if final >= 0 else 'behind'}"
        return finish(ax, title, "Roll", f"{left}'s expected points", note=note)
    ax.set(yticks=range(0, 101, 25), ylim=(min(-3, ax.dataLim.ymin - 3), max(107, ax.dataLim.ymax + 7)))
    endings = {100: f"won, from {np.nanmin(y):.0f}% at the worst", 0: f"lost, from {np.nanmax(y):.0f}% at the best"}
    title = f"{left} " + (endings[round(final)] if final in endings else f"has a {final:.0f}% chance so far")
    return finish(ax, title, "Roll", f"{left}'s chance to win (%)", note=note)


def luck_and_skill(dataset: Dataset, ax: Axes | None) -> Axes:
    ax, (steps, left, _, scale, unit, note) = axes_or_new(ax), _course(dataset)
    if steps["luck"].isna().all():
        return nothing_to_show(ax, "No roll of this match is priced", note)
    luck, skill = (scale * steps[column].fillna(0).cumsum().to_numpy(float) for column in ("net_luck", "net_skill"))
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.plot(steps["step"], luck, color=ORANGE, label="luck")
    ax.plot(steps["step"], skill, color=BLUE, linewidth=2.2, label="skill")
    ax.plot(steps["step"], luck + skill, color=GREEN, linewidth=1, linestyle=":", label="together")
    _mark_games(ax, steps)
    ax.margins(y=0.1)
    legend_below(ax, 3)

    def effect(total: float, who: str = "") -> str:
        size = f"{abs(total):.0f}%" if scale > 1 else f"{abs(total):.1f} points"
        return f"{'gained' if total >= 0 else 'cost'} {who}{size}"

    title = f"The dice {effect(luck[-1], left + ' ')}; the difference in play {effect(skill[-1])}"
    return finish(ax, title, "Roll", f"Gain for {left} ({unit})", note=note)
