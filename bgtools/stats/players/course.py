"""A match as a series of steps, from the left player's side."""

from collections.abc import Iterator
from typing import NamedTuple

from bgtools.model.priced import PricedCube, PricedMatch
from bgtools.rules.stakes import LEFT, RIGHT


class Moment(NamedTuple):
    step: int  # how many rolls have been made
    game: int
    side: int
    worth: float | None  # the chance to win the match, or in money play the points expected
    luck: float | None = None  # of the player who acts, in equity, as is the loss
    loss: float | None = None
    net_luck: float = 0.0  # what the dice added to `worth`
    net_skill: float = 0.0


def course(match: PricedMatch) -> Iterator[Moment]:
    """Each roll and each cube error, and then the result. A cube error stands where the last roll left the match."""
    step, worth = 0, None
    for game in match.games:
        for decision in game.decisions:
            sign, luck = 1 if decision.side == LEFT else -1, None
            if not isinstance(decision, PricedCube):
                step, worth, luck = step + 1, decision.worth_to_left, decision.luck
            elif not decision.loss:
                continue
            gains = sign * (decision.as_worth(luck) or 0.0), -sign * (decision.lost_worth or 0.0)
            yield Moment(step, game.replayed.number, decision.side, worth, luck, decision.loss, *gains)
    score, winner = match.replayed.score, match.replayed.winner
    in_a_match = None if winner is None else float(winner == LEFT)
    yield Moment(
        step + 1,
        len(match.games),
        LEFT,
        in_a_match if match.replayed.record.rules.length else score[LEFT] - score[RIGHT],
    )
