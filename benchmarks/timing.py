"""Runs commands and measures them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

BGTOOLS = (sys.executable, "-m", "bgtools")


class Run(NamedTuple):
    output: str
    cpu: float  # seconds, child processes included
    wall: float
    megabytes: float  # the peak of the largest process


def measure(command: Sequence[object], *, may_exit: Sequence[int] = (0, 1)) -> Run:
    """With an empty cache of results, so that nothing is spared."""
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, env=os.environ | {"BGTOOLS_CACHE": cache})
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        if process.returncode not in may_exit:
            raise SystemExit(f"{command[:5]} exited with {process.returncode}")
        output.seek(0)
        return Run(output.read(), usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def in_turn(*commands: Callable[[], Run], rounds: int = 5) -> list[Run]:
    """Each command's mean over rounds in which they take turns, since a shared machine's speed drifts."""
    results = [[command() for command in commands] for _ in range(rounds)]
    return [
        runs[0]._replace(cpu=fmean(run.cpu for run in runs), wall=fmean(run.wall for run in runs))
        for runs in zip(*results, strict=True)
    ]
