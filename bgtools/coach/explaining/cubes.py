"""Explains a cube action: roll by roll, by the market losers, and at other scores."""

from collections.abc import Iterator, Sequence
from itertools import product

from bgtools.analysis import answering, search
from bgtools.analysis.depths import Depth
from bgtools.analysis.exact.reach import is_solvable
from bgtools.analysis.hints import close_call
from bgtools.analysis.questions import Question
from bgtools.coach.explaining.cube_reasons import cube_reasons
from bgtools.coach.explaining.outcomes import EXACT, RollResult, Sight, doubled, opponents_turn, rolling, spelt
from bgtools.coach.explaining.reasons import OPPONENT, AtScore, Explained, Reason, Reply
from bgtools.coach.mistakes import cube_mistake
from bgtools.errors import BgtoolsError
from bgtools.model.verdicts import DOUBLING, CubeVerdict
from bgtools.notation.plays import dice_text
from bgtools.notation.words import listed
from bgtools.rules.board import CHECKERS, OFF, Board, has_finished
from bgtools.rules.plays import ROLLS, mean_over_rolls
from bgtools.rules.stakes import LEFT, Situation, Stakes

AWAYS = range(2, 8)
_TWO_PLY = Depth((), ())
_CASHED = 1 - 1e-6
_FEW_CHECKERS = 3
_MOST_ROLLS = 5
_USUALLY = 0.5
_FEW_LOSERS = 0.2
_SPELLINGS = {"drop": "pass", "redouble": "double", "no redouble": "no double", "roll": "no double"}


def _is_tiny(board: Board) -> bool:
    """True if the board is small enough to be solved at each score, and after each roll."""
    return is_solvable(board) and all(CHECKERS - side[OFF] <= _FEW_CHECKERS for side in board)


def _market_lost(situation: Situation, outcome: RollResult) -> float:
    """The share of the opponent's replies after which the game is won, or a double would be passed."""
    assert outcome.after
    if has_finished(outcome.after.mover):
        return 1.0
    replies = rolling(opponents_turn(situation, outcome.after), EXACT if _is_tiny(situation.board) else Sight(2))
    return mean_over_rolls(-reply.equity >= _CASHED for reply in replies)


def _market_losers(shares: list[float], *, is_double: bool) -> Iterator[Reason]:
    """A reason from the share of market losers after each roll, if it speaks for the right action."""
    share = mean_over_rolls(shares)
    usual = [d for lost, d in sorted(zip(shares, ROLLS, strict=True))[::-1] if lost > _USUALLY]
    names = [dice_text(dice) for dice in usual[:_MOST_ROLLS]] if is_double else []
    if is_double and share >= _FEW_LOSERS / 2:
        text = f"Waiting loses the market in {share:.0%} of the next exchanges of rolls, after which {OPPONENT} passes"
        text += f"; above all after {listed(names)}" if names else ""
    elif not is_double and share < _FEW_LOSERS:
        text = f"Waiting costs little: {f'only {share:.1%}' if share else 'none'} of the next exchanges lose the market"
    else:
        return
    yield Reason("market losers", text, share, about=tuple(map(int, names)))


def _at_scores(situation: Situation, verdict: CubeVerdict, aways: Sequence[int]) -> Iterator[AtScore]:
    """The verdicts for money, and at each score at which the cube may be turned. The player on turn is LEFT."""
    here, answer = situation.stakes, answering.answer if _is_tiny(situation.board) else search.answer
    own, other = ({*aways, here.away(side)} - {0, 1} for side in (LEFT, 1 - LEFT))
    scores = {(0, 0), (here.away(LEFT), here.away(1 - LEFT)), *product(own, other)}
    for away, opponent_away in sorted(scores):
        length = max(away, opponent_away)
        stakes = Stakes(length, (length - away, length - opponent_away), cube_limit=here.cube_limit)
        if (away, opponent_away) == (here.away(LEFT), here.away(1 - LEFT)):
            yield AtScore(away, opponent_away, verdict, here.beavers, is_actual=True)
        elif stakes.can_double(situation.cube, LEFT):
            cube = answer(Question(situation._replace(stakes=stakes), cube_action="double"), _TWO_PLY).cube
            assert cube
            yield AtScore(away, opponent_away, cube, beavers=False, is_actual=False)


def _spelt_action(situation: Situation, action: str) -> str:
    plain = " ".join(action.lower().split())
    plain = _SPELLINGS.get(plain, plain)
    allowed = [*DOUBLING, "take", "pass", *(["beaver"] if situation.stakes.beavers else [])]
    if plain not in allowed:
        raise BgtoolsError(f"there are no dice to play here; the actions are {listed(allowed)}, not {action!r}")
    return plain


def deciding_on(situation: Situation, action: str) -> Situation:
    """The situation in which this action is decided: before the double, or facing it."""
    return situation._replace(offered=_spelt_action(situation, action) not in DOUBLING)


def explain_cube(
    situation: Situation, verdict: CubeVerdict, actions: Sequence[str], sight: Sight | None, aways: Sequence[int]
) -> Explained:
    """The best action against the costliest of `actions`; against the next best if there is none, or it is the best."""
    beavers = situation.stakes.beavers
    spelt_actions = (_spelt_action(situation, action) for action in actions)
    taken = max(spelt_actions, key=lambda action: verdict.grade(action, beavers).loss, default=None)
    if taken:
        situation = deciding_on(situation, taken)
    equities = verdict.options(beavers, answering=situation.offered)
    best, next_best, *_ = equities
    played = taken if taken and taken != best else next_best
    figures = equities[best], equities[played], verdict.plies, verdict.exact, sight and sight.plies
    mistake = cube_mistake(verdict.grade(played, beavers))
    if not sight:
        return Explained(best, played, *figures, mistake, cube_reasons(situation, verdict, played), [], taken)
    turn, sign = situation._replace(offered=False), -1 if situation.offered else 1

    def outcomes(action: str) -> list[RollResult]:
        if action == "no double":
            return rolling(turn, sight)
        return doubled(turn, verdict.best_answer(beavers) if action == "double" else action, sight)

    lines = {action: outcomes(action) for action in (best, played)}
    replies = [
        Reply(one.dice, sign * one.equity, sign * other.equity, spelt(turn.board, one), spelt(turn.board, other))
        for one, other in zip(lines[best], lines[played], strict=True)
    ]
    scores = list(_at_scores(turn, verdict, aways))
    reasons = cube_reasons(situation, verdict, played, scores[0].verdict)
    if not situation.offered and verdict.double_take <= verdict.double_pass:
        shares = [_market_lost(turn, outcome) for outcome in lines["no double"]]
        replies = [reply._replace(market_lost=share) for reply, share in zip(replies, shares, strict=True)]
        reasons[1:1] = _market_losers(shares, is_double=best == "double")
    if doubt := close_call(verdict, situation):
        reasons.append(Reason("too close", doubt))
    return Explained(best, played, *figures, mistake, reasons, replies, taken, tuple(scores))
