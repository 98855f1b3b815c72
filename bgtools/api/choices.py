"""The values that arguments may take."""

from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS
from bgtools.analysis.engines.protocol import BATCH
from bgtools.analysis.rollouts.settings import DEFAULT_SEED, DEFAULT_TRIALS, FEWEST_BATCHES
from bgtools.model.verdicts import ERROR
from bgtools.rules.game_plans import KINDS, PLANS

__all__ = [
    "BATCH",
    "DEFAULT_DEPTH",
    "DEFAULT_SEED",
    "DEFAULT_TRIALS",
    "DEPTHS",
    "ERROR",
    "FEWEST_BATCHES",
    "KINDS",
    "PLANS",
]
