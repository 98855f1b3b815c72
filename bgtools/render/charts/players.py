"""Charts of a player over any number of matches. Without a name, they show whoever has the most decisions."""

import numpy as np
import pandas as pd
from matplotlib import dates, ticker
from matplotlib.axes import Axes

from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.base.printable import counted
from bgtools.dataset.pool import Pool
from bgtools.model.verdicts import BLUNDER, ERROR
from bgtools.render.look import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    SKY,
    axes_or_new,
    finish,
    legend_below,
    nothing_to_show,
    short,
)
from bgtools.stats.players import advice, leaks, peers, progress, ratings

_SIZE_EDGES = (0.0, 0.01, ERROR, 0.04, BLUNDER, 0.16, 0.32, np.inf)
_MOST_AWAY = 7
_KINDS_COMPARED = 10
_HIGHEST_DRAWN = 3  # times the player's PR; a very short match can have any PR
_NO_DECISIONS = "No decision is priced"


def _decisions(pool: Pool, player: str | None) -> tuple[str, pd.DataFrame, str]:
    """The name to print, the decisions, and a note on why it is this player if none was asked for."""
    focus = pool.focus(player)
    name = short(focus.name or "")
    return name, focus.decisions, f"{name} {focus.reason}; player= chooses another" if focus.reason else ""


def error_sizes(pool: Pool, player: str | None, ax: Axes | None) -> Axes:
    ax, (name, own, note) = axes_or_new(ax), _decisions(pool, player)
    losses = own["loss"].to_numpy(float)
    if not losses.sum():
        return nothing_to_show(ax, f"{name} made no error" if name else _NO_DECISIONS, note)
    counts, costs = (np.histogram(losses[losses > 0], _SIZE_EDGES, weights=w)[0] for w in (None, losses[losses > 0]))
    floors = _SIZE_EDGES[:-1]
    labels = [
        f"{low:g}\u2013\n{high:g}" if high < np.inf else f"{low:g}+"
        for low, high in zip(floors, _SIZE_EDGES[1:], strict=True)
    ]
    colours = [ORANGE if low >= BLUNDER else BLUE if low >= ERROR else SKY for low in floors]
    bars = ax.bar(labels, PR_PER_EQUITY * costs / len(losses), color=colours)
    ax.bar_label(bars, [f"{count:,}\u00d7" for count in counts], padding=2, fontsize=9, color=INK)
    ax.margins(y=0.12)
    blunders = losses[losses >= BLUNDER]
    title = f"{counted(len(blunders), 'blunder')} in {len(losses):,} decisions: "
    title += f"{blunders.sum() / losses.sum():.0%} of all that {name} lost"
    return finish(ax, title, "Size of the error (normalised equity)", "Cost (PR points)", note=note)


def losses_by_kind(pool: Pool, player: str | None, ax: Axes | None) -> Axes:
    ax, (name, own, note) = axes_or_new(ax, (8, 5.6)), _decisions(pool, player)
    if not own["loss"].sum():
        return nothing_to_show(ax, f"{name} made no error" if name else _NO_DECISIONS, note)
    kinds = leaks.losses(own, "plan").iloc[::-1]
    cube_loss = own[own["type"] == "cube"].groupby("plan")["loss"].sum().reindex(kinds["plan"], fill_value=0)
    whole, cube = kinds["pr_points"].to_numpy(float), PR_PER_EQUITY * cube_loss.to_numpy(float) / len(own)
    ax.barh(list(kinds["plan"]), whole - cube, color=BLUE, label="checker play")
    bars = ax.barh(list(kinds["plan"]), cube, left=whole - cube, color=ORANGE, label="cube")
    ax.bar_label(
        bars,
        [
            f"PR {pr:.1f} in {counted(count, 'decision')}"
            for pr, count in zip(kinds["pr"], kinds["decisions"], strict=True)
        ],
        padding=4,
        fontsize=8,
        color=GREY,
    )
    ax.set_xlim(0, 1.6 * whole.max())
    legend_below(ax, 2)
    title = f"\u201c{kinds['plan'].iloc[-1]}\u201d costs {name} most: {whole.max():.1f} of a PR of {whole.sum():.1f}"
    return finish(ax, title, "Cost (PR points)", grid="x", note=note)


def leaks_against_peers(pool: Pool, player: str | None, ax: Axes | None) -> Axes:
    ax, (name, own, note) = axes_or_new(ax), _decisions(pool, player)
    table = peers.leaks(own)
    title = f"{name}. {advice.leak_summary(own, table)}" if name else _NO_DECISIONS
    if table.empty:
        return nothing_to_show(ax, title, note)
    shown = table.dropna(subset="ratio_low").head(_KINDS_COMPARED).iloc[::-1]
    scale = PR_PER_EQUITY * shown["peer_loss"] / own["expected_loss"].count()
    low, high = (((shown[end] - 1) * scale).to_numpy(float) for end in ("ratio_low", "ratio_high"))
    names, colours = list(shown["name"]), [ORANGE if is_leak else GREY for is_leak in shown["leak"]]
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.scatter(shown["excess_pr"].to_numpy(float), names, color=colours)
    ax.hlines(names, low, high, colors=colours)
    label = "PR points beyond players of the same strength"
    return finish(ax, title, label, grid="x", note=note)


