"""A game of a match, and what the audit found in it."""

from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from bgtools.api.actions import CubeAction, Turn
from bgtools.api.position import Position
from bgtools.base.printable import counted, printable
from bgtools.model.corrections import Correction
from bgtools.model.priced import Priced, PricedTurn
from bgtools.model.replayed import ReplayedGame
from bgtools.rules.stakes import Situation
from bgtools.tables.findings import finding_rows
from bgtools.tables.games import GameRow, game_row

if TYPE_CHECKING:
    from bgtools.api.match import Match


class Finding(SimpleNamespace):
    """A fault or a note. Its attributes are the columns of the table `findings`, and `correction`."""

    correction: Correction | None

    @property
    def is_fault(self) -> bool:
        return bool(self.severity == "fault")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a finding never changes")

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        where = f"line {self.line}" if self.line else f"game {self.game}"
        return printable(f"<Finding: {self.file}, {where}: {self.code}: {self.message}>")


@dataclass(frozen=True, repr=False)
class Game:
    """One game of a `Match`. Pairs have the left player first."""

    _match: "Match"
    number: int  # within the match, from 1

    @property
    def _replayed(self) -> ReplayedGame:
        return self._match._replayed.games[self.number - 1]

    @cached_property
    def _row(self) -> GameRow:
        return game_row(self._match._replayed, self._replayed)

    @property
    def players(self) -> tuple[str, str]:
        return self._match.players

    @property
    def score(self) -> tuple[int, int]:
        """The score when the game began."""
        return self._replayed.stakes.score

    @property
    def crawford(self) -> bool:
        return self._row["crawford"]

    @property
    def winner(self) -> str | None:
        return self._row["winner"]

    @property
    def points(self) -> int | None:
        return self._row["points"]

    @property
    def cube(self) -> int:
        """The cube's value at the end."""
        return self._row["cube"]

    @property
    def ending(self) -> str | None:
        """How it ended: "bear-off", "pass", "resignation" or "forfeit"; None if it is unfinished."""
        return self._row["ending"]

    @property
    def win_type(self) -> str | None:
        """The size of the win: "single", "gammon" or "backgammon", where the record tells."""
        return self._row["win_type"]

    @property
    def line(self) -> int | None:
        return self._row["line"]

    @property
    def comment(self) -> str | None:
        """The comment that stands before the first action."""
        return self._replayed.record.comments.get(-1)

    @property
    def findings(self) -> tuple[Finding, ...]:
        rows = zip(finding_rows(self._match._replayed, self._replayed), self._replayed.findings, strict=True)
        return tuple(Finding(**row, correction=finding.correction) for row, finding in rows)

    @cached_property
    def _decisions(self) -> list[Priced]:
        return self._match._priced.games[self.number - 1].decisions

    @cached_property
    def decisions(self) -> tuple[Turn | CubeAction, ...]:
        """The actions, and among them each decision not to double that the analysis priced."""
        return tuple(
            (Turn if isinstance(d, PricedTurn) else CubeAction)(self, n) for n, d in enumerate(self._decisions)
        )

    @cached_property
    def actions(self) -> tuple[Turn | CubeAction, ...]:
        """The turns and the written cube actions, in the order of play."""
        return tuple(one for one in self.decisions if isinstance(one._priced, PricedTurn) or one._priced.is_written)

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """A `Turn` for each written roll."""
        return tuple(action for action in self.decisions if isinstance(action, Turn))

    @property
    def position(self) -> Position | None:
        """The game's last position, with the left player at the bottom; None if that is not known."""
        game = self._replayed
        if game.turns and (game.turns[-1].after is None or (not game.from_opening and len(game.turns) == 1)):
            return self._as_seated(game.situation(game.turns[-1]) or game.last_situation)
        return self._as_seated(game.last_situation)

    def _as_seated(self, situation: Situation | None) -> Position | None:
        return Position._of(situation, self.players, self._match._guard) if situation else None

    def __repr__(self) -> str:
        result = f"{self.winner} wins {counted(self.points or 0, 'point')}" if self.winner else "unfinished"
        counts = f"{counted(len(self.turns), 'turn')}, {counted(len(self._replayed.faults), 'fault')}"
        return printable(f"<Game {self.number} at {self.score[0]}-{self.score[1]}: {result}; {counts}>")

    def _repr_svg_(self) -> str | None:
        position = self.position
        return position.svg() if position else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._match, self.number)
