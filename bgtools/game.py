"""A game, and what the players did in it: views of a replayed match."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bgtools.collection.loaded import LoadedMatch
from bgtools.model.replayed import ReplayedCubeAction, ReplayedGame, ReplayedTurn, Status
from bgtools.model.written import Entry
from bgtools.notation.plays import dice_text, short_form
from bgtools.position import Play, Position
from bgtools.printable import counted, printable
from bgtools.rules.plays import Dice, higher_first
from bgtools.rules.routes import result_of
from bgtools.rules.stakes import LEFT, Situation
from bgtools.tables.findings import FindingRow, finding_rows
from bgtools.tables.games import GameRow, game_row


@dataclass(frozen=True, repr=False)
class Game:
    """One game of a `Match`. Pairs have the left player first."""

    _match: LoadedMatch
    number: int  # within the match, from 1

    @property
    def _replayed(self) -> ReplayedGame:
        return self._match.replayed.games[self.number - 1]

    @cached_property
    def _row(self) -> GameRow:
        return game_row(self._match.replayed, self._replayed)

    @property
    def players(self) -> tuple[str, str]:
        return self._match.names

    @property
    def score(self) -> tuple[int, int]:
        """When the game began."""
        return self._replayed.stakes.score

    @property
    def crawford(self) -> bool:
        return self._row.crawford

    @property
    def winner(self) -> str | None:
        return self._row.winner

    @property
    def points(self) -> int | None:
        return self._row.points

    @property
    def cube(self) -> int:
        """Its value at the end."""
        return self._row.cube

    @property
    def ending(self) -> str | None:
        """One of "bear-off", "pass", "resignation" and "forfeit"; None if the game is unfinished."""
        return self._row.ending

    @property
    def win_type(self) -> str | None:
        """One of "single", "gammon" and "backgammon", where the record tells."""
        return self._row.win_type

    @property
    def line(self) -> int | None:
        return self._row.line

    @property
    def comment(self) -> str | None:
        """What stands before the first action."""
        return self._replayed.record.comments.get(-1)

    @property
    def findings(self) -> tuple[FindingRow, ...]:
        return tuple(finding_rows(self._match.replayed, self._replayed))

    @cached_property
    def turns(self) -> tuple["Turn", ...]:
        """One for each written roll."""
        return tuple(Turn(self, index) for index in range(len(self._replayed.turns)))

    @cached_property
    def actions(self) -> tuple["Turn | CubeAction", ...]:
        """The turns and the cube actions, in the order of play."""
        cube_actions = [CubeAction(self, index) for index in range(len(self._replayed.cube_actions))]
        actions: list[Turn | CubeAction] = [*self.turns, *cube_actions]
        return tuple(sorted(actions, key=lambda action: action._replayed.entry))

    @property
    def position(self) -> Position | None:
        """Where the record of the game stops, with the left player at the bottom; None if that is not known."""
        game = self._replayed
        if game.turns and (game.turns[-1].after is None or (not game.from_opening and len(game.turns) == 1)):
            return self._as_seated(game.situation(game.turns[-1]) or game.last_situation)
        return self._as_seated(game.last_situation)

    def _as_seated(self, situation: Situation | None) -> Position | None:
        return Position._of(situation, self.players, self._match.origin) if situation else None

    def __repr__(self) -> str:
        result = f"{self.winner} wins {counted(self.points or 0, 'point')}" if self.winner else "unfinished"
        counts = f"{counted(len(self.turns), 'turn')}, {counted(len(self._replayed.faults), 'fault')}"
        return printable(f"<Game {self.number} at {self.score[0]}-{self.score[1]}: {result}; {counts}>")

    def _repr_svg_(self) -> str | None:
        position = self.position
        return position.svg() if position else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._match, self.number)


@dataclass(frozen=True, repr=False)
class _Action(ABC):
    """What turns and cube actions share."""

    game: Game
    _index: int  # among the game's actions of this class

    @property
    @abstractmethod
    def _replayed(self) -> ReplayedTurn | ReplayedCubeAction: ...

    @property
    @abstractmethod
    def _situation(self) -> Situation | None: ...

    @property
    def _entry(self) -> Entry:
        return self.game._replayed.record.entries[self._replayed.entry]

    @property
    def player(self) -> str:
        return self.game.players[self._replayed.side]

    @property
    def position(self) -> Position | None:
        """Just before the play or cube action, with the player on turn at the bottom; None if it is not known."""
        if (situation := self._situation) is None:
            return None
        names = self.game.players[situation.side], self.game.players[1 - situation.side]
        return Position._of(situation.seated(LEFT), names, self.game._match.origin)

    @property
    def inferred(self) -> bool:
        """True if the record has a fault, and the ways to read it disagree on this position, dice or play."""
        return self._replayed.inferred

    @property
    def line(self) -> int | None:
        """In the file; None in formats without lines."""
        return self._entry.line or None

    @property
    def written(self) -> str:
        """As the file has it."""
        return self._entry.cell.text

    @property
    def comment(self) -> str | None:
        return self.game._replayed.record.comments.get(self._replayed.entry)

    def _repr_svg_(self) -> str | None:
        position = self.position
        return position.svg() if position else None


@dataclass(frozen=True, repr=False)
class Turn(_Action):
    """One written roll, with its play."""

    @property
    def _replayed(self) -> ReplayedTurn:
        return self.game._replayed.turns[self._index]

    @property
    def _situation(self) -> Situation | None:
        return self.game._replayed.situation(self._replayed)

    @property
    def action(self) -> str:
        """Always "roll", which tells a turn from the cube actions in `Game.actions`."""
        return "roll"

    @property
    def number(self) -> int:
        """Within the game, from 1: the `roll` of the tables."""
        return self._index + 1

    @property
    def dice(self) -> Dice | None:
        """The higher die first. None only for a roll that `--fix` supplied, if the play leaves its dice open."""
        return higher_first(self._replayed.dice) if self._replayed.has_known_dice else None

    @property
    def status(self) -> str:
        """One of "legal", "faulty", "unplayed", "unchecked" and "void"."""
        return self._replayed.status.value

    @property
    def play(self) -> Play | str | None:
        """A `Play` if it is legal and taken as made; otherwise plain text, or None if no play is recorded."""
        turn, position = self._replayed, self.position
        if (hops := self.game._replayed.hops(turn)) is None:
            return None
        is_legal = turn.is_legal
        if position and turn.before and is_legal and result_of(turn.before, turn.dice, hops) == turn.after:
            return Play(position, hops)
        return short_form(hops)

    def __repr__(self) -> str:
        words = [f"Turn {self.number}:", self.player, f"{dice_text(self.dice) if self.dice else '??'}:", self.play]
        if self._replayed.status is not Status.LEGAL:
            words.append(f"({self.status})")
        if self.inferred:
            words.append("(inferred)")
        return printable(f"<{' '.join(filter(None, words))}>")

    def _repr_svg_(self) -> str | None:
        play = self.play
        return play._repr_svg_() if isinstance(play, Play) else super()._repr_svg_()


@dataclass(frozen=True, repr=False)
class CubeAction(_Action):
    """A double or its answer. In its position, the doubler is the player on turn."""

    @property
    def _replayed(self) -> ReplayedCubeAction:
        return self.game._replayed.cube_actions[self._index]

    @property
    def _situation(self) -> Situation | None:
        return self.game._replayed.cube_situation(self._replayed)

    @property
    def action(self) -> str:
        """One of "double", "take", "pass" and "beaver", as in the table `cubes`. A raccoon is a second beaver."""
        return self._replayed.name

    @property
    def cube(self) -> int:
        """Its value before the double."""
        return self._replayed.cube.value

    @property
    def before_roll(self) -> int:
        """The number of the turn that it comes before."""
        return self._replayed.before_roll

    def __repr__(self) -> str:
        return printable(f"<CubeAction: {self.action} by {self.player} before roll {self.before_roll}>")
