"""Prints the library's log while a command runs."""

import contextlib
import logging
import sys
from collections.abc import Iterator

from bgtools.base.printable import printable


class Messages(logging.Handler):
    """Prints each message once, and notes whether any was an error: an input that had to be left out."""

    def __init__(self) -> None:
        super().__init__()
        self.has_errors, self._said = False, set[str]()

    def emit(self, record: logging.LogRecord) -> None:
        message = printable(record.getMessage())
        self.has_errors |= record.levelno >= logging.ERROR
        if record.levelno == logging.INFO:  # what has been written
            print(message, flush=True)
        elif message not in self._said:
            self._said.add(message)
            print(f"bgtools: {message}", file=sys.stderr)


@contextlib.contextmanager
def printed_log() -> Iterator[Messages]:
    log, messages = logging.getLogger("bgtools"), Messages()
    log.addHandler(messages)
    log.setLevel(logging.INFO)
    try:
        yield messages
    finally:
        log.removeHandler(messages)
        log.setLevel(logging.NOTSET)
