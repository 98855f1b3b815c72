"""The tables of an explanation: `comparison`, `reasons`, `replies` and `scores`."""

from typing import TypedDict

from bgtools.coach.explaining.reasons import Explained
from bgtools.model.verdicts import rounded
from bgtools.notation.plays import dice_text
from bgtools.rules.plays import ways
from bgtools.tables.columns import (
    Equity,
    Measured,
    Share,
)


class ComparisonRow(TypedDict):
    """The two actions that an [explanation](positions.md#explain) compares, seen by the player who decides."""

    xgid: str
    best: str
    played: str
    """The action that the best is compared with."""
    given: str | None
    """The action that was asked about. If that is the best, or none was given, `played` is the next best."""
    best_equity: Equity
    """The worth of the best action."""
    played_equity: Equity
    """The worth of the other."""
    loss: float
    plies: int | None
    exact: bool
    mistake: str | None


def comparison_row(xgid: str, explained: Explained) -> ComparisonRow:
    return ComparisonRow(
        xgid=xgid,
        best=explained.best,
        played=explained.played,
        given=explained.given,
        best_equity=rounded(explained.best_equity),
        played_equity=rounded(explained.played_equity),
        loss=rounded(max(0.0, explained.best_equity - explained.played_equity)),
        plies=explained.plies,
        exact=explained.exact,
        mistake=explained.mistake and explained.mistake.value,
    )


class ReasonRow(TypedDict):
    """A row for each reason of an explanation, seen by the player who decides."""

    rank: int
    """Its place in this table, from 1."""
    text: str
    """The reason in words."""
    measure: str
    """What it counts, such as shots or points made."""
    best_value: Measured | None
    """What that comes to after the best play. For a cube action, the first of the two figures compared."""
    played_value: Measured | None
    """What it comes to after the other play. For a cube action, the second figure."""
    about: str | None
    """The points or rolls that it names."""
    against: bool
    """It says what tempts a player to the worse play, and why that is not enough."""


def reason_rows(explained: Explained) -> list[ReasonRow]:
    return [
        ReasonRow(
            rank=rank,
            text=reason.text,
            measure=reason.measure,
            best_value=None if reason.best is None else rounded(reason.best),
            played_value=None if reason.played is None else rounded(reason.played),
            about=" ".join(map(str, reason.about)) or None,
            against=reason.size < 0,
        )
        for rank, reason in enumerate(explained.reasons, 1)
    ]


class ReplyRow(TypedDict):
    """A row for each of the 21 next rolls of an explanation. The equities are those of the player who decides."""

    dice: str
    """The next roll."""
    weight: int
    """In how many of 36 ways it comes up: 1 or 2."""
    best_equity: Equity
    """The worth of the best action, given that roll."""
    played_equity: Equity
    """The worth of the other action, given that roll."""
    difference: Equity
    """The first less the second."""
    best_reply: str | None
    """How the roll is played after the best action."""
    played_reply: str | None
    """How it is played after the other."""
    market_lost: Share | None
    """For a double that is a take: of the replies to this roll, those that lose the market."""


def reply_rows(explained: Explained) -> list[ReplyRow]:
    return [
        ReplyRow(
            dice=dice_text(reply.dice),
            weight=ways(reply.dice),
            best_equity=rounded(reply.best_equity),
            played_equity=rounded(reply.played_equity),
            difference=rounded(reply.best_equity - reply.played_equity),
            best_reply=reply.best_reply,
            played_reply=reply.played_reply,
            market_lost=None if reply.market_lost is None else rounded(reply.market_lost),
        )
        for reply in explained.replies
    ]


class ScoreRow(TypedDict):
    """The cube decision of an explanation at other scores, seen by the doubler."""

    away: int | None
    opponent_away: int | None
    advice: str
    """The right cube action at that score."""
    code: str
    """The same in short: `ND` (no double), `D/T` (double, take), `D/P` (double, pass) or `TG` (too good)."""
    no_double: float
    double_take: float
    plies: int | None
    actual: bool
    """It is the position's own score."""


def score_rows(explained: Explained) -> list[ScoreRow]:
    return [
        ScoreRow(
            away=score.away or None,
            opponent_away=score.opponent_away or None,
            advice=score.advice,
            code=score.action.code,
            no_double=score.verdict.no_double,
            double_take=score.verdict.double_take,
            plies=score.verdict.plies,
            actual=score.is_actual,
        )
        for score in explained.scores
    ]