def pr_trend(pool: Pool, player: str | None, ax: Axes | None) -> Axes:
    ax, (name, own, note) = axes_or_new(ax), _decisions(pool, player)
    matches = pool.timeline_of(pool.focus(player).name)
    if matches.empty:
        return nothing_to_show(ax, f"None of {name}'s matches has a date" if name else _NO_DECISIONS, note)
    each, weights, line = matches["pr"].to_numpy(float), matches["decisions"].to_numpy(float), progress.band(matches)
    top = max(min(each.max(), _HIGHEST_DRAWN * np.average(each, weights=weights)), 1)
    sizes, is_drawn = np.clip(20 * weights / weights.mean(), 6, 60), each <= top
    ax.scatter(matches["when"][is_drawn], each[is_drawn], sizes[is_drawn], GREY, alpha=0.6, lw=0, label="a match")
    if not is_drawn.all():
        ax.plot(matches["when"][~is_drawn], each[~is_drawn].clip(max=top), "^", color=GREY, ms=4, label="off the scale")
    if len(line):
        ax.plot(line["when"], line["pr"], color=BLUE, label="trend")
        ax.fill_between(line["when"], line["low"], line["high"], color=BLUE, alpha=0.18, linewidth=0, label="95% band")
    if len(matches) == 1:
        ax.set_xlim(dates.date2num(matches["when"].iloc[0]) + np.array([-3, 3]))
    ax.set_ylim(0, 1.05 * top)
    locator = dates.AutoDateLocator(minticks=2, maxticks=8)
    ax.xaxis.set(major_locator=locator, major_formatter=dates.ConciseDateFormatter(locator))
    if matches["date"].nunique() == 1:  # the hours are not the real ones
        ax.set_xticks([matches["when"].mean()], [f"{matches['date'].iloc[0]:%Y-%m-%d}"])
    elif matches["when"].max() - matches["when"].min() < pd.Timedelta(days=7):
        ax.xaxis.set(major_locator=dates.DayLocator(), major_formatter=dates.DateFormatter("%Y-%m-%d"))
    legend_below(ax, 4)
    undated = len(own[own["date"].isna()].drop_duplicates(ratings.MATCH))
    label = f"Date (left out: {counted(undated, 'match')} undated)" if undated else "Date"
    verdict, _, figures = progress.sentences(name, matches)[0].rpartition(": ")
    return finish(ax, verdict, label, "PR (lower is better)", note=f"{figures[0].upper()}{figures[1:]} {note}")


def cube_errors_by_score(pool: Pool, player: str | None, ax: Axes | None) -> Axes:
    ax, (name, own, note) = axes_or_new(ax, (6.4, 5.2)), _decisions(pool, player)
    cubes = leaks.with_points_to_go(own[own["type"] == "cube"]).dropna(subset=["away"])
    if not cubes["loss"].sum():
        return nothing_to_show(ax, f"{name} made no cube error at a match score" if name else _NO_DECISIONS, note)
    away = cubes[["away", "opponent_away"]].clip(upper=_MOST_AWAY + 1).astype(int)
    size, scores = (
        int(away.to_numpy().max()),
        cubes["loss"].astype(float).groupby([away["away"], away["opponent_away"]]),
    )
    grid, counts = (
        totals.unstack().reindex(index=range(1, size + 1), columns=range(1, size + 1)).to_numpy(float)
        for totals in (scores.sum(), scores.size())
    )
    image = ax.imshow(grid, cmap="Oranges", vmin=0, vmax=np.nanmax(grid), origin="lower")
    for row, column in np.argwhere(~np.isnan(grid)):
        dark = grid[row, column] > 0.6 * np.nanmax(grid)
        label = f"{grid[row, column]:.2f}\nin {counts[row, column]:.0f}"
        ax.text(column, row, label, ha="center", va="center", size=8, color="white" if dark else INK)
    labels = [f"{n}+" if n > _MOST_AWAY else str(n) for n in range(1, size + 1)]
    ax.set_xticks(range(size), labels)
    ax.set_yticks(range(size), labels)
    ax.figure.colorbar(image, ax=ax, shrink=0.8, label="Equity lost, in so many decisions", ticks=ticker.MaxNLocator(5))
    row, column = np.unravel_index(np.nanargmax(grid), grid.shape)
    title = f"{name}'s cube errors cost most at {labels[row]}-away, {labels[column]}-away"
    return finish(ax, title, "Points the opponent needs", f"Points {name} needs", grid=None, note=note)
