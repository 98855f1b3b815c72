"""A correction as a typed edit of a transcript, and the lines of text that such edits are made in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bgtools.errors import BgtoolsError

_LINE_WITH_END = re.compile(r"([^\r\n]*)(\r\n|\r|\n|$)")
_ROW_LABEL = re.compile(r"[\s>]*(?:\d+\))?")
_SCORES = re.compile(r"(.*:\s*)\d+(.*:\s*)\d+(\s*)")
_BYTE_ORDER_MARK = "\ufeff"


class CellChange(NamedTuple):
    """Put `new` in the place of `old`, which starts at this line and column. Either may be empty."""

    line: int
    column: int
    old: str
    new: str

    def made_in(self, line: str) -> str:
        """The line after the change. The next cell keeps its column where there is room."""
        start = self.column - 1
        line = line.ljust(start)
        rest = line[start + len(self.old) :]
        following = rest.lstrip(" ")
        if following.strip() and not following.startswith("\t"):
            rest = " " * max(1, len(rest) - len(following) + len(self.old) - len(self.new)) + following
        return (line[:start] + self.new + rest) if rest.strip() or self.new else line[:start].rstrip()


class NewRow(NamedTuple):
    line: int  # it goes above this one
    text: str


class ScoreChange(NamedTuple):
    line: int
    new: tuple[int, int]


Change = CellChange | NewRow | ScoreChange


class EditedText:
    """A text after some changes. `lines` holds, for each old line, the lines that now stand in its place."""

    def __init__(self, text: str, changes: Iterable[Change]) -> None:
        self._start = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        found = _LINE_WITH_END.findall(text[len(self._start) :])
        self._ends, self._newline = [end for _, end in found], found[0][1] or "\n"
        self.lines: list[list[str]] = [[body] for body, _ in found]
        # From right to left, so that no cell moves the column of one to come.
        changes = sorted(changes, key=lambda change: -change.column if isinstance(change, CellChange) else 0)
        for change in changes:
            self._make(change)
        for lines in (self.lines[change.line - 1] for change in changes if isinstance(change, CellChange)):
            if lines and _ROW_LABEL.fullmatch(lines[-1].rstrip()):
                lines.pop()

    def _make(self, change: Change) -> None:
        self.lines += [[""]] * (change.line - len(self.lines))  # a row may go below the last line
        self._ends += [""] * (change.line - len(self._ends))
        lines = self.lines[change.line - 1]
        if isinstance(change, CellChange):
            lines[-1] = change.made_in(lines[-1])
        elif isinstance(change, ScoreChange):
            lines[-1] = _SCORES.sub(rf"\g<1>{change.new[0]}\g<2>{change.new[1]}\3", lines[-1])
        else:
            above = self.lines[change.line - 2]
            # Other programs need a number on every row, so a row without one borrows a neighbour's.
            labels = (_ROW_LABEL.match(line) for line in (change.text, lines[-1], *above[-1:]))
            label = next((found[0] for found in labels if found and found[0].endswith(")")), "")
            indent = len(change.text) - len(change.text.lstrip())
            lines.insert(-1, label + change.text[len(label) :] if len(label) < indent else change.text)
            if not "".join(above).strip():
                above.clear()  # the row was blanked out, not removed

    def __str__(self) -> str:
        parts = zip(self.lines, self._ends, strict=True)
        return self._start + "".join(self._newline.join(lines) + end for lines, end in parts if lines)


class Verb(StrEnum):
    ADD = "add"
    DELETE = "delete"
    REPLACE = "replace"
    SWAP = "swap"


@dataclass(frozen=True, repr=False)
class Correction:
    """An edit that mends a finding. As text, it is the instruction for making it by hand."""

    edit: Verb
    instruction: str
    line: int  # from 1, where the edit begins; 0 in formats without lines
    column: int  # 0 for a whole line
    old: str
    new: str
    _changes: tuple[Change, ...]  # none in formats without lines
    is_sure: bool = False  # no other reading of the record survives
    rivals: tuple["Correction", ...] = ()  # others that fit nearly as well, likeliest first

    def apply(self, text: str) -> str:
        """The transcript that was audited, with this edit made and no mark of it. All else stays as it is."""
        if not self._changes:
            raise BgtoolsError("only transcripts can be corrected; convert the match to .mat first")
        lines = EditedText(text, ()).lines
        for change in (change for change in self._changes if isinstance(change, CellChange)):
            found = lines[change.line - 1][0][change.column - 1 :] if change.line <= len(lines) else None
            if found is None or found[: len(change.old) or 1].split() != change.old.split():
                raise BgtoolsError(f"line {change.line} is not as it was audited; audit the text again")
        return str(EditedText(text, self._changes))

    def __str__(self) -> str:
        return self.instruction

    def __repr__(self) -> str:
        return f"<Correction: {self.instruction}>"
