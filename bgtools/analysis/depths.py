"""How far each named depth looks ahead."""

import math
from typing import NamedTuple

from bgtools.errors import BgtoolsError

# Part of the engine's label, and so of every cache key: raise it when a change here or in the search alters results.
SEARCH_VERSION = 1


class Stage(NamedTuple):
    """One deeper look at a checker play, judged on the equities of the stage before."""

    plies: int
    width: int  # the most plays looked at, besides the one made
    window: float  # and how far they may trail the best
    doubt: float  # the stage runs if the play made leads by less than this; negative: only if it trails by more
    beyond_doubt: float = math.inf  # unless it trails by this much, when it is a blunder at any depth
    swing: float = 0.0  # a lead that moved at the last ply will move again: this many times its move counts as trailing


class Depth(NamedTuple):
    stages: tuple[Stage, ...]
    cube_doubts: tuple[float, ...]  # as Stage.doubt, for 3-ply and then 4-ply; cubes start at 2-ply
    # 2-ply understates how wrong a double is, so a decision this near to being too obvious to count goes to 3-ply.
    counting_doubt: float = 0.0


DEFAULT_DEPTH = "standard"
DEPTHS = {
    "quick": Depth((Stage(2, 4, 0.06, 0.02),), cube_doubts=(-0.01,)),
    "standard": Depth(
        (Stage(2, 6, 0.10, 0.05), Stage(3, 2, 0.02, 0.002, 0.15)), cube_doubts=(0.02,), counting_doubt=0.04
    ),
    "deep": Depth(
        (Stage(2, 10, 0.16, 0.12), Stage(3, 3, 0.035, 0.018), Stage(4, 1, 0.0, -0.115, swing=1.5)),
        cube_doubts=(0.04, 0.005),
        counting_doubt=0.05,
    ),
}


def depth_named(name: str) -> Depth:
    if name not in DEPTHS:
        raise BgtoolsError(f"there is no depth {name!r}; choose from {', '.join(DEPTHS)}")
    return DEPTHS[name]
