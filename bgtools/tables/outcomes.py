"""The tables of what `import`, `convert` and `archive list` did or found."""

import datetime

from bgtools.tables.row import InMatch, Row


class ImportedRow(Row, frozen=True):
    """A row for each file given to `import` or `Archive.add`. The command names this table `files`."""

    file: str
    status: str
    """`added`, `duplicate` or `unreadable`."""
    error: str | None = None
    """Why the file could not be read."""
    stored_as: str | None = None
    """The name under which the archive holds it."""
    added: int = 0
    """How many of its matches were new."""
    duplicates: int = 0
    """How many were there already."""


class ConvertedRow(Row, frozen=True):
    """A row for each file given to `bgtools.convert`."""

    file: str
    output: str | None
    """The file that was written."""
    error: str | None
    """Why none was written."""
    losses: str | None
    """What the new format cannot hold."""


class StoredRow(InMatch, frozen=True):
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
    depth: str | None
    engine: str | None
