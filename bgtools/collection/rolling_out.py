"""Rolls out the largest errors that an analysis found."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from msgspec.structs import replace

from bgtools.analysis.rollouts.running import Rollouts, spelling
from bgtools.analysis.rollouts.settings import Settings
from bgtools.analysis.verdicts import ERROR
from bgtools.collection.collection import MatchCollection
from bgtools.collection.decisions import game_of, situation_of
from bgtools.errors import EngineError
from bgtools.model.replayed import ReplayedGame
from bgtools.parallel.progress import Progress, progress_bar
from bgtools.parallel.workers import Workers
from bgtools.rules.stakes import Situation
from bgtools.tables.frames import records
from bgtools.tables.rollouts import RolledErrorRow


def largest_errors(decisions: pd.DataFrame, count: int) -> list[dict[str, Any]]:
    """So many of each match, the costliest first."""
    errors = decisions[decisions["loss"] >= ERROR].sort_values("loss", ascending=False, kind="stable")
    return records(errors.groupby(["file", "match"]).head(count).sort_values(["file", "match"], kind="stable"))


def _rolled(
    row: RolledErrorRow, game: ReplayedGame, situation: Situation, rollouts: Rollouts, progress: Progress
) -> RolledErrorRow:
    best, made = row.best, row.play
    if situation.dice and (after := game.turns[row.roll - 1].after):
        made = spelling(situation, after)
    try:
        rollout = rollouts.run(rollouts.decision(situation, [best, made]), progress)
        lost = rollout.advantage(best, made)
    except EngineError as error:
        return replace(row, declined=str(error))
    loss, se, margin, exact = rollout.estimate(lost)
    return replace(
        row,
        rollout_loss=loss,
        loss_se=se,
        loss_margin=margin,
        exact_loss=exact,
        chance_error=rollout.chance_positive(lost),
        trials=rollout.trials,
    )


def rolled_errors(
    collection: MatchCollection,
    errors: Sequence[Mapping[str, Any]],
    settings: Settings,
    workers: Workers,
    *,
    cache: bool,
    progress: bool,
) -> list[RolledErrorRow]:
    """Each against the choice that the analysis prefers."""
    rows = []
    with workers.start() as executor, progress_bar("Rolling out", len(errors), wanted=progress) as advance:
        rollouts = Rollouts(settings, executor, use_cache=cache)
        for error in errors:
            game = game_of(collection, error)
            known = {name: error[name] for name in RolledErrorRow.__struct_fields__ if name in error}
            row = RolledErrorRow(**known)
            row = replace(row, depth=settings.depth, truncate=settings.truncate, seed=settings.seed)
            rows.append(_rolled(row, game, situation_of(game, error), rollouts, advance))
    return rows
