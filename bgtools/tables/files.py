"""The tables `files` and `skipped`."""

from typing import TypedDict


class FileRow(TypedDict):
    """A row for each file that was given, or found in a folder or zip."""

    file: str
    error: str | None
    """Why the file could not be read; missing if it was read."""
    format: str | None
    """The file's format."""
    matches: int
    """How many matches it holds."""
    encoding: str | None
    """The text encoding used; missing for a binary format."""
    encoding_assumed: bool | None
    """The file is not Unicode and nobody named its encoding, so that is a guess."""


class SkippedRow(TypedDict):
    """A row for each file in a folder or zip that is no match file."""

    file: str
    reason: str | None
    """Why it was passed over."""
