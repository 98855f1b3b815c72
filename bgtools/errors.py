"""Exceptions for input that cannot be used. A match that breaks the rules is data, not an exception."""

import math
from typing import SupportsIndex


class BgtoolsError(Exception):
    """A problem the user can mend; the message says what it is."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback, which would bury the message."""
        return [f"{type(self).__name__}: {self}"]


class ReadError(BgtoolsError):
    """A file that cannot be read as a match."""


class NotAMatchError(ReadError):
    """A file that does not even resemble a match, and is skipped when found in a folder."""


class NotationError(BgtoolsError, ValueError):
    """A play, a position or an ID that is malformed or impossible."""


class UnknownNameError(BgtoolsError):
    """A player or an event that none of the matches has."""


class EngineError(BgtoolsError):
    """The neural engine is missing, or cannot price this position."""


class ArchiveError(BgtoolsError):
    """An archive that is missing, damaged, too new, or cannot be written."""


class DamagedArchiveError(ArchiveError):
    """An archive that a repair may mend."""


def switch(value: object, what: str, *, error: type[BgtoolsError] = BgtoolsError) -> bool:
    """Check that an argument is True or False, since a text such as "no" would pass for True."""
    if value not in (True, False):
        raise error(f"{what} is True or False, not {value!r}")
    return bool(value)


def whole_number(
    value: object, what: str, least: int = 0, most: float = math.inf, *, error: type[BgtoolsError] = BgtoolsError
) -> int:
    """Check that an argument is a whole number in range, from Python or numpy, and return it."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex) or not least <= value.__index__() <= most:
        upwards = "up" if most == math.inf else f"to {most:,}"
        raise error(f"{what} is a whole number from {least} {upwards}, not {value!r}")
    return value.__index__()
