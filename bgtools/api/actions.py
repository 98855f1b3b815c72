"""What the players did in a game, each with its price if the match is analysed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bgtools.analysis.hints import hint_from
from bgtools.api.advice import Advice
from bgtools.api.position import Play, Position
from bgtools.base.printable import printable
from bgtools.coach.mistakes import mistake_of
from bgtools.errors import BgtoolsError
from bgtools.model.priced import Priced, PricedCube, PricedTurn
from bgtools.model.replayed import Status
from bgtools.model.verdicts import CubeVerdict, Verdict
from bgtools.notation.plays import dice_text, short_form
from bgtools.rules.plays import Dice, higher_first
from bgtools.rules.routes import result_of
from bgtools.rules.stakes import LEFT

if TYPE_CHECKING:
    from bgtools.api.explanation import Explanation
    from bgtools.api.game import Game


class Alternative(NamedTuple):
    """A play or a cube action that the analysis priced. Its fields are columns of the table `alternatives`."""

    rank: int
    play: str
    played: bool
    equity: float
    loss: float
    plies: int | None
    win: float | None = None
    win_gammon: float | None = None
    win_backgammon: float | None = None
    lose_gammon: float | None = None
    lose_backgammon: float | None = None


@dataclass(frozen=True, repr=False)
class _Action:
    """What turns and cube actions share. A figure is None where there is no analysis."""

    game: "Game"
    _index: int  # among the game's decisions

    @property
    def _priced(self) -> Priced:
        return self.game._decisions[self._index]

    @property
    def player(self) -> str:
        return self.game.players[self._priced.side]

    @property
    def position(self) -> Position | None:
        """The position just before it, with the player on turn at the bottom; None if that is not known."""
        if (situation := self._priced.situation) is None:
            return None
        names = self.game.players[situation.side], self.game.players[1 - situation.side]
        return Position._of(situation.seated(LEFT), names, self.game._match._guard)

    @property
    def inferred(self) -> bool:
        """True if the record has a fault, and the ways to read it disagree on this position, dice or play."""
        return self._priced.inferred

    @property
    def line(self) -> int | None:
        """Its line in the file; None in formats without lines."""
        return self._priced.line

    @property
    def written(self) -> str:
        """Its text, as the file has it."""
        priced = self._priced
        return (
            ""
            if isinstance(priced, PricedCube) and not priced.is_written
            else priced.game.record.entries[priced.entry].cell.text
        )

    @property
    def comment(self) -> str | None:
        return self._priced.comment

    @property
    def best(self) -> str | None:
        return self._priced.best

    @property
    def loss(self) -> float | None:
        """The equity that the player gave up, against the best action."""
        return self._priced.loss

    @property
    def luck(self) -> float | None:
        """How much better the roll was for the player than the average one. A cube action has none."""
        return self._priced.luck if isinstance(self._priced, PricedTurn) else None

    @property
    def counted(self) -> bool:
        """Whether it counts towards PR."""
        return self._priced.counted

    @property
    def grade(self) -> str | None:
        """One of "error" and "blunder", if it is either."""
        return self._priced.grade

    @property
    def mistake(self) -> str | None:
        """What went wrong in an error, such as "missed hit", if one thing stands out."""
        mistake = mistake_of(self._priced)
        return mistake and mistake.value

    @property
    def alternatives(self) -> tuple[Alternative, ...] | None:
        """The leading choices, the best first, seen by the player. A forced play has none."""
        if not self._priced.verdict:
            return None
        return tuple(
            Alternative(rank, c.play, c.played, c.equity, loss, c.plies, *(c.chances or ()))
            for rank, (c, loss) in enumerate(self._priced.alternatives, 1)
        )

    def advice(self) -> Advice:
        """The best action, with the table `hints`. It quotes the analysis, or else asks the engine."""
        position, verdict = self._known_position(), self._priced.verdict
        if not verdict or not self.alternatives:
            return position.advice()
        whole = Verdict(cube=verdict) if isinstance(verdict, CubeVerdict) else Verdict(roll=verdict)
        return Advice(hint_from(position._situation, whole))

    def explain(self, play: str | None = None) -> "Explanation":
        """Why the best action beats this one, or `play`. It quotes the analysis, or else asks the engine."""
        from bgtools.api.explanation import Explanation
        from bgtools.coach.explaining.priced import comparison_of, explained

        position = self._known_position()
        if not (
            comparison := comparison_of(self._priced, play=position.play(play) if play and position.dice else play)
        ):
            return position.explain(play or self._choice)
        why = explained(comparison, self.game._match._priced.engine)
        return Explanation(position._situation, position._names, why, position._guard)

    def _known_position(self) -> Position:
        if (position := self.position) is None or self.inferred:
            raise BgtoolsError("the position is not known, or rests on a guess")
        return position

    @property
    def _choice(self) -> str | None:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        position = self.position
        return position.svg() if position else None


@dataclass(frozen=True, repr=False)
class Turn(_Action):
    """One written roll, with its play."""

    @property
    def _turn(self) -> PricedTurn:
        assert isinstance(self._priced, PricedTurn)
        return self._priced

    @property
    def action(self) -> str:
        """Always "roll", which tells a turn from the cube actions in `Game.actions`."""
        return "roll"

    @property
    def number(self) -> int:
        """Its number within the game, from 1: the `roll` of the tables."""
        return self._priced.roll

    @property
    def dice(self) -> Dice | None:
        """The dice, the higher first. None only for a roll that `--fix` supplied, if its play leaves them open."""
        return higher_first(self._turn.turn.dice) if self._turn.turn.has_known_dice else None

    @property
    def status(self) -> str:
        """One of "legal", "faulty", "unplayed", "unchecked" and "void"."""
        return self._turn.turn.status.value

    @property
    def play(self) -> Play | str | None:
        """A `Play` if it is legal and taken as made; otherwise plain text, or None if no play is recorded."""
        turn, position = self._turn.turn, self.position
        if (hops := self._priced.game.hops(turn)) is None:
            return None
        is_legal = turn.is_legal
        if position and turn.before and is_legal and result_of(turn.before, turn.dice, hops) == turn.after:
            return Play(position, hops)
        return short_form(hops)

    @property
    def no_double(self) -> "CubeAction | None":
        """The decision not to double before this roll, where there was one and it is priced."""
        before = self.game._decisions[self._index - 1]
        return CubeAction(self.game, self._index - 1) if self._index and before.entry == self._priced.entry else None

    @property
    def _choice(self) -> str | None:
        return play if isinstance(play := self.play, Play) else None

    def __repr__(self) -> str:
        words = [f"Turn {self.number}:", self.player, f"{dice_text(self.dice) if self.dice else '??'}:", self.play]
        if self._turn.turn.status is not Status.LEGAL:
            words.append(f"({self.status})")
        if self.inferred:
            words.append("(inferred)")
        return printable(f"<{' '.join(filter(None, words))}>")

    def _repr_svg_(self) -> str | None:
        play = self.play
        return play._repr_svg_() if isinstance(play, Play) else super()._repr_svg_()


@dataclass(frozen=True, repr=False)
class CubeAction(_Action):
    """A double, its answer, or a decision not to double. In its position, the doubler is the player on turn."""

    @property
    def action(self) -> str:
        """One of "double", "take", "pass", "beaver" and "no double". A raccoon is a second beaver."""
        assert isinstance(self._priced, PricedCube)
        return self._priced.action

    @property
    def _choice(self) -> str:
        return self.action

    @property
    def cube(self) -> int:
        """The cube's value before the double."""
        priced = self._priced
        written = (action.cube for action in priced.game.cube_actions if action.entry == priced.entry)
        return (priced.situation.cube if priced.situation else next(written)).value

    @property
    def before_roll(self) -> int:
        """The number of the turn that it comes before."""
        return self._priced.roll

    def __repr__(self) -> str:
        return printable(f"<CubeAction: {self.action} by {self.player} before roll {self.before_roll}>")
