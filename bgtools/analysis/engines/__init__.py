"""The engine behind the search and the rollouts. Importing this loads neither bgsage nor numba."""

from functools import cache
from typing import TYPE_CHECKING

from bgtools.analysis.depths import SEARCH_VERSION
from bgtools.analysis.engines.sage.availability import BGSAGE_VERSION, cannot_run, require_engine

if TYPE_CHECKING:
    from bgtools.analysis.engines.pricer import Engine

__all__ = ["engine", "engine_name", "is_our_engine", "require_engine"]


def engine_name() -> str:
    """The label of stored and cached analyses. It needs no engine, so that they are found where none can run."""
    return f"bgsage {BGSAGE_VERSION} (search {SEARCH_VERSION})"


def is_our_engine(analyser: str) -> bool:
    """True of a label that any version of our search gave, if it used the same networks as this one."""
    return analyser.startswith(f"bgsage {BGSAGE_VERSION} ")


@cache
def engine() -> "Engine":
    """The engine of this process, loaded on first use. Raises EngineError where it cannot run."""
    require_engine()
    try:
        from bgtools.analysis.engines.pricer import Engine
    except ImportError as error:
        raise cannot_run(f"numba, which compiles its search, fails to load ({error})") from None
    return Engine()
