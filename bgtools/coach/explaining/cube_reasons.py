"""Chooses the reasons for a cube action from its verdict. Only what speaks for the right action is given."""

from collections.abc import Iterator

from bgtools.base.printable import counted
from bgtools.coach.explaining.play_reasons import gammon_at_score
from bgtools.coach.explaining.reasons import OPPONENT, PLAYER, Reason, has_table, score_name
from bgtools.coach.features import THEIR_HOME, features, in_the_zone, lead, shots_at
from bgtools.coach.races import keith_advice, keith_count, keith_excess
from bgtools.coach.theory import doubling_window, take_points
from bgtools.model.verdicts import Chances, CubeVerdict
from bgtools.notation.words import listed
from bgtools.rules.board import BAR, OFF, Board, closed_points, is_race, pips
from bgtools.rules.stakes import Cube, Situation

_DOUBLER, _TAKER = PLAYER, OPPONENT
_SAME = 0.0005  # equities that print alike
_CLEARLY = 0.02
_MATTERS = 0.03  # the least weight of a fact about the score
_MONEY_TAKE_POINT = 0.25
_GAMMONISH = 0.15
_MOST_ASSETS = 4


def _assets(board: Board, rival: str, *, is_on_roll: bool) -> Iterator[str]:
    """What the mover of `board` has going for them, the weightiest first."""
    (own, theirs), has, rival_has = board, features(board, board), features(board.flipped(), board.flipped())
    home, rival_home, rival_back = closed_points(own), closed_points(theirs), sum(theirs[THEIR_HOME.start :])
    is_loose = rival_back and max(theirs[THEIR_HOME.start : BAR]) < 2  # the rival has no anchor
    back_checkers = f"{rival}'s {rival_back} back checkers" if rival_back > 1 else f"{rival}'s last back checker"
    if theirs[BAR] and home >= 3 - is_on_roll:
        yield f"has {rival} on the bar against a {home}-point board"
    elif home > rival_home:
        yield f"has the stronger board ({home} points to {rival_home})"
    elif home >= 4 and (has.anchors or is_on_roll):
        yield f"has a {home}-point board{'' if is_on_roll else ' ready for a shot'}"
    if has.prime >= 4 - is_on_roll and rival_back > theirs[BAR]:
        yield f"blocks {back_checkers} with {has.prime} points in a row"
    if is_on_roll and (shots := shots_at(board.flipped())) >= 11:
        yield f"threatens to hit with at least {shots} rolls"
    if is_on_roll and is_loose and in_the_zone(own) >= 9 and home < 5:
        yield f"has {in_the_zone(own)} checkers in the zone while {rival} has no anchor"
    if lead(board) >= 0.05 * pips(own):
        yield f"leads the race by {counted(lead(board), 'pip')} ({pips(own)} to {pips(theirs)})"
    if rival_has.deep > max(4, has.deep + 1) and rival_home < 4 and rival_back:
        yield f"has little to fear from a board with {rival_has.deep} checkers dead on its lowest two points"
    if own[OFF] > theirs[OFF] + 2:
        yield f"has {own[OFF]} checkers off"
    if is_on_roll and not has.back:
        yield "has no checker left to free"
    if not is_on_roll and has.anchors:
        kind = "two anchors" if has.anchors[1:] else "an advanced anchor" if has.anchors[0] < 22 else "an anchor"
        yield f"holds {kind} as a guard against being closed out"
    if not is_on_roll and is_loose and has.prime < 4:
        yield f"can still block or attack {back_checkers}"
    if not is_on_roll and not rival_has.back and (outside := [p for p in range(9, 18) if theirs[p] > 1]) and has.back:
        yield f"may get a shot while {rival} clears {counted(len(outside), 'point')} beyond the 8 point"


def _standing(situation: Situation, best: str, *, for_doubler: bool) -> Iterator[Reason]:
    board = situation.board
    own, other = map(pips, board)
    if not is_race(board):
        name, rival, seen = (_DOUBLER, _TAKER, board) if for_doubler else (_TAKER, _DOUBLER, board.flipped())
        if assets := [*_assets(seen, rival, is_on_roll=for_doubler)][:_MOST_ASSETS]:
            yield Reason("assets", f"{name} {listed(assets)}")
    elif best in keith_advice(board, redouble=situation.cube.owner is not None).split(", "):
        rival_keith, action = keith_count(board.opponent), best if best == "no double" else f"a {best}"
        text = (
            f"The race is {own} to {other}. Allowing for wastage and the roll, the Keith count makes it "
            f"{rival_keith + keith_excess(board)} to {rival_keith}, which is {action} by that rule"
        )
        yield Reason("pips", text, own, other)


