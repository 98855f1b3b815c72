"""Prices the decision in a position, and chooses the two actions to compare."""

from collections.abc import Sequence

from bgtools.analysis.answering import answer
from bgtools.analysis.depths import Depth
from bgtools.analysis.hints import ranked, thorough
from bgtools.analysis.questions import about_position
from bgtools.coach.explaining.cubes import explain_cube
from bgtools.coach.explaining.outcomes import EXACT, Sight
from bgtools.coach.explaining.plays import explain_play
from bgtools.coach.explaining.reasons import Explained
from bgtools.errors import EngineError
from bgtools.model.verdicts import Declined
from bgtools.rules.board import Board
from bgtools.rules.stakes import Situation

_CUBE_SIGHT = Sight(3)  # any deeper verdict is a rollout, which cannot be taken apart roll by roll


def explain(situation: Situation, depth: Depth, played: Board | None = None, actions: Sequence[str] = ()) -> Explained:
    """The best against the play that leaves the board as `played`, or cube `actions`; else the next best."""
    question = about_position(situation)
    if isinstance(question, Declined):
        raise EngineError(f"no explanation: {question}")
    if not question.situation.dice and not question.cube_action:
        raise EngineError("no explanation: there are no dice to play, and the player on turn cannot double")
    verdict = answer(question._replace(played=played), thorough(depth))
    if verdict.cube:
        return explain_cube(question.situation, verdict.cube, actions, EXACT if verdict.cube.exact else _CUBE_SIGHT)
    assert verdict.roll
    best, *others = ranked(question.situation, verdict.roll)
    other = next((candidate for candidate in others if candidate.played), others[0] if others else best)
    return explain_play(question.situation, other, best, Sight(best.plies, verdict.roll.exact))
