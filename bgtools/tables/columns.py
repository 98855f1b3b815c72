"""The columns that several tables have, each defined once.

A table's row class lists its columns and their types, by name or by inheriting a group from here. A row is a plain
dict, in which a column may be left out or None where it is missing. The manual's page of tables is made from the
classes: the string under a field defines it, and a field without one means what it means here.
"""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict, cast

from bgtools.model.verdicts import Chances

Row = Mapping[str, Any]

# The units of fractions, named as the manual shows them.
Equity = Annotated[float, "equity"]
Mwc = Annotated[float, "MWC"]
Points = Annotated[float, "points"]
Worth = Annotated[float, "as `unit` says"]
Chance = Annotated[float, "chance"]
Share = Annotated[float, "share"]
Pr = Annotated[float, "PR"]
Rate = Annotated[float, "thousandths of equity"]
Pips = Annotated[float, "pips"]
Ratio = Annotated[float, "ratio"]
Count = Annotated[float, "count"]
Measured = Annotated[float, "that of the measure"]


class InMatch(TypedDict):
    file: str
    """The path as it was given, joined with the name inside a folder, zip or archive."""
    match: int
    """The match's number in its file, from 1."""


class InGame(InMatch):
    game: int
    """The game's number in its match, from 1."""


class WithPosition(TypedDict, total=False):
    """The position before the action."""

    xgid: str | None
    """The position before the action, as an XGID. The player on turn, or the doubler, is at the bottom."""
    kind: str | None
    """The [sort of position](methods.md#kinds-of-position), such as `blitz`."""
    plan: str | None
    """The player's own part in it, such as `attacking`."""
    length: int | None
    """The match length in points; 0 for money play."""
    score: int | None
    """The player's points when the game began."""
    opponent_score: int | None
    """The opponent's points when the game began."""
    cube: int | None
    """The cube's value."""
    pips: int | None
    """The player's pip count."""
    opponent_pips: int | None
    """The opponent's pip count."""


class WithChances(TypedDict, total=False):
    """How the game ends if it is played out."""

    win: Chance | None
    """Of winning the game, in any way."""
    win_gammon: Chance | None
    """Of winning a gammon or a backgammon."""
    win_backgammon: Chance | None
    """Of winning a backgammon."""
    lose_gammon: Chance | None
    """Of losing a gammon or a backgammon."""
    lose_backgammon: Chance | None
    """Of losing a backgammon."""


class WithCubeEquities(TypedDict, total=False):
    no_double: Equity | None
    """The position's worth without a double."""
    double_take: Equity | None
    """Its worth after a double and a take."""
    double_pass: Equity | None
    """Its worth after a double and a pass."""


class WithVerdict(TypedDict, total=False):
    """How good a decision was."""

    best: str | None
    """The best play or cube action."""
    loss: Equity | None
    """How much worse the action is than the best."""
    grade: str | None
    """`error` from a loss of 0.02, and `blunder` from 0.08."""
    mistake: str | None
    """What went wrong in an error, such as `too bold`, if one thing stands out."""
    expected_loss: Equity | None
    """What players typically lose in a decision [as hard as this](methods.md#difficulty)."""
    exact: bool | None
    """The figures are [calculated to the end](engine.md) of the game."""


class WithAnalyser(TypedDict, total=False):
    engine: str | None
    """The program that made the analysis."""
    depth: str | None
    """The [depth](engine.md) that it was asked for."""


class WithPrice(WithVerdict, WithAnalyser, total=False):
    """All that an analysis says alike of a play and of a cube decision."""

    counted: bool
    """The decision [counts towards PR](methods.md#errors-and-pr)."""
    loss_mwc: Mwc | None
    """The loss, in a match."""
    loss_points: Points | None
    """The loss, in money play."""
    likely_slip: bool | None
    """The loss is so large that it is [probably the transcriber's](methods.md#likely-slips-of-the-pen)."""
    plies: int | None
    """How far it looked ahead here; missing for what was rolled out or is exact."""
    declined: str | None
    """Why something was [left without a price](methods.md#what-is-priced)."""


class WithRating(TypedDict):
    matches: int
    """How many matches the figures come from."""
    decisions: int
    """How many of the player's decisions count towards PR."""
    pr: Pr
    """The performance rating in those decisions. Lower is better."""
    pr_low: Pr | None
    """The lower end of its 95% interval; missing with one match, or under five games."""
    pr_high: Pr | None
    """The upper end."""


class OtherColumns(TypedDict):
    roll: int
    """The roll's number in its game, from 1, counting both players' rolls. A cube decision has the next roll's."""
    line: int
    """The line in the file, from 1. A decision not to double has that of its roll."""
    date: datetime.date
    """The day of the match."""
    fingerprint: str
    """A code that is the same for the same match in any file or format."""
    player: str
    """The player's name."""
    opponent: str
    """The other player's name."""
    away: int
    """The points that the player still needs; missing in money play."""
    opponent_away: int
    """The points that the opponent still needs."""
    phase: str
    """`opening`, `middle game`, `race` or `bear-off`."""
    type: str
    """`checker` or `cube`."""
    dice: str
    """The roll, with the higher die first. It is missing if the audit supplied the roll and cannot tell its dice."""
    play: str
    """The play made, in short notation, and empty for a dance; for a cube decision, the action."""
    inferred: bool
    """The position or the roll [rests on a guess](findings.md#recovery), and is in no figure."""
    rank: int
    """The place in its list, from 1 for the best. The more deeply evaluated come first, and the play made is always
    among those, so judge a play by its `loss`."""
    action: str
    """The play or the cube action."""
    played: bool
    """It is the action that was made, or asked about."""
    equity: Equity
    """The action's worth."""
    error: str
    """The [sort of cube error](methods.md#errors-and-pr), however small, such as `wrong take`."""
    luck: Equity
    """How much better the roll is than the average roll."""
    luck_mwc: Mwc
    """The luck, in a match."""
    luck_points: Points
    """The luck, in money play."""
    errors: int
    """How many of them are errors, blunders included."""
    blunders: int
    """How many of them are blunders."""
    jokers: int
    """How many of the player's rolls had luck above 0.3."""
    unpriced: int
    """How many of the player's rolls have no price."""
    adjusted_pr: Pr
    """The PR, [allowing for how hard](methods.md#difficulty) the decisions were."""
    trials: int
    """How many games the rollout played."""
    truncate: int
    """After how many turns it cut each game short; 0 for whole games."""
    seed: int
    """The number from which its dice follow."""


def chance_columns(chances: Chances | None) -> WithChances:
    return cast(WithChances, chances._asdict() if chances else {})
