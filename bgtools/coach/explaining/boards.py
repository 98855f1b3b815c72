"""What one play does on the board that another does not.

Each rule looks at `one` play against the `other`. A `size` is a rule of thumb, in hundredths of a point of equity.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bgtools.base.printable import counted
from bgtools.coach.explaining.reasons import Reason, largest_first, named
from bgtools.coach.features import KEY_POINTS, THEIR_HOME, Features, features, longest_row
from bgtools.coach.races import crossovers
from bgtools.notation.words import point_name
from bgtools.rules.board import BAR, HOME_TOP, Board, closed_points, pips, rearmost
from bgtools.rules.plays import ROLLS, legal_plays, ways

_POINT_SIZES = {6: 16, 5: 15, 4: 12, 7: 10, 3: 8, 8: 7, 9: 5, 2: 5, 1: 4}
_ANCHOR_SIZES = {20: 16, 21: 15, 18: 11, 22: 11, 19: 11, 23: 8, 24: 8}
_WORTH_SLOTTING = (5, 4, 7, 3)
_OUTER_POINTS = range(10, 14)
_SHORTEST_PRIME = 4
_MIDPOINT = 13
_FEWEST_SHOTS = 2
_FEWEST_ATTACKS = 4
_TALL_STACK = 6
_STRONG_BOARD = 3
_MOST_FOR, _MOST_AGAINST = 3, 2
_WORTH_CONCEDING = 4


class Side(NamedTuple):
    """One of the two plays compared."""

    name: str
    before: Board
    after: Board
    has: Features


def side(name: str, before: Board, after: Board) -> Side:
    return Side(name, before, after, features(before, after))


Rule = Callable[[Side, Side], Iterator[Reason]]


def _hits(one: Side, other: Side) -> Iterator[Reason]:
    own, others = sorted(one.has.hits, reverse=True), sorted(other.has.hits, reverse=True)
    if (len(own), sum(own)) <= (len(others), sum(others)):
        return
    hitting, size = f"{one.name} hits on {named(own)}", 10 * (len(own) - len(others)) + 0.7 * (sum(own) - sum(others))
    on_bar, rival_on_bar = one.after.opponent[BAR], other.after.opponent[BAR]
    if on_bar > rival_on_bar and sum(own) - sum(others) <= HOME_TOP:  # such a hit is not made for the race
        gain = "takes away half of the opponent's roll" if on_bar == 1 else f"puts {on_bar} on the bar"
        rival = f"leaves {rival_on_bar} there" if rival_on_bar else "does not hit"
        yield Reason(
            "on the bar", f"{hitting} and {gain}; {other.name} {rival}", on_bar, rival_on_bar, tuple(own), size
        )
    else:
        rival = f"hits on {named(others)}, for {sum(others)}" if others else "does not hit"
        text = f"{hitting}, which gains {counted(sum(own), 'pip')} in the race; {other.name} {rival}"
        yield Reason("pips hit", text, sum(own), sum(others), tuple(own), size)


def _holding(measure: str, one: Side, other: Side, points: list[int], size: float, noun: str = "") -> Iterator[Reason]:
    made = [point for point in points if one.before.mover[point] < 2]
    kept = [point for point in points if point not in made]
    phrases = [f"makes {noun and 'an ' + noun}{named(made)}"] if made else []
    phrases += [f"keeps {noun and 'the ' + noun}{named(kept)}, which {other.name} gives up"] if kept else []
    if points:
        yield Reason(measure, f"{one.name} {' and '.join(phrases)}", len(points), 0, tuple(points), size)


def _anchors(one: Side, other: Side) -> Iterator[Reason]:
    points = [point for point in one.has.anchors if other.after.mover[point] < 2]
    is_exchange = any(one.after.mover[point] < 2 <= one.before.mover[point] for point in other.has.anchors)
    is_new = any(one.before.mover[point] < 2 for point in points)
    price = ", but breaks another to do so" if is_exchange and is_new else ""
    for reason in _holding("anchors", one, other, points, sum(_ANCHOR_SIZES[p] for p in points), "anchor on "):
        yield reason._replace(text=reason.text + price)


def _is_coming_home(play: Side) -> bool:
    """With nothing left to do but pass the opponent, an outside point is one more to clear."""
    return rearmost(play.after.mover) <= _MIDPOINT and pips(play.after.mover) < pips(play.after.opponent)


def _is_to_clear(play: Side, point: int) -> bool:
    """The rearmost point is a debt to a player who is coming home, and keeping it is no merit."""
    return _is_coming_home(play) and point == rearmost(play.before.mover) and play.before.mover[point] > 1


def _points(one: Side, other: Side) -> Iterator[Reason]:
    if not other.has.has_contact:
        return
    outer = [p for p in _OUTER_POINTS if one.after.mover[p] > 1 and p > BAR - rearmost(one.after.opponent)]
    still_held = rearmost(other.after.mover) if _is_coming_home(other) else BAR
    points = [point for point in one.has.points + outer if other.after.mover[point] < 2 and point <= still_held]
    points = [point for point in points if not _is_to_clear(one, point)]
    yield from _holding("points", one, other, points, sum(_POINT_SIZES.get(point, 4) for point in points))


def _prime(one: Side, other: Side) -> Iterator[Reason]:
    own, others = one.has.prime, other.has.prime
    if own > others and own >= _SHORTEST_PRIME:
        text = f"{one.name} has {own} points in a row in front of the opponent, against {others}"
        yield Reason("prime", text, own, others, size=2 * own)


def _entering(one: Side, other: Side) -> Iterator[Reason]:
    own, others = (closed_points(play.after.mover) ** 2 for play in (one, other))
    if one.after.opponent[BAR] and other.after.opponent[BAR] and own > others:
        text = f"{one.name} keeps the opponent from entering with {own} of 36 rolls, against {others}"
        yield Reason("dances", text, own, others, size=0.7 * (own - others))


def _shots(one: Side, other: Side) -> Iterator[Reason]:
    own, others = one.has.shots, other.has.shots
    if others - own >= _FEWEST_SHOTS or (others and not own):
        board = closed_points(one.after.opponent)
        where = " outside the opponent's home" if (one.has.blots | other.has.blots).intersection(THEIR_HOME) else ""
        text = f"{one.name} leaves {counted(own, 'shot') + ' of 36' if own else 'no shot'}{where}, against {others}"
        text += f", and the opponent has a {board}-point board" if board >= _STRONG_BOARD else ""
        yield Reason("shots", text, own, others, size=(others - own) * (0.4 + 0.2 * board))
    elif len(other.has.blots) - len(one.has.blots) > 1 and own <= others:
        own, others = len(one.has.blots), len(other.has.blots)
        text = f"{one.name} leaves {counted(own, 'blot') if own else 'no blot'}, against {others}"
        yield Reason("blots", text, own, others, size=2 * (others - own))


def _attacking_rolls(play: Side) -> int:
    """The opponent's rolls that can point on a blot in the opponent's home board."""
    targets = [BAR - point for point in play.has.blots.intersection(THEIR_HOME)]
    board = play.after.flipped()
    return sum(
        ways(dice)
        for dice in ROLLS
        if targets and any(after.mover[point] > 1 for after in legal_plays(board, dice) for point in targets)
    )


def _attacks(one: Side, other: Side) -> Iterator[Reason]:
    if one.has.back != other.has.back:
        own, others = _attacking_rolls(one), _attacking_rolls(other)
        if others - own >= _FEWEST_ATTACKS:
            text = f"{one.name} lets {own or 'none'} of 36 rolls point on a back checker, against {others}"
            yield Reason("attacks", text, own, others, size=0.5 * (others - own))


def _clearing(one: Side, other: Side) -> Iterator[Reason]:
    point = rearmost(other.after.mover)
    is_cleared = rearmost(one.after.mover) < point and one.before.mover[point] > 1
    if is_cleared and one.has.has_contact and _is_coming_home(one) and one.has.shots <= other.has.shots:
        left = other.after.mover[point]
        text = f"{one.name} clears {point_name(point)}, the rearmost; {other.name} leaves {left} there"
        yield Reason("checkers on", text, 0, left, (point,), 9)


def _is_building(play: Side) -> bool:
    return play.has.has_contact and not _is_coming_home(play)


def _slots(one: Side, other: Side) -> Iterator[Reason]:
    for point in _WORTH_SLOTTING:
        is_new = one.after.mover[point] == 1 and not one.before.mover[point] and point not in one.has.hits
        if is_new and not other.after.mover[point] and _is_building(one):
            held = {p for p in range(BAR - rearmost(one.after.opponent) + 1, BAR) if one.after.mover[p] > 1}
            row = longest_row(held | {point}) if held and point > BAR - rearmost(one.after.opponent) else 0
            extends = row > max(one.has.prime, _SHORTEST_PRIME - 1)
            prospect = f", where a cover would make {row} points in a row" if extends else ""
            yield Reason(
                "checkers on", f"{one.name} slots {point_name(point)}{prospect}", 1, 0, (point,), 7 if extends else 3.5
            )
            return


def _builders(one: Side, other: Side) -> Iterator[Reason]:
    """For the best point that neither play makes: the points within six pips that have a checker to spare."""
    wanted = (
        p for p in KEY_POINTS[:5] if max(one.after.mover[p], other.after.mover[p], one.after.opponent[BAR - p]) < 2
    )
    if (point := next(wanted, None)) and _is_building(one):
        own, others = (sum(n not in (0, 2) for n in play.after.mover[point + 1 : point + 7]) for play in (one, other))
        if own > max(others, 1) and one.after.mover[point] >= other.after.mover[point]:
            text = f"{one.name} aims builders at {point_name(point)} from {own} points, against {others}"
            yield Reason("builders", text, own, others, (point,), 3 * (own - others))


def _stacks(one: Side, other: Side) -> Iterator[Reason]:
    point = max(range(1, BAR), key=other.after.mover.__getitem__)
    own, others = one.after.mover[point], other.after.mover[point]
    if others >= _TALL_STACK and max(one.after.mover[1:]) < others and _is_building(one):
        text = f"{one.name} has {own} checkers on {point_name(point)}, where {other.name} has a stack of {others}"
        yield Reason("checkers on", text, own, others, (point,), 2.5 * (others - own))


def _burying(one: Side, other: Side) -> Iterator[Reason]:
    own, others = one.has.deep, other.has.deep
    is_purposeful = {1, 2} & {*other.has.hits, *other.has.points} - {*one.has.hits, *one.has.points}
    if not one.has.pips_to_home or one.has.off or is_purposeful:
        return
    if own < others:
        text = f"{one.name} buries fewer checkers: {own or 'none'} on the ace and deuce points, against {others}"
        yield Reason("deep checkers", text, own, others, size=4 * (others - own))
    elif own == others and (own := one.after.mover[1]) < (others := other.after.mover[1]):
        text = f"{one.name} kills fewer checkers: {own or 'none'} on the ace point, against {others}"
        yield Reason("checkers on", text, own, others, (1,), 3 * (others - own))


def _bearing_off(one: Side, other: Side) -> Iterator[Reason]:
    own, others = one.has.off, other.has.off
    if own > others:
        text = f"{one.name} has {counted(own, 'checker')} off, against {others}"
        yield Reason("checkers off", text, own, others, size=6 * (own - others))


def _bearing_in(one: Side, other: Side) -> Iterator[Reason]:
    if one.has.has_contact or other.has.has_contact:
        return
    own, others = crossovers(one.after.mover), crossovers(other.after.mover)
    if own < others:
        text = f"{one.name} leaves {counted(own, 'crossover')} to bring every checker home, against {others}"
        yield Reason("crossovers", text, own, others, size=4 * (others - own))
    own, others = one.has.pips_to_home, other.has.pips_to_home
    if own < others:
        text = f"{one.name} spends fewer pips inside the board: it is {counted(own, 'pip')} from home, against {others}"
        yield Reason("pips to home", text, own, others, size=1.5 * (others - own))
    filled = [p for p in range(HOME_TOP, 2, -1) if one.after.mover[p] and not other.after.mover[p]]
    if filled := [point for point in filled if point < rearmost(other.after.mover)]:
        text = f"{one.name} fills {named(filled)}, which {other.name} leaves empty"
        yield Reason("gaps", text, 0, len(filled), tuple(filled), 2)


_ADVANTAGES: tuple[Rule, ...] = (
    *(_hits, _anchors, _points, _prime, _entering, _shots, _attacks, _clearing),
    *(_slots, _builders, _stacks, _burying, _bearing_off, _bearing_in),
)


def _race(play: Side) -> str:
    lead = pips(play.after.opponent) - pips(play.after.mover)
    return f"{counted(abs(lead), 'pip')} {'ahead' if lead > 0 else 'behind'}" if lead else "level in the race"


def _moved_back_checkers(best: Side, played: Side) -> Reason:
    own, others = Counter(best.has.back), Counter(played.has.back)
    here, there = sorted(own - others, reverse=True), sorted(others - own, reverse=True)
    if best.has.is_split and not played.has.is_split and not features(best.before, best.before).is_split:
        text = f"{best.name} splits the back checkers, to {named(sorted(own, reverse=True))}; {played.name} does not"
    else:
        verb = "keeps a back checker on" if all(best.before.mover[point] for point in here) else "has a back checker on"
        text = f"{best.name} {verb} {named(here)}, where {played.name} has it on {named(there)}"
    return Reason("back pips", text, sum(best.has.back), sum(played.has.back), tuple(here), 6)


def _choices(best: Side, played: Side) -> Iterator[Reason]:
    """Differences that are good or bad only in the position at hand, where the best play shows which."""
    own, others = best.has, played.has
    if own.has_contact != others.has_contact:
        if own.has_contact:
            text = f"{best.name} keeps contact; {played.name} settles for a race, {_race(played)} after the roll"
        else:
            text = f"{best.name} breaks contact, {_race(best)} after the roll; {played.name} stays"
        yield Reason("contact", text, own.has_contact, others.has_contact, size=20)
    elif not own.has_contact or set(own.anchors) - set(others.anchors) or own.hits - others.hits:
        return  # the anchor or the hit says why the back checkers stand as they do
    elif len(own.back) != len(others.back):
        verb = "runs" if len(own.back) < len(others.back) else "stays"
        text = (
            f"{best.name} {verb}, {_race(best)} after the roll: it leaves "
            f"{counted(len(own.back), 'checker') if own.back else 'no checker'} back, against {len(others.back)}"
        )
        yield Reason("back checkers", text, len(own.back), len(others.back), size=8)
    elif own.back != others.back:
        yield _moved_back_checkers(best, played)


def _paying_now(best: Side, played: Side) -> Iterator[Reason]:
    point = rearmost(best.before.mover)
    own, others = best.after.mover[point], played.after.mover[point]
    if _is_to_clear(best, point) and best.has.has_contact and own < 2 <= others and best.has.shots > played.has.shots:
        text = (
            f"{best.name} pays now to clear {point_name(point)}, the rearmost: it leaves {own or 'none'} there, "
            f"where {played.name} still has {others} to clear"
        )
        yield Reason("checkers on", text, own, others, (point,), 12)


def _found(one: Side, other: Side) -> list[Reason]:
    return [reason for rule in _ADVANTAGES for reason in rule(one, other)]


def for_the_best(best: Side, played: Side) -> list[Reason]:
    reasons = largest_first([*_found(best, played), *_choices(best, played), *_paying_now(best, played)])
    return [reason._replace(text=f"{reason.text}.") for reason in reasons[:_MOST_FOR]]


def for_the_other(best: Side, played: Side) -> list[Reason]:
    """What the worse play does have, and is not enough."""
    reasons = [reason for reason in largest_first(_found(played, best)) if reason.size >= _WORTH_CONCEDING]
    return [
        Reason(r.measure, f"In its favour, {r.text}.", r.played, r.best, r.about, -r.size)
        for r in reasons[:_MOST_AGAINST]
    ]
