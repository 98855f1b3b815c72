"""The `bgtools` command."""

import io
import logging
import os
import sys

import click

from bgtools.cli.streams import PipeClosedError, prepare_streams
from bgtools.errors import BgtoolsError
from bgtools.parallel.collector import spare_the_collector
from bgtools.parallel.pool import ONE_THREAD
from bgtools.printable import printable, printable_lines

_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Complaints(logging.Handler):
    """Prints the log. The library logs an error where an input could not be used, and then goes on without it."""

    has_errors = False

    def emit(self, record: logging.LogRecord) -> None:
        self.has_errors |= record.levelno >= logging.ERROR and record.name.startswith("bgtools")
        print(printable(f"bgtools: {record.getMessage()}"), file=sys.stderr)


def _prepare_process(complaints: _Complaints) -> None:
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    spare_the_collector()
    prepare_streams()
    logging.basicConfig(handlers=[complaints])
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it talks at length of a read-only home


def main() -> None:
    complaints = _Complaints()
    _prepare_process(complaints)
    from bgtools.cli.app import app
    from bgtools.cli.output import UNUSABLE, complain

    try:
        try:
            sys.exit(app.main(prog_name="bgtools", standalone_mode=False))
        except SystemExit as stop:
            sys.exit(UNUSABLE if complaints.has_errors else stop.code)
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
