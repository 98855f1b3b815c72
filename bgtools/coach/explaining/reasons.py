"""The parts of an explanation."""

from typing import NamedTuple

from bgtools.coach.mistakes import Mistake
from bgtools.model.verdicts import CubeVerdict
from bgtools.notation.diagram import Names
from bgtools.rules.match_equity import is_covered
from bgtools.rules.plays import Dice
from bgtools.rules.stakes import Situation

PLAYER, OPPONENT = "{player}", "{opponent}"  # in a reason's text, until `Explained.called` names them
NAMELESS = ("the player on roll", "the opponent")


class Reason(NamedTuple):
    """`measure` comes to `best` after the best action, and to `played` after the other."""

    measure: str
    text: str
    best: float | None = None
    played: float | None = None
    about: tuple[int, ...] = ()  # the points that it names, or the rolls, as in 65
    size: float = 0.0  # orders reasons of one sort; negative for what tempts a player to the worse action


class Reply(NamedTuple):
    """The next roll, after each of the two actions. Equities are the deciding player's."""

    dice: Dice
    best_equity: float
    played_equity: float
    best_reply: str | None = None
    played_reply: str | None = None
    market_lost: float | None = None


class CubeAdvice(NamedTuple):
    name: str
    code: str


_NO_DOUBLE = CubeAdvice("no double", "ND")
_DOUBLE_TAKE = CubeAdvice("double, take", "D/T")
_DOUBLE_PASS = CubeAdvice("double, pass", "D/P")
_TOO_GOOD = CubeAdvice("too good", "TG")
CUBE_ACTIONS = (_NO_DOUBLE, _DOUBLE_TAKE, _DOUBLE_PASS, _TOO_GOOD)


class AtScore(NamedTuple):
    """A cube verdict at one score, with the player on turn first. Both need 0 in money play."""

    away: int
    opponent_away: int
    verdict: CubeVerdict
    beavers: bool
    is_actual: bool

    @property
    def advice(self) -> str:
        return self.verdict.advice(self.beavers)

    @property
    def action(self) -> CubeAdvice:
        """The advice, without the answer to a double that is not made."""
        if self.verdict.should_double(self.beavers):
            return _DOUBLE_PASS if self.verdict.best_answer(self.beavers) == "pass" else _DOUBLE_TAKE
        return _TOO_GOOD if self.verdict.is_too_good(self.beavers) else _NO_DOUBLE


class Explained(NamedTuple):
    """The best action set against another. Equities are the deciding player's."""

    best: str
    played: str
    best_equity: float
    played_equity: float
    plies: int | None  # of those equities
    exact: bool
    reply_plies: int | None
    mistake: Mistake | None
    reasons: list[Reason]
    replies: list[Reply]
    given: str | None = None  # the action asked about; unless it is `played`, that is merely the next best
    scores: tuple[AtScore, ...] = ()

    def called(self, names: Names) -> "Explained":
        """The same, with its reasons as sentences that name the player on turn and the opponent."""
        return self._replace(reasons=[reason._replace(text=_sentences(reason.text, names)) for reason in self.reasons])


def _sentences(text: str, names: Names) -> str:
    sentences = (sentence.format(player=names[0], opponent=names[1]) for sentence in text.rstrip(".").split(". "))
    return " ".join(f"{'T' + one[1:] if one.startswith('the ') else one}." for one in sentences)


def has_table(situation: Situation) -> bool:
    """True for money play, and at the scores that the match equity table has."""
    return not situation.stakes.length or is_covered(situation.stakes)


def score_name(situation: Situation) -> str:
    """The score in words, such as "2-away to 4-away", with the player on turn first."""
    stakes, side = situation.stakes, situation.side
    return f"{stakes.away(side)}-away to {stakes.away(1 - side)}-away{', Crawford' if stakes.crawford else ''}"
