"""Chooses where work runs."""

import os
from typing import NamedTuple

from bgtools.base.parallel.executors import Executor
from bgtools.base.parallel.pool import PoolExecutor
from bgtools.errors import BgtoolsError


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(NamedTuple):
    """`jobs` cores of this machine (None for all of them), or a Dask scheduler's workers."""

    jobs: int | None = None
    scheduler: str | None = None

    def unless_given(self, jobs: int | None, scheduler: str | None) -> "Workers":
        """These workers, unless a call asks for others."""
        return Workers(jobs, scheduler) if jobs is not None or scheduler else self

    def start(self) -> Executor:
        if self.jobs is not None and self.jobs < 1:
            raise BgtoolsError(f"jobs must be at least 1, not {self.jobs}")
        if self.scheduler:
            from bgtools.base.parallel.cluster import ClusterExecutor

            return ClusterExecutor(self.scheduler)
        count = self.jobs or _usable_cores()
        return PoolExecutor(count) if count > 1 else Executor()
