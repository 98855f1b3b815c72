"""What an analyser says about a roll or a cube, and how decisions are graded and counted from that."""

from enum import StrEnum
from typing import NamedTuple

from bgtools.rules import match_equity

ERROR, BLUNDER = 0.02, 0.08
JOKER = 0.3
LIKELY_SLIP = 1.5  # more than any decision lost in 400 matches that a server recorded
SPAN_OVER = 10  # a play counts if this many best plays differ by at least _TRIVIAL_SPAN
_TRIVIAL_SPAN = 0.0001
_TRIVIAL_CUBE = 0.001
OBVIOUS_CUBE = 0.2
DOUBLING = ("no double", "double")
CANDIDATES_KEPT = 5  # of a roll's plays, besides the one made
_HOPELESS = -0.9
_GNU_CLOSE_CUBE = 0.16


def grade_name(loss: float | None) -> str | None:
    if loss is None or loss < ERROR:
        return None
    return "blunder" if loss >= BLUNDER else "error"


def rounded(figure: float) -> float:
    return round(float(figure), 6) + 0.0  # the sum has no negative zero


def _as_stated(stated: bool | None, by_our_rule: bool) -> bool:
    return by_our_rule if stated is None else stated


class Declined(StrEnum):
    """Why a roll or a cube action has no price."""

    VOID = "it is no real roll"
    UNKNOWN = "the position is not known"
    GUESSED = "the position rests on a guess"
    NO_DICE = "the dice are not known"
    DEAD_CUBE = "the cube is dead"
    ANSWER_TO_BEAVER = "answers to a beaver are not priced"
    GAME_OVER = "the game is over"
    MATCH_OVER = "the match was already over"
    BEYOND_TABLE = f"the match equity table ends at {match_equity.MOST_AWAY} points to go"
    NO_CRAWFORD_RULE = "the match equity table assumes the Crawford rule, and this match has none"
    NOT_STORED = "the file holds no analysis of it"
    READS_DIFFERENTLY = "it was read differently when it was analysed"
    CRASHED = "the engine crashed"
    NOT_BY_CHOICE = "the game was lost on time or abandoned"
    DOUBTFUL_RESULT = "the result is in doubt"
    NOT_AFTER_A_PLAY = "it follows a cube action or an illegal play"


class Chances(NamedTuple):
    """The chances of each result, which include the larger ones: `win` counts gammons too."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    def flipped(self) -> "Chances":
        return Chances(1 - self.win, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon)


class Candidate(NamedTuple):
    play: str
    equity: float
    chances: Chances | None
    plies: int | None
    played: bool


class RollVerdict(NamedTuple):
    luck: float | None
    candidates: tuple[Candidate, ...]  # best first
    loss: float | None  # None if no legal play was made
    span: float  # from the best of the top ten plays to the worst
    counted: bool | None = None  # another program's own word, which overrides our rule
    is_stored: bool = False
    exact: bool = False  # solved to the end of the game, and so without plies
    expected_loss: float | None = None  # its difficulty, which another program's analysis lacks

    @property
    def best(self) -> str | None:
        return self.candidates[0].play if self.candidates else None

    @property
    def counts(self) -> bool:
        return self.loss is not None and _as_stated(self.counted, self.span >= _TRIVIAL_SPAN)

    def loss_of(self, candidate: Candidate) -> float:
        """What a candidate loses against the best; never below zero, though one set aside early can seem better."""
        loss = self.candidates[0].equity - candidate.equity
        return loss if self.is_stored else max(0.0, loss)


class Grade(NamedTuple):
    """How good one player's cube decision was."""

    best: str
    loss: float
    counts: bool
    close: bool  # GNU Backgammon counts it
    error: str | None
    expected_loss: float | None = None


