"""Explains one play against the best, with the opponent's 21 replies to each."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import pack, unpack
from bgtools.analysis.exact.reach import is_solvable
from bgtools.coach.explaining.boards import named
from bgtools.coach.explaining.outcomes import (
    RollResult,
    Sight,
    doubled,
    opponents_turn,
    rolling,
    spelt,
    whatever_the_roll,
)
from bgtools.coach.explaining.play_reasons import play_reasons, score_effect
from bgtools.coach.explaining.reasons import OPPONENT, PLAYER, Explained, Reason, Reply, score_name
from bgtools.coach.features import THEIR_HOME, lead, shots_at
from bgtools.coach.mistakes import board_after, play_mistake
from bgtools.model.priced import NO_DOUBLE
from bgtools.model.verdicts import Candidate, CubeVerdict, RollVerdict
from bgtools.notation.plays import CANNOT_MOVE, dice_text, short_form
from bgtools.notation.words import listed
from bgtools.rules.board import BAR, HOME_TOP, THEIR_BAR_POINT, Board, has_finished
from bgtools.rules.plays import Dice, legal_plays, mean_over_rolls, ways
from bgtools.rules.stakes import Situation, Stakes

_TOO_CLOSE = 0.002  # no reason is given for less
_RIVALS, _WITHIN_REACH = 4, 0.06  # so many plays, so near the first at 1-ply, may be the best for money
_MOST_OF_IT = 0.6
_CLEARLY_BETTER = 0.01
_CLEARLY_MORE_HITS = 0.06
_FAR_FROM_A_DOUBLE = 0.25


class _Line(NamedTuple):
    """What follows one play. The outcomes are the opponent's."""

    play: Candidate
    after: Board
    cube_action: str
    outcomes: list[RollResult]

    def hits(self, outcome: RollResult) -> bool:
        return bool(outcome.after and outcome.after.opponent[BAR] > self.after.mover[BAR])

    def reply(self, outcome: RollResult) -> str | None:
        return spelt(self.after.flipped(), outcome)


def _may_double(turn: Situation, waiting: float) -> bool:
    """True if a double is allowed, and near enough to right to be worth following through the 21 rolls."""
    if not turn.stakes.can_double(turn.cube, turn.side):
        return False
    return is_solvable(turn.board) or engine().double_take(turn, 2) > waiting - _FAR_FROM_A_DOUBLE


def _line(situation: Situation, play: Candidate, sight: Sight | None) -> _Line:
    after = board_after(situation.board, play.play)
    assert after
    if not sight:
        return _Line(play, after, NO_DOUBLE, [])
    if has_finished(after.mover):
        return _Line(play, after, NO_DOUBLE, whatever_the_roll(-play.equity))
    turn = opponents_turn(situation, after)
    waiting = rolling(turn, sight)
    no_double = mean_over_rolls(outcome.equity for outcome in waiting)
    if _may_double(turn, no_double):
        taken = doubled(turn, "take", sight)
        cube = CubeVerdict(no_double, mean_over_rolls(o.equity for o in taken), 1.0, None, sight.plies)
        if cube.should_double(turn.stakes.beavers):
            action, answer = cube.best_action(turn.stakes.beavers), cube.best_answer(turn.stakes.beavers)
            return _Line(play, after, action, taken if answer == "take" else doubled(turn, answer, sight))
    return _Line(play, after, NO_DOUBLE, waiting)


def _from_hits(best: _Line, played: _Line) -> float | None:
    """The share of the loss that comes with the replies that hit: all but what is lost when none does."""
    pairs = list(zip(best.outcomes, played.outcomes, strict=True))
    loss = mean_over_rolls(made.equity - right.equity for right, made in pairs)
    quiet = [not best.hits(right) and not played.hits(made) for right, made in pairs]
    if loss < _TOO_CLOSE or not any(quiet) or best.cube_action != played.cube_action or not pairs[0][0].after:
        return None
    gaps = (is_quiet * (made.equity - right.equity) for is_quiet, (right, made) in zip(quiet, pairs, strict=True))
    return 1 - mean_over_rolls(gaps) / mean_over_rolls(quiet) / loss


def _deeds(line: _Line, outcome: RollResult, *, with_loose_hits: bool = True) -> set[str]:
    """What the opponent's best reply does, in words. Points are numbered for the player who decides."""
    before, after = line.after.opponent, outcome.after.mover if outcome.after else line.after.opponent
    is_out = sum(after[THEIR_HOME.start :]) < sum(before[THEIR_HOME.start :]) and not line.hits(outcome)
    deeds = {"bring a back checker out"} if is_out else set()
    for point in range(1, BAR):
        is_made = after[BAR - point] > 1 >= before[BAR - point]
        is_hit = outcome.after and outcome.after.opponent[point] < line.after.mover[point]
        if is_hit and (is_made or with_loose_hits):
            deeds.add(f"{'point on' if is_made else 'hit'} the blot on {named([point])}")
        elif is_made and point <= HOME_TOP + 1:
            deeds.add(f"anchor on {named([point])}")
        elif is_made and point >= THEIR_BAR_POINT:
            deeds.add(f"make {named([point])}")
    return deeds


