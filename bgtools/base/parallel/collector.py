"""Keeps Python's cycle collector out of the way.

Records, rows and memos are many small objects with next to no cycles; scanning them costs a fifth of an audit.
"""

import atexit
import contextlib
import gc
from collections.abc import Iterator

_OBJECTS_BETWEEN_SCANS = 1_000_000


def spare_the_collector() -> None:
    """Makes a process of our own scan seldom, and leave without freeing its objects one by one."""
    gc.set_threshold(_OBJECTS_BETWEEN_SCANS)
    atexit.register(gc.freeze)


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Turns the collector off inside the block, and leaves the caller's setting as it was."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
