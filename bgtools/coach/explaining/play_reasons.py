"""Chooses the few reasons that say why one play beats another: from the board, the chances and the score."""

from collections.abc import Iterable, Iterator

from bgtools.analysis.cubeless import equity_per_chance
from bgtools.coach.explaining import boards
from bgtools.coach.explaining.reasons import OPPONENT, PLAYER, Reason, has_table, score_name
from bgtools.coach.mistakes import CLEARLY_MORE_SHOTS, board_after
from bgtools.coach.theory import gammon_value
from bgtools.model.verdicts import Candidate, Chances
from bgtools.notation.words import listed
from bgtools.rules.board import HOME_TOP, rearmost
from bgtools.rules.stakes import Situation

_MOST_ON_THE_BOARD = 2
_WORTH_ADDING = 4.5  # the least size of a second reason
_LEAST_SHARE = 0.3  # of the largest reason of its sort, or of the loss
_OF_SAFETY = ("shots", "attacks", "blots")
_OF_EITHER = ("threat", "pips hit", "anchors", "points", "home points", "contact", "back checkers", "blotting rolls")
_LEAST_FROM_THE_SCORE = 0.01  # equity
_NOISE = Chances(0, 0, 0.015, 0, 0.015)  # the equity below which a difference in each chance is not mentioned
_MONEY_GAMMON = 0.5
_NEXT_TO_NOTHING = 0.1
_PHRASES = ("wins {} games", "wins {} gammons", "wins {} backgammons", "loses {} gammons", "loses {} backgammons")


def gammon_at_score(situation: Situation, side: int, cube: int, name: str) -> tuple[float, str]:
    """How much more a gammon is worth to `side` than for money, and that in words."""
    stakes, value = situation.stakes, gammon_value(situation.stakes, side, cube)
    if value < _NEXT_TO_NOTHING:
        words = f"a gammon is worth {'next to ' if value else ''}nothing extra to {name}"
    elif value > _MONEY_GAMMON and stakes.away(side) <= 2 * cube:
        words = f"a gammon{f' with the cube on {cube}' if cube > 1 else ''} wins {name} the match"
    else:
        words = f"{name}'s gammon value is {value:.2f}, against 0.50 for money"
    return value - _MONEY_GAMMON, words


def score_effect(situation: Situation, best: Chances, other: Chances) -> tuple[float, str]:
    """What the score's gammon values add to the lead of the best play, in wins, and the larger part in words."""
    side, cube = situation.side, situation.cube.value
    (own, own_words), (their, their_words) = (
        gammon_at_score(situation, side, cube, PLAYER),
        gammon_at_score(situation, 1 - side, cube, OPPONENT),
    )
    own, their = (extra * (abs(extra) > _NEXT_TO_NOTHING) for extra in (own, their))
    won, lost = own * (best.win_gammon - other.win_gammon), their * (other.lose_gammon - best.lose_gammon)
    if situation.stakes.is_dead(situation.cube, side) and situation.stakes.is_dead(situation.cube, 1 - side):
        return won + lost, "this game decides the match, and gammons do not count"
    return won + lost, own_words if won > lost else their_words


def _in_all(situation: Situation, name: str, best: Chances, other: Chances) -> Iterator[Reason]:
    """The differences in wins and gammons that speak for the best play, weighed at the score."""
    sizes = [(own - rival) * each for own, rival, each in zip(best, other, equity_per_chance(situation), strict=True)]
    sizes = [0 if abs(size) < least else size for size, least in zip(sizes, _NOISE, strict=True)]
    least = max(0.003, _LEAST_SHARE * max(sizes))
    if not (gains := sorted((n for n, size in enumerate(sizes) if size >= least), key=lambda n: -sizes[n])):
        return
    claims = [
        f"{_PHRASES[n].format('more' if best[n] > other[n] else 'fewer')} ({best[n]:.1%} against {other[n]:.1%})"
        for n in gains
    ]
    text = f"In all, {name} {listed(claims)}"
    if min(sizes) <= -least:
        worst = sizes.index(min(sizes))
        text += f", although it {_PHRASES[worst].format('more' if best[worst] > other[worst] else 'fewer')}"
    yield Reason(Chances._fields[gains[0]], text, best[gains[0]], other[gains[0]])


def _at_score(situation: Situation, best: Chances, other: Chances, loss: float) -> Iterator[Reason]:
    effect, words = score_effect(situation, best, other)
    if 2 * effect >= max(_LEAST_FROM_THE_SCORE, _LEAST_SHARE * loss):  # a win is worth 2
        yield Reason("score", f"At {score_name(situation)}, {words}")


def _borne_out(reason: Reason, from_hits: float | None) -> Reason:
    """The reason, resized by the share of the loss that the engine puts down to being hit at once."""
    if from_hits is None or reason.measure in _OF_EITHER:
        return reason
    share = from_hits if reason.measure in _OF_SAFETY else 1 - from_hits
    return reason._replace(size=reason.size * (0.3 + min(max(share, 0), 1)))


def _weight(reason: Reason) -> tuple[bool, float]:
    """A missed hit comes first, since the other differences mostly follow from it."""
    return reason.measure == "pips hit" and not reason.played, reason.size


def play_reasons(
    situation: Situation,
    played: Candidate,
    best: Candidate,
    from_hits: float | None = None,
    seen: Iterable[Reason] = (),
    for_money: Reason | None = None,
) -> list[Reason]:
    """The reasons for the best play, in the order to read them.

    The engine, where it has looked, gives the share of the loss that comes `from_hits` on the next roll, the reasons
    that it has `seen` there, and what is best `for_money`.
    """
    before = situation.board
    right, made = (boards.ComparedPlay(c.play, before, board_after(before, c.play) or before) for c in (best, played))
    found, figures = [*boards.advantages(right, made), *seen], list[Reason]()
    if (own := best.chances) and (other := played.chances) and has_table(situation):
        figures += _in_all(situation, best.play, own, other)
        if figures and figures[0].measure == "lose_gammon" and not right.has.blots - set(right.has.back):
            is_running = rearmost(before.opponent) <= HOME_TOP
            found += boards.coming_in(right, made, "hurries to save the gammon") if is_running else ()
        if situation.stakes.length and not for_money:
            figures += _at_score(situation, own, other, best.equity - played.equity)
    found = sorted((_borne_out(reason, from_hits) for reason in found), key=_weight, reverse=True)
    reasons = found[:1] + [
        reason
        for reason in found[1:]
        if reason.size > max(_WORTH_ADDING, _LEAST_SHARE * found[0].size) and reason.measure != found[0].measure
    ]
    if any(reason.measure in ("shots", "attacks", "pips hit") for reason in reasons[:_MOST_ON_THE_BOARD]):
        reasons = [reason for reason in reasons if reason.measure != "threat"]  # it would say the same again
    del reasons[_MOST_ON_THE_BOARD:]
    if not reasons:
        nothing = Reason("nothing", "No one feature of the board accounts for the difference")
        return [*filter(None, [nothing, *figures, for_money])]
    is_safer = right.has.shots - made.has.shots >= CLEARLY_MORE_SHOTS and (from_hits or 0) <= 0
    tempting = boards.temptation(
        right, made, is_safer=is_safer and not {"attacks", "threat", "back checkers"} & {r.measure for r in reasons}
    )
    return [*filter(None, [*reasons, tempting, *figures, for_money])]
