"""The `bgtools` command: thin commands over the Python interface."""

import io
import logging
import os
import sys

import click

from bgtools.errors import BgtoolsError
from bgtools.work.collector import spare_the_collector
from bgtools.work.pool import ONE_THREAD

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def _prepare_process() -> None:
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    spare_the_collector()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Data in a pipe is UTF-8 whatever the locale; a terminal shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    logging.basicConfig(format="bgtools: %(message)s")
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it talks at length of a read-only home


def main() -> None:
    _prepare_process()
    from bgtools.cli.app import app
    from bgtools.cli.output import UNUSABLE, complain

    try:
        try:
            sys.exit(app.main(prog_name="bgtools", standalone_mode=False))
        finally:
            sys.stdout.flush()
    except BgtoolsError as error:
        for line in str(error).split("\n"):
            complain(line)
        sys.exit(UNUSABLE)
    except click.ClickException as error:
        error.show()
        sys.exit(UNUSABLE)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(_INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries to flush again on leaving
        if isinstance(error.__cause__ or error, BrokenPipeError):
            sys.exit(_PIPE_CLOSED)
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(UNUSABLE)
