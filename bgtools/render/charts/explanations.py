"""An explanation as maps: the equity after each roll, and the cube action at each score."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize, TwoSlopeNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from bgtools.coach.explaining.reasons import CUBE_ACTIONS, AtScore, Explained
from bgtools.render.look import INK, finish

_PANEL = (5.0, 4.8)  # inches
_LEAST_RANGE = 0.1  # so that noise stays pale
_DARK = 0.33  # of the colour scale, from its middle
_COLOURS = dict(zip(CUBE_ACTIONS, ("#eceef1", "#56b4e9", "#e69f00", "#cc79a7"), strict=True))


def _temperatures(ax: Axes, explained: Explained, figures: Sequence[float], scale: Normalize, colours: str) -> None:
    grid = np.zeros((6, 6))
    for reply, figure in zip(explained.replies, figures, strict=True):
        high, low = (die - 1 for die in reply.dice)
        ink = "white" if abs(scale(figure) - 0.5) > _DARK else INK
        for row, column in {(high, low), (low, high)}:
            grid[row, column] = figure
            ax.text(column, row, f"{figure:+z.2f}", ha="center", va="center", size=9, color=ink)
    image = ax.imshow(grid, cmap=colours, norm=scale, aspect="auto")
    ax.figure.colorbar(image, ax=ax, pad=0.02, ticks=scale.inverse(np.array([0, 0.5, 1])), format="%+.2f")
    ax.set_xticks(range(6), list("123456"))
    ax.set_yticks(range(6), list("123456"))


def _around_zero(figures: Sequence[float]) -> Normalize:
    reach = max(_LEAST_RANGE, *map(abs, figures))
    return Normalize(-reach, reach)


def _shared_scale(explained: Explained, best: Sequence[float], played: Sequence[float]) -> TwoSlopeNorm:
    """One colour scale for both maps. It is white at the equity of a pass, or else at that of the best action."""
    middle = next((figures[0] for figures in (best, played) if len(set(figures)) == 1), explained.best_equity)
    return TwoSlopeNorm(middle, min(*best, *played, middle - _LEAST_RANGE), max(*best, *played, middle + _LEAST_RANGE))


def _whatever_the_roll(ax: Axes, equity: float) -> None:
    ax.text(0.5, 0.5, f"{equity:+z.2f}, whatever the roll", ha="center", va="center", color=INK)
    ax.set(xticks=[], yticks=[])


def _score_map(ax: Axes, scores: Sequence[AtScore]) -> None:
    money, *in_matches = scores
    rows = sorted({score.away for score in in_matches})
    columns = sorted({score.opponent_away for score in in_matches})
    for score in in_matches:
        x, y = columns.index(score.opponent_away), rows.index(score.away)
        label, colour = score.action.code, _COLOURS[score.action]
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour, edgecolor="white"))
        ax.text(x, y, label, ha="center", va="center", size=9, color=INK)
        if score.is_actual:
            ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fill=False, edgecolor=INK, linewidth=2, zorder=3))
    ax.set(xlim=(-0.5, max(1, len(columns)) - 0.5), ylim=(max(1, len(rows)) - 0.5, -0.5))
    ax.set_xticks(range(len(columns)), list(map(str, columns)))
    ax.set_yticks(range(len(rows)), list(map(str, rows)))
    keys = [Patch(color=colour, label=f"{action.code}: {action.name}") for action, colour in _COLOURS.items()]
    ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2, frameon=False, fontsize=8)
    note = f"For money: {money.advice}"
    finish(ax, "At other scores", "The opponent needs", "The player on roll needs", grid=None, note=note)


def draw_explanation(explained: Explained, figure: Figure) -> Figure:
    """Draw both actions' maps, and their difference or the other scores. Blue is better for the decider."""
    figure.set_size_inches(3 * _PANEL[0], _PANEL[1])
    figure.set_layout_engine("constrained")
    left, middle, right = figure.subplots(1, 3)
    best = [reply.best_equity for reply in explained.replies]
    played = [reply.played_equity for reply in explained.replies]
    scale = _shared_scale(explained, best, played)
    roll = "The next roll of the player on turn" if explained.scores else "The opponent's next roll"
    role = "Played" if explained.given == explained.played else "Next best"
    for ax, title, equity, figures in (
        (left, f"Best: {explained.best}", explained.best_equity, best),
        (middle, f"{role}: {explained.played}", explained.played_equity, played),
    ):
        note = f"Equity {equity:+.3f}"
        if len(set(figures)) == 1:
            _whatever_the_roll(ax, equity)
        else:
            _temperatures(ax, explained, figures, scale, "RdBu")
            note += f"; blue is better than {scale.vcenter:+z.2f}"
        finish(ax, title, roll, grid=None, note=note)
    if explained.scores:
        _score_map(right, explained.scores)
    else:
        gains = [own - other for own, other in zip(best, played, strict=True)]
        _temperatures(right, explained, gains, _around_zero(gains), "PuOr")
        note = f"On average {explained.best_equity - explained.played_equity:+.3f}; purple: the best gains"
        finish(right, "The difference", roll, grid=None, note=note)
    return figure
