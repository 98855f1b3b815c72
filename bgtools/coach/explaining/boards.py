"""What the best play achieves on the board that another does not, and why that matters in this position.

A reason's `size` is a rule of thumb, in hundredths of a point of equity. Points are numbered for the mover.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from bgtools.base.printable import counted
from bgtools.coach.explaining.reasons import OPPONENT, PLAYER, Reason
from bgtools.coach.features import STRONG_BOARD, THEIR_HOME, features, in_the_zone, lead
from bgtools.coach.races import crossovers
from bgtools.notation.words import listed
from bgtools.rules.board import BAR, CHECKERS, HOME_TOP, OFF, THEIR_BAR_POINT, Board, closed_points, rearmost
from bgtools.rules.plays import ROLLS, legal_plays, ways

_POINT_SIZES = {6: 16, 5: 15, 4: 12, 7: 10, 3: 8, 8: 7, 9: 5, 2: 5, 1: 4}
_ANCHOR_SIZES = {20: 16, 21: 15, 18: 11, 22: 11, 19: 11, 23: 8, 24: 8}
_ADVANCED = (18, 20, 21)
_MIDPOINT = 13
_PRIME = 4  # points in a row
_ARMED = 9  # checkers in the zone
_CLEAR_LEAD = 8  # pips
_CLEARLY = 4  # rolls


class ComparedPlay:
    """One of the two plays compared. Rolls are counted out of 36, on the board that it leaves."""

    def __init__(self, name: str, before: Board, after: Board) -> None:
        self.name, self.before, self.after, self.has = name, before, after, features(before, after)
        self.own, self.theirs = after
        self.held = {point for point in range(1, BAR) if self.own[point] > 1}
        self.board, self.lead = closed_points(self.own), lead(after)
        self.back_blots = [point for point in self.has.blots if point >= THEIR_BAR_POINT]
        open_points = (p for p in (6, 5, 4, 7, 3, 2, 1) if max(before.mover[p], self.own[p], self.theirs[BAR - p]) < 2)
        self.wanted = [point for point in open_points if point > 2 or self.board >= _PRIME]  # the best first
        self.is_coming_home = self.has.has_contact and rearmost(self.own) <= _MIDPOINT

    @cached_property
    def _next_plays(self) -> list[tuple[int, Iterable[Board]]]:
        return [(ways(dice), legal_plays(self.after, dice)) for dice in ROLLS]

    @cached_property
    def _replies(self) -> list[tuple[int, Iterable[Board]]]:
        return [(ways(dice), legal_plays(self.after.flipped(), dice)) for dice in ROLLS]

    def next_rolls(self, can: Callable[[bytes], bool]) -> int:
        """The mover's next rolls with a play whose result passes the test."""
        return sum(count for count, boards in self._next_plays if any(can(board.mover) for board in boards))

    def targets(self) -> list[int]:
        """The blots outside the opponent's home that some reply can hit."""
        blots = sorted(self.has.blots.difference(THEIR_HOME))
        return [p for p in blots if any(not b.opponent[p] for _, boards in self._replies for b in boards)]

    def replies_making(self, points: Iterable[int]) -> int:
        """The opponent's rolls that can make one of these points."""
        targets = [BAR - point for point in points]
        replies = self._replies if targets else []
        return sum(count for count, boards in replies if any(b.mover[point] > 1 for b in boards for point in targets))


def _back(side: bytes) -> int:
    return sum(side[THEIR_HOME.start :])


def named(points: Iterable[int]) -> str:
    """The points in words, such as "the 8 and 5 points"."""
    numbers = [str(point) for point in sorted(points, reverse=True)]
    return f"the {listed(numbers)} point{'s' if numbers[1:] else ''}"


def _blots(points: Iterable[int]) -> str:
    return f"the blot{'s' if len(blots := list(points)) > 1 else ''} on {named(blots)}"


def _race(play: ComparedPlay) -> str:
    return f"{PLAYER} {'leads' if play.lead > 0 else 'trails'} by {counted(abs(play.lead), 'pip')} after the roll"


def _attacker(play: ComparedPlay) -> str:
    zone = in_the_zone(play.theirs)
    return f"{OPPONENT}, with {zone} checkers in the zone," if zone >= _ARMED else OPPONENT


def _holding(best: ComparedPlay, other: ComparedPlay, points: list[int], noun: str = "") -> str:
    """Words for making these points, or for keeping them where the other play does not."""
    if made := [point for point in points if best.before.mover[point] < 2]:
        return f"{best.name} makes {noun}{named(made)}"
    return f"{other.name} gives up {noun}{named(points)}. {best.name} keeps {'them' if points[1:] else 'it'}"


