"""Turns a decision into a question with one clear answer, and the reasons for it."""

from typing import NamedTuple

from bgtools.analysis.depths import Depth
from bgtools.analysis.questions import about_position
from bgtools.coach.explaining.deciding import explain
from bgtools.coach.explaining.reasons import Explained
from bgtools.coach.mistakes import board_after
from bgtools.model.verdicts import ERROR, Declined
from bgtools.rules.stakes import LEFT, Situation


class Card(NamedTuple):
    situation: Situation  # as `asked` gives it
    explained: Explained  # the best against the action taken, or against the next best if that was right
    was_right: bool


def asked(situation: Situation) -> Situation | None:
    """The same for every occurrence of one question, with the player who decides as LEFT. None if it has no price."""
    question = about_position(situation)
    if isinstance(question, Declined):
        return None
    plain = question.situation
    if not plain.stakes.length:
        plain = plain._replace(stakes=plain.stakes._replace(score=(0, 0)))
    return plain if plain.actor == LEFT else plain.seated(1 - LEFT)


def card_for(situation: Situation, played: str, best: str, depth: Depth) -> Card | None:
    """None unless a closer look also finds `best` best, and every other choice an error."""

    def is_same(action: str, other: str) -> bool:
        if not situation.dice:
            return action == other
        return board_after(situation.board, action) == board_after(situation.board, other)  # in any spelling

    def is_clear(explained: Explained) -> bool:
        return is_same(explained.best, best) and explained.best_equity - explained.played_equity >= ERROR

    explained, was_right = explain(situation, depth), is_same(played, best)
    if is_clear(explained) and not was_right and not is_same(played, explained.played):
        if situation.dice:
            explained = explain(situation, depth, board_after(situation.board, played))
        else:
            explained = explain(situation, depth, actions=[played])
    return Card(situation, explained, was_right) if is_clear(explained) else None
