"""What a column means in every table that does not define it for itself."""

import datetime

from bgtools.tables.shared_columns import ChanceColumns, PositionColumns
from bgtools.tables.units import Equity, Mwc, Points, Pr


class CommonColumns(PositionColumns, ChanceColumns, total=False):
    file: str
    """The path as it was given, joined with the name inside a folder, zip or archive."""
    match: int
    """The match's number in its file, from 1."""
    game: int
    """The game's number in its match, from 1."""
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
    best: str
    """The best play or cube action."""
    equity: Equity
    """The action's worth."""
    no_double: Equity
    """The position's worth without a double."""
    double_take: Equity
    """Its worth after a double and a take."""
    double_pass: Equity
    """Its worth after a double and a pass."""
    loss: Equity
    """How much worse the action is than the best."""
    loss_mwc: Mwc
    """The loss, in a match."""
    loss_points: Points
    """The loss, in money play."""
    counted: bool
    """The decision [counts towards PR](methods.md#errors-and-pr)."""
    grade: str
    """`error` from a loss of 0.02, and `blunder` from 0.08."""
    error: str
    """The [sort of cube error](methods.md#errors-and-pr), however small, such as `wrong take`."""
    mistake: str
    """What went wrong in an error, such as `too bold`, if one thing stands out."""
    expected_loss: Equity
    """What players typically lose in a decision [as hard as this](difficulty.md)."""
    likely_slip: bool
    """The loss is so large that it is [probably the transcriber's](methods.md#likely-slips-of-the-pen)."""
    luck: Equity
    """How much better the roll is than the average roll."""
    luck_mwc: Mwc
    """The luck, in a match."""
    luck_points: Points
    """The luck, in money play."""
    matches: int
    """How many matches the figures come from."""
    decisions: int
    """How many of the player's decisions count towards PR."""
    errors: int
    """How many of them are errors, blunders included."""
    blunders: int
    """How many of them are blunders."""
    jokers: int
    """How many of the player's rolls had luck above 0.3."""
    unpriced: int
    """How many of the player's rolls have no price."""
    pr: Pr
    """The performance rating in those decisions. Lower is better."""
    pr_low: Pr
    """The lower end of its 95% interval; missing with one match, or under five games."""
    pr_high: Pr
    """The upper end."""
    adjusted_pr: Pr
    """The PR, [allowing for how hard](difficulty.md) the decisions were."""
    engine: str
    """The program that made the analysis."""
    depth: str
    """The [depth](accuracy.md#depths) that it was asked for."""
    plies: int
    """How far it looked ahead here; missing for what was rolled out or is exact."""
    exact: bool
    """The figures are [calculated to the end](endings.md#exact-bear-offs) of the game."""
    declined: str
    """Why something was [left without a price](methods.md#what-is-priced)."""
    trials: int
    """How many games the rollout played."""
    truncate: int
    """After how many turns it cut each game short; 0 for whole games."""
    seed: int
    """The number from which its dice follow."""
