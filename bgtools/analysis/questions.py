"""What the engine is asked about a position or a replayed game, and why it is not asked about the rest."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from bgtools.model.replayed import ANSWERS, ReplayedCubeAction, ReplayedGame, ReplayedTurn, Status
from bgtools.model.verdicts import Declined
from bgtools.model.written import Kind
from bgtools.rules import match_equity
from bgtools.rules.board import Board, has_finished
from bgtools.rules.plays import FACES, higher_first
from bgtools.rules.stakes import CENTRED, LEFT, Cube, Situation

_DISTANT_LIMIT = 64  # times the cube: six doubles in a row, all rightly taken


class Question(NamedTuple):
    """A situation to price. With dice: the roll's luck, its best plays and the loss of `played`.

    With neither dice nor a cube action: what it is worth to roll.
    """

    situation: Situation
    played: Board | None = None
    # The cube decision before the roll: None for none, "no double", "double", or the answer that a double got.
    cube_action: str | None = None


Objection = Callable[[Situation], Declined | None]


def nothing_at_stake(situation: Situation) -> Declined | None:
    """Why no analyser at all can price this situation, if none can."""
    stakes = situation.stakes
    if situation.result or any(map(has_finished, situation.board)):
        return Declined.GAME_OVER
    if stakes.length and max(stakes.score) >= stakes.length:
        return Declined.MATCH_OVER
    return None


def reason_to_decline(situation: Situation) -> Declined | None:
    """Why our engine has no price for this situation that can be trusted, if it has none."""
    stakes = situation.stakes
    if reason := nothing_at_stake(situation):
        return reason
    if stakes.length and not match_equity.is_covered(stakes):
        return Declined.BEYOND_TABLE
    is_cubeless = stakes.at_limit(CENTRED)  # then the Crawford rule changes nothing
    if stakes.length > 1 and not stakes.crawford_rule and not is_cubeless:
        return Declined.NO_CRAWFORD_RULE
    return None


def without_distant_limit(situation: Situation) -> Situation:
    """The same situation with no cube limit, if the limit is too far off to matter."""
    if situation.stakes.at_limit(Cube(_DISTANT_LIMIT // 2 * situation.cube.value)):
        return situation
    return situation._replace(stakes=situation.stakes._replace(cube_limit=0))


def about_position(situation: Situation) -> Question | Declined:
    """Positions that differ only in the seats, the order of the dice or a distant cube limit ask the same."""
    if reason := reason_to_decline(situation):
        return reason
    may_double = situation.stakes.can_double(situation.cube, situation.side)
    if situation.redoubles:
        return Declined.ANSWER_TO_BEAVER
    if situation.offered and not may_double:
        return Declined.DEAD_CUBE
    dice = situation.dice and higher_first(situation.dice)
    plain = without_distant_limit(situation)._replace(dice=dice, is_opening=False)
    return Question(plain.seated(LEFT), cube_action="double" if may_double and not situation.dice else None)


def _about_roll(
    game: ReplayedGame, turn: ReplayedTurn, objection: Objection, *, may_double: bool
) -> Question | Declined:
    if turn.status is Status.VOID:
        return Declined.VOID
    if not (situation := game.situation(turn)):
        return Declined.UNKNOWN
    if not any(turn.dice) and not turn.inferred:
        return Declined.NO_DICE
    if turn.inferred or not all(die in FACES for die in turn.dice):
        return Declined.GUESSED
    return objection(situation) or Question(
        situation._replace(is_opening=game.from_opening and turn is game.turns[0]),
        turn.after if turn.is_legal else None,
        "no double" if may_double and game.stakes.can_double(turn.cube, turn.side) else None,
    )


def _about_double(
    game: ReplayedGame, double: ReplayedCubeAction, answer: ReplayedCubeAction | None, objection: Objection
) -> Question | Declined:
    if not (situation := game.cube_situation(double)):
        return Declined.UNKNOWN
    if double.inferred:
        return Declined.GUESSED
    if reason := objection(situation):
        return reason
    if not game.stakes.can_double(double.cube, double.side):
        return Declined.DEAD_CUBE
    return Question(situation, cube_action=answer.name if answer and not answer.inferred else "double")


def doubles(game: ReplayedGame) -> Iterator[tuple[ReplayedCubeAction, ReplayedCubeAction | None]]:
    """Each double, with its answer if it has one."""
    for action, following in zip_longest(game.cube_actions, game.cube_actions[1:]):
        if action.kind is Kind.DOUBLE:
            answers = following and following.kind in ANSWERS and following.before_roll == action.before_roll
            yield action, following if answers else None


def questions(game: ReplayedGame, objection: Objection = reason_to_decline) -> dict[int, Question | Declined]:
    """About each roll, with the decision not to double before it, and about each double with its answer; by entry."""
    without_decision = {action.before_roll for action in game.cube_actions}
    # A set-up position may be given with its dice. Only a stored cube decision shows that the player had the choice.
    if game.from_opening or not (game.turns and game.turns[0].entry in game.record.saved_cubes):
        without_decision.add(1)
    asked = {double.entry: _about_double(game, double, answer, objection) for double, answer in doubles(game)}
    for roll, turn in enumerate(game.turns, 1):
        asked[turn.entry] = _about_roll(game, turn, objection, may_double=roll not in without_decision)
    end, after_last = game.last_situation, len(game.record.entries)
    is_open = end and after_last in game.record.saved_cubes and not (end.dice or end.offered)
    if end and is_open and objection is nothing_at_stake and game.stakes.can_double(end.cube, end.side):
        asked[after_last] = objection(end) or Question(end, cube_action="no double")
    return dict(sorted(asked.items()))
