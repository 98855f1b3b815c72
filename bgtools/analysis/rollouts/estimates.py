"""From the results of games to equities, their errors, and the chance that each action is the best.

Games are independent of each other. Those of the same number share their dice, which makes a difference more precise
than its two terms.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bgtools.analysis.engines.protocol import BATCH, rounded_chances
from bgtools.analysis.rollouts.batches import Batch
from bgtools.analysis.rollouts.decisions import ByStart, Draws, RolloutPlan
from bgtools.analysis.rollouts.settings import FEWEST_BATCHES
from bgtools.errors import EngineError
from bgtools.model.verdicts import Chances, rounded
from bgtools.rules.stakes import Situation

_DRAWS = 20_000
_TIE = 1e-6

Quantity = Callable[[ByStart], Draws]


class Estimate(NamedTuple):
    value: float
    se: float | None = None
    margin: float | None = None  # half the width of the 95% interval
    exact: float | None = None  # the true value, where the position can be solved


class RolledOption(NamedTuple):
    action: str
    equity: Estimate
    loss: Estimate  # its distance from the leader
    chance_best: float | None
    chances: Chances


class Rollout:
    """Each of the decision's starts has either its batches in `played`, or its one true result in `known`."""

    def __init__(
        self, decision: RolloutPlan, played: Mapping[Situation, Sequence[Batch]], known: Mapping[Situation, Batch]
    ) -> None:
        results = [played.get(start) or [known[start]] for start in decision.starts]
        games = ([equity for batch in batches for equity in batch.equities] for batches in results)
        self._decision, self._equities = decision, np.array(np.broadcast_arrays(*map(np.array, games)))
        self._means = self._equities.mean(axis=1, keepdims=True)
        chances = (rounded_chances(np.mean([batch.chances for batch in batches], axis=0)) for batches in results)
        self._chances = dict(zip(decision.starts, chances, strict=True))
        self.trials = self._equities.shape[1] if played else 0
        self.is_exact = not played
        self.has_errors = self.is_exact or self.trials >= FEWEST_BATCHES * BATCH

    def _outcomes(self, values: Draws) -> ByStart:
        return dict(zip(self._decision.starts, values, strict=True))

    def estimate(self, quantity: Quantity) -> Estimate:
        from scipy.special import stdtrit

        value = rounded(quantity(self._outcomes(self._means))[0])
        if self.is_exact:
            return Estimate(value, 0.0, 0.0, exact=value)
        if not self.has_errors:
            return Estimate(value)
        # Drawn in until they scatter as their mean does, the games cross a take point only if the mean might.
        drawn_in = self._means + (self._equities - self._means) / math.sqrt(self.trials)
        se = float(quantity(self._outcomes(drawn_in)).std(ddof=1))
        return Estimate(value, rounded(se), rounded(se * float(stdtrit(self.trials - 1, 0.975))))

    @cached_property
    def _possible_truths(self) -> ByStart:
        """Values that the true equities might have, drawn from Student's t around the means."""
        if self.is_exact:
            return self._outcomes(self._means)
        random, freedom = np.random.default_rng(0), self.trials - 1
        covariance = np.atleast_2d(np.cov(self._equities)) / self.trials
        errors = random.multivariate_normal(np.zeros(len(covariance)), covariance, _DRAWS, check_valid="ignore")
        return self._outcomes(self._means + errors.T / np.sqrt(random.chisquare(freedom, _DRAWS) / freedom))

    def chance_positive(self, quantity: Quantity) -> float | None:
        return float(np.mean(quantity(self._possible_truths) > _TIE)) if self.has_errors else None

    def _is_best(self, outcomes: ByStart) -> dict[str, NDArray[np.bool_]]:
        best = np.maximum.reduce(list(self._decision.choices(outcomes).values()))
        return {action: abs(equity - best) <= _TIE for action, equity in self._decision.actions(outcomes).items()}

    @cached_property
    def options(self) -> list[RolledOption]:
        """Each action with its estimates, the leader first."""
        is_best = self._is_best(self._outcomes(self._means))
        leader = next(action for action in is_best if is_best[action][0])
        could_be_best = self._is_best(self._possible_truths) if self.has_errors and len(is_best) > 1 else {}

        def option(action: str) -> RolledOption:
            equities = self._decision.actions
            gap = self.estimate(lambda outcomes: equities(outcomes)[leader] - equities(outcomes)[action])
            return RolledOption(
                action,
                self.estimate(lambda outcomes: equities(outcomes)[action]),
                gap._replace(value=abs(gap.value)),
                float(could_be_best[action].mean()) if could_be_best else None,
                Chances(*map(rounded, self._decision.chances(action, self._chances))),
            )

        return sorted(map(option, is_best), key=lambda option: (option.action != leader, option.loss.value))

    def advantage(self, choice: str, other: str) -> Quantity:
        if unknown := {choice, other} - self._decision.choices(self._outcomes(self._means)).keys():
            raise EngineError(f"no rollout: the rules of this game allow no {min(unknown)}")
        return lambda outcomes: self._decision.choices(outcomes)[choice] - self._decision.choices(outcomes)[other]
