"""The tables of an explanation: `comparison`, `reasons`, `replies` and `scores`."""

from bgtools.analysis.verdicts import rounded
from bgtools.coach.explaining.reasons import Explained
from bgtools.notation.plays import dice_text
from bgtools.rules.plays import ways
from bgtools.tables.row import Row


class ComparisonRow(Row, frozen=True):
    xgid: str
    best: str
    played: str
    given: str | None
    best_equity: float
    played_equity: float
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
        plies=None if explained.rolled_out else explained.plies,
        exact=explained.exact,
        mistake=explained.mistake and explained.mistake.value,
    )


class ReasonRow(Row, frozen=True):
    rank: int
    text: str
    measure: str
    best: float | None
    played: float | None
    about: str | None
    against: bool


def reason_rows(explained: Explained) -> list[ReasonRow]:
    return [
        ReasonRow(
            rank=rank,
            text=reason.text,
            measure=reason.measure,
            best=None if reason.best is None else rounded(reason.best),
            played=None if reason.played is None else rounded(reason.played),
            about=" ".join(map(str, reason.about)) or None,
            against=reason.size < 0,
        )
        for rank, reason in enumerate(explained.reasons, 1)
    ]


class ReplyRow(Row, frozen=True):
    dice: str
    weight: int
    best_equity: float
    played_equity: float
    difference: float
    best_reply: str | None
    played_reply: str | None
    market_lost: float | None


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


class ScoreRow(Row, frozen=True):
    away: int
    opponent_away: int
    advice: str
    no_double: float
    double_take: float
    plies: int | None
    actual: bool


def score_rows(explained: Explained) -> list[ScoreRow]:
    return [
        ScoreRow(
            away=score.away,
            opponent_away=score.opponent_away,
            advice=score.advice,
            no_double=score.verdict.no_double,
            double_take=score.verdict.double_take,
            plies=score.verdict.plies,
            actual=score.is_actual,
        )
        for score in explained.scores
    ]
