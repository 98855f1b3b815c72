"""Tells the kind of each line of a transcript, and cuts rows into cells."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.formats.transcript.cells import leading_cell, read_cell
from bgtools.formats.transcript.grammar import LINE_RULES, can_start, parts_of
from bgtools.model.written import Cell, Entry, Kind
from bgtools.rules.stakes import LEFT, RIGHT
from bgtools.rules.value import Value

# Where a row is cut. Only the line's first row number may lack its bracket.
_ROW_NUMBER = re.compile(r"\s*(\d{1,6})\)|\s*(\d{1,3})\.?(?=\s+(?:\d\d:\s|[A-Z]))")
_SEPARATOR = re.compile(r"(\s{7,}|(?<!\S)\d+\))")
_COMMENT_START = re.compile(r"(?<=\s);|(?<!\s\d\d);(?=[ \[])|(?<=\s\s)#")
# Five rows in six are cut just so: two pieces that each start with dice.
_USUAL_ROW = re.compile(r" *(\d{1,6})\) +(\d\d:[^:]*) (\d\d:[^:]*)")
_WORD = re.compile(r"\S+")
_WIDE_GAP = " " * 7
_NARROW_GAP = 2  # stray words this close belong to the cell before them
_LONGEST_CELL = 400
_ANY_LINE = 0


class Row(Value, frozen=True):
    """A line of cells, or of prose, which reads as unreadable cells."""

    number: int
    row_number: int | None
    entries: Sequence[Entry]
    has_sides: bool = False  # otherwise the sides are still to be told from the layout

    def on_line(self, number: int) -> "Row":
        entries = [Entry(entry.cell, entry.side, number, entry.column) for entry in self.entries]
        return Row(number, self.row_number, entries, self.has_sides)

    def is_prose(self) -> bool:
        return all(entry.cell.kind is Kind.UNREADABLE for entry in self.entries)


class Statement(Value, frozen=True):
    """A line, or the end of one, that fits one of the grammar's rules for lines."""

    number: int
    column: int
    text: str
    rule: str
    parts: Mapping[str, str]

    def on_line(self, number: int) -> "Statement":
        return Statement(number, self.column, self.text, self.rule, self.parts)


Line = Row | Statement


def _statement(line: str, start: int = 0) -> Statement | None:
    text = line[start:].lstrip()
    for rule in LINE_RULES:
        if (parts := parts_of(rule, text)) is not None:
            return Statement(_ANY_LINE, len(line) - len(text) + 1, text, rule, parts)
    return None


def _cell_length(piece: str, start: int) -> int:
    """Of the cell that starts here; 0 if none does."""
    leading = leading_cell(piece[start : start + _LONGEST_CELL]) if can_start("cell", piece, start) else None
    # Amid other words, two digits before a hop are likelier a damaged hop than dice without their colon.
    if leading is None or ("NO_COLON" in leading[0].spans and piece[max(start - 2, 0) : start].strip()):
        return 0
    return leading[1]


@lru_cache(maxsize=16_384)
def _cells_in(piece: str) -> list[tuple[int, Cell]]:
    """Each cell of a piece of a row, with its offset."""
    starts: list[int] = []
    end = 0
    while word := _WORD.search(piece, end):
        length = _cell_length(piece, word.start())
        if length or not starts or (word.start() - end > _NARROW_GAP and "/" not in word[0]):
            starts.append(word.start())
        end = word.start() + length if length else word.end()
    return [(start, read_cell(piece[start:end])) for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _entries_in(line: str, start: int, end: int) -> Iterator[Entry]:
    for index, part in enumerate(_SEPARATOR.split(line[start:end])):
        is_separator = index % 2 == 1
        if not is_separator and (piece := part.strip()):
            column = start + part.index(piece) + 1
            yield from (Entry(cell, LEFT, _ANY_LINE, column + offset) for offset, cell in _cells_in(piece))
        start += len(part)


def _usual_row(number: int, line: str) -> Row | None:
    """A short cut to what `_other_lines` would give."""
    found = _USUAL_ROW.fullmatch(line)
    if not found:
        return None
    row_number, left_text, right_text = found.groups()
    left_text = left_text.rstrip()
    if _WIDE_GAP in left_text or _WIDE_GAP in right_text:
        return None
    left, right = read_cell(left_text), read_cell(right_text)
    if left.roll is None or right.roll is None:
        return None
    entries = Entry(left, LEFT, number, found.start(2) + 1), Entry(right, RIGHT, number, found.start(3) + 1)
    return Row(number, int(row_number), entries, True)


@lru_cache(maxsize=16_384)
def _other_lines(line: str) -> list[Line]:
    """A statement, or a row and any statement that ends it. Most such lines recur, so they are numbered later."""
    numbered = _ROW_NUMBER.match(line)
    if not (numbered and numbered[1]) and (statement := _statement(line)):
        return [statement]
    comment = _COMMENT_START.search(line)
    entries = list(_entries_in(line, numbered.end() if numbered else 0, comment.start() if comment else len(line)))
    ending = _statement(line, comment.start()) if comment else None
    if not ending and entries and entries[-1].cell.kind is Kind.UNREADABLE:
        # Files are sometimes joined without a line break.
        ending = _statement(line, entries[-1].column - 1)
        entries = entries[:-1] if ending else entries
    is_numbered = numbered and (numbered[1] or (entries and entries[0].cell.kind is not Kind.UNREADABLE))
    if numbered and not is_numbered and entries:
        entries = list(_entries_in(line, 0, entries[-1].column - 1 + len(entries[-1].cell.text)))
    row = Row(_ANY_LINE, int(numbered[1] or numbered[2]) if numbered and is_numbered else None, entries)
    return [row, ending] if ending else [row]


def read_lines(lines: list[str]) -> list[Line]:
    """All but the blank lines."""
    read: list[Line] = []
    cells = 0
    for number, line in enumerate(map(str.rstrip, lines), 1):
        if row := _usual_row(number, line):
            read.append(row)
        elif line:
            for found in _other_lines(line):
                read.append(found.on_line(number))
                cells += len(found.entries) if isinstance(found, Row) else 0
            if cells > limits.CELLS_PER_FILE:
                raise ReadError(f"by line {number} it has more than {limits.CELLS_PER_FILE:,} cells, the limit")
    return read