class CubeVerdict(NamedTuple):
    """The equities of the player who may double."""

    no_double: float
    double_take: float
    double_pass: float
    chances: Chances | None
    plies: int | None
    counted: bool | None = None  # another program's own word on the doubler's decision, which overrides our rule
    answer_counted: bool | None = None
    exact: bool = False
    expected_loss: float | None = None
    expected_answer_loss: float | None = None

    def if_taken(self, beavers: bool) -> float:
        return min(self.double_take, 2 * self.double_take) if beavers else self.double_take

    def gain_from_doubling(self, beavers: bool) -> float:
        return round(min(self.if_taken(beavers), self.double_pass) - self.no_double, 9)

    def grade_doubler(self, doubled: bool, beavers: bool) -> Grade:
        stay, taken, passed = self.no_double, self.if_taken(beavers), self.double_pass
        gain = self.gain_from_doubling(beavers)
        loss = max(0.0, -gain if doubled else gain)
        obvious = abs(gain) < _TRIVIAL_CUBE or -gain > OBVIOUS_CUBE or max(stay, taken) < _HOPELESS
        if doubled:
            error = "too good to double" if stay > passed else "early double"
        else:
            error = "missed cash" if taken > passed else "missed double"
        action, other = ("double", "no double") if doubled else ("no double", "double")
        close = doubled or -gain < _GNU_CLOSE_CUBE
        return Grade(
            other if loss else action,
            loss,
            _as_stated(self.counted, not obvious or loss >= _TRIVIAL_CUBE),
            close,
            error if loss else None,
            self.expected_loss,
        )

    def answers(self, beavers: bool) -> dict[str, float]:
        """What each answer leaves the doubler."""
        return {"take": self.double_take, "pass": self.double_pass} | (
            {"beaver": 2 * self.double_take} if beavers else {}
        )

    def options(self, beavers: bool, *, answering: bool) -> dict[str, float]:
        """The equity of each action, for the player who decides; the best first."""
        if answering:
            return {name: -equity for name, equity in sorted(self.answers(beavers).items(), key=lambda pair: pair[1])}
        waiting, doubling = {"no double": self.no_double}, {"double": min(self.answers(beavers).values())}
        return doubling | waiting if self.should_double(beavers) else waiting | doubling

    def grade_answer(self, answer: str, beavers: bool) -> Grade:
        values = self.answers(beavers or answer == "beaver")
        best = min(values, key=lambda action: (values[action], action != answer))
        loss = values[answer] - values[best]
        error = "missed beaver" if (answer, best) == ("take", "beaver") else f"wrong {answer}"
        counted = _as_stated(self.answer_counted, abs(self.double_take - self.double_pass) >= _TRIVIAL_CUBE)
        return Grade(best, loss, counted, True, error if loss else None, self.expected_answer_loss)

    def grade(self, action: str, beavers: bool) -> Grade:
        if action in DOUBLING:
            return self.grade_doubler(action == "double", beavers)
        return self.grade_answer(action, beavers)

    def best_answer(self, beavers: bool) -> str:
        return self.grade_answer("take", beavers).best

    def should_double(self, beavers: bool) -> bool:
        """True if doubling is right, as it is for a certain win, though playing on would cost nothing."""
        gain = self.gain_from_doubling(beavers)
        return gain > 0 or (self.best_answer(beavers) == "pass" and gain > -_TRIVIAL_CUBE)

    def is_too_good(self, beavers: bool) -> bool:
        return self.no_double > self.double_pass and not self.should_double(beavers)

    def best_action(self, beavers: bool) -> str:
        """`no double`, or a double with its right answer."""
        return self.advice(beavers) if self.should_double(beavers) else "no double"

    def advice(self, beavers: bool) -> str:
        """The right action for both players, as in `no double, take`."""
        waiting = "too good to double" if self.is_too_good(beavers) else "no double"
        return f"{'double' if self.should_double(beavers) else waiting}, {self.best_answer(beavers)}"


class Verdict(NamedTuple):
    roll: RollVerdict | None = None
    cube: CubeVerdict | None = None
