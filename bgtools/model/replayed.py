"""A match as it was played: what the replayer hands to tables, analysis and writers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from bgtools.model.findings import Finding
from bgtools.model.written import Cell, Kind, WrittenGame, WrittenMatch
from bgtools.rules.board import Board
from bgtools.rules.plays import Dice, Hops, higher_first, legal_plays
from bgtools.rules.routes import hops_between
from bgtools.rules.stakes import SINGLE, WIN_NAMES, Cube, Situation, Stakes, win_level

MatchKey = tuple[str, int]  # the `file` and `match` of the tables

ANSWERS = {Kind.TAKE: "take", Kind.DROP: "pass", Kind.BEAVER: "beaver"}


class Status(StrEnum):
    LEGAL = "legal"
    FAULTY = "faulty"
    UNPLAYED = "unplayed"  # rolled, but no play is recorded
    UNCHECKED = "unchecked"  # the position was no longer known
    VOID = "void"  # written, but no real roll: a repeat, or after the end


class Ending(StrEnum):
    BEAR_OFF = "bear-off"
    PASS = "pass"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"


class ReplayedTurn(Struct, frozen=True, gc=False):
    """One written roll. Both boards are seen by the roller, and are None where unknown."""

    entry: int  # index into the record's entries
    side: int
    cell: Cell  # as written, unless it `is_mended`
    before: Board | None
    after: Board | None
    cube: Cube
    status: Status
    check_line: int | None = None  # if it is inferred: the line that would settle it, or 0 in a format without lines
    is_mended: bool = False  # it is miswritten, and only one correction fits
    has_guessed_dice: bool = False  # a mark says that they were made up to fit the play
    has_certain_board: bool = True  # so it has even if it is inferred, where only the cube or the score is in doubt

    @property
    def has_known_dice(self) -> bool:
        """False also for a play written with `??`, whose dice are 0 and 0."""
        return any(self.dice) and not self.has_guessed_dice

    @property
    def dice(self) -> Dice:
        assert self.cell.dice
        return self.cell.dice

    @property
    def inferred(self) -> bool:
        """True if readings of the record survive that disagree on its position, dice or play."""
        return self.check_line is not None

    @property
    def is_legal(self) -> bool:
        """Whether the play is legal, as written or as surely corrected."""
        return self.status is Status.LEGAL or self.is_mended


class ReplayedCubeAction(NamedTuple):
    """A double or its answer. `board` is seen by the doubler, and `cube` is the cube before the offer."""

    entry: int
    side: int
    kind: Kind
    before_roll: int
    doubler: int
    board: Board | None
    cube: Cube
    check_line: int | None

    @property
    def name(self) -> str:
        return ANSWERS.get(self.kind, "double")

    @property
    def inferred(self) -> bool:
        return self.check_line is not None


class SuppliedAction(NamedTuple):
    """A roll or cube action that the record lacks, and that a correction adds before the entry of this index."""

    entry: int
    side: int
    cell: Cell
    situation: Situation


@dataclass(frozen=True, slots=True)
class ReplayedGame:
    record: WrittenGame
    stakes: Stakes
    number: int  # within its match
    turns: tuple[ReplayedTurn, ...]
    cube_actions: tuple[ReplayedCubeAction, ...]
    findings: tuple[Finding, ...]
    cube: Cube  # at the end
    winner: int | None
    points: int | None
    ending: Ending | None
    last_situation: Situation | None
    lacks_rolls: bool  # a roll was made, but its dice are not written
    from_opening: bool  # the first roll is an opening roll, not one from a set-up position
    supplied: tuple[SuppliedAction, ...]
    moved: Mapping[int, int]  # the entries that a swap puts elsewhere, with the index of their new place

    def order_of(self, entry: int) -> int:
        """An entry's place in the order of play."""
        return self.moved.get(entry, entry)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_fault]

    @property
    def level(self) -> int | None:
        """SINGLE, GAMMON or BACKGAMMON: by the board if it was played out, else by the points, where they tell."""
        if self.ending is Ending.PASS:
            return SINGLE
        last = next((turn for turn in reversed(self.turns) if turn.after), None)
        if self.ending is Ending.BEAR_OFF and last and last.after:
            return win_level(last.after.opponent)
        if self.ending is not Ending.RESIGNATION or self.winner is None or self.points is None:
            return None
        # Sites cut the points to those needed, so the least that explains them is all that is known.
        counting = min(self.points, self.stakes.away(self.winner) or self.points)
        exact = [level for level in WIN_NAMES if level * self.cube.value == self.points != self.stakes.length]
        return min(exact or [level for level in WIN_NAMES if level * self.cube.value >= counting], default=None)

    def situation(self, turn: ReplayedTurn) -> Situation | None:
        dice = higher_first(turn.dice) if turn.has_known_dice else None
        return Situation(turn.before, turn.side, dice, turn.cube, self.stakes) if turn.before else None

    def cube_situation(self, action: ReplayedCubeAction) -> Situation | None:
        offered = action.kind is not Kind.DOUBLE
        return (
            Situation(action.board, action.doubler, None, action.cube, self.stakes, offered) if action.board else None
        )

    def hops(self, turn: ReplayedTurn) -> Hops | None:
        """A legal play as one hop per die, with its hits; any other as it was written."""
        cell = turn.cell
        if not turn.is_legal or not turn.before or not turn.after or not any(turn.dice):
            return cell.hops
        if turn.inferred and turn.after not in cell.results(turn.before):
            return cell.hops  # legal as written, but taken to have been another play
        hops = hops_between(turn.before, turn.after, cell.routes)
        return legal_plays(turn.before, turn.dice)[turn.after] if hops is None else hops


@dataclass(frozen=True, slots=True)
class ReplayedMatch:
    record: WrittenMatch
    names: tuple[str, str]  # never empty, never equal
    games: list[ReplayedGame]
    score: tuple[int, int]
    file: str = ""
    number: int = 1  # its place in the file, unless an archive gave it another number
    place: int = 1
    archived_fingerprint: str | None = None  # an archive's, which holds however the match reads today
    lines: Sequence[str] = ()  # of the file, if it is text

    @property
    def faults(self) -> list[Finding]:
        return [fault for game in self.games for fault in game.faults]

    @property
    def key(self) -> MatchKey:
        return self.file, self.number

    def name(self, side: int | None) -> str | None:
        return None if side is None else self.names[side]

    @property
    def winner(self) -> int | None:
        length = self.games[-1].stakes.length
        return self.score.index(length) if length and length in self.score else None