def _take_point(situation: Situation, chances: Chances, *, is_take: bool) -> Iterator[Reason]:
    """The taker's `chances` against the take point, unless the engine's answer goes against the theory."""
    stakes, taker, cube, wins = situation.stakes, 1 - situation.side, situation.cube.value, chances.win
    (dead, live), plain = take_points(stakes, taker, cube, chances), take_points(stakes, taker, cube).dead
    if round(wins, 3) == round(dead, 3) or (wins <= live if is_take else wins >= dead):
        return
    if is_take and wins > dead:
        needed, text = dead, f"more than the {dead:.1%} that a take needs even with a dead cube"
    elif is_take:
        needed, text = live, f"enough with the cube in hand: perfect redoubles bring the take point down to {live:.1%}"
    elif wins < live < dead:
        needed, text = live, f"short of the {live:.1%} that a take needs even with perfect redoubles"
    else:
        needed, text = dead, f"short of the {dead:.1%} that a take needs with a dead cube"
        text += ", and owning the cube does not make up the difference" if live < dead else ""
    if dead - plain >= _CLEARLY and not is_take:
        text += f". Gammons set the bar that high: {_TAKER} loses one in {chances.lose_gammon:.1%} of games"
    elif dead - plain >= _CLEARLY:
        text += ". That allows for the gammons"
    yield Reason("take point", f"{_TAKER} wins {wins:.1%}, {text}", wins, needed)


def _answer(situation: Situation, verdict: CubeVerdict, other: str | None) -> list[Reason]:
    taken, passed = -verdict.double_take, -verdict.double_pass
    if "beaver" in (verdict.best_answer(situation.stakes.beavers), other):
        text = (
            f"Owning the cube, {_TAKER} is {'the' if taken > 0 else 'no'} favourite: a take is worth {taken:+.3f}, "
            f"and a beaver doubles that to {2 * taken:+.3f}"
        )
        return [Reason("beaver", text, max(taken, 2 * taken), min(taken, 2 * taken))]
    if abs(taken - passed) < _SAME:
        return [Reason("answer", f"Taking and passing are worth the same to {_TAKER}", taken, passed)]
    chances = verdict.chances if has_table(situation) else None
    found = [*_take_point(situation, chances.flipped(), is_take=taken > passed)] if chances else []
    text = f"A take is worth {taken:+.3f} to {_TAKER}, and a pass {passed:+.3f}"
    return found or [Reason("answer", text, taken, passed)]


def _doubling(situation: Situation, verdict: CubeVerdict) -> Iterator[Reason]:
    stay, beavers, chances = verdict.no_double, situation.stakes.beavers, verdict.chances
    doubled = min(verdict.if_taken(beavers), verdict.double_pass)
    gammons = f"{chances.win_gammon:.1%} gammons" if chances else "the gammons"
    if abs(stay - doubled) < _SAME:
        text = f"Doubling now and waiting are worth the same to {_DOUBLER}"
    elif verdict.is_too_good(beavers):
        text = f"{_TAKER} would pass, and with {gammons} {_DOUBLER} wins more by playing on: {stay:+.3f}"
    elif verdict.double_take > verdict.double_pass:
        has_none = chances and chances.win_gammon < _CLEARLY
        gain = "with next to no gammon to play for" if has_none else f"which {gammons} do not pay for"
        text = f"{_TAKER} has to pass, so playing on just gives away a free roll, {gain}"
    elif stay > doubled:
        wins = f", who still wins {1 - chances.win:.1%}," if chances else ""
        text = f"A double gives {_TAKER}{wins} a take worth {-doubled:+.3f} and the sole use of the cube"
    else:
        wins = f"{chances.win:.1%} wins" if chances else "this position"
        wins += f" and {gammons}" if chances and chances.win_gammon > _GAMMONISH else ""
        text = f"With {wins}, {_DOUBLER} gains by raising the stakes, although it is a take"
    yield Reason("equity", text, max(stay, doubled), min(stay, doubled))


