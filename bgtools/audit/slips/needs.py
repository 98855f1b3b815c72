"""What the rest of a game needs of the board, worked out backwards. It narrows down the plays of a missing row."""

from collections.abc import Iterator
from typing import NamedTuple

from bgtools.audit.script import Script
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.rules.board import BAR, CHECKERS, HOME_TOP, OFF


class Needs(NamedTuple):
    """The fewest and the most checkers that one player can have on each point, for the later plays to be made."""

    fewest: list[int]
    most: list[int]

    def shortfall(self, checkers: bytes) -> int:
        """How many checkers are lacking or too many, over all points."""
        return sum(
            fewest - n if n < fewest else n - most if n > most else 0
            for n, fewest, most in zip(checkers, self.fewest, self.most, strict=True)
        )

    @property
    def is_possible(self) -> bool:
        return sum(self.fewest) <= CHECKERS and all(map(int.__le__, self.fewest, self.most))


def _anything() -> Needs:
    return Needs([0] * (BAR + 1), [CHECKERS] * (BAR + 1))


def _before(entry: Entry, after: tuple[Needs, Needs], *, hits_are_starred: bool) -> tuple[Needs, Needs]:
    """Both players' needs before a play, from those after it."""
    needs = left, right = [Needs(list(fewest), list(most)) for fewest, most in after]
    own, other, hops = needs[entry.side], needs[1 - entry.side], entry.cell.hops or ()
    if any(hop.start != BAR for hop in hops):
        own.most[BAR] = 0
    elif own.fewest[BAR] or (own.most[BAR] > 0 and not hops):  # a checker stays on the bar, so the points are closed
        own.fewest[BAR] = max(own.fewest[BAR], 1)
        for die in entry.cell.routes[0].spare:
            other.fewest[die] = max(other.fewest[die], 2)
    if any(hop.end == OFF for hop in hops):
        own.most[HOME_TOP + 1 :] = [0] * (BAR - HOME_TOP)
    for start, end, _ in hops:
        for bounds in own:
            bounds[start] += 1
            bounds[end] -= 1
    for end in {hop.end for hop in hops} - {OFF}:
        is_hit = any(hop.hit for hop in hops if hop.end == end)
        may_hit = is_hit or not hits_are_starred
        is_needed_later = other.fewest[BAR - end] > 0
        other.fewest[BAR - end], other.most[BAR - end] = int(is_hit), -1 if is_needed_later else int(may_hit)
        other.fewest[BAR] -= may_hit
        other.most[BAR] -= is_hit
    for fewest, _ in needs:
        fewest[:] = (max(n, 0) for n in fewest)
    return left, right


def needs_back_from(script: Script, last: int) -> Iterator[tuple[int, tuple[Needs, Needs]]]:
    """The places from `last` back to where the board was set, each with the left and the right player's needs.

    Plays beyond another slip are ignored. It stops where no board at all could lead to the plays that follow.
    """
    needs, gaps = (_anything(), _anything()), script.missing_rows(last)
    hits_are_starred = script.stars_hits(last)
    for at in reversed(range(script.board_set_at(last), script.entries_of_game(last).stop)):
        entry = script.entry(at)
        assert entry
        is_play = bool(entry.cell.routes) and entry.side != UNKNOWN_SIDE
        if is_play:
            needs = _before(entry, needs, hits_are_starred=hits_are_starred)
        is_opaque = not is_play and entry.cell.kind in (Kind.ROLL, Kind.UNREADABLE, Kind.SETUP)
        is_possible = all(own.is_possible for own in needs)
        if at < last and not is_possible:
            return
        if is_opaque or (at > last and (at in gaps or not is_possible)):
            needs = _anything(), _anything()
        if at <= last:
            yield at, needs
