"""What an audit reports."""

from enum import StrEnum
from typing import NamedTuple

from bgtools.rules.stakes import Situation


class Code(StrEnum):
    MISSED_MOVE = "missed-move"
    ILLEGAL_PLAY = "illegal-play"
    OUT_OF_TURN = "out-of-turn"
    OPENING_DOUBLE = "opening-double"
    ILLEGAL_CUBE = "illegal-cube"
    WRONG_RESULT = "wrong-result"
    WRONG_SCORE = "wrong-score"
    AFTER_END = "after-end"
    UNREADABLE_LINE = "unreadable-line"
    INCOMPLETE = "incomplete"
    CONVENTION = "convention"
    AFTER_EFFECT = "after-effect"
    GUESS = "guess"


NOTE_CODES = frozenset({Code.INCOMPLETE, Code.CONVENTION, Code.AFTER_EFFECT, Code.GUESS})


class Ruling(NamedTuple):
    """A finding that has no place yet."""

    code: Code
    message: str
    suggestion: str | None = None


class CellChange(NamedTuple):
    """Put `new` in the place of `old`, which starts at this line and column. Either may be empty."""

    line: int
    column: int
    old: str
    new: str

    @property
    def in_words(self) -> str:
        if self.old and self.new:
            return f'"{self.old}" became "{self.new}"'
        return f'"{self.old}" was removed' if self.old else f'"{self.new}" was added'


class NewRow(NamedTuple):
    line: int  # it goes above this one
    text: str

    @property
    def in_words(self) -> str:
        return f'"{" ".join(self.text.split())}" was added'


class ScoreChange(NamedTuple):
    line: int
    old: tuple[int, int]
    new: tuple[int, int]

    @property
    def in_words(self) -> str:
        return f"the score {self.old[0]}-{self.old[1]} became {self.new[0]}-{self.new[1]}"


Change = CellChange | NewRow | ScoreChange


class Correction(NamedTuple):
    """How to mend a fault in a transcript. It is sure if no other reading of the record survives."""

    changes: tuple[Change, ...]
    is_sure: bool
    doubtful_lines: frozenset[int]  # those on which the surviving readings disagree
    sides_with_open_dice: tuple[int, ...]  # whose added roll could have had other dice

    @property
    def line(self) -> int:
        return self.changes[0].line


class Finding(NamedTuple):
    code: Code
    message: str
    line: int = 0  # 0 in formats without lines
    column: int = 0
    cell: str = ""  # the text at fault
    side: int | None = None
    roll: int | None = None
    suggestion: str | None = None
    suggestion_line: int = 0
    rivals: tuple[str, ...] = ()
    correction: Correction | None = None
    situation: Situation | None = None
    stood: bool = False  # the record says that this illegal play stood at the table

    @property
    def is_fault(self) -> bool:
        return self.code not in NOTE_CODES