def _score_facts(situation: Situation, chances: Chances | None) -> Iterator[tuple[float, str]]:
    """How the score differs from money play, each with a rough weight that is positive if it favours the doubler."""
    stakes, side, cube = situation.stakes, situation.side, situation.cube.value
    taken = Cube(2 * cube, 1 - side)
    if stakes.is_dead(situation.cube, 1 - side) and not situation.offered:
        yield 1, f"any loss costs {_DOUBLER} the match, so a double risks nothing"
    elif not situation.offered:
        opens = doubling_window(stakes, side, cube).opens
        risk = f"risks {'less' if opens < 0.5 else 'more'} than it gains"
        yield (0.5 - opens) / 2, f"a double by {_DOUBLER} {risk}: the window opens at {opens:.0%}, not 50%"
    if not stakes.can_double(taken, 1 - side):
        yield 0.04, f"{_TAKER} would have no use for the cube"
    elif stakes.is_dead(taken, side):
        yield -0.1, f"{_TAKER} can redouble at once at no risk"
    point, live = take_points(stakes, 1 - side, cube)
    if live < 0.75 * point and not stakes.is_dead(taken, side):  # for money it is 0.8
        yield live - 0.8 * point, f"the cube is a stronger weapon in {_TAKER}'s hands than for money"
    if point > _MONEY_TAKE_POINT or not stakes.is_dead(taken, 1 - side):
        yield point - _MONEY_TAKE_POINT, f"{_TAKER}'s take point before gammons and redoubles is {point:.0%}, not 25%"
    extra, words = gammon_at_score(situation, side, taken.value, _DOUBLER)
    yield extra * (chances.win_gammon if chances else 0), f"after a take {words}"


def _by_the_score(
    situation: Situation, verdict: CubeVerdict, money: CubeVerdict | None, *, for_doubler: bool
) -> Iterator[Reason]:
    def margin(cube: CubeVerdict) -> float:
        equities = cube.options(beavers=False, answering=situation.offered)
        return equities[best] - equities[other]

    best, other = verdict.options(beavers=False, answering=situation.offered)
    acts = best == "double"
    sign, text = 1 if for_doubler else -1, f"At {score_name(situation)}"
    facts = sorted(((sign * size, words) for size, words in _score_facts(situation, verdict.chances)), reverse=True)
    is_decisive = money and margin(money) < -_CLEARLY
    why = "; ".join([words for size, words in facts if size >= (_MATTERS / 3 if is_decisive else _MATTERS)][:2]) or None
    if verdict.double_take > verdict.double_pass and not situation.offered:  # cashing or playing on turns on gammons
        extra, words = gammon_at_score(situation, situation.side, situation.cube.value, _DOUBLER)
        why = words if abs(extra) > 0.1 and (extra < 0) == acts else why if acts else None
    if money and is_decisive:
        there = money.best_answer(False) if situation.offered else money.advice(False)
        text = f'The score decides: for money it would be "{there}"{f". {text}, {why}" if why else ""}'
        yield Reason("for money", text, margin(verdict), margin(money))
    elif why and (not money or margin(verdict) - margin(money) > _CLEARLY):
        yield Reason("score", f"{text}, {why}")


def cube_reasons(
    situation: Situation, verdict: CubeVerdict, other: str | None = None, money: CubeVerdict | None = None
) -> list[Reason]:
    """Why the best action beats the `other`: the answer if a double is `offered`, and else the double.

    `situation` is seen by the player who may double, and `money` is its verdict in money play.
    """
    beavers, is_pass = situation.stakes.beavers, verdict.double_take > verdict.double_pass
    best = next(iter(verdict.options(beavers, answering=situation.offered)))
    for_doubler = is_pass or best == "double"
    reasons = [*_standing(situation, best, for_doubler=for_doubler)]
    reasons += _answer(situation, verdict, other) if situation.offered else _doubling(situation, verdict)
    if is_pass and best == "double" and verdict.chances and has_table(situation):
        reasons += _take_point(situation, verdict.chances.flipped(), is_take=False)
    if situation.stakes.length and has_table(situation):
        reasons += _by_the_score(situation, verdict, money, for_doubler=for_doubler)
    return reasons
