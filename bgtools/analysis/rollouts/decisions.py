"""A decision as positions to play out, and the way from their equities to those of its actions.

Every start is a position whose player on turn rolls at once. The cube action before that roll is settled here, from
the means of all games, and not by the engine's guess.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bgtools.model.verdicts import Chances
from bgtools.rules import match_equity
from bgtools.rules.stakes import Cube, Situation

Equities: TypeAlias = NDArray[np.float64]  # many values that one equity might have
Outcomes: TypeAlias = Mapping[Situation, Equities]  # for the player on turn at each start, with its cube counted as 1


def _taken(position: Situation) -> Situation:
    return position._replace(cube=Cube(2 * position.cube.value, 1 - position.side))


def _answers(position: Situation, outcomes: Outcomes) -> dict[str, Equities]:
    """What each answer to a double leaves the doubler."""
    stakes, side, taken = position.stakes, position.side, _taken(position)
    before, after = (match_equity.scale(stakes, side, cube.value) for cube in (position.cube, taken.cube))
    take = before.equity(after.worth(0.0)) + outcomes[taken] * after.per_equity / before.per_equity
    answers = {"pass": np.ones_like(take), "take": take}
    if stakes.beavers and not stakes.at_limit(taken.cube):
        answers["beaver"] = 4 * outcomes[_beavered(position)]
    return answers


def _beavered(position: Situation) -> Situation:
    """A money game is worth the same per point at any cube, unless the higher one leaves no redouble."""
    taken = _taken(position)
    beavered = _taken(taken)
    return beavered if position.stakes.at_limit(beavered.cube) else taken


def _after_double(position: Situation) -> list[Situation]:
    may_beaver = position.stakes.beavers and not position.stakes.at_limit(_taken(position).cube)
    return [_taken(position), _beavered(position)] if may_beaver else [_taken(position)]


def _doubling(position: Situation, outcomes: Outcomes) -> Equities:
    least: Equities = np.minimum.reduce(list(_answers(position, outcomes).values()))
    return least


class Decision(ABC):
    """Equities and chances are those of the player who decides."""

    starts: list[Situation]

    @abstractmethod
    def actions(self, outcomes: Outcomes) -> dict[str, Equities]:
        """The rows of the result. Of two that tie, the earlier leads."""

    def choices(self, outcomes: Outcomes) -> dict[str, Equities]:
        """What the player can choose between."""
        return self.actions(outcomes)

    @abstractmethod
    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        """Without regard to the cube."""


class Plays(Decision):
    def __init__(self, after: Mapping[str, Situation], may_be_doubled: set[Situation]) -> None:
        """`after` gives each play's position, with the opponent on turn."""
        self._after, self._may_be_doubled = after, may_be_doubled
        self.starts = list(after.values())
        self.starts += [start for p in after.values() if p in may_be_doubled for start in _after_double(p)]

    def _for_opponent(self, position: Situation, outcomes: Outcomes) -> Equities:
        if position in self._may_be_doubled:
            return np.maximum(outcomes[position], _doubling(position, outcomes))
        return outcomes[position]

    def actions(self, outcomes: Outcomes) -> dict[str, Equities]:
        return {play: -self._for_opponent(position, outcomes) for play, position in self._after.items()}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[self._after[action]].flipped()


class Rolling(Decision):
    """With no cube to offer, the one choice is to roll."""

    def __init__(self, position: Situation) -> None:
        self._position, self.starts = position, [position]

    def actions(self, outcomes: Outcomes) -> dict[str, Equities]:
        return {"roll": outcomes[self._position]}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[self._position]


class Doubling(Decision):
    def __init__(self, position: Situation) -> None:
        self._position, self.starts = position, [position, *_after_double(position)]

    def actions(self, outcomes: Outcomes) -> dict[str, Equities]:
        doubles = {f"double, {answer}": equity for answer, equity in _answers(self._position, outcomes).items()}
        return doubles | {"no double": outcomes[self._position]}

    def choices(self, outcomes: Outcomes) -> dict[str, Equities]:
        return {"double": _doubling(self._position, outcomes), "no double": outcomes[self._position]}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[self._position if action == "no double" else _taken(self._position)]


class Answering(Decision):
    def __init__(self, position: Situation) -> None:
        """`position` is the doubler's, before the double."""
        self._position, self.starts = position, _after_double(position)

    def actions(self, outcomes: Outcomes) -> dict[str, Equities]:
        return {answer: -equity for answer, equity in _answers(self._position, outcomes).items()}

    def chances(self, action: str, at_start: Mapping[Situation, Chances]) -> Chances:
        return at_start[_taken(self._position)].flipped()
