"""A record as one run of items to follow, and the state that following them leads to."""

from bisect import bisect_right
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from bgtools.base.names import canonical_name
from bgtools.model.marks import says_stood
from bgtools.model.replayed import Ending
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind, Rules, WrittenGame, WrittenMatch
from bgtools.rules.board import Board
from bgtools.rules.game import Rule
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, Situation

Score = tuple[int, int]


class Heading(NamedTuple):
    rules: Rules


class ScoreLine(NamedTuple):
    """The boundary between two games. A match ends with one that opens no game."""

    game: WrittenGame | None
    score: Score | None = None
    skipped: range = range(0)  # the numbers of games left out before it
    cube: Cube = CENTRED


Item = Heading | ScoreLine | Entry


class Misfit(Enum):
    """How a record can be wrong, other than by telling of an action that breaks a Rule."""

    OUT_OF_TURN = auto()
    UNREADABLE = auto()
    NO_PLAY = auto()  # none is recorded, or none that can be read
    CUBE_VALUE = auto()
    RESULT = auto()
    SCORE = auto()
    MATCH_OVER = auto()


Trouble = Rule | Misfit


class Grip(Enum):
    """How much of the present game can still be checked."""

    FIRM = auto()
    SHAKEN = auto()  # a rule of the cube was broken and play went on, so the cube and the result are in doubt
    PAST_THE_END = auto()  # the game is over, and the rest is no play
    LOST = auto()  # the board is unknown


class State(Struct, frozen=True, gc=False):
    now: Situation
    start: Board  # of every game
    grip: Grip = Grip.FIRM
    ending: Ending | None = None  # once the result is written


class Step(Struct, frozen=True, gc=False):
    """One item followed. `at` is its place in the script; one that an edit inserts has the next item's."""

    at: int
    item: Item
    before: State
    after: State
    is_inserted: bool = False


def capped(score: Score, length: int) -> Score:
    return (min(score[0], length), min(score[1], length)) if length else score


def _distinct_names(names: tuple[str, str]) -> tuple[str, str]:
    left, right = canonical_name(names[0]) or "Left", canonical_name(names[1]) or "Right"
    return (left, right) if left != right else (f"{left} (left)", f"{right} (right)")


def _has_beaver(game: WrittenGame) -> bool:
    kinds = [entry.cell.kind for entry in game.entries]
    return Kind.BEAVER in kinds or (Kind.DOUBLE, Kind.DOUBLE) in pairwise(kinds)


class Script:
    def __init__(self, record: WrittenMatch) -> None:
        rules = record.rules
        self.record, self.names = record, _distinct_names(record.names)
        self.has_beavers = not rules.length and (
            any(map(_has_beaver, record.games)) if rules.beavers is None else rules.beavers
        )
        self.items: list[Item] = [Heading(rules)]
        self.score_lines: list[int] = []  # their places
        previous = None
        for game in record.games:
            skipped = range(previous + 1, game.number) if previous and game.number else range(0)
            self.score_lines.append(len(self.items))
            self.items += [ScoreLine(game, game.score, skipped), *game.entries]
            previous = game.number
        self.score_lines.append(len(self.items))
        self.items.append(ScoreLine(None))

    def game_index(self, at: int) -> int:
        """The index of the game that the item opens or belongs to."""
        return min(max(bisect_right(self.score_lines, at) - 1, 0), len(self.record.games) - 1)

    def game(self, at: int) -> WrittenGame:
        return self.record.games[self.game_index(at)]

    def entries_of_game(self, at: int) -> range:
        index = self.game_index(at)
        return range(self.score_lines[index] + 1, self.score_lines[index + 1])

    def board_set_at(self, at: int) -> int:
        """The place of the first entry after the checkers were last set up, at the game's start or later."""
        start = self.entries_of_game(at).start
        set_ups = (
            n for n in range(at - 1, start - 1, -1) if (entry := self.entry(n)) and entry.cell.kind is Kind.SETUP
        )
        return next(set_ups, start - 1) + 1

    def horizon(self, at: int) -> int:
        """The place just past the score line that closes the item's game."""
        return self.entries_of_game(at).stop + 1

    def entry(self, at: int) -> Entry | None:
        item = self.items[at] if 0 <= at < len(self.items) else None
        return item if isinstance(item, Entry) else None

    def line_of(self, at: int) -> int:
        item = self.items[at]
        if isinstance(item, Heading):
            return self.record.heading[0] if self.record.heading else 0
        return item.line if isinstance(item, Entry) else self.game(at).score_line

    def rolls_of_game(self, number: int) -> list[int]:
        """The places of a game's rolls, between those of its two score lines. Games and so rolls count from 1."""
        bounds = self.score_lines[number - 1 : number + 1]
        if len(bounds) < 2:
            return []
        return [at for at in range(bounds[0], bounds[1] + 1) if not (entry := self.entry(at)) or entry.cell.dice]

    def next_score(self, at: int) -> Score | None:
        index = self.game_index(at) + 1
        return self.record.games[index].score if index < len(self.record.games) else None

    def is_last_play(self, at: int) -> bool:
        """True if no roll follows in the game, nor a double that is passed."""
        kinds = []
        for later in range(at + 1, self.entries_of_game(at).stop):
            entry = self.entry(later)
            if not entry or entry.cell.kind in (Kind.ROLL, Kind.SETUP):
                return False
            kinds.append(entry.cell.kind)
        return (Kind.DOUBLE, Kind.DROP) not in pairwise(kinds)

    def is_said_to_have_stood(self, at: int) -> bool:
        """Whether the cell is marked as illegal, or a comment on it or at the end of its row says that it stood."""
        entry, following, first = self.entry(at), self.entry(at + 1), self.entries_of_game(at).start
        last = at + 1 if entry and following and (entry.side, following.side) == (LEFT, RIGHT) else at
        comments = (self.game(at).comments.get(n - first, "") for n in (at, last))
        return bool(entry and entry.cell.is_marked_illegal) or any(map(says_stood, comments))

    def stars_hits(self, at: int) -> bool:
        """Whether the item's game marks its hits."""
        return any(hop.hit for entry in self.game(at).entries for hop in entry.cell.hops or ())

    def side_after(self, at: int, otherwise: int) -> int:
        following = self.entry(at + 1)
        return following.side if following and following.side != UNKNOWN_SIDE else otherwise

    def missing_rows(self, at: int) -> dict[int, int]:
        """The row numbers that the item's game skips, by the place of the entry after the gap."""
        first = self.entries_of_game(at).start
        return {first + index: row for index, row in self.game(at).missing_rows.items()}
