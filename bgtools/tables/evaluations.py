"""The table that `evaluate` returns."""

from bgtools.analysis.hints import hint_from
from bgtools.model.verdicts import Verdict
from bgtools.rules.stakes import Situation
from bgtools.tables.columns import (
    Equity,
    WithChances,
    WithCubeEquities,
    chance_columns,
)


class EvaluationRow(WithChances, WithCubeEquities, total=False):
    """A row for each position given to `bgtools.evaluate`, seen by the player who decides."""

    xgid: str | None
    best: str | None
    equity: Equity | None
    """The worth of the best action."""
    plies: int | None
    declined: str | None
    exact: bool | None


def evaluation_row(xgid: str | None, situation: Situation, verdict: Verdict) -> EvaluationRow:
    hint = hint_from(situation, verdict)
    best, cube = hint.options[0], verdict.cube
    sign = -1 if situation.offered else 1
    return EvaluationRow(
        xgid=xgid,
        best=best.action,
        equity=best.equity,
        **chance_columns(best.chances),
        no_double=sign * cube.no_double if cube else None,
        double_take=sign * cube.double_take if cube else None,
        double_pass=sign * cube.double_pass if cube else None,
        plies=best.plies,
        exact=hint.exact,
        declined=None,
    )
