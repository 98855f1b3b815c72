"""The table `copies`."""

from bgtools.tables.row import InMatch


class CopyRow(InMatch, frozen=True):
    """A row for each match that is [left out as a copy](methods.md#copies-of-one-match)."""

    chosen_file: str
    """The file of the copy that counts."""
    chosen_match: int
    """Its number in that file."""
    reason: str
    """Why that one was chosen."""
    difference: str | None
    """The first place where the two differ, in words."""