def _aims_of_a_hit(best: ComparedPlay, other: ComparedPlay, points: frozenset[int]) -> Iterator[str]:
    if best.theirs[BAR] > max(1, other.theirs[BAR]):
        board = f" against a {best.board}-point board" if best.board >= STRONG_BOARD else ""
        yield f"ties {OPPONENT} down with {best.theirs[BAR]} checkers on the bar{board}"
    if (pips := best.lead - other.lead) >= _CLEAR_LEAD:
        yield f"gains {pips} {'more ' if other.has.hits else ''}pips in the race"
    if (rolls := other.replies_making(points & {3, 4, 5, 7})) >= _CLEARLY:
        yield f"meets the threat of anchoring there with {rolls} rolls"
    if _back(other.theirs) == 1 and max(points) <= HOME_TOP:
        yield "attacks the last back checker before it escapes"
    if best.theirs[BAR] and not other.theirs[BAR]:
        threat = f" while {PLAYER} has blots to protect" if len(best.has.blots - points) > 1 else ""
        yield f"takes away half of {OPPONENT}'s roll{threat}"


def _hits(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    own, others = best.has.hits, other.has.hits
    if (len(own), sum(own)) > (len(others), sum(others)):
        aims = [*_aims_of_a_hit(best, other, own - others)][:2] or ["sends back a checker that has come further"]
        how = "pointing on the blot" if len(own - others) == 1 and own - others <= best.held - other.held else "hitting"
        text = f"By {how} on {named(own - others)}, {best.name} {' and '.join(aims)}"
        size = 13 * (len(own) - len(others)) + (sum(own) - sum(others))
        yield Reason("pips hit", text, sum(own), sum(others), tuple(own - others), max(size, 3))
    elif pointed := own & (best.held - other.held) & set(range(1, HOME_TOP + 1)):
        text = f"{best.name} points on the blot on {named(pointed)}, so {OPPONENT} cannot hit back there from the bar"
        yield Reason("points", text, len(pointed), 0, tuple(pointed), 9)


def _anchors(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    points = [point for point in best.has.anchors if point not in other.held][:1]
    if not points or not other.has.has_contact:
        return
    size = _ANCHOR_SIZES[points[0]] - 0.7 * sum(_ANCHOR_SIZES[p] for p in other.has.anchors if p not in best.held)
    if len(best.has.anchors) > len(other.has.anchors) > 0 and best.lead < 0:
        aim = f"{_race(best)}, and a second anchor makes it harder for {OPPONENT} to come home without a shot"
    elif rearmost(best.theirs) <= _MIDPOINT and best.lead < 0:
        aim = f"{_race(best)}, and can wait there for a shot without being attacked"
    elif not other.has.anchors and (rolls := other.replies_making(other.back_blots)) > _CLEARLY:
        aim = f"without it, {_attacker(other)} can point on a back checker with {rolls} rolls"
    elif (board := closed_points(best.theirs)) >= STRONG_BOARD and points[0] in THEIR_HOME:
        aim = f"against {OPPONENT}'s {board}-point board, it is a sure place to enter and cannot be closed out"
    elif points[0] in _ADVANCED:
        aim = f"an advanced anchor is hard to prime, and gives {PLAYER} a safe place to land for the rest of the game"
    else:
        aim = f"there {PLAYER} cannot be attacked or closed out"
    yield Reason("anchors", f"{_holding(best, other, points, 'the anchor on ')}: {aim}", 1, 0, tuple(points), size)


def _aim_of_points(best: ComparedPlay, other: ComparedPlay, points: list[int]) -> str | None:
    trapped = [point for point in range(1, min(max(points), 8)) if best.theirs[BAR - point]]
    blocked = [(point - start, start) for start in trapped for point in points if 2 < point - start <= HOME_TOP]
    blocked = [(die, start) for die, start in blocked if not best.theirs[BAR] or best.theirs[BAR - start] > 1]
    board, row = f"a {best.board}-point board", f"that is {best.has.prime} points in a row in front of {OPPONENT}"
    is_stronger = best.board > other.board and min(points) <= HOME_TOP
    is_longer = best.has.prime > other.has.prime and min(points) < 10
    if is_stronger and best.theirs[BAR]:
        return f"against {board} {OPPONENT} stays on the bar with {best.board**2} rolls, instead of {other.board**2}"
    if best.is_coming_home and best.lead > 0 and any(best.theirs[BAR - point] > 1 for point in trapped):
        return f"that is a safe place to land while {PLAYER} comes home past the anchor"
    if is_longer and best.has.prime >= _PRIME:
        return f"{row}, against {other.has.prime}"
    if is_stronger and trapped:
        return f"it is a lasting block against {OPPONENT}, and with {board} every hit hurts more"
    if is_stronger:
        return f"{board} is ready to hold a checker when {PLAYER} hits one"
    if is_longer and best.has.prime == _PRIME - 1:
        return row
    if max(points) <= HOME_TOP and (deeper := [point for point in other.held - best.held if point < max(points)]):
        return f"it blocks and contains a checker better than {named(deeper)}, deeper in the board"
    if blocked:
        return f"that blocks {OPPONENT}'s {max(blocked)[0]}s from {named(max(blocked)[1:])}"
    if max(points) > HOME_TOP and rearmost(best.own) > max(points):
        return "the checkers further back need a place to land on their way home"
    return None


def _points(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    def only(one: ComparedPlay, another: ComparedPlay) -> list[int]:
        outer = [p for p in range(10, _MIDPOINT + 1) if p in one.held and p > BAR - rearmost(one.theirs)]
        to_clear = rearmost(one.own) if one.is_coming_home and one.lead > 0 else None  # keeping it is no merit
        return [point for point in one.has.points + outer if point not in another.held and point != to_clear]

    if best.has.has_contact and best.board == HOME_TOP > other.board:
        gain = f", so {OPPONENT} cannot move until {PLAYER} opens it" if best.theirs[BAR] else ", so any hit shuts out"
        verb = "closes the board" if closed_points(best.before.mover) < HOME_TOP else "keeps the board closed"
        yield Reason("home points", f"{best.name} {verb}{gain}", best.board, other.board, size=40)
    elif (points := only(best, other)) and other.has.has_contact:
        anchor = max((point for point in range(1, HOME_TOP + 1) if best.theirs[BAR - point] > 1), default=0)
        gained, lost = (
            sum(_POINT_SIZES.get(point, 5) * (0.5 if point < anchor else 1) for point in some)
            for some in (points, only(other, best))
        )
        points = [point for point in points if best.before.mover[point] < 2] or points
        if aim := _aim_of_points(best, other, points):
            size = (
                gained
                - 0.6 * lost
                + 2 * (best.board > other.board)
                + 4 * (best.has.prime > max(other.has.prime, _PRIME - 1))
            )
            size += 0.8 * (best.board**2 - other.board**2) if best.theirs[BAR] and not anchor else 0
            yield Reason("points", f"{_holding(best, other, points)}: {aim}", len(points), 0, tuple(points), size)


def _cost_of_a_hit(play: ComparedPlay) -> str:
    if (board := closed_points(play.theirs)) >= max(STRONG_BOARD, play.board):
        return f". A hit is costly against {OPPONENT}'s {board}-point board"
    return f". {_race(play)}, and so has much to lose" if play.lead >= _CLEAR_LEAD else ""


def _shots(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    own, others = best.has.shots, other.has.shots
    if others - own >= 3 or others >= 2 * own > 0 or (others and not own):
        here, there = best.targets(), other.targets()
        rival = f"leaves only {own}" + ("" if here == there else f", at {_blots(here)}") if own else "avoids that risk"
        text = f"{other.name} leaves {counted(others, 'shot')} at {_blots(there)}; {best.name} {rival}"
        size = (others - own) * (0.4 + 0.2 * closed_points(best.theirs))
        yield Reason("shots", text + _cost_of_a_hit(other), own, others, tuple(there), size)
    elif (others := len(other.has.blots)) > (own := len(best.has.blots)) and others > 1 and other.has.shots:
        text = f"{other.name} leaves {others} blots around, against {own}, so one hit can lead to a second"
        yield Reason("blots", text + _cost_of_a_hit(other), own, others, size=2.5 * (others - own))


def _attacks(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    is_about_the_anchor = best.has.anchors and not other.has.anchors
    if set(other.back_blots) - set(best.back_blots) and not is_about_the_anchor:
        own, others = (play.replies_making(play.back_blots) for play in (best, other))
        text = (
            f"{other.name} invites an attack: {_attacker(other)} can point on a back checker with {others} rolls, "
            f"against {own or 'none'} after {best.name}"
        )
        yield Reason("attacks", text, own, others, size=0.6 * (others - own) * (others - own >= _CLEARLY))


def _awkward_rolls(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    kept = best.held & other.held & {*range(3, 9), *best.has.anchors}

    def blotting(play: ComparedPlay) -> int:
        return 36 - play.next_rolls(lambda side: 1 not in side[BAR - rearmost(play.theirs) + 1 : BAR])

    def breaking(play: ComparedPlay) -> int:
        return 36 - play.next_rolls(lambda side: all(side[point] > 1 for point in kept))

    if not (best.has.has_contact and other.has.has_contact and kept):
        return
    if not best.has.back and not other.has.back:
        measure, count, harm = "blotting rolls", blotting, "expose a blot"
    else:
        measure, count, harm = "breaking rolls", breaking, f"give up {'one of ' if len(kept) > 1 else ''}{named(kept)}"
    if (others := count(other)) - (own := count(best)) >= (2 if count is blotting else _CLEARLY):
        text = (
            f"{best.name} plays more easily next turn: as the board stands, {counted(own, 'roll')} "
            f"would have to {harm}, against {others} after {other.name}"
        )
        yield Reason(measure, text, own, others, tuple(kept) * (count is breaking), min(10, 2 + 0.6 * (others - own)))


def _clearing(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    point = max((point for point in range(1, BAR) if best.before.mover[point] > 1), default=BAR)
    own, others = best.own[point], other.own[point]
    if (
        best.has.has_contact
        and point < THEIR_BAR_POINT
        and best.lead > 0
        and own < min(2, others)
        and not best.has.hits
    ):
        how = f"{'starts to clear' if own else 'clears'} {named([point])}, the rearmost,"
        if best.has.shots <= other.has.shots:
            when = "while the roll allows it"
        elif 1 in best.theirs[1 : HOME_TOP + 1]:
            when = f"and pays now, while {OPPONENT} has a blot at home"
        else:
            when = "and pays now rather than later"
        text = f"{best.name} {how} {when}; {other.name} still has to get {others} past from there"
        yield Reason("checkers on", text, own, others, (point,), 10.5)


def _builders(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    def covers(play: ComparedPlay, point: int) -> int:
        kept = [held for held in play.held if held <= HOME_TOP]
        return play.next_rolls(lambda side: all(side[held] > 1 for held in (point, *kept)))

    def builders(play: ComparedPlay, point: int) -> int:
        return sum(count not in (0, 2) for count in play.own[point + 1 : point + 7])

    for point in best.wanted[:3] if best.has.has_contact and not best.has.off else ():
        where, size = named([point]), _POINT_SIZES[point]
        if point in other.held or best.own[point] < other.own[point] or point in best.has.hits - other.has.hits:
            continue
        if best.own[point] > other.own[point] and (own := covers(best, point)) >= 18:
            slots = "keeps the slot on" if best.before.mover[point] else "slots"
            text = f"{best.name} {slots} {where}, the quickest way to make it: if it is not hit, {own} rolls cover"
            yield Reason("slot", text, 1, 0, (point,), 0.5 * size)
        elif other.own[point] and (own := covers(best, point)) - (others := covers(other, point)) >= _CLEARLY:
            text = f"{best.name} is readier to cover the blot on {where}: with {own} rolls, against {others}"
            yield Reason("covers", text, own, others, (point,), min(own - others, 14) * size / 25)
        elif not best.own[point] and (own := builders(best, point)) > max(others := builders(other, point), 1):
            text = f"{best.name} has builders for {where} on {own} points, against {others} after {other.name}"
            yield Reason("builders", text, own, others, (point,), 0.2 * size * (own - others))


def _tidiness(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    if not best.has.has_contact or best.has.off or not best.has.pips_to_home:
        return
    dead = [point for point in (1, 2, 3) if other.own[point] > best.own[point] and (point < 3 or point in best.held)]
    if dead and sum(best.own[1 : dead[0] + 1]) < sum(other.own[1 : dead[0] + 1]) and other.board <= best.board + 1:
        wanted = [p for p in best.wanted if p <= HOME_TOP and sum(best.own[p:]) > sum(other.own[p:])][:1]
        if wanted and not (best.is_coming_home and best.lead > 0):
            need = f"{best.name} keeps more in hand to make {named(wanted)}"
        else:
            need = f"after {best.name} there are more spares higher up, to make points or play awkward numbers"
        buried = counted(other.own[dead[0]] - best.own[dead[0]], "more checker")
        text = f"{other.name} buries {buried} on {named(dead[:1])}, out of play; {need}"
        size = 2 if other.board > best.board else 5 + 2.5 * (other.has.deep - best.has.deep)
        yield Reason("checkers on", text, best.own[dead[0]], other.own[dead[0]], (dead[0],), size)
    own, others = (play.own[1 : HOME_TOP + 1].count(1) for play in (best, other))
    if own < others and best.board >= other.board and best.has.back:
        text = (
            f"{other.name} leaves {counted(others, 'blot')} in {PLAYER}'s board, against {own or 'none'}, which makes "
            f"it risky to hit {OPPONENT} next turn"
        )
        yield Reason("home blots", text, own, others, size=1.5 * (others - own))
    point = max(range(HOME_TOP, BAR), key=other.own.__getitem__)
    if (own := best.own[point]) < (others := other.own[point]) and others > 5:
        text = f"{other.name} has {others} checkers stacked on {named([point])}; {best.name} spreads them for more use"
        yield Reason("checkers on", text, own, others, (point,), 2 * others - 6)


def _running(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    own, others = len(best.has.back), len(other.has.back)
    if best.has.has_contact != other.has.has_contact:
        if best.has.has_contact:
            why = f"{_race(other)}, and so needs a shot" if other.lead < 0 else f"{PLAYER} may still hit a shot"
            text = f"{other.name} settles for a race; {best.name} keeps contact, since {why}"
        else:
            why = f"{_race(best)}, and" if best.lead > 0 else PLAYER
            text = f"{best.name} breaks contact: {why} has more to fear from further contact than to gain"
        yield Reason("contact", text, best.has.has_contact, other.has.has_contact, size=20)
    elif own < others and best.has.has_contact:
        text = f"{best.name} gets {'a back checker' if own else 'the last of the back checkers'} moving"
        row = features(best.after.flipped(), best.after.flipped()).prime
        if best.lead >= _CLEAR_LEAD / 2:
            yield Reason("back checkers", f"{text}: {_race(best)}, so the plan is to race", own, others, size=9)
        elif _back(best.own) < _back(other.own) and rearmost(best.theirs) > 8 and not best.theirs[OFF]:
            is_primed = row >= _PRIME - 1
            text += f" before {OPPONENT} adds to {row} points in a row" if is_primed else " while the roll allows it"
            text += f", which gives {PLAYER} pips to play without spoiling the front position"
            yield Reason("back checkers", text, own, others, size=8)
    elif own > others and _back(best.own) > _back(other.own) and best.has.has_contact:
        is_attacking = (best.theirs[BAR] and best.board >= _PRIME) or best.has.prime > _PRIME
        if is_attacking and (blots := best.theirs[1:12].count(1)):
            text = (
                f"{best.name} stays back to pick up another checker: {OPPONENT} has {counted(blots, 'blot')} near home"
            )
            yield Reason("back checkers", text, own, others, size=8)
        elif other.lead <= -_CLEAR_LEAD and not set(best.has.anchors) - other.held:
            text = f"{other.name} runs although {_race(other)}; {best.name} stays back for more contact"
            yield Reason("back checkers", text, own, others, size=8)


def _back_checkers(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    """The reasons that compare back checkers, where as many stay back after both plays but on other points."""
    if len(best.has.back) != len(other.has.back) or best.has.back == other.has.back or not best.has.has_contact:
        return
    if not {*best.has.anchors, *other.has.anchors} - {23, 24}:
        own, others = (play.next_rolls(lambda side: max(side[18:23]) > 1) for play in (best, other))
        if own - others >= _CLEARLY:
            zone = in_the_zone(best.theirs)
            moment = f". With only {zone} checkers in the zone, {OPPONENT} is not ready to attack" * (zone < _ARMED)
            text = (
                f"{best.name} goes for an anchor on the 22 point or better: as the board stands, {own} rolls make one "
                f"next turn, against {others} after {other.name}{moment}"
            )
            yield Reason("anchoring rolls", text, own, others, size=4 + 0.3 * (own - others))
    if _back(best.own) == _back(other.own):
        own, others = (play.next_rolls(lambda side: _back(side) < _back(best.own)) for play in (best, other))
        if own - others >= max(_CLEARLY, own / 3):
            text = (
                f"{best.name} is better placed to escape: {own} rolls bring a checker out of {OPPONENT}'s board next "
                f"turn, against {others or 'none'} after {other.name}"
            )
            yield Reason("escaping rolls", text, own, others, size=2 + 0.25 * (own - others))
    if rearmost(best.own) > rearmost(other.own) and best.lead < 0 and rearmost(best.theirs) <= _MIDPOINT:
        point = rearmost(best.own)
        text = f"{best.name} stays on {named([point])} to keep the most contact: {_race(best)}, and needs a shot"
        yield Reason("checkers on", text, best.own[point], other.own[point], (point,), 7)


def coming_in(best: ComparedPlay, other: ComparedPlay, aim: str) -> Iterator[Reason]:
    """The reasons of a race, or of a run to save the gammon."""
    if (own := crossovers(best.own)) < (others := crossovers(other.own)):
        text = f"{best.name} {aim}: it leaves {counted(own, 'crossover')} to bring everything home, against {others}"
        yield Reason("crossovers", text, own, others, size=9)
    elif (own := best.has.pips_to_home) < (others := other.has.pips_to_home):
        text = f"{best.name} {aim}: {other.name} wastes {counted(others - own, 'pip')} more inside the board"
        yield Reason("pips to home", text, own, others, size=9)


def _bearing_off(best: ComparedPlay, other: ComparedPlay) -> Iterator[Reason]:
    if (own := best.has.off) > (others := other.has.off):
        left, rival_left = CHECKERS - own, CHECKERS - others
        rolls, rival_rolls = (left + 1) // 2, (rival_left + 1) // 2
        gain = f"at two a roll, that is {rolls} rolls and not {rival_rolls}"
        gain = gain if rolls < rival_rolls else "with an odd number, one miss costs no extra roll"
        text = f"{best.name} leaves {left} to bear off, against {rival_left}: {gain}"
        yield Reason("checkers left", text, left, rival_left, size=7 * (own - others))
    if not (best.has.has_contact or other.has.has_contact):
        yield from coming_in(best, other, "starts the bear-off sooner")
        if gaps := [p for p in range(2, min(rearmost(other.own), HOME_TOP + 1)) if best.own[p] and not other.own[p]]:
            text = f"{best.name} fills {named(gaps)}; with a gap there, that number would take no checker off"
            yield Reason("gaps", text, 0, len(gaps), tuple(gaps), 0.8 * max(gaps))


_RULES = (
    *(_hits, _anchors, _points, _shots, _attacks, _awkward_rolls, _clearing),
    *(_builders, _tidiness, _running, _back_checkers, _bearing_off),
)


def advantages(best: ComparedPlay, other: ComparedPlay) -> list[Reason]:
    return [reason for rule in _RULES for reason in rule(best, other) if reason.size > 0]


def _grounds_for_boldness(play: ComparedPlay) -> Iterator[str]:
    if (board := closed_points(play.theirs)) < play.board:
        yield f"{PLAYER} has the stronger board, {play.board} points to {board}"
    elif board < STRONG_BOARD:
        yield f"{OPPONENT} has only a {board}-point board"
    if blots := play.theirs[1 : HOME_TOP + 1].count(1):
        yield f"{OPPONENT} has {counted(blots, 'blot')} at home for a return shot"
    if set(play.has.anchors) - {BAR - 1}:
        yield "there is an anchor to fall back on"
    if play.lead <= -2 * _CLEAR_LEAD:
        yield f"{_race(play)} anyway"


def temptation(best: ComparedPlay, other: ComparedPlay, *, is_safer: bool) -> Reason | None:
    """What draws a player to the worse play, and why that is not enough. `is_safer` is about that play."""
    points = [point for point in other.has.points if point not in best.held and other.before.mover[point] < 2]
    hits = other.has.hits - best.has.hits if len(other.has.hits) > len(best.has.hits) else frozenset()
    if hits and max(hits) <= 3 and min(hits) <= 2 and other.own[min(hits)] == 1 and other.has.pips_to_home:
        text = f"The hit on {named(hits)} gains next to nothing in the race, and takes a checker out of play"
    elif hits:
        text = f"That counts for more here than the hit on {named(hits)}"
    elif is_safer and (grounds := [*_grounds_for_boldness(best)][:2]):
        text = f"{other.name} leaves fewer shots, but this is the time to be bold: {', and '.join(grounds)}"
    elif anchors := [p for p in other.has.anchors if p not in best.held and p != BAR - 1]:
        text = f"That counts for more here than the anchor on {named(anchors[:1])}"
    elif points:
        text = f"That counts for more here than making {named(points)}"
    else:
        return None
    return Reason("temptation", text, size=-1)
