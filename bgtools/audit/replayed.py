"""A match as it was played: what the replayer hands to tables, analysis and writers."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bgtools.audit.findings import Finding
from bgtools.audit.follow import legal_results
from bgtools.record import Game, Kind, Match
from bgtools.rules.board import Board
from bgtools.rules.plays import Dice, Hops, higher_first, legal_plays
from bgtools.rules.routes import hops_between
from bgtools.rules.stakes import CENTRED, Cube, Situation, Stakes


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


class Turn(NamedTuple):
    """One written roll. Both boards are seen by the roller, and are None where unknown."""

    action: int  # index into the record's actions
    side: int
    dice: Dice
    before: Board | None
    after: Board | None
    cube: Cube
    status: Status
    inferred: bool  # the position or the dice rest on a guess


class CubeAction(NamedTuple):
    """A double or its answer. `board` is seen by the doubler, and `cube` is the cube before the offer."""

    action: int
    side: int
    kind: Kind
    before_roll: int
    doubler: int
    board: Board | None
    cube: Cube
    inferred: bool


@dataclass(slots=True)
class ReplayedGame:
    record: Game
    stakes: Stakes
    turns: list[Turn] = field(default_factory=list)
    cube_actions: list[CubeAction] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    cube: Cube = CENTRED  # at the end
    winner: int | None = None
    points: int | None = None
    ending: Ending | None = None
    last_situation: Situation | None = None
    lacks_rolls: bool = False  # a roll was made, but its dice are not written
    from_opening: bool = True  # the first roll is an opening roll, not one from a set-up position

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_fault]

    def distrust_from(self, action: int) -> None:
        """The positions from this action on prove doubtful, however legal their plays looked."""
        self.turns[:] = [t._replace(inferred=True) if t.action >= action else t for t in self.turns]
        self.cube_actions[:] = [c._replace(inferred=True) if c.action >= action else c for c in self.cube_actions]

    def situation(self, turn: Turn) -> Situation | None:
        return turn.before and Situation(turn.before, turn.side, higher_first(turn.dice), turn.cube, self.stakes)

    def cube_situation(self, action: CubeAction) -> Situation | None:
        offered = action.kind is not Kind.DOUBLE
        return action.board and Situation(action.board, action.doubler, None, action.cube, self.stakes, offered)

    def hops(self, turn: Turn) -> Hops | None:
        """A legal play as one hop per die, with its hits; any other as it was written."""
        cell = self.record.actions[turn.action].cell
        if turn.status is not Status.LEGAL or not turn.before or not turn.after:
            return cell.hops
        if turn.inferred and turn.after not in legal_results(turn.before, cell):
            return cell.hops  # legal as written, but taken to have been another play
        hops = hops_between(turn.before, turn.after, cell.routes)
        return legal_plays(turn.before, turn.dice)[turn.after] if hops is None else hops


@dataclass(slots=True)
class ReplayedMatch:
    record: Match
    names: tuple[str, str]  # never empty, never equal
    games: list[ReplayedGame]
    score: tuple[int, int]

    @property
    def faults(self) -> list[Finding]:
        return [fault for game in self.games for fault in game.faults]

    @property
    def winner(self) -> int | None:
        length = self.record.rules.length
        return self.score.index(length) if length and length in self.score else None
