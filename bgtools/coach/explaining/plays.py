"""Explains one play against the best, with the opponent's 21 replies to each."""

from collections.abc import Iterator
from typing import NamedTuple

from bgtools.analysis.engines import engine
from bgtools.analysis.exact.reach import is_solvable
from bgtools.coach.explaining.outcomes import (
    Outcome,
    Sight,
    doubled,
    mean,
    opponents_turn,
    rolling,
    spelt,
    whatever_the_roll,
)
from bgtools.coach.explaining.reasons import Explained, Reason, Reply
from bgtools.coach.explaining.sentences import play_reasons
from bgtools.coach.features import shots_at
from bgtools.coach.mistakes import board_after, play_mistake
from bgtools.model.verdicts import Candidate, CubeVerdict
from bgtools.notation.plays import CANNOT_MOVE, dice_text
from bgtools.notation.words import listed
from bgtools.rules.board import BAR, Board, has_finished
from bgtools.rules.plays import ways
from bgtools.rules.stakes import Situation

TOO_CLOSE = 0.002  # no reason is given for less
_MOST_ROLLS = 6
_STANDS_OUT = 2  # times the mean difference
_LEAST_SWING = 0.08
_MOST_OF_IT = 0.5
_CLEARLY_MORE_HITS = 0.06
_FAR_FROM_A_DOUBLE = 0.25
_NO_DOUBLE = "no double"


class _Line(NamedTuple):
    """What follows one play. The outcomes are the opponent's."""

    play: Candidate
    after: Board
    cube_action: str
    outcomes: list[Outcome]

    def hits(self, outcome: Outcome) -> bool:
        return bool(outcome.after and outcome.after.opponent[BAR] > self.after.mover[BAR])

    def reply(self, outcome: Outcome) -> str | None:
        return spelt(self.after.flipped(), outcome)


def _may_double(turn: Situation, waiting: float) -> bool:
    """A glance spares the 21 rolls of a double that is far from right."""
    if not turn.stakes.can_double(turn.cube, turn.side):
        return False
    return is_solvable(turn.board) or engine().double_take(turn, 2) > waiting - _FAR_FROM_A_DOUBLE


def _line(situation: Situation, play: Candidate, sight: Sight) -> _Line:
    after = board_after(situation.board, play.play)
    assert after
    if has_finished(after.mover):
        return _Line(play, after, _NO_DOUBLE, whatever_the_roll(-play.equity))
    turn = opponents_turn(situation, after)
    waiting = rolling(turn, sight)
    if _may_double(turn, mean(outcome.equity for outcome in waiting)):
        taken = doubled(turn, "take", sight)
        cube = CubeVerdict(mean(o.equity for o in waiting), mean(o.equity for o in taken), 1.0, None, sight.plies)
        if cube.should_double(turn.stakes.beavers):
            action, answer = cube.best_action(turn.stakes.beavers), cube.best_answer(turn.stakes.beavers)
            return _Line(play, after, action, taken if answer == "take" else doubled(turn, answer, sight))
    return _Line(play, after, _NO_DOUBLE, waiting)


def _cube_actions(best: _Line, played: _Line) -> Iterator[Reason]:
    if best.cube_action == _NO_DOUBLE != played.cube_action:
        text = f'After {played.play.play} the opponent has "{played.cube_action}"; after {best.play.play}, no double.'
        yield Reason("doubled", text, False, True)
    elif played.cube_action == "double, pass" != best.cube_action:
        text = f"Either play is doubled: {best.play.play} leaves a take, and {played.play.play} a pass."
        yield Reason("passes", text, False, True)


def _decisive_rolls(best: _Line, played: _Line) -> Iterator[Reason]:
    """A few rolls, if they hold most of all that the best play gains."""
    if best.cube_action != played.cube_action:
        return  # the cube would make the difference, and not the roll
    gains = {made.dice: made.equity - right.equity for right, made in zip(best.outcomes, played.outcomes, strict=True)}
    least = max(_LEAST_SWING, _STANDS_OUT * mean(gains.values()))
    rolls = sorted((dice for dice in gains if gains[dice] >= least), key=lambda dice: -gains[dice])[:_MOST_ROLLS]
    if sum(ways(dice) * gains[dice] for dice in rolls) <= _MOST_OF_IT * 36 * mean(max(0, g) for g in gains.values()):
        return
    throws = sum(map(ways, rolls))
    right, made = ([outcome for outcome in line.outcomes if outcome.dice in rolls] for line in (best, played))
    own, other = (-sum(ways(o.dice) * o.equity for o in outcomes) / throws for outcomes in (right, made))
    worst = next(outcome for outcome in made if outcome.dice == rolls[0])
    text = (
        f"Most of the difference comes with the opponent's {listed([dice_text(dice) for dice in rolls])} "
        f"({throws} of 36), which leave {other:+.3f} after {played.play.play}, against {own:+.3f}. "
        f"The widest gap is {dice_text(worst.dice)}: {played.reply(worst)}."
    )
    yield Reason("equity after", text, own, other, tuple(int(dice_text(dice)) for dice in rolls))


def _shots_given(best: _Line, played: _Line) -> Iterator[Reason]:
    if not all(outcome.after for outcome in (*best.outcomes, *played.outcomes)):
        return
    own, other = (mean(shots_at(o.after) / 36 for o in line.outcomes if o.after) for line in (best, played))
    # A play that is hit more often gets more return shots, which is no merit.
    if own - other >= _CLEARLY_MORE_HITS and mean(map(best.hits, best.outcomes)) <= mean(
        map(played.hits, played.outcomes)
    ):
        text = (
            f"{best.play.play} gets more shots: after the best replies, {own:.0%} of the next rolls can hit outside "
            f"the home board, against {other:.0%}."
        )
        yield Reason("next hits", text, own, other)


def _equal(best: _Line, played: _Line) -> Reason:
    if not best.cube_action == played.cube_action == "double, pass":
        return Reason("nothing", "Nothing stands out: the two plays are as good as equal.")
    text = 'The two plays are equal, as the opponent has "double, pass" after either.'
    if (own := best.play.chances) and (other := played.play.chances) and own.win > other.win:
        text += f" If the game is played out, {best.play.play} wins {own.win:.1%}, against {other.win:.1%}."
    return Reason("nothing", text)


def explain_play(
    situation: Situation, played: Candidate, best: Candidate, sight: Sight, *, spell_replies: bool = True
) -> Explained:
    """`sight` is for the replies to both plays."""
    right = _line(situation, best, sight)
    made = right if played.play == best.play else _line(situation, played, sight)
    replies = [
        Reply(one.dice, -one.equity, -other.equity, right.reply(one), made.reply(other))
        if spell_replies
        else Reply(one.dice, -one.equity, -other.equity, None, None)
        for one, other in zip(right.outcomes, made.outcomes, strict=True)
    ]
    mistake = None
    if made is right:
        reasons = [Reason("nothing", "There is no other legal play.")]
    elif best.equity - played.equity < TOO_CLOSE:
        reasons = [_equal(right, made)]
    else:
        reasons = play_reasons(situation, played, best)
        reasons += [*_cube_actions(right, made), *_shots_given(right, made), *_decisive_rolls(right, made)]
        reasons.sort(key=lambda reason: reason.size < 0)
        mistake = play_mistake(situation.board, made.after, right.after, played.chances, best.chances)
    given = next((candidate.play for candidate in (best, played) if candidate.played), None)
    names = (best.play or CANNOT_MOVE, played.play or CANNOT_MOVE)
    return Explained(
        *names, best.equity, played.equity, sight.plies, sight.exact, mistake, reasons, replies, given=given
    )
