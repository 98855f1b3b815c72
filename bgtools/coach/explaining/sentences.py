"""The reasons that need no more of the engine than a verdict already holds."""

from bgtools.analysis.cubeless import equity_per_chance
from bgtools.base.printable import counted
from bgtools.coach.explaining import boards
from bgtools.coach.explaining.chances import chance_reasons
from bgtools.coach.explaining.reasons import Reason
from bgtools.coach.features import THEIR_HOME, shots_at
from bgtools.coach.mistakes import board_after
from bgtools.coach.theory import take_points
from bgtools.model.verdicts import Candidate, CubeVerdict
from bgtools.rules.board import BAR, closed_points, is_race, pips
from bgtools.rules.match_equity import is_covered
from bgtools.rules.stakes import Situation

_NOTICEABLE = 0.005  # less is within the engine's noise


def _has_table(situation: Situation) -> bool:
    return not situation.stakes.length or is_covered(situation.stakes)


def play_reasons(situation: Situation, played: Candidate, best: Candidate) -> list[Reason]:
    """What the best play does on the board, what that comes to in wins and gammons, and what speaks for the other."""
    before = situation.board
    right, made = (boards.side(c.play, before, board_after(before, c.play) or before) for c in (best, played))
    reasons = boards.for_the_best(right, made)
    if not reasons:
        reasons.append(Reason("nothing", f"Nothing stands out on the board in favour of {best.play}."))
    if best.chances and played.chances and _has_table(situation):
        reasons += chance_reasons(best.play, best.chances, played.chances, equity_per_chance(situation))
    reasons += boards.for_the_other(right, made)
    return sorted(reasons, key=lambda reason: reason.size < 0)


def _answer(verdict: CubeVerdict) -> Reason:
    taken, passed = -verdict.double_take, -verdict.double_pass
    answer = "take" if taken >= passed else "pass"
    text = f"A take is worth {taken:+.3f} to the taker and a pass {passed:+.3f}, so it is a {answer}."
    return Reason("answer", text, taken, passed)


def _take_point(situation: Situation, verdict: CubeVerdict) -> Reason | None:
    """None where the engine's answer lies outside the bounds of the theory, which then explain nothing."""
    if not verdict.chances or not _has_table(situation):
        return None
    stakes, taker, cube = situation.stakes, 1 - situation.side, situation.cube.value
    chances, is_take = verdict.chances.flipped(), verdict.double_take <= verdict.double_pass
    points = take_points(stakes, taker, cube, chances)
    bearing_out = [point for point in points if (chances.win >= point) == is_take]
    if not bearing_out:
        return None
    dead, live = (f"{point:.1%}" for point in points)
    needed = dead if dead == live else f"{dead} with a dead cube, or {live} with perfect redoubles"
    text = f"The taker wins {chances.win:.1%} and needs {needed}"
    if len(bearing_out) == len(points):
        text += f", so it is a {'take' if is_take else 'pass'}."
    else:
        text += f". Between the two, the worth of the redouble decides. {_answer(verdict).text}"
    plain = take_points(stakes, taker, cube).dead
    if abs(points.dead - plain) >= _NOTICEABLE:
        text += (
            f" Gammons ({chances.lose_gammon:.1%} lost, {chances.win_gammon:.1%} won) are counted: "
            f"without them the {dead} would be {plain:.1%}."
        )
    return Reason("take point", text, chances.win, min(bearing_out, key=lambda point: abs(point - chances.win)))


def _beaver(verdict: CubeVerdict) -> Reason:
    taken = -verdict.double_take
    wins = f"Winning {1 - verdict.chances.win:.1%} and owning" if verdict.chances else "Owning"
    text = (
        f"{wins} the cube, the taker is {'the' if taken > 0 else 'no'} favourite: a take is worth {taken:+.3f}, "
        f"and a beaver doubles that to {2 * taken:+.3f}."
    )
    return Reason("beaver", text, max(taken, 2 * taken), min(taken, 2 * taken))


def _doubling(situation: Situation, verdict: CubeVerdict) -> Reason:
    stay, beavers = verdict.no_double, situation.stakes.beavers
    doubled = min(verdict.if_taken(beavers), verdict.double_pass)
    if verdict.is_too_good(beavers):
        gammons = f", with {verdict.chances.win_gammon:.1%} gammons," if verdict.chances else ""
        text = f"Playing on{gammons} is worth {stay:+.3f}; a double is worth no more than {doubled:+.3f}."
    elif verdict.double_take > verdict.double_pass:
        text = f"A double cashes {doubled:+.3f} at once; playing on is worth {stay:+.3f}."
    else:
        wins = f"With {verdict.chances.win:.1%} wins, the" if verdict.chances else "The"
        keeping = "waiting" if situation.cube.owner is None else "holding the cube"
        text = f"{wins} game is worth {doubled:+.3f} after a double, and {stay:+.3f} by {keeping}."
    return Reason("equity", text, max(stay, doubled), min(stay, doubled))


def _standing(situation: Situation) -> Reason:
    board = situation.board
    own, other = map(pips, board)
    lead = (
        f"{'leads' if own < other else 'trails'} by {counted(abs(own - other), 'pip')}"
        if own != other
        else "is level in the race"
    )
    text = f"The player on roll {lead}, {own} to {other}"
    if not is_race(board):
        home, rival_home = map(closed_points, board)
        back, rival_back = (sum(side[THEIR_HOME.start :]) for side in board)
        text += (
            f", with {counted(home, 'home point')} to {rival_home} and {counted(back, 'checker')} back to {rival_back}"
        )
        if on_bar := board.opponent[BAR]:
            text += f". The opponent has {on_bar} on the bar"
        if shots := shots_at(board.flipped()):
            text += f". Of the next 36 rolls, {shots} can hit outside the home board"
    return Reason("pips", f"{text}.", own, other)


def cube_reasons(situation: Situation, verdict: CubeVerdict, action: str | None = None) -> list[Reason]:
    """`situation` is seen by the player who may double. If a double is `offered`, they are about the answer.

    `action` is the one that the best is compared with.
    """
    reasons = [] if situation.offered else [_doubling(situation, verdict)]
    is_beaver = verdict.best_answer(situation.stakes.beavers) == "beaver"
    if is_beaver or action == "beaver":
        reasons.append(_beaver(verdict))
    if not is_beaver:
        reasons.append(_take_point(situation, verdict) or _answer(verdict))
    return [*reasons, _standing(situation)]
