"""A match with a price on each turn and each cube decision. Without an analysis, every price is None.

Figures are those of the player who acts. A `worth` is in match-winning chances, or in money play in points.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bgtools.model.replayed import ReplayedGame, ReplayedMatch, ReplayedTurn
from bgtools.model.verdicts import LIKELY_SLIP, Candidate, CubeVerdict, Declined, Grade, RollVerdict, grade_name
from bgtools.rules import match_equity
from bgtools.rules.stakes import LEFT, Situation

NO_ANALYSER = "none"  # the engine of a match that nobody has analysed
STORED = "stored"  # the depth of an analysis that another program saved in a file
NO_DOUBLE, UNDECIDED = "no double", "undecided"


class PricedResignation(NamedTuple):
    """A resignation, with what it lost either player against playing on. At most one loss is above zero."""

    resign_loss: float | None = None
    accept_loss: float | None = None
    assumed: bool | None = None  # the game stops here, but the record does not show that the loser gave up here
    declined: Declined | None = None


@dataclass(kw_only=True, eq=False)
class Decision(ABC):
    """What a turn and a cube decision share."""

    game: ReplayedGame
    entry: int  # of the game's record; for a decision not to double, that of the roll
    roll: int  # its number in the game; for a cube decision, that of the next roll
    side: int
    situation: Situation | None  # a cube decision's is seen by the player who may double
    check_line: int | None = None  # as in ReplayedTurn
    declined: Declined | None = None

    @property
    @abstractmethod
    def judged(self) -> RollVerdict | Grade | None:
        """The verdict or grade that says how good the choice was."""

    @property
    def inferred(self) -> bool:
        return self.check_line is not None

    @property
    def line(self) -> int | None:
        entries = self.game.record.entries
        return entries[self.entry].line or None if self.entry < len(entries) else None

    @property
    def comment(self) -> str | None:
        return self.game.record.comments.get(self.entry)

    @property
    def best(self) -> str | None:
        return self.judged and self.judged.best

    @property
    def loss(self) -> float | None:
        return self.judged and self.judged.loss

    @property
    def counted(self) -> bool:
        return bool(self.judged and self.judged.counts)

    @property
    def grade(self) -> str | None:
        return grade_name(self.loss)

    @property
    def likely_slip(self) -> bool | None:
        return None if self.loss is None else self.loss >= LIKELY_SLIP

    @property
    def expected_loss(self) -> float | None:
        return self.judged and self.judged.expected_loss

    @cached_property
    def scale(self) -> match_equity.Scale | None:
        """What converts the player's equities to worths; None where the match equity table does not reach."""
        stakes = self.game.stakes
        if self.situation is None or (stakes.length and not match_equity.is_covered(stakes)):
            return None
        return match_equity.scale(stakes, self.side, self.situation.cube.value)

    def as_worth(self, difference: float | None) -> float | None:
        """What a difference of equities, such as a loss, is worth."""
        return None if difference is None or self.scale is None else difference * self.scale.per_equity

    @property
    def lost_worth(self) -> float | None:
        return self.as_worth(self.judged and self.judged.loss)


@dataclass(kw_only=True, eq=False)
class PricedTurn(Decision):
    turn: ReplayedTurn
    verdict: RollVerdict | None = None
    resignation: PricedResignation | None = None  # on the last roll of a game that ended so

    @property
    def judged(self) -> RollVerdict | None:
        return self.verdict

    @property
    def luck(self) -> float | None:
        return self.verdict and self.verdict.luck

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        return self.verdict.candidates if self.verdict else ()

    @property
    def alternatives(self) -> list[tuple[Candidate, float]]:
        """Each candidate with its loss; none for a forced play."""
        verdict = self.verdict
        return [(c, round(verdict.loss_of(c), 6)) for c in self.candidates] if verdict and self.candidates[1:] else []

    @property
    def plies(self) -> int | None:
        return self.candidates[0].plies if self.candidates else None

    @property
    def equity(self) -> float | None:
        """The equity after the play made."""
        return self.candidates[0].equity - (self.loss or 0.0) if self.candidates else None

    @property
    def worth(self) -> float | None:
        return None if self.equity is None or self.scale is None else self.scale.worth(self.equity)

    @property
    def worth_to_left(self) -> float | None:
        """The left player's chance to win the match, or in money play the lead in points to expect."""
        if (worth := self.worth) is None:
            return None
        if self.game.stakes.length:
            return worth if self.side == LEFT else 1 - worth
        left, right = self.game.stakes.score
        return left - right + (worth if self.side == LEFT else -worth)


@dataclass(kw_only=True, eq=False)
class PricedCube(Decision):
    action: str
    verdict: CubeVerdict | None = None
    choice: Grade | None = None

    @property
    def judged(self) -> Grade | None:
        return self.choice

    @property
    def loss(self) -> float | None:
        return self.choice and round(self.choice.loss, 6)

    @property
    def plies(self) -> int | None:
        return self.verdict and self.verdict.plies

    @property
    def alternatives(self) -> list[tuple[Candidate, float]]:
        """The player's own options, the best first, each with its loss."""
        if not (verdict := self.verdict) or not self.situation:
            return []
        is_answer = self.situation.offered
        options = verdict.options(self.game.stakes.beavers, answering=is_answer)
        chances = verdict.chances.flipped() if verdict.chances and is_answer else verdict.chances
        return [
            (
                Candidate(action, equity, chances, verdict.plies, action == self.action),
                round(max(options.values()) - equity, 6),
            )
            for action, equity in options.items()
        ]

    @property
    def is_written(self) -> bool:
        """False for a decision not to double, which no file writes down."""
        return self.action not in (NO_DOUBLE, UNDECIDED)


Priced = PricedTurn | PricedCube


class PricedGame(NamedTuple):
    replayed: ReplayedGame
    turns: list[PricedTurn]
    cubes: list[PricedCube]

    @property
    def decisions(self) -> list[Priced]:
        """The turns and cube decisions, in the order of play."""
        both: list[Priced] = [*self.cubes, *self.turns]
        return sorted(both, key=lambda decision: self.replayed.order_of(decision.entry))


class PricedMatch(NamedTuple):
    replayed: ReplayedMatch
    games: list[PricedGame]
    engine: str = NO_ANALYSER
    depth: str | None = None

    @property
    def declined(self) -> set[Declined | None]:
        """Every reason for which something has no price."""
        return {decision.declined for game in self.games for decision in game.decisions}
