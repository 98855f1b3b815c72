"""How far each named depth looks ahead, and how much doubt it takes to look."""

import math
from typing import NamedTuple

from bgtools.errors import BgtoolsError
from bgtools.rules.plays import ROLLS

# Part of the engine's label, and so of every cache key: raise it when a change here or in the search alters results.
SEARCH_VERSION = 6


class Look(NamedTuple):
    """One way to value a position."""

    plies: int
    rolls: int = len(ROLLS)  # of the next roll's 21, so many are followed to that depth, and the rest a ply less
    batches: int = 0  # if there are any, it is a short rollout instead

    @property
    def full_plies(self) -> int:
        """The depth that every roll reaches."""
        return self.plies if self.rolls == len(ROLLS) else self.plies - 1


# How far a lead that has been steady typically moves on reaching each look from the one before. Up to 3-ply these
# are measured by benchmarks/tuning.py, and the first is raised for the bare network's rare large misses. Those beyond
# 3-ply, and those of rollouts, are estimates.
PLAY_MOVES = {
    Look(2): 0.025,
    Look(3, 4): 0.007,
    Look(3, 14): 0.002,
    Look(3): 0.0015,
    Look(4, 4): 0.003,
    Look(4, 7): 0.001,
    Look(4): 0.001,
}
# A cube decision starts at 2-ply, and takes these looks in order.
CUBE_MOVES = {Look(3): 0.035, Look(3, batches=1): 0.012, Look(3, batches=3): 0.008}


class Stage(NamedTuple):
    """One deeper look at a checker play.

    Thresholds are written as leads. The look is taken if it may change the loss as much as it would for a play that
    leads steadily by `doubt`, or trails if that is negative. `window` is the same for adding one more rival.
    """

    plies: int
    width: int  # the most plays looked at, besides the one made
    window: float
    doubt: float
    beyond_doubt: float = math.inf  # a loss this large is not worth the look
    rolls: int = len(ROLLS)

    @property
    def look(self) -> Look:
        return Look(self.plies, self.rolls)


class Depth(NamedTuple):
    stages: tuple[Stage, ...]
    cube_doubts: tuple[float, ...]  # as Stage.doubt, for each look of CUBE_MOVES that it may take
    luck_plies: int = 1


DEFAULT_DEPTH = "standard"
DEPTHS = {
    "quick": Depth((Stage(2, width=4, window=0.05, doubt=0.025),), cube_doubts=(0.0,)),
    "standard": Depth(
        (
            Stage(2, width=8, window=0.08, doubt=0.08),
            Stage(3, width=4, window=0.021, doubt=0.021, rolls=4),
            Stage(3, width=3, window=0.002, doubt=0.001, rolls=14),
            Stage(3, width=2, window=0.001, doubt=-0.2),
        ),
        cube_doubts=(0.08, -0.002),
        luck_plies=2,
    ),
    "deep": Depth(
        (
            Stage(2, width=12, window=0.13, doubt=0.13),
            Stage(3, width=6, window=0.035, doubt=0.04, rolls=4),
            Stage(3, width=4, window=0.004, doubt=0.004),
            Stage(4, width=2, window=0.002, doubt=0.003, rolls=4),
            Stage(4, width=2, window=0.0, doubt=-0.15, rolls=7),
            Stage(4, width=1, window=0.0, doubt=-0.6, beyond_doubt=1.0),
        ),
        cube_doubts=(0.14, 0.005, -0.01),
        luck_plies=2,
    ),
}


def depth_named(name: str) -> Depth:
    if name not in DEPTHS:
        raise BgtoolsError(f"there is no depth {name!r}; choose from {', '.join(DEPTHS)}")
    return DEPTHS[name]
