"""The tables of what `import`, `convert` and `archive list` did or found."""

import datetime
from typing import TypedDict

from bgtools.tables.columns import (
    InMatch,
    WithAnalyser,
)


class ImportedRow(TypedDict, total=False):
    """A row for each file given to `import` or `Archive.add`. The command names this table `files`."""

    file: str
    status: str
    """`added`, `duplicate` or `unreadable`."""
    error: str | None
    """Why the file could not be read."""
    stored_as: str | None
    """The name under which the archive holds it."""
    added: int
    """How many of its matches were new."""
    duplicates: int
    """How many were there already."""


class ConvertedRow(TypedDict):
    """A row for each file given to `bgtools.convert`."""

    file: str
    output: str | None
    """The file that was written."""
    error: str | None
    """Why none was written."""
    losses: str | None
    """What the new format cannot hold."""
    faults: int
    """How many faults were written as they stand, apart from illegal plays that stood."""


class ArchivedRow(InMatch, WithAnalyser):
    """A row for each match of `archive list`."""

    left: str | None
    """The left player's name."""
    right: str | None
    """The right player's name."""
    left_score: int | None
    """The left player's final points."""
    right_score: int | None
    """The right player's final points."""
    date: datetime.date | None
    fingerprint: str


class FixedRow(TypedDict):
    """A row for each copy that `Matches.fix` writes."""

    file: str
    output: str | None
    """The copy."""
    error: str | None
    """Why none was written."""
    summary: str | None
    """What was corrected, and what is left to do."""
    difference: str | None
    """The changes, as a unified diff."""
