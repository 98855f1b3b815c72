"""The `bgtools` command."""

import io
import logging
import os
import sys

import click

from bgtools.base.parallel.collector import spare_the_collector
from bgtools.base.parallel.pool import ONE_THREAD
from bgtools.base.printable import printable_lines
from bgtools.cli.streams import PipeClosedError, prepare_streams
from bgtools.errors import BgtoolsError

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def _prepare_process() -> None:
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    spare_the_collector()
    prepare_streams()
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
        usage = io.StringIO()
        error.show(usage)
        sys.stderr.write(printable_lines(usage.getvalue()))
        sys.exit(UNUSABLE)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(_INTERRUPTED)
    except PipeClosedError:
        sys.exit(_PIPE_CLOSED)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(UNUSABLE)
