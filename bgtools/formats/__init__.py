"""Bytes to records and back. A file's format is told by its content, never by its name.

A format is a package and one line of FORMATS. Its reader is imported only once a file needs it.
"""

import re
from pkgutil import resolve_name
from typing import NamedTuple

from bgtools.base import limits
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats.decoding import decode, is_binary
from bgtools.formats.transcript.pasting import unwrapped
from bgtools.formats.transcript.reader import read_transcript
from bgtools.model.written import Document, WrittenMatch


class Format(NamedTuple):
    name: str
    start: bytes | str  # a pattern for how a file begins: of bytes for a binary format, of text for any other
    reader: str  # the function from such bytes or text to the file's matches, or to them and the lines to quote
    suffixes: tuple[str, ...] = ()  # a file named so is meant to be a match, and is reported if it is none
    richness: int = 0  # of the analysis it may hold; of one match in several formats, an archive keeps the richest

    def read(self, content: bytes | str) -> Document:
        found = resolve_name(f"{__name__}{self.reader}")(content)
        return Document(self.name, *found) if isinstance(found, tuple) else Document(self.name, found)


# The first that fits is taken, and any other text is a transcript.
FORMATS = (
    Format("xg", rb"RGMH", ".xg.reader:read_xg", (".xg", ".xgp"), 3),
    Format("bgf", rb'\{[^\n]{0,200}"format" ?: ?"BGF"', ".bgblitz.reader:read_bgf", (".bgf",), 2),
    Format("gvab", rb"OGXM", ".opengammon.reader:read_gvab", (".gvab", ".ogxm", ".ogxms"), 2),
    Format("sgf", r"[\s\ufeff]*\(\s*;", ".sgf.reader:read_sgf", (".sgf",), 1),
    Format("rtf", r"\{\\rtf", ":read_rich_transcript"),
    Format(
        "gva",
        r'(?s)[\s\ufeff]*\{(?!.*"bgtools-matches").*"player_white"\s*:',
        ".opengammon.reader:read_gva",
        (".gva",),
        2,
    ),
    Format("json", r'[\s\ufeff]*\{[^"]{0,200}"', ".json.reader:read_json"),
)
BINARY_FORMATS = frozenset(known.name for known in FORMATS if isinstance(known.start, bytes))
RICHNESS = {suffix: known.richness for known in FORMATS for suffix in known.suffixes}
MATCH_SUFFIXES = (".mat", ".gam", *RICHNESS)
FILE_SUFFIXES = (*MATCH_SUFFIXES, ".json", ".zip")  # an output named so is not meant as a folder

_PAGE_MARK, _PAGE_HEAD_BYTES = b'<meta name="generator" content="bgtools ', 500


def is_page(data: bytes) -> bool:
    """True of a web page that bgtools wrote."""
    return _PAGE_MARK in data[:_PAGE_HEAD_BYTES]


def read_rich_transcript(rich: str) -> tuple[list[WrittenMatch], list[str]]:
    from bgtools.formats.rich_text import plain_text

    return read_transcript(plain_text(rich))


def read_document(data: bytes, encoding: str | None = None) -> Document:
    """Read a file in any known format. Raises ReadError, or NotAMatchError if it resembles none."""
    if len(data) > limits.FILE_BYTES:
        raise ReadError(f"the file is larger than {limits.FILE_BYTES // limits.MEGABYTE} MB, the limit")
    if is_page(data):  # it quotes enough of a match to pass for a damaged one
        raise NotAMatchError("not a match file, but a report on one")
    for known in FORMATS:
        if isinstance(known.start, bytes) and re.match(known.start, data):
            return known.read(data)
    text, _ = decode(data, encoding)
    if not text.strip("\ufeff \t\r\n"):
        raise NotAMatchError("the file is empty")
    if is_binary(text):
        raise NotAMatchError("not a backgammon match: a binary file of an unknown kind")
    for known in FORMATS:
        if isinstance(known.start, str) and re.match(known.start, text):
            return known.read(text)
    return Document("markup" if unwrapped(text).has_moved else "mat", *read_transcript(text))
