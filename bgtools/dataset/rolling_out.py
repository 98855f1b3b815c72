"""Rolls out the largest errors that an analysis found."""

from collections.abc import Iterator, Sequence
from typing import cast

from bgtools.analysis.rollouts.running import Rollouts, spelling
from bgtools.analysis.rollouts.settings import Settings
from bgtools.base.parallel.progress import Progress, progress_bar
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.decisions import decisions_at
from bgtools.errors import EngineError
from bgtools.model.priced import Priced, PricedCube
from bgtools.tables.columns import Row
from bgtools.tables.rollouts import RolledErrorRow


def _rolled(decision: Priced, rollouts: Rollouts, progress: Progress) -> Row:
    situation, best = decision.situation, decision.best
    assert situation and best, "an error is priced"
    made = (
        decision.action
        if isinstance(decision, PricedCube)
        else spelling(situation, decision.turn.after or situation.board)
    )
    try:
        rollout = rollouts.run(rollouts.decision(situation, [best, made]), progress)
        lost = rollout.advantage(best, made)
    except EngineError as error:
        return {"declined": str(error)}
    figures = zip(("rollout_loss", "loss_se", "loss_margin", "exact_loss"), rollout.estimate(lost), strict=True)
    return {**dict(figures), "chance_error": rollout.chance_positive(lost), "trials": rollout.trials}


def rolled_errors(
    dataset: Dataset, errors: Sequence[Row], settings: Settings, *, cache: bool, progress: bool
) -> Iterator[RolledErrorRow]:
    """A row for each error, rolled out against the choice that the analysis prefers."""
    how = {"depth": settings.depth, "truncate": settings.truncate, "seed": settings.seed}
    with dataset.workers.start() as executor, progress_bar("Rolling out", len(errors), wanted=progress) as advance:
        rollouts = Rollouts(settings, executor, use_cache=cache)
        for row, _, decision in decisions_at(dataset, errors):
            yield cast(RolledErrorRow, {**row, **how, **_rolled(decision, rollouts, advance)})
