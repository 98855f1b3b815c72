"""A Dask cluster. Tasks carry their own bytes, so that the workers need no shared file system."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from bgtools.base.parallel.executors import TASKS_AHEAD_PER_WORKER, Failure, Result, SpreadingExecutor, Task
from bgtools.base.version import __version__
from bgtools.errors import BgtoolsError, EngineError

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5
_log = logging.getLogger(__name__)


def _run_if_same_version(version: str, function: Callable[[Task], Result], task: Task) -> Result:
    if version != __version__:
        raise BgtoolsError(f"a worker has bgtools {__version__}, but this is {version}; install the same on both")
    return function(task)


class ClusterExecutor(SpreadingExecutor):
    is_local = False

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BgtoolsError('a scheduler needs Dask: run pip install ".[cluster]" in the bgtools checkout') from None
        self.dask, self.address = distributed, address
        try:
            self.client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise BgtoolsError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.threads, self.counted_at = 0, -float("inf")

    def _lost(self, error: BaseException) -> BgtoolsError:
        return BgtoolsError(f"lost the Dask scheduler at {self.address} ({type(error).__name__}); run again to resume")

    def window(self) -> int:
        if time.monotonic() > self.counted_at + _RECOUNT_SECONDS:
            try:
                self.threads, self.counted_at = sum(self.client.nthreads().values()), time.monotonic()
            except (OSError, AttributeError, RuntimeError) as error:
                raise self._lost(error) from None
            if not self.threads:
                _log.warning("the scheduler at %s has no workers; waiting for one", self.address)
        return TASKS_AHEAD_PER_WORKER * max(1, self.threads)

    def submit(self, function: Callable[[Task], Result], task: Task) -> Any:
        if self.client.status != "running":
            raise self._lost(ConnectionError())
        # Bound in a partial, the task is opaque to Dask, which would otherwise rebuild the tuples and lists in it.
        call = partial(_run_if_same_version, __version__, function, task)
        return self.client.submit(call, pure=False)

    def collect(self, function: Callable[[Task], Result], task: Task, future: Any) -> Result | Failure:
        from concurrent.futures import CancelledError

        try:
            result: Result = future.result()
        except self.dask.KilledWorker:
            return Failure("it crashed every worker that tried it")
        except EngineError as error:
            raise EngineError(f"a worker of the scheduler at {self.address} reports: {error}") from None
        except (CancelledError, OSError) as error:
            raise self._lost(error) from None
        return result

    def close(self) -> None:
        self.client.close()
