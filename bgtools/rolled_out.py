"""Rolls out one position, for `Position.rollout` and the command."""

from collections.abc import Iterable

from bgtools.analysis.rollouts.running import Rollouts, spelling
from bgtools.analysis.rollouts.settings import Settings
from bgtools.parallel.progress import progress_bar
from bgtools.parallel.workers import Workers
from bgtools.rules.board import Board
from bgtools.rules.stakes import Situation
from bgtools.tables.rollouts import RolloutRow, rollout_rows


def roll_out(
    situation: Situation,
    plays: Iterable[Board],
    played: Board | None,
    settings: Settings,
    workers: Workers,
    *,
    cache: bool,
    progress: bool,
) -> list[RolloutRow]:
    """Plays are given by the boards that they leave. Without any, the likeliest are taken, and the one `played`."""
    chosen, made = [spelling(situation, play) for play in plays], spelling(situation, played) if played else None
    with workers.start() as executor, progress_bar("Rolling out", 1, wanted=progress) as advance:
        rollouts = Rollouts(settings, executor, use_cache=cache)
        return rollout_rows(rollouts.run(rollouts.decision(situation, chosen, made), advance), settings, made)
