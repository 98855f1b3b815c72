"""Runs the command in a fork of a process that has loaded the large libraries, which saves a second each time."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_LIBRARIES = ["pandas", "pyarrow.parquet", "duckdb", "fsspec", "scipy.special", "scipy.stats", "matplotlib.figure"]
_OURS = ["bgtools.cli.app", "bgtools.plots", "bgtools.api.archive", "bgtools.render.viewer.report", "tests.forking"]
CAN_FORK = sys.platform == "linux"


def _main(arguments, folder, environment, streams):
    from bgtools.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate("012"):
        os.dup2(os.open(streams / name, os.O_RDWR), number)
    sys.stdin, sys.argv = open(0, closefd=False), ["bgtools", *arguments]  # noqa: SIM115
    main()


def run_forked(arguments, *, cwd=None, input=""):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES + _OURS)
    with tempfile.TemporaryDirectory() as scratch:
        streams = Path(scratch)
        for name, text in zip("012", (input, "", ""), strict=True):
            (streams / name).write_text(text, encoding="utf-8")
        process = context.Process(target=_main, args=(arguments, cwd or os.getcwd(), dict(os.environ), streams))
        process.start()
        process.join()
        out, err = ((streams / name).read_text(encoding="utf-8") for name in "12")
    return subprocess.CompletedProcess(arguments, process.exitcode, out, err)
