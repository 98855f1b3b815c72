"""A decision as positions to play out, and the way from their equities to those of its actions.

Every start is a position whose player on turn rolls at once. The cube action before that roll is settled here, from
the means of all games, and not by the engine's guess.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bgtools.analysis.cubes import after_take, before_take
from bgtools.model.verdicts import Chances
from bgtools.rules.stakes import Situation

Draws: TypeAlias = NDArray[np.float64]  # many values that one equity might have
ByStart: TypeAlias = Mapping[Situation, Draws]  # for the player on turn at each start, with its cube counted as 1


def _answers(position: Situation, outcomes: ByStart) -> dict[str, Draws]:
    """What each answer to a double leaves the doubler."""
    stakes, taken, even = position.stakes, after_take(position), before_take(position, 0.0)
    take = even + outcomes[taken] * (before_take(position, 1.0) - even)
    answers = {"pass": np.ones_like(take), "take": take}
    if stakes.beavers and not stakes.at_limit(taken.cube):
        answers["beaver"] = 4 * outcomes[_beavered(position)]
    return answers


def _beavered(position: Situation) -> Situation:
    """A money game is worth the same per point at any cube, unless the higher one leaves no redouble."""
    taken = after_take(position)
    beavered = after_take(taken)
    return beavered if position.stakes.at_limit(beavered.cube) else taken


def _after_double(position: Situation) -> list[Situation]:
    may_beaver = position.stakes.beavers and not position.stakes.at_limit(after_take(position).cube)
    return [after_take(position), _beavered(position)] if may_beaver else [after_take(position)]


def _doubling(position: Situation, outcomes: ByStart) -> Draws:
    least: Draws = np.minimum.reduce(list(_answers(position, outcomes).values()))
    return least


class RolloutPlan(ABC):
    """Equities and chances are those of the player who decides."""

    starts: list[Situation]

    @abstractmethod
    def actions(self, outcomes: ByStart) -> dict[str, Draws]:
        """The equity of each action that the result lists. Of two that tie, the earlier leads."""

    def choices(self, outcomes: ByStart) -> dict[str, Draws]:
        """What the player can choose between."""
        return self.actions(outcomes)

    @abstractmethod
    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        """The decider's cubeless chances after this action."""


class Plays(RolloutPlan):
    def __init__(self, after: Mapping[str, Situation], may_be_doubled: set[Situation]) -> None:
        """`after` gives each play's position, with the opponent on turn."""
        self._after, self._may_be_doubled = after, may_be_doubled
        self.starts = list(after.values())
        self.starts += [start for p in after.values() if p in may_be_doubled for start in _after_double(p)]

    def _for_opponent(self, position: Situation, outcomes: ByStart) -> Draws:
        if position in self._may_be_doubled:
            return np.maximum(outcomes[position], _doubling(position, outcomes))
        return outcomes[position]

    def actions(self, outcomes: ByStart) -> dict[str, Draws]:
        return {play: -self._for_opponent(position, outcomes) for play, position in self._after.items()}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[self._after[action]].flipped()


class Rolling(RolloutPlan):
    """A position with no cube to offer, whose one choice is to roll."""

    def __init__(self, position: Situation) -> None:
        self._position, self.starts = position, [position]

    def actions(self, outcomes: ByStart) -> dict[str, Draws]:
        return {"roll": outcomes[self._position]}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[self._position]


class Doubling(RolloutPlan):
    def __init__(self, position: Situation) -> None:
        self._position, self.starts = position, [position, *_after_double(position)]

    def actions(self, outcomes: ByStart) -> dict[str, Draws]:
        doubles = {f"double, {answer}": equity for answer, equity in _answers(self._position, outcomes).items()}
        return doubles | {"no double": outcomes[self._position]}

    def choices(self, outcomes: ByStart) -> dict[str, Draws]:
        return {"double": _doubling(self._position, outcomes), "no double": outcomes[self._position]}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[self._position if action == "no double" else after_take(self._position)]


class Answering(RolloutPlan):
    def __init__(self, position: Situation) -> None:
        """`position` is the doubler's, before the double."""
        self._position, self.starts = position, _after_double(position)

    def actions(self, outcomes: ByStart) -> dict[str, Draws]:
        return {answer: -equity for answer, equity in _answers(self._position, outcomes).items()}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[after_take(self._position)].flipped()
