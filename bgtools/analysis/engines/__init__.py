"""The evaluator behind the search and the rollouts. Another would implement `protocol.Engine`, and be chosen here."""

from functools import cache

from bgtools.analysis.depths import SEARCH_VERSION
from bgtools.analysis.engines.protocol import Engine
from bgtools.analysis.engines.sage.availability import BGSAGE_VERSION, require_engine
from bgtools.analysis.engines.sage.evaluator import SageEngine

__all__ = ["engine", "engine_name", "require_engine"]


def engine_name() -> str:
    """It is named even where it cannot run, so that its stored results are found."""
    return f"bgsage {BGSAGE_VERSION} (search {SEARCH_VERSION})"


@cache
def engine() -> Engine:
    """Its networks stay loaded for the life of the process."""
    return SageEngine()
