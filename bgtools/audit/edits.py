"""Edits to a script, and the one table of what they cost. The lower a cost, the likelier its cause."""

from dataclasses import dataclass
from enum import Enum, auto

from bgtools.audit.script import Item


class Cause(Enum):
    # No slips: the record leaves these open.
    OTHER_ROUTE = auto()  # of a play such as 24/13
    UNRECORDED_PLAY = auto()
    JACOBY = auto()
    AUTOMATIC_DOUBLE = auto()
    NACKGAMMON = auto()
    # Slips of the pen.
    HOP_DROPPED = auto()
    PLAY_DROPPED = auto()
    HOP_BACKWARDS = auto()
    POINT_MISTYPED = auto()
    HOP_ADDED = auto()
    HOP_MISREAD = auto()
    PLAY_MISREAD = auto()
    PLAY_GARBLED = auto()
    DIE_MISTYPED = auto()
    DICE_MISTYPED = auto()
    TURN_DROPPED = auto()
    OPENING_DROPPED = auto()
    ROW_DROPPED = auto()
    CUBE_WORD_DROPPED = auto()
    WRONG_COLUMN = auto()
    REPEATED = auto()
    SWAPPED = auto()
    ROWS_SWAPPED = auto()
    STRAY_CELL = auto()
    STRAY_TEXT = auto()
    WORD_MISSPELT = auto()
    CUBE_VALUE = auto()
    WRONG_ANSWER = auto()
    POINTS = auto()
    WINNER = auto()
    SCORE = auto()
    FIRST_SCORE = auto()
    LENGTH = auto()
    # The record is right, and the rule was broken at the table.
    PLAY_STOOD = auto()
    RULE_BROKEN = auto()
    RESULT_STOOD = auto()
    SCORE_STOOD = auto()
    NOTHING_FITS = auto()
    # No explanation was found, and the rest of the game goes unchecked.
    GIVEN_UP = auto()


SLIP = 6.0  # any slip at all, on top of its kind's cost: one odd slip is likelier than two plain ones
MARGIN = 4.0  # a reading that costs at most this much more than the best survives beside it
EXCUSES = {
    Cause.OTHER_ROUTE: 0.0,
    Cause.UNRECORDED_PLAY: 0.0,
    Cause.JACOBY: 0.0,
    Cause.AUTOMATIC_DOUBLE: 0.0,
    Cause.NACKGAMMON: 3.0,
}
SLIPS = {
    Cause.HOP_DROPPED: 2.0,
    Cause.PLAY_DROPPED: 2.0,
    Cause.HOP_BACKWARDS: 2.5,
    Cause.POINT_MISTYPED: 3.0,
    Cause.HOP_ADDED: 3.5,
    Cause.HOP_MISREAD: 4.5,
    Cause.PLAY_MISREAD: 8.0,
    Cause.PLAY_GARBLED: 2.0,
    Cause.DIE_MISTYPED: 2.9,
    Cause.DICE_MISTYPED: 6.5,
    Cause.TURN_DROPPED: 3.0,
    Cause.OPENING_DROPPED: 8.5,
    Cause.ROW_DROPPED: 2.0,
    Cause.CUBE_WORD_DROPPED: 2.0,
    Cause.WRONG_COLUMN: 2.0,
    Cause.REPEATED: 2.0,
    Cause.SWAPPED: 4.9,
    Cause.STRAY_CELL: 6.5,
    Cause.STRAY_TEXT: 2.5,
    Cause.WORD_MISSPELT: 2.0,
    Cause.CUBE_VALUE: 2.0,
    Cause.WRONG_ANSWER: 2.5,
    Cause.POINTS: 3.1,
    Cause.WINNER: 3.1,
    Cause.SCORE: 3.0,
    Cause.FIRST_SCORE: 2.5,
    Cause.LENGTH: 8.0,
    Cause.PLAY_STOOD: 4.5,
    Cause.RULE_BROKEN: 3.5,
    Cause.RESULT_STOOD: 3.0,
    Cause.SCORE_STOOD: 7.5,
    Cause.NOTHING_FITS: 8.5,
    Cause.GIVEN_UP: 9.0,
}
# Illegal plays do stand at the table, so one that fits the rest as well as its corrections is followed as written.
PRECEDENCE_AS_WRITTEN = 2.6
CHEAPEST_SLIP = SLIP + min(SLIPS.values())
# Evidence against a reading, in its steps.
STAR_MISMATCH = 3.0  # a hit without its star or the reverse, in a game whose hits are starred
UNFINISHED_BOARD = 2.0  # a resignation, where another reading may bear off
UNFINISHED_MATCH = 1.0
PLAY_AFTER_THE_END = 0.5  # each, so that no reading wins by leaving the rest of a game unchecked

_FAR_FETCHED = (Cause.PLAY_MISREAD, Cause.DICE_MISTYPED, Cause.OPENING_DROPPED)
_WAIVERS = (Cause.PLAY_STOOD, Cause.RULE_BROKEN, Cause.RESULT_STOOD, Cause.SCORE_STOOD, Cause.NOTHING_FITS)


@dataclass(slots=True, eq=False)
class Edit:
    """Read `items` in place of the `replaced` items from `at` on. The first `inserted` of them are additions."""

    cause: Cause
    at: int
    items: tuple[Item, ...]
    replaced: int = 1
    inserted: int = 0
    tilt: float = 0.0  # a little more or less cost, for this case of its kind
    is_one_of_many: bool = False  # others as good were not proposed

    @property
    def is_slip(self) -> bool:
        return self.cause in SLIPS

    @property
    def cost(self) -> float:
        return self.tilt + (SLIP + SLIPS[self.cause] if self.is_slip else EXCUSES[self.cause])

    @property
    def waives(self) -> bool:
        return self.cause in _WAIVERS or self.loses_the_board

    @property
    def is_far_fetched(self) -> bool:
        """Two plain slips that nobody tried might explain the record as well."""
        return self.cause in _FAR_FETCHED

    @property
    def loses_the_board(self) -> bool:
        return self.cause is Cause.GIVEN_UP
