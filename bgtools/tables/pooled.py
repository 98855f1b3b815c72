"""The tables that `bgtools.players` makes from many matches."""

import datetime

from bgtools.tables.row import InGame, Row
from bgtools.tables.units import Count, Equity, Points, Pr, Ratio, Share


class OfPlayer(Row, frozen=True):
    player: str
    engine: str
    depth: str


class DecisionRow(InGame, frozen=True):
    """A row for each play and cube decision that counts towards PR, seen by the player who made it. Here, and in
    the tables up to `study_list`, copies of a match count once; `rolls`, `cubes` and `players` keep every copy."""

    roll: int
    player: str
    engine: str
    depth: str
    kind: str
    length: int
    score: int
    opponent_score: int
    best: str
    loss: float
    xgid: str
    dice: str | None
    play: str
    type: str
    error: str | None
    opponent: str
    date: datetime.date | None
    phase: str
    line: int | None
    likely_slip: bool
    plan: str | None
    exact: bool | None
    expected_loss: float | None
    mistake: str | None


class StudyRow(Row, frozen=True):
    """The costliest errors of `decisions`, the largest first, seen by the player who made them."""

    player: str
    loss: float
    type: str
    kind: str
    dice: str | None
    play: str
    best: str
    xgid: str
    file: str
    match: int
    game: int
    roll: int
    opponent: str
    date: datetime.date | None
    engine: str
    depth: str
    line: int | None
    likely_slip: bool
    exact: bool | None
    plan: str | None
    mistake: str | None
    expected_loss: float | None


class StandingRow(Row, frozen=True):
    """A row for each player, seen by that player. `head_to_head` has a row for each player and opponent."""

    player: str
    opponent: str
    """Only in `head_to_head`: the other player's name."""
    matches: int
    decisions: int
    loss: Equity
    """The sum of the player's losses."""
    pr: float
    pr_low: float | None
    pr_high: float | None
    errors: int
    blunders: int
    luck: Equity | None
    """The sum of the player's luck."""
    jokers: int | None
    finished: int
    """How many of the matches were played to the end. Money sessions are not among them."""
    wins: int | None
    """How many of those the player won."""
    adjusted_wins: Count | None
    """Half a win for each of those matches, plus its `adjusted_result`; missing if one has no luck figures."""
    points: Points | None
    """What the player gained in money sessions."""
    adjusted_points: Points | None
    """The sum of `adjusted_result` in them."""
    unpriced: int
    engine: str
    depth: str
    adjusted_pr: float | None
    opponent_pr: Pr | None
    """Only in `head_to_head`: the opponent's PR in the same matches."""


class TrendRow(OfPlayer, frozen=True):
    """A row for each player and period, seen by that player."""

    period: str
    """The day, week, month, quarter or year; `undated` for the matches without a date."""
    date: datetime.date | None
    """The middle date of the player's decisions in it."""
    matches: int
    decisions: int
    loss: Equity
    """The sum of the player's losses."""
    pr: float
    pr_low: float | None
    pr_high: float | None


class LossRow(OfPlayer, frozen=True):
    """A row for each player and group of decisions, seen by that player. Of the columns from `kind` to
    `opponent_away`, it has only those that it is grouped by. Groups by mistake or cube error have no `pr`."""

    kind: str
    plan: str
    mistake: str
    phase: str
    type: str
    error: str
    away: int
    opponent_away: int
    decisions: int
    errors: int
    loss: Equity
    """The sum of the losses in the group."""
    share: Share
    """Of the player's whole loss."""
    pr_points: Pr
    """What the group adds to the player's whole PR."""
    pr: float


class LeakRow(OfPlayer, frozen=True):
    """A row for each plan and mistake of each player, [against that player's peers](difficulty.md#leaks)."""

    by: str
    """`plan` or `mistake`."""
    name: str
    """The plan's or the mistake's name."""
    errors: int
    """How many errors the player made by it."""
    loss: Equity
    """What the player lost by it."""
    peer_loss: Equity
    """What players of the same strength would have lost by it."""
    excess_pr: Pr
    """What the difference adds to the player's PR."""
    ratio: Ratio
    """`loss` divided by `peer_loss`."""
    ratio_low: Ratio | None
    """The lower end of its interval."""
    ratio_high: Ratio | None
    """The upper end."""
    leak: bool
    """The whole interval is above 1."""


class OpeningRow(OfPlayer, frozen=True):
    """A row for each opening play or reply that a player made, seen by that player."""

    dice: str
    play: str
    times: int
    """How often the player made it."""
    best: str
    """The best play. It can depend on the score, so this is the commonest."""
    mean_loss: Equity
    """The average loss each time."""
    loss: Equity
    """The sum of those losses."""
    reply_to: str | None
    """The opening play that it answered; missing for a game's first play."""
