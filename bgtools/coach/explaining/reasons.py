"""The parts of an explanation."""

from collections.abc import Iterable
from typing import NamedTuple

from bgtools.analysis.verdicts import CubeVerdict
from bgtools.coach.mistakes import Mistake
from bgtools.notation.words import listed, point_name
from bgtools.rules.plays import Dice


class Reason(NamedTuple):
    """`measure` comes to `best` after the best action, and to `played` after the other. See docs/explaining.md."""

    measure: str
    text: str
    best: float | None = None
    played: float | None = None
    about: tuple[int, ...] = ()  # the points that it names, or the rolls, as in 65
    size: float = 0.0  # orders reasons of one sort; negative where it speaks for the worse action


class Reply(NamedTuple):
    """The next roll, after each of the two actions. Equities are the deciding player's."""

    dice: Dice
    best_equity: float
    played_equity: float
    best_reply: str | None
    played_reply: str | None
    market_lost: float | None = None


class CubeAction(NamedTuple):
    name: str
    code: str


CUBE_ACTIONS = (
    CubeAction("no double", "ND"),
    CubeAction("double, take", "D/T"),
    CubeAction("double, pass", "D/P"),
    CubeAction("too good", "TG"),
)


class AtScore(NamedTuple):
    """The player on turn first; both need 0 in money play."""

    away: int
    opponent_away: int
    advice: str
    verdict: CubeVerdict
    is_actual: bool

    @property
    def action(self) -> CubeAction:
        """The advice, without the answer to a double that is not made."""
        return next(action for action in CUBE_ACTIONS if self.advice.startswith(action.name))


class Explained(NamedTuple):
    best: str
    played: str
    best_equity: float
    played_equity: float
    plies: int | None
    exact: bool
    mistake: Mistake | None
    reasons: list[Reason]
    replies: list[Reply]
    scores: tuple[AtScore, ...] = ()
    given: str | None = None  # the action asked about; unless it is `played`, that is merely the next best


def largest_first(reasons: Iterable[Reason]) -> list[Reason]:
    return sorted(reasons, key=lambda reason: -abs(reason.size))


def named(points: Iterable[int]) -> str:
    return listed([point_name(point) for point in points])
