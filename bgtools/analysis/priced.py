"""A match with a price on each turn and each cube decision."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bgtools.analysis.questions import Declined, doubles
from bgtools.analysis.resignations import PricedResignation, priced_resignation
from bgtools.analysis.verdicts import CubeVerdict, Grade, RollVerdict, Verdict
from bgtools.model.replayed import ReplayedCubeAction, ReplayedGame, ReplayedMatch, ReplayedTurn
from bgtools.model.written import Kind
from bgtools.rules import match_equity
from bgtools.rules.stakes import Situation

NO_ANALYSER = "none"  # the engine of a file that holds no stored analysis

STORED = "stored"  # the depth of an analysis that another program saved in a file
UNDECIDED = "undecided"
Verdicts = Mapping[int, Verdict | Declined]  # on the `questions` of one game


def _scale(situation: Situation | None, side: int) -> match_equity.Scale | None:
    if situation is None or (situation.stakes.length and not match_equity.is_covered(situation.stakes)):
        return None
    return match_equity.scale(situation.stakes, side, situation.cube.value)


def _as_worth(equity: float | None, scale: match_equity.Scale | None) -> float | None:
    return None if equity is None or scale is None else equity * scale.per_equity


class PricedTurn(NamedTuple):
    """Figures are the roller's. A `worth` is in match-winning chances, or in money play in points."""

    roll: int
    turn: ReplayedTurn
    situation: Situation | None
    verdict: RollVerdict | None
    declined: Declined | None
    resignation: PricedResignation | None = None  # on the last roll of a game that ended so

    @property
    def luck(self) -> float | None:
        return self.verdict.luck if self.verdict else None

    @property
    def loss(self) -> float | None:
        return self.verdict.loss if self.verdict else None

    @property
    def counts(self) -> bool:
        return bool(self.verdict and self.verdict.counts)

    @property
    def equity(self) -> float | None:
        """After the play made."""
        if not self.verdict or not self.verdict.candidates:
            return None
        return self.verdict.candidates[0].equity - (self.loss or 0.0)

    @property
    def worth(self) -> float | None:
        scale, equity = _scale(self.situation, self.turn.side), self.equity
        return None if scale is None or equity is None else scale.worth(equity)

    @property
    def luck_worth(self) -> float | None:
        return _as_worth(self.luck, _scale(self.situation, self.turn.side))

    @property
    def lost_worth(self) -> float | None:
        return _as_worth(self.loss, _scale(self.situation, self.turn.side))


class PricedCube(NamedTuple):
    """One player's cube decision. `situation` and `verdict` are seen by the player who may double."""

    before_roll: int
    side: int
    action: str
    situation: Situation | None
    inferred: bool = False
    verdict: CubeVerdict | None = None
    grade: Grade | None = None
    declined: Declined | None = None
    line: int = 0  # for a decision not to double, that of the roll

    @property
    def lost_worth(self) -> float | None:
        return _as_worth(self.grade.loss if self.grade else None, _scale(self.situation, self.side))


class PricedGame(NamedTuple):
    replayed: ReplayedGame
    turns: list[PricedTurn]
    cubes: list[PricedCube]


class PricedMatch(NamedTuple):
    replayed: ReplayedMatch
    games: list[PricedGame]
    engine: str
    depth: str

    @property
    def declined(self) -> set[Declined | None]:
        """Every reason for which something has no price."""
        of_turns = {turn.declined for game in self.games for turn in game.turns}
        return of_turns | {cube.declined for game in self.games for cube in game.cubes}

    @property
    def has_crashed(self) -> bool:
        return Declined.CRASHED in self.declined


def _priced_turn(game: ReplayedGame, roll: int, turn: ReplayedTurn, verdict: Verdict | Declined) -> PricedTurn:
    if isinstance(verdict, Declined):
        return PricedTurn(roll, turn, game.situation(turn), None, verdict)
    is_priced = verdict.roll is not None and (verdict.roll.loss is not None or not turn.is_legal)
    return PricedTurn(roll, turn, game.situation(turn), verdict.roll, None if is_priced else Declined.NOT_STORED)


def _priced_action(game: ReplayedGame, action: ReplayedCubeAction, verdict: Verdict | Declined) -> PricedCube:
    line, situation = game.record.entries[action.entry].line, game.cube_situation(action)
    bare = PricedCube(action.before_roll, action.side, action.name, situation, action.inferred, line=line)
    if isinstance(verdict, Declined):
        return bare._replace(declined=verdict)
    if action.inferred or not (cube := verdict.cube):
        return bare._replace(declined=Declined.GUESSED if action.inferred else Declined.NOT_STORED)
    return bare._replace(verdict=cube, grade=cube.grade(action.name, game.stakes.beavers))


def _cube_actions(game: ReplayedGame, verdicts: Verdicts) -> Iterator[PricedCube]:
    priced = {action: verdicts[pair[0].entry] for pair in doubles(game) for action in pair if action}
    previous = None
    for action in game.cube_actions:
        otherwise = Declined.ANSWER_TO_BEAVER if previous is Kind.BEAVER else Declined.UNKNOWN
        yield _priced_action(game, action, priced.get(action, otherwise))
        previous = action.kind


def _decisions_to_wait(game: ReplayedGame, verdicts: Verdicts) -> Iterator[PricedCube]:
    for roll, turn in enumerate(game.turns, 1):
        verdict, situation = verdicts[turn.entry], game.situation(turn)
        if isinstance(verdict, Verdict) and verdict.cube and situation:
            grade = verdict.cube.grade_doubler(False, game.stakes.beavers)
            before, line = situation._replace(dice=None), game.record.entries[turn.entry].line
            yield PricedCube(roll, turn.side, grade.action, before, verdict=verdict.cube, grade=grade, line=line)


def _open_decision(game: ReplayedGame, verdict: Verdict | Declined | None) -> Iterator[PricedCube]:
    """The cube decision at which a saved position stops. Nobody has made it, so it loses nothing and does not count."""
    if isinstance(verdict, Verdict) and verdict.cube and (end := game.last_situation):
        best = verdict.cube.grade_doubler(False, game.stakes.beavers).best
        grade = Grade(UNDECIDED, best, 0.0, counted=False, close=False, error=None)
        yield PricedCube(len(game.turns) + 1, end.side, UNDECIDED, end, verdict=verdict.cube, grade=grade)


def priced_game(game: ReplayedGame, verdicts: Verdicts) -> PricedGame:
    turns = [_priced_turn(game, roll, turn, verdicts[turn.entry]) for roll, turn in enumerate(game.turns, 1)]
    if turns:
        last = turns[-1]
        equity = (last.declined or Declined.NOT_STORED) if last.equity is None else last.equity
        turns[-1] = last._replace(resignation=priced_resignation(game, equity))
    cubes = [*_cube_actions(game, verdicts), *_decisions_to_wait(game, verdicts)]
    cubes += _open_decision(game, verdicts.get(len(game.record.entries)))
    return PricedGame(game, turns, sorted(cubes, key=lambda cube: cube.before_roll))
