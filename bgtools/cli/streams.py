"""The standard streams, made safe to use when they are closed or their reader has gone."""

import errno
import io
import os
import sys
from typing import Any, TextIO


class PipeClosedError(Exception):
    """Nobody reads the results any more, as after `| head`."""


class _Output:
    """A stream that is given up at its first failure."""

    def __init__(self, stream: TextIO, *, is_essential: bool) -> None:
        self._stream, self._is_essential, self._has_failed = stream, is_essential, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _give_up(self, error: OSError) -> None:
        self._has_failed = True
        if not self._is_essential:
            return
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:  # which Windows gives for a closed pipe
            raise PipeClosedError from error
        raise OSError(error.errno, error.strerror, "standard output") from error

    def write(self, text: str) -> int:
        try:
            return len(text) if self._has_failed else self._stream.write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            if not self._has_failed:
                self._stream.flush()
        except OSError as error:
            self._give_up(error)


def _null_device(mode: str) -> Any:
    """Open the null device in place of a closed stream, whose descriptor is the lowest free one."""
    descriptor = os.open(os.devnull, os.O_RDWR)
    os.set_inheritable(descriptor, True)
    return os.fdopen(descriptor, mode, closefd=False)


def prepare_streams() -> None:
    sys.stdin = sys.stdin or _null_device("r")
    results, complaints = sys.stdout or _null_device("w"), sys.stderr or _null_device("w")
    for stream in (results, complaints):
        if isinstance(stream, io.TextIOWrapper):
            # Data in a pipe is UTF-8 whatever the locale; a terminal shows what it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    sys.stdout, sys.stderr = _Output(results, is_essential=True), _Output(complaints, is_essential=False)
