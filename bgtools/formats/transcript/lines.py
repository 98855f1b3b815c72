"""Reads each line of a transcript by line.lark."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.formats.transcript.cells import read_cell
from bgtools.formats.transcript.grammar import STATEMENT_RULES, parse, parts_of
from bgtools.model.written import Entry, Kind
from bgtools.rules.stakes import LEFT, RIGHT
from bgtools.rules.value import Value

# Five rows in six are a number and two rolls. Cutting them here gives what the rule `row` would, ten times as fast.
_USUAL_ROW = re.compile(r" *(\d{1,6})\) +(\d\d:[^:]*) (\d\d:[^:]*)")
_WIDE_GAP = " " * 7
_ANY_LINE = 0


class Line(Value, frozen=True):
    """A line, or the statement at the end of a row."""

    kind: str  # as transcript.lark knows it, such as "tag" or "row 1"
    number: int
    entries: Sequence[Entry] = ()  # of a row, or of prose, which reads as unreadable cells
    row_number: int | None = None
    has_sides: bool = False  # otherwise the sides are still to be told from the layout
    column: int = 1
    text: str = ""
    parts: Mapping[str, str] = {}

    @property
    def rule(self) -> str:
        """The kind without its detail: "row" for "row 1"."""
        return self.kind.partition(" ")[0]

    def numbered(self, number: int) -> "Line":
        entries = self.entries and [Entry(entry.cell, entry.side, number, entry.column) for entry in self.entries]
        return Line(self.kind, number, entries, self.row_number, self.has_sides, self.column, self.text, self.parts)


def _statement(line: str, start: int = 0) -> Line | None:
    """The rest of a line from `start`, if it is anything but a row."""
    text = line[start:].lstrip()
    for rule in STATEMENT_RULES:
        if (parts := parts_of(rule, text)) is not None:
            is_nil = parts.get("LEFT_SCORE") == parts.get("RIGHT_SCORE") == "0"
            kind = "game 1" if parts.get("NUMBER") == "1" else "score 0-0" if is_nil else rule
            return Line(kind, _ANY_LINE, column=len(line) - len(text) + 1, text=text, parts=parts)
    return None


def _row(line: str, entries: list[Entry], label: str) -> Line:
    """A row, or else prose. `label` is what may be its row number."""
    is_read = [entry.cell.kind is not Kind.UNREADABLE for entry in entries]
    number = int(label.rstrip(").")) if label.endswith(")") or (label and any(is_read[:1])) else None
    if not any(is_read):
        names = parts_of("names", line.strip()) if number is None else None
        return Line("names" if names else "prose", _ANY_LINE, entries, number, parts=names or {})
    is_first = number == 1 and any(entry.cell.dice for entry in entries)
    return Line(
        "row 1" if is_first else "row without a number" if number is None else "row", _ANY_LINE, entries, number
    )


@lru_cache(maxsize=16_384)
def _read_line(line: str) -> list[Line]:
    """A statement, or a row and any statement that ends it. Most lines recur, so they are numbered later."""
    if not line:
        return [Line("blank", _ANY_LINE)]
    if not line.lstrip().lstrip("0123456789").startswith(")") and (statement := _statement(line)):
        return [statement]
    _, spans, cells = parse("row", line) or ("row", {}, [slice(0, None)])
    entries = [Entry(read_cell(line[cell]), LEFT, _ANY_LINE, cell.start + 1) for cell in cells]
    ending = _statement(line, spans["ROW_COMMENT"].start) if "ROW_COMMENT" in spans else None
    # Files are sometimes joined without a line break.
    if not ending and entries and entries[-1].cell.kind is Kind.UNREADABLE:
        ending = _statement(line, cells[-1].start)
        entries = entries[:-1] if ending else entries
    label = spans.get("ROW_NUMBER") or spans.get("BARE_NUMBER")
    row = _row(line, entries, line[label] if label else "")
    return [row, ending] if ending else [row]


def _usual_row(number: int, line: str) -> Line | None:
    found = _USUAL_ROW.fullmatch(line)
    if not found:
        return None
    label, left_text, right_text = found.groups()
    left_text = left_text.rstrip()
    if _WIDE_GAP in left_text or _WIDE_GAP in right_text:
        return None
    left, right = read_cell(left_text), read_cell(right_text)
    if left.roll is None or right.roll is None:
        return None
    entries = Entry(left, LEFT, number, found.start(2) + 1), Entry(right, RIGHT, number, found.start(3) + 1)
    return Line("row 1" if label == "1" else "row", number, entries, int(label), True)


def read_lines(lines: list[str]) -> list[Line]:
    read: list[Line] = []
    cells = 0
    for number, line in enumerate(map(str.rstrip, lines), 1):
        if row := _usual_row(number, line):
            read.append(row)
            continue
        for found in _read_line(line):
            read.append(found.numbered(number))
            cells += len(found.entries)
        if cells > limits.CELLS_PER_FILE:
            raise ReadError(f"by line {number} it has more than {limits.CELLS_PER_FILE:,} cells, the limit")
    return read
