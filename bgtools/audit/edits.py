"""Edits to a script, and the one table of what they cost. The lower a cost, the likelier its cause."""

from dataclasses import dataclass
from enum import Enum, auto

from bgtools.audit.script import Item


class Cause(Enum):
    """Why the record and the rules part ways, with what it costs a reading to assume so."""

    def __init__(self, cost: float, _: object) -> None:
        self.cost = cost

    # No slips: the record leaves these open.
    OTHER_ROUTE = 0.0, auto()  # of a play such as 24/13
    UNRECORDED_PLAY = 0.0, auto()
    JACOBY = 0.0, auto()
    AUTOMATIC_DOUBLE = 0.0, auto()
    NACKGAMMON = 3.0, auto()
    # Slips of the pen. One odd slip is likelier than two plain ones, so none costs twice as much as another.
    HOP_DROPPED = 8.0, auto()
    PLAY_DROPPED = 8.0, auto()
    PLAY_CALLED_IMPOSSIBLE = 9.2, auto()
    HOP_BACKWARDS = 8.5, auto()
    POINT_MISTYPED = 9.0, auto()
    HOP_ADDED = 9.5, auto()
    HOP_MISREAD = 10.5, auto()
    PLAY_MISREAD = 14.0, auto()
    PLAY_GARBLED = 8.0, auto()
    DIE_MISTYPED = 8.9, auto()
    DICE_MISTYPED = 12.5, auto()
    TURN_DROPPED = 9.0, auto()
    OPENING_DROPPED = 14.5, auto()
    ROW_DROPPED = 8.0, auto()  # the numbering shows where
    ROW_SKIPPED = 11.3, auto()  # the numbers run on
    CUBE_WORD_DROPPED = 8.0, auto()
    CUBE_WORD_GARBLED = 13.0, auto()
    CUBE_DROPPED = 8.0, auto()  # a double and its take, where empty cells or the numbering show
    CUBE_SKIPPED = 9.4, auto()  # where nothing does
    WRONG_COLUMN = 8.0, auto()
    REPEATED = 8.0, auto()
    COLUMNS_SWAPPED = 10.9, auto()
    ROWS_SWAPPED = 8.0, auto()
    STRAY_CELL = 12.5, auto()
    STRAY_TEXT = 8.5, auto()
    WORD_MISSPELT = 8.0, auto()
    CUBE_VALUE = 8.0, auto()
    WRONG_ANSWER = 8.5, auto()
    POINTS = 9.1, auto()
    WINNER = 9.1, auto()
    SCORE = 9.0, auto()
    FIRST_SCORE = 8.5, auto()
    LENGTH = 14.0, auto()
    # The record is right, and the rule was broken at the table.
    PLAY_STOOD = 10.5, auto()
    RULE_BROKEN = 9.5, auto()
    RESULT_STOOD = 9.0, auto()
    SCORE_STOOD = 13.5, auto()
    NOTHING_FITS = 14.5, auto()
    # No explanation was found, and the rest of the game goes unchecked.
    GIVEN_UP = 15.0, auto()


MARGIN = 4.0  # a reading that costs at most this much more than the best survives beside it
RIVAL_MARGIN = 2.0  # and within this much, its correction is shown as a rival
# Illegal plays do stand at the table, so one that fits the rest as well as its corrections is followed as written.
PRECEDENCE_AS_WRITTEN = 2.6

# Tilts: a little more or less for one case of a cause.
TIE_BREAK = 0.01  # for each step from the first choice
PER_POINT_OFF = 0.1  # of a mistyped point, up to three
PER_CHECKER_MISTYPED = 0.2  # beyond the first
PER_CHECKER_MOVED = 0.3  # beyond those that a dropped or misread hop needs
PER_CHECKER_MISREAD = 0.5  # beyond three, in a play that is wholly misread
UNLIKE_THE_TEXT = 8.0  # for a play that shares no character with the garbled one
THE_PLAY_NAMED, ANOTHER_PLAY = -1.0, 4.0  # where a play is written without its dice
PER_MERIT, MOST_FOR_MERIT = 0.06, 0.4  # good plays are likelier than bad ones
ONLY_ONE_THROW = 0.5  # of the 36 makes the supplied play
NO_MOVE = -1.0  # a roll that moves nothing is easily left out
CUBE_WORD_FITS = -1.0  # a play that fits the other column may be chance; a cube word that does is not
SEVERAL_ROWS_FIT = -0.9  # nor are several rows
ROWS_APART = 2.0  # for each row between two that are swapped

# Evidence against a reading, in its steps.
STAR_MISMATCH = 3.0  # a hit without its star or the reverse, in a game whose hits are starred
UNFINISHED_BOARD = 2.0  # a resignation, where another reading may bear off
UNFINISHED_MATCH = 1.0
PLAY_AFTER_THE_END = 0.5  # each, so that no reading wins by leaving the rest of a game unchecked

_EXCUSES = (Cause.OTHER_ROUTE, Cause.UNRECORDED_PLAY, Cause.JACOBY, Cause.AUTOMATIC_DOUBLE, Cause.NACKGAMMON)
_FAR_FETCHED = (Cause.PLAY_MISREAD, Cause.DICE_MISTYPED, Cause.OPENING_DROPPED)
_WAIVERS = (Cause.PLAY_STOOD, Cause.RULE_BROKEN, Cause.RESULT_STOOD, Cause.SCORE_STOOD, Cause.NOTHING_FITS)
CHEAPEST_SLIP = min(cause.cost for cause in Cause if cause not in _EXCUSES)


@dataclass(slots=True, eq=False)
class Edit:
    """Read `items` in place of the `replaced` items from `at` on. The first `inserted` of them are additions."""

    cause: Cause
    at: int
    items: tuple[Item, ...]
    replaced: int = 1
    inserted: int = 0
    tilt: float = 0.0
    origins: tuple[int, ...] = ()  # if it moves cells: the place at which each item is written
    untried_from: int | None = None  # others as good were not proposed, the earliest of them at this place

    @property
    def is_slip(self) -> bool:
        return self.cause not in _EXCUSES

    @property
    def cost(self) -> float:
        return self.cause.cost + self.tilt

    @property
    def waives(self) -> bool:
        """Whether the edit changes nothing, and lets the written item pass in spite of the rules."""
        return self.cause in _WAIVERS or self.loses_the_board

    @property
    def is_far_fetched(self) -> bool:
        """Whether two plain slips that nobody tried might explain the record as well."""
        return self.cause in _FAR_FETCHED

    @property
    def loses_the_board(self) -> bool:
        return self.cause is Cause.GIVEN_UP
