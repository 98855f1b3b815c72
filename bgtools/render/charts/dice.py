"""The dice against what fair dice would give."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from bgtools.base.names import known_name
from bgtools.errors import UnknownNameError
from bgtools.render.look import INK, axes_or_new, finish, nothing_to_show, short
from bgtools.stats.dice.tests import EVERYBODY

# Fair dice stay pale on this scale.
_DARKEST_DEVIATION = 5


def _tested(throws: pd.DataFrame, player: str | None) -> str:
    """The name whose dice to draw: `player`, or else the first in the tests, which is everybody together."""
    try:
        return known_name(player or throws["player"].iloc[0], throws["player"])
    except UnknownNameError as error:
        raise UnknownNameError(f"in these tests {error} (dice(player=...) tests any one player)") from None


def dice_map(throws: pd.DataFrame, tests: pd.DataFrame, player: str | None, ax: Axes | None) -> Axes:
    ax, player = axes_or_new(ax, (6.4, 5.2)), _tested(throws, player)
    throws, tests = (table[table["player"] == player] for table in (throws, tests))
    total = int(throws["count"].sum())
    if not total:
        return nothing_to_show(ax, "There are no rolls to show")
    deviations = np.zeros((6, 6))
    for high, low, count, expected in throws[["high", "low", "count", "expected"]].itertuples(index=False):
        deviation = (count - expected) / np.sqrt(expected * (1 - expected / total))
        for row, column in {(int(high) - 1, int(low) - 1), (int(low) - 1, int(high) - 1)}:
            deviations[row, column] = deviation
            colour = "white" if abs(deviation) > 0.65 * _DARKEST_DEVIATION else INK
            thrown, excess = f"{count:,}", f"{count / expected - 1:+z.0%}"
            label = thrown if row > column else excess if row < column else f"{thrown}\n{excess}"
            ax.text(column, row, label, ha="center", va="center", size=9, color=colour)
    image = ax.imshow(deviations, cmap="PuOr_r", vmin=-_DARKEST_DEVIATION, vmax=_DARKEST_DEVIATION)
    ax.set_xticks(range(6), list("123456"))
    ax.set_yticks(range(6), list("123456"))
    ax.figure.colorbar(image, ax=ax, shrink=0.8, label="Excess over fair dice (standard deviations)")
    uneven = tests.loc[tests["test"].isin(["faces", "rolls", "doubles"]), "alarm"].any()
    whose = "" if player == EVERYBODY else f" by {short(player)}"
    title = f"{total:,} rolls{whose}: " + (
        "more uneven than chance explains" if uneven else "no more uneven than chance"
    )
    return finish(ax, title, "One die\nBelow the diagonal: times thrown. Above: the excess", "The other die", grid=None)
