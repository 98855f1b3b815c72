"""Charts of one match."""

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


def match_course(dataset: Dataset, ax: Axes | None) -> Axes:
    ax, (steps, left, right, scale, _, note) = axes_or_new(ax), _course(dataset)
    if steps["worth"].iloc[:-1].isna().all():
        return nothing_to_show(ax, "No roll of this match is priced", note)
    x, y, level = steps["step"].to_numpy(float), scale * steps["worth"].to_numpy(float), 50 if scale > 1 else 0
    ax.plot(x, y, color=INK, linewidth=1.3)
    for side, name in enumerate((left, right)):
        ahead = y < level if side else y > level
        ax.fill_between(x, y, level, where=ahead.tolist(), interpolate=True, color=SIDES[side], alpha=0.13, linewidth=0)
        for what, marker, chosen in (("joker", "o", steps["luck"] > JOKER), ("blunder", "X", steps["loss"] >= BLUNDER)):
            own = (chosen & (steps["side"] == side)).to_numpy(bool)
            face = "white" if what == "joker" else SIDES[side]
            ax.scatter(
                x[own], y[own], 36, face, marker=marker, edgecolors=SIDES[side], zorder=3, label=f"{what}, {name}"
            )
    _mark_games(ax, steps)
    legend_below(ax, 2)
    final = y[~np.isnan(y)][-1]
    if scale == 1:
        title = f"{left} ends {counted(round(abs(final)), 'point')} {'ahead' if final >= 0 else 'behind'}"
        return finish(ax, title, "Roll", f"{left}'s expected points", note=note)
    ax.set(ylim=(-3, 107), yticks=range(0, 101, 25))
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
