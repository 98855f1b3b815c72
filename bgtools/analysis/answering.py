"""Answers a question exactly where that is cheap, and by the search elsewhere."""

from bgtools.analysis import search
from bgtools.analysis.depths import Depth
from bgtools.analysis.difficulty import glance
from bgtools.analysis.difficulty.model import model
from bgtools.analysis.engines import engine
from bgtools.analysis.exact.reach import is_solvable
from bgtools.analysis.questions import Question
from bgtools.model.verdicts import Verdict


def answer(question: Question, depth: Depth) -> Verdict:
    if not is_solvable(question.situation.board):
        return search.answer(question, depth)
    from bgtools.analysis.exact.answers import exact_answer  # it loads numpy

    return exact_answer(question)


def with_difficulty(question: Question, verdict: Verdict) -> Verdict:
    (roll, cube), situation, fitted = verdict, question.situation, model()
    if roll and situation.dice:
        seen = glance.at_play(engine(), situation, situation.dice) if len(roll.candidates) > 1 else None
        roll = roll._replace(expected_loss=fitted.expected_play_loss(seen))
    if cube:
        numbers = glance.at_cube(engine(), situation)
        cube = cube._replace(
            expected_loss=fitted.double.expected_loss(numbers),
            expected_answer_loss=fitted.answer.expected_loss(numbers),
        )
    return Verdict(roll, cube)