def _threat(best: _Line, played: _Line) -> Iterator[Reason]:
    """What the opponent can do only after the worse play, if the rolls that do it account for most of the loss."""
    gaps, rolls = dict[Dice, float](), defaultdict[str, list[Dice]](list)
    for right, made in zip(best.outcomes, played.outcomes, strict=True):
        gaps[made.dice] = made.equity - right.equity
        for deed in sorted(_deeds(played, made, with_loose_hits=not best.hits(right)) - _deeds(best, right)):
            rolls[deed].append(made.dice)
    loss = mean_over_rolls(gaps.values())
    excess = {deed: sum(ways(dice) * (gaps[dice] - loss) for dice in some) / 36 for deed, some in rolls.items()}
    if (
        best.cube_action == played.cube_action
        and excess
        and max(excess.values()) > max(_MOST_OF_IT * loss, _CLEARLY_BETTER)
    ):
        deed = max(excess, key=excess.__getitem__)
        worst = [dice_text(dice) for dice in sorted(rolls[deed], key=lambda dice: -gaps[dice])[:4]]
        text = (
            f"Much of the loss comes with {OPPONENT}'s {'rolls such as ' if rolls[deed][4:] else ''}{listed(worst)}, "
            f"which would {deed} after {played.play.play}"
        )
        yield Reason("threat", text, about=tuple(map(int, worst)), size=min(7, 2 * len(worst)))


def _cube_actions(best: _Line, played: _Line) -> Iterator[Reason]:
    if played.cube_action == "double, pass" != best.cube_action:
        rival = "there is no double" if best.cube_action == NO_DOUBLE else "it is a take"
        text = f"After {played.play.play} {OPPONENT} can double {PLAYER} out; after {best.play.play} {rival}"
        yield Reason("passes", text, False, True)
    elif best.cube_action == NO_DOUBLE != played.cube_action:
        text = f"After {played.play.play} {OPPONENT} has a double, and after {best.play.play} not yet"
        yield Reason("doubled", text, False, True)


def _shots_gained(best: _Line, played: _Line) -> Iterator[Reason]:
    if lead(best.after) >= 0 or not all(outcome.after for outcome in (*best.outcomes, *played.outcomes)):
        return
    own, other = (mean_over_rolls(shots_at(o.after) / 36 for o in line.outcomes if o.after) for line in (best, played))
    hit, rival_hit = (mean_over_rolls(map(line.hits, line.outcomes)) for line in (best, played))
    if own - other >= _CLEARLY_MORE_HITS and hit <= rival_hit:  # return shots that come of being hit are no merit
        text = (
            f"{best.play.play} makes it harder to get past safely: after {OPPONENT}'s best reply, {PLAYER}, "
            f"who trails, has a hit outside the home board with {own:.0%} of rolls, against {other:.0%}"
        )
        yield Reason("next hits", text, own, other, size=min(9, 45 * (own - other)))


def _for_money(situation: Situation, best: _Line, plies: int) -> Reason | None:
    """A reason, if another play is clearly the best in money play, and is not at this score."""
    money, right = situation._replace(stakes=Stakes()), pack(best.after)
    assert situation.dice
    first, *others = engine().plays(money, situation.dice)[:_RIVALS]
    rivals = [play.board for play in (first, *others) if play.equity > first.equity - _WITHIN_REACH]
    if rivals == [right] or (leader := max(engine().price(money, rivals, 2), key=attrgetter("equity")).board) == right:
        return None
    there, rival = engine().price(money, [right, leader], plies)
    if rival.equity - there.equity < _CLEARLY_BETTER:
        return None
    here, rival_here = engine().price(situation, [right, leader], plies)
    if here.equity <= rival_here.equity:
        return None
    effect, why = score_effect(situation, here.chances, rival_here.chances)
    name = short_form(legal_plays(situation.board, situation.dice)[unpack(leader)])
    text = f"The score decides: for money {name} would be better, but "
    text += f"at {score_name(situation)}, {why}" if effect > 0 else f"not at {score_name(situation)}"
    return Reason("for money", text, there.equity, rival.equity)


def _equal(best: _Line, played: _Line) -> Reason:
    if not best.cube_action == played.cube_action == "double, pass":
        return Reason("nothing", "The two plays are as good as equal")
    text = f'The two plays are equal, as {OPPONENT} has "double, pass" after either.'
    if (own := best.play.chances) and (other := played.play.chances) and own.win > other.win:
        text += f" If the game is played out, {best.play.play} wins {own.win:.1%}, against {other.win:.1%}."
    return Reason("nothing", text)


def explain_play(situation: Situation, verdict: RollVerdict, sight: Sight | None, *, spell_replies: bool) -> Explained:
    """Why the first candidate beats the one played, or else the second. `sight` values the replies, if there is one."""
    best, *others = verdict.candidates
    played = next((candidate for candidate in others if candidate.played), others[0] if others else best)
    right, made = (_line(situation, play, sight) for play in (best, played))
    replies = [
        Reply(one.dice, -one.equity, -other.equity, *((right.reply(one), made.reply(other)) if spell_replies else ()))
        for one, other in zip(right.outcomes, made.outcomes, strict=True)
    ]
    mistake = play_mistake(situation.board, made.after, right.after, played.chances, best.chances)
    if played is best:
        mistake, reasons = None, [Reason("nothing", "There is no other legal play")]
    elif best.equity - played.equity < _TOO_CLOSE:
        mistake, reasons = None, [_equal(right, made)]
    elif not sight:
        reasons = play_reasons(situation, played, best)
    else:
        for_money = _for_money(situation, right, sight.plies) if situation.stakes.length and sight.plies else None
        seen = [*_threat(right, made), *_shots_gained(right, made)]
        reasons = play_reasons(situation, played, best, _from_hits(right, made), seen, for_money)
        reasons += _cube_actions(right, made)
    given = next((candidate.play for candidate in (best, played) if candidate.played), None)
    figures = best.equity, played.equity, best.plies, verdict.exact, sight and sight.plies
    return Explained(best.play or CANNOT_MOVE, played.play or CANNOT_MOVE, *figures, mistake, reasons, replies, given)
