"""Charts. Each takes an optional matplotlib Axes, returns the one it drew on, and changes no global setting.

Without a name, a player's chart shows whoever has the most decisions.
"""

from matplotlib.axes import Axes

from bgtools.api.analysis import Analysis
from bgtools.api.dice import DiceTests
from bgtools.dataset.pool import Pool
from bgtools.errors import BgtoolsError
from bgtools.render.charts import dice as dice_charts
from bgtools.render.charts import match, players

__all__ = [
    "cube_errors_by_score",
    "dice_map",
    "error_sizes",
    "leaks_against_peers",
    "losses_by_kind",
    "luck_and_skill",
    "match_course",
    "pr_trend",
]


def _pool(analysis: Analysis) -> Pool:
    if not isinstance(analysis, Analysis):
        raise BgtoolsError(f"this chart takes the result of matches.analyze(), not {type(analysis).__name__}")
    return analysis._pool


def match_course(analysis: Analysis, ax: Axes | None = None) -> Axes:
    """The left player's chances through the first match, with jokers and blunders."""
    return match.match_course(_pool(analysis).dataset, ax)


def luck_and_skill(analysis: Analysis, ax: Axes | None = None) -> Axes:
    """What the dice and what the play gained the left player, added up through the first match."""
    return match.luck_and_skill(_pool(analysis).dataset, ax)


def pr_trend(analysis: Analysis, player: str | None = None, ax: Axes | None = None) -> Axes:
    """A player's PR in each match over time, with the line that `progress` judges and its 95% band."""
    return players.pr_trend(_pool(analysis), player, ax)


def error_sizes(analysis: Analysis, player: str | None = None, ax: Axes | None = None) -> Axes:
    """How much of a player's PR comes from slips, errors and blunders."""
    return players.error_sizes(_pool(analysis), player, ax)


def losses_by_kind(analysis: Analysis, player: str | None = None, ax: Axes | None = None) -> Axes:
    """What each kind of position adds to a player's PR, by the player's part in it: the column `plan`."""
    return players.losses_by_kind(_pool(analysis), player, ax)


def leaks_against_peers(analysis: Analysis, player: str | None = None, ax: Axes | None = None) -> Axes:
    """The plans and mistakes that cost a player most beyond players of the same strength, with their intervals."""
    return players.leaks_against_peers(_pool(analysis), player, ax)


def cube_errors_by_score(analysis: Analysis, player: str | None = None, ax: Axes | None = None) -> Axes:
    """The equity that a player's cube errors cost at each match score."""
    return players.cube_errors_by_score(_pool(analysis), player, ax)


def dice_map(dice: DiceTests, player: str | None = None, ax: Axes | None = None) -> Axes:
    """How often each roll came, opening rolls aside. Files do not keep the order of the dice, so the halves mirror."""
    if not isinstance(dice, DiceTests):
        raise BgtoolsError(f"this chart takes the result of matches.dice(), not {type(dice).__name__}")
    return dice_charts.dice_map(dice.throws, dice.tests, player, ax)
