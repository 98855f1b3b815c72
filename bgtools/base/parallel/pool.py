"""A pool of local processes. loky starts them afresh, without running the caller's script or notebook again."""

import contextlib
import logging
import os
import signal
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from bgtools.base.parallel.collector import spare_the_collector
from bgtools.base.parallel.executors import TASKS_AHEAD_PER_WORKER, Executor, Failure, Result, SpreadingExecutor, Task

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "BGBOT_MULTIPLY_THREADS"), "1")
_log = logging.getLogger(__name__)


def _start_worker(lifeline: Any) -> None:
    """Nothing is sent down `lifeline`. Every system closes its other end when the parent dies, however it dies."""
    from multiprocessing.connection import wait

    def leave_with_parent() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    spare_the_collector()
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextlib.contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so that a Ctrl-C while they start up prints no traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _new_pool(workers: int) -> Any:
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    # loky gives its workers multiprocessing's parent sentinel only on Windows.
    lifeline, parents_end = Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(lifeline,), env=ONE_THREAD)
    weakref.finalize(pool, parents_end.close)  # keeps it open for as long as the pool lives
    return pool


class PoolExecutor(SpreadingExecutor):
    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.pool: Any = None

    def window(self) -> int:
        return TASKS_AHEAD_PER_WORKER * self.workers

    def submit(self, function: Callable[[Task], Result], task: Task) -> Any:
        from loky import BrokenProcessPool

        self.pool = self.pool or _new_pool(self.workers)
        try:
            with _interrupts_held():
                return self.pool, self.pool.submit(function, task)
        except BrokenProcessPool:
            self._retire(self.pool)
            return self.submit(function, task)

    def _retire(self, broken: Any) -> None:
        if broken is self.pool:
            _log.warning("a worker process crashed; the work in hand is done again")
            self.close()

    def collect(self, function: Callable[[Task], Result], task: Task, future: Any) -> Result | Failure:
        from loky import BrokenProcessPool

        pool, pending = future
        result: Result
        with contextlib.suppress(BrokenProcessPool):
            result = pending.result()
            return result
        self._retire(pool)
        # A crash fails every task in flight. Run alone, only the guilty one fails again.
        alone = _new_pool(1)
        try:
            with _interrupts_held():
                pending = alone.submit(function, task)
            result = pending.result()
        except BrokenProcessPool:
            return Failure("a worker process crashed on it twice")
        finally:
            alone.shutdown(kill_workers=True)
        return result

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], worth_spreading: int = 2
    ) -> Iterator[tuple[Task, Result | Failure]]:
        waiting = iter(tasks)
        first = list(islice(waiting, worth_spreading))
        if len(first) < worth_spreading and self.pool is None:
            return Executor.map(self, function, first)
        return super().map(function, chain(first, waiting))

    def close(self) -> None:
        pool, self.pool = self.pool, None
        if pool:
            pool.shutdown(kill_workers=True)
