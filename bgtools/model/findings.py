"""What an audit reports."""

from enum import StrEnum
from typing import NamedTuple

from bgtools.model.corrections import Correction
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
    ASSUMPTION = "assumption"
    DOUBT = "doubt"


NOTE_CODES = frozenset({Code.INCOMPLETE, Code.CONVENTION, Code.AFTER_EFFECT, Code.GUESS, Code.ASSUMPTION, Code.DOUBT})


class Ruling(NamedTuple):
    """What is wrong, before it is given a line and column."""

    code: Code
    message: str


class Finding(NamedTuple):
    code: Code
    message: str
    line: int = 0  # 0 in formats without lines
    column: int = 0
    cell: str = ""  # the text at fault
    side: int | None = None
    roll: int | None = None
    correction: Correction | None = None
    is_fixable: bool = False  # by `--fix`, which needs lines to change and throws no stray text away
    doubtful_lines: frozenset[int] = frozenset()  # those on which the surviving readings disagree
    situation: Situation | None = None
    stood: bool = False  # the record says that this illegal play stood at the table

    @property
    def is_fault(self) -> bool:
        return self.code not in NOTE_CODES

    @property
    def suggestion(self) -> str | None:
        """The text that the correction puts in."""
        return (self.correction.new or None) if self.correction else None

    @property
    def suggestion_line(self) -> int:
        return self.correction.line if self.correction else 0

    @property
    def rivals(self) -> list[str]:
        """The correction's rivals in words. One that is the same edit with other text is given as that text."""
        own = self.correction
        if own is None:
            return []
        place = own.edit, own.line, own.column, own.old
        return [r.new if (r.edit, r.line, r.column, r.old) == place and r.new else str(r) for r in own.rivals]
