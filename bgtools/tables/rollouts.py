"""The table `rollouts`, of a position and of an analysis."""

from typing import TYPE_CHECKING

from bgtools.tables.columns import (
    Chance,
    Equity,
    InGame,
    WithChances,
    chance_columns,
)

if TYPE_CHECKING:
    from bgtools.analysis.rollouts.estimates import Rollout
    from bgtools.analysis.rollouts.settings import Settings


class RolloutRow(WithChances):
    """A row for each action of a [rollout](engine.md#rollouts), seen by the player who decides. Standard errors,
    margins and `chance_best` are missing below 144 trials."""

    rank: int
    action: str
    equity: float
    se: Equity | None
    """The standard error of `equity`."""
    margin: Equity | None
    """Half the width of its 95% interval."""
    exact_equity: Equity | None
    """Given in a bear-off that is solved. It then equals `equity`, `trials` is 0, and so are the errors."""
    loss: float
    loss_se: Equity | None
    """The standard error of `loss`."""
    loss_margin: Equity | None
    """Half the width of its 95% interval."""
    chance_best: Chance | None
    """That no other action in the table is better; for a double, that the answer is right too. Actions that tie each
    have it in full. 1 means over 99.9%."""
    trials: int
    played: bool
    depth: str
    truncate: int
    seed: int


class RolledErrorRow(InGame, total=False):
    """A row for each error that an analysis [rolled out](engine.md#rollouts), seen by the player who
    made it. The commands name this table `rollouts` too."""

    roll: int
    player: str
    xgid: str
    dice: str | None
    play: str
    best: str
    loss: float
    rollout_loss: Equity | None
    """The loss by the rollout; negative if the action made came out ahead."""
    loss_se: Equity | None
    """Its standard error."""
    loss_margin: Equity | None
    """Half the width of its 95% interval."""
    exact_loss: Equity | None
    """Given in a bear-off that is solved. It then equals `rollout_loss`, and `trials` is 0."""
    chance_error: Chance | None
    """That the action made is the worse of the two."""
    trials: int | None
    declined: str | None
    depth: str | None
    truncate: int | None
    seed: int | None


def rollout_rows(rollout: "Rollout", settings: "Settings", played: str | None) -> list[RolloutRow]:
    return [
        RolloutRow(
            rank=rank,
            action=option.action,
            equity=option.equity.value,
            se=option.equity.se,
            margin=option.equity.margin,
            exact_equity=option.equity.exact,
            loss=option.loss.value,
            loss_se=option.loss.se,
            loss_margin=option.loss.margin,
            chance_best=option.chance_best,
            trials=rollout.trials,
            **chance_columns(option.chances),
            played=option.action == played,
            depth=settings.depth,
            truncate=settings.truncate,
            seed=settings.seed,
        )
        for rank, option in enumerate(rollout.options, 1)
    ]
