"""The tables that pool many matches."""

import datetime
from typing import TypedDict

from bgtools.tables.columns import Count, Equity, Points, Pr, Ratio, Share, WithAnalyser, WithRating


class _Player(TypedDict):
    player: str


class StandingRow(_Player, WithRating, WithAnalyser):
    """A row for each player, seen by that player. `head_to_head` has a row for each player and opponent."""

    opponent: str
    """Only in `head_to_head`: the other player's name."""
    loss: Equity
    """The sum of the player's losses."""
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
    adjusted_pr: float | None
    ranked: bool
    """The PR has an interval, and rests on 100 decisions or more. The other players come last."""
    opponent_pr: Pr | None
    """Only in `head_to_head`: the opponent's PR in the same matches."""


class ProgressRow(_Player):
    """A row for each player, on [whether that player is improving](methods.md#progress)."""

    verdict: str
    """`improving`, `worsening`, `no clear change` or `too few matches`."""
    change: Pr | None
    """How far the PR moved from the first match to the last, along a straight line. Below zero is better."""
    low: Pr | None
    """The lower end of its interval."""
    high: Pr | None
    """The upper end."""
    matches: int
    """How many dated matches the line runs through."""
    checker_verdict: str
    """The verdict on plays alone."""
    checker_change: Pr | None
    """The change in `checker_pr`."""
    checker_low: Pr | None
    """The lower end of its interval."""
    checker_high: Pr | None
    """The upper end."""
    cube_verdict: str
    """The verdict on cube decisions alone."""
    cube_change: Pr | None
    """The change in `cube_pr`."""
    cube_low: Pr | None
    """The lower end of its interval."""
    cube_high: Pr | None
    """The upper end."""


class TrendRow(_Player, WithRating, WithAnalyser):
    """A row for each player and period, seen by that player."""

    period: str
    """The day, week, month, quarter or year; `undated` for the matches without a date."""
    date: datetime.date | None
    """The middle date of the player's decisions in it."""
    loss: Equity
    """The sum of the player's losses."""


class LossRow(_Player, WithAnalyser):
    """A row for each player and group of decisions, seen by that player. Of the columns from `kind` to
    `crawford`, it has only those that it is grouped by. Groups by mistake or cube error have no `pr`."""

    kind: str
    plan: str
    mistake: str
    phase: str
    type: str
    error: str
    away: int
    opponent_away: int
    crawford: bool
    """The games were Crawford games. Where a player is 1-away and this is false, they were post-Crawford."""
    decisions: int
    errors: int
    loss: Equity
    """The sum of the losses in the group."""
    share: Share
    """Of the player's whole loss."""
    pr_points: Pr
    """What the group adds to the player's whole PR."""
    pr: float


class LeakRow(_Player, WithAnalyser):
    """A row for each plan and mistake of each player, [against that player's peers](methods.md#leaks)."""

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


class OpeningRow(_Player, WithAnalyser):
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
    faced: int
    """How often the player had this roll to play there, whatever was played."""
    misplayed: Share
    """The share of those times on which the play was an error."""
