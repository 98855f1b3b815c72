"""A real Dask scheduler and workers on loopback, started as the documentation says, for tests and benchmarks."""

import contextlib
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from distributed import Client

_PATIENCE = 90


class Cluster(NamedTuple):
    address: str
    workers: list["subprocess.Popen[bytes]"]


@contextlib.contextmanager
def local_cluster(folder: Path, workers: int) -> Iterator[Cluster]:
    """The processes run in `folder`, so that the caller's relative paths mean nothing to them."""
    folder.mkdir(parents=True)
    processes: list[subprocess.Popen[bytes]] = []

    def start(*arguments: str) -> None:
        quiet = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        with (folder / f"{len(processes)}.log").open("wb") as log:
            command = [sys.executable, "-m", "dask", *arguments, *quiet]
            processes.append(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        deadline, address = time.monotonic() + _PATIENCE, None
        while not address and time.monotonic() < deadline:
            time.sleep(0.1)
            with contextlib.suppress(OSError, ValueError):
                address = json.loads((folder / "scheduler.json").read_text())["address"]
        if not address:
            raise TimeoutError("the scheduler did not start")
        for _ in range(workers):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=_PATIENCE)
        yield Cluster(address, processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()
