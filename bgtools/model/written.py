"""What a file says, whatever its format. Nothing here has been checked against the rules."""

import datetime
import re
from dataclasses import dataclass, field
from enum import StrEnum

from bgtools.base.dates import parse_date, possible_dates
from bgtools.model.saved import SavedCube, SavedRoll
from bgtools.rules.board import Board
from bgtools.rules.game import Roll
from bgtools.rules.plays import FACES, Dice, Hops, is_shut_out, legal_plays
from bgtools.rules.routes import Route, plan_routes, readings
from bgtools.rules.stakes import Cube
from bgtools.rules.value import Value

UNKNOWN_SIDE = -1
_DATING_COMMENT = re.compile(r"(?i)\W*(?:(?:match |game )?(?:started|played|(?:start )?date|start time)\b|\d)")


class Kind(StrEnum):
    ROLL = "roll"
    NO_ROLL = "pass"  # "Cannot Move" with no dice written
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"  # a raccoon is a second beaver
    WIN = "win"
    LOSE = "lose"
    SETUP = "setup"
    UNREADABLE = "unreadable"


class Cell(Value, frozen=True, eq=False, order=False):
    """One thing a player did, as written. Readers share equal cells."""

    kind: Kind
    text: str
    dice: Dice | None = None
    hops: Hops | None = None  # None where no play is recorded
    routes: tuple[Route, ...] = ()  # how the dice can make the hops
    garbled: bool = False  # a play is written, but in no known notation
    value: int = 0  # the cube offered or the points won; 0 if not stated
    board: Board | None = None  # the board that a roll led to, seen by the roller; or a set-up's, seen by LEFT
    cube: Cube | None = None  # for a set-up
    is_marked_illegal: bool = False  # the record itself calls the play illegal
    roll: Roll | None = None  # the dice and hops for the rule book, where they say all

    def results(self, board: Board) -> list[Board]:
        """Every legal board that this cell can mean, likeliest first."""
        if self.dice is None:
            return [board] if self.kind is Kind.NO_ROLL and is_shut_out(board) else []
        if self.dice[0] not in FACES or self.dice[1] not in FACES:
            return []
        if self.board:
            return [self.board] if self.board in legal_plays(board, self.dice) else []
        return [] if self.hops is None else readings(board, self.dice, self.hops)


def roll_cell(text: str, dice: Dice, hops: Hops | None, board: Board | None = None) -> Cell:
    playable = hops is not None and board is None and dice[0] in FACES and dice[1] in FACES
    routes = plan_routes(dice, hops) if playable and hops is not None else ()
    return Cell(Kind.ROLL, text, dice, hops, routes, board=board, roll=Roll(dice, hops, routes) if playable else None)


class Entry(Value, frozen=True):
    """A cell in its place. `line` and `column` count from 1, and are 0 in formats without lines."""

    cell: Cell
    side: int
    line: int = 0
    column: int = 0


@dataclass(slots=True)
class WrittenGame:
    number: int | None = None
    score: tuple[int, int] | None = None
    crawford: bool | None = None  # where the format says so
    line: int = 0
    score_line: int = 0
    other_names: tuple[str, str] | None = None  # where the score line's differ from the first game's
    entries: list[Entry] = field(default_factory=list)
    resigned: int = 0  # for writers: what a resignation was worth, before any cut to the points needed
    # The four below are keyed by index into `entries`; comment -1 stands before the first entry.
    comments: dict[int, str] = field(default_factory=dict)
    missing_rows: dict[int, int] = field(default_factory=dict)  # the row number skipped just before this entry
    saved_rolls: dict[int, SavedRoll] = field(default_factory=dict)
    saved_cubes: dict[int, SavedCube] = field(default_factory=dict)

    def add_comment(self, text: str, index: int | None = None) -> None:
        """Add a comment to the entry at `index`, by default the last so far."""
        index = len(self.entries) - 1 if index is None else index
        if text:
            self.comments[index] = f"{self.comments[index]}\n{text}" if index in self.comments else text


@dataclass(slots=True)
class Rules:
    """The conditions of play. None means that the file does not say."""

    length: int = 0  # 0 for money play
    variant: str = "backgammon"
    crawford: bool = True
    jacoby: bool | None = None
    beavers: bool | None = None
    automatic_doubles: bool = False
    cube_limit: int = 0
    points_cap: int = 0  # the most that one money game can score; 0 for no cap


@dataclass(slots=True)
class WrittenMatch:
    names: tuple[str, str]
    rules: Rules
    games: list[WrittenGame]
    tags: dict[str, str] = field(default_factory=dict)  # under the names that transcripts use: Event, EventDate, Site
    comments: list[str] = field(default_factory=list)
    analysed_by: str | None = None  # the program behind the stored analysis
    heading: tuple[int, int, str] | None = None  # the line, column and text that state its length
    states_variant: bool = True  # where it does not, the plays may show that it is Nackgammon
    states_length: bool = True  # where it does not, it is read as money play
    remarks: list[tuple[int, str]] = field(default_factory=list)  # the reader's, by line; each becomes a note

    def _written_dates(self) -> list[str]:
        """The date tag, or else header comments such as Dueller's `Started on 2005-03-31`."""
        return [self.tags["EventDate"]] if "EventDate" in self.tags else [*filter(_DATING_COMMENT.match, self.comments)]

    @property
    def date(self) -> datetime.date | None:
        return next(filter(None, map(parse_date, self._written_dates())), None)

    @property
    def ambiguous_date(self) -> str | None:
        """The date as written, if it could be either of two days."""
        return None if self.date else next(filter(possible_dates, self._written_dates()), None)


@dataclass(slots=True)
class Document:
    """One file: its matches, and for text formats the lines that findings quote."""

    format: str
    matches: list[WrittenMatch]
    lines: list[str] = field(default_factory=list)
