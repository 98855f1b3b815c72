"""Exact verdicts on the positions that can be solved."""

from collections.abc import Iterable, Mapping

from bgtools.analysis.exact.reach import after_each_roll
from bgtools.analysis.exact.solver import Solved, after_plays
from bgtools.analysis.questions import Question
from bgtools.model.verdicts import (
    CANDIDATES_KEPT,
    SPAN_OVER,
    Candidate,
    Chances,
    CubeVerdict,
    RollVerdict,
    Verdict,
    rounded,
)
from bgtools.notation.plays import short_form
from bgtools.rules.board import OFF, pips
from bgtools.rules.plays import Dice, legal_plays, mean_over_rolls


def _chances(win: float) -> Chances:
    return Chances(rounded(win), 0.0, 0.0, 0.0, 0.0)


def _mean_of_best(figures_by_roll: Iterable[Iterable[float]]) -> float:
    return mean_over_rolls(map(max, figures_by_roll))


def _roll_verdict(question: Question, dice: Dice, values: Mapping[bytes, Solved], mean: float) -> RollVerdict:
    spelling = legal_plays(question.situation.board, dice)
    plays = []
    # Of plays that are worth the same, the one that bears off most comes first.
    for after in sorted(spelling, key=lambda after: (after.mover[OFF], -pips(after.mover), after), reverse=True):
        value, is_played = values[after.mover], after == question.played
        plays.append(
            Candidate(short_form(spelling[after]), rounded(value.equity), _chances(value.win), None, is_played)
        )
    plays.sort(key=lambda play: (play.equity, play.chances), reverse=True)
    best = plays[0].equity
    loss = next((rounded(best - play.equity) for play in plays if play.played), None)
    span = max(rounded(best - plays[:SPAN_OVER][-1].equity), loss or 0.0)
    kept = tuple(play for rank, play in enumerate(plays) if rank < CANDIDATES_KEPT or play.played)
    return RollVerdict(rounded(best - mean), kept, loss, span, exact=True)


def exact_answer(question: Question) -> Verdict:
    """The true verdict on a question whose board `is_solvable`."""
    situation = question.situation
    values = after_plays(situation)
    by_roll = [[values[after] for after in plays] for plays in after_each_roll(situation.board.mover)]
    chances = _chances(_mean_of_best((play.win for play in plays) for plays in by_roll))
    no_double = _mean_of_best((play.equity for play in plays) for plays in by_roll)
    roll = cube = None
    if question.cube_action:
        taken = _mean_of_best((play.if_doubled for play in plays) for plays in by_roll)
        cube = CubeVerdict(rounded(no_double), rounded(taken), 1.0, chances, None, exact=True)
    if situation.dice:
        roll = _roll_verdict(question, situation.dice, values, no_double)
    elif not cube:
        roll = RollVerdict(None, (Candidate("roll", rounded(no_double), chances, None, False),), None, 0.0, exact=True)
    return Verdict(roll, cube)
