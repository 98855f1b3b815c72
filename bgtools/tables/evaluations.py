"""The table that `evaluate` returns."""

from bgtools.analysis.hints import hint_from
from bgtools.analysis.verdicts import Verdict
from bgtools.rules.stakes import Situation
from bgtools.tables.row import Row
from bgtools.tables.shared_columns import chance_columns
from bgtools.tables.units import Equity


class EvaluationRow(Row, frozen=True):
    """A row for each position given to `bgtools.evaluate`, seen by the player who decides."""

    xgid: str | None
    best: str | None = None
    equity: Equity | None = None
    """The worth of the best action."""
    win: float | None = None
    win_gammon: float | None = None
    win_backgammon: float | None = None
    lose_gammon: float | None = None
    lose_backgammon: float | None = None
    no_double: float | None = None
    double_take: float | None = None
    double_pass: float | None = None
    plies: int | None = None
    declined: str | None = None
    exact: bool | None = None


def evaluation_row(xgid: str | None, situation: Situation, verdict: Verdict) -> EvaluationRow:
    hint = hint_from(situation, verdict)
    best, cube = hint.options[0], verdict.cube
    sign = -1 if situation.offered else 1
    return EvaluationRow(
        xgid,
        best.action,
        best.equity,
        **chance_columns(best.chances),
        no_double=sign * cube.no_double if cube else None,
        double_take=sign * cube.double_take if cube else None,
        double_pass=sign * cube.double_pass if cube else None,
        plies=best.plies,
        exact=hint.exact,
    )
