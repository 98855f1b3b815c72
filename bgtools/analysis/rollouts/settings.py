"""What a user may ask of a rollout."""

import math
from typing import NamedTuple, TypedDict, Unpack

from bgtools.analysis.depths import DEFAULT_DEPTH, depth_named
from bgtools.analysis.engines.protocol import BATCH, Skill
from bgtools.errors import whole_number

DEFAULT_TRIALS, MOST_TRIALS = 1296, 1_000_000
DEFAULT_SEED, _HIGHEST_SEED = 1, 2**63 - 1
FEWEST_BATCHES = 4  # for a standard error; fewer too often hold none of the rare games that make up the spread
_MOST_ROLLS = 200
_SKILLS = {"quick": Skill(), "standard": Skill(0.02, 0.06), "deep": Skill(0.08, 0.15)}


class RolloutOptions(TypedDict, total=False):
    """One that is None keeps its default."""

    trials: int | None
    seed: int | None
    depth: str | None
    truncate: int | None
    stop: bool | None


class Settings(NamedTuple):
    batches: int
    seed: int
    depth: str
    truncate: int  # 0 for whole games
    stop: bool  # as soon as the best action is clear

    @property
    def skill(self) -> Skill:
        return _SKILLS[self.depth]

    @property
    def trials(self) -> int:
        return self.batches * BATCH


def settings_from(**options: Unpack[RolloutOptions]) -> Settings:
    """Trials are rounded up to whole batches. A number of trials that is given is played in full, unless `stop`."""
    if unknown := options.keys() - RolloutOptions.__annotations__.keys():
        raise TypeError(f"a rollout has no option {min(unknown)!r}")
    given = {name: value for name, value in options.items() if value is not None}
    depth = options.get("depth") or DEFAULT_DEPTH
    depth_named(depth)
    return Settings(
        math.ceil(whole_number(given.get("trials", DEFAULT_TRIALS), "trials", 1, MOST_TRIALS) / BATCH),
        whole_number(given.get("seed", DEFAULT_SEED), "the seed", 0, _HIGHEST_SEED),
        depth,
        whole_number(given.get("truncate", 0), "truncate", 0, _MOST_ROLLS),
        bool(given.get("stop", "trials" not in given)),
    )
