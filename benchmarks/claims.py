"""Recounts what a reason claims, by brute force and without the code that explains."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bgtools.coach.explaining.reasons import Reason
from bgtools.rules.board import Board
from bgtools.rules.plays import legal_plays

_THROWS = [((high, low), 1 if high == low else 2) for high in range(1, 7) for low in range(1, high + 1)]


class Seen(NamedTuple):
    """A play, and the points that the reason names."""

    before: Board
    after: Board
    about: tuple[int, ...]

    @property
    def own(self) -> list[int]:
        """The point of each checker still on the board."""
        return [point for point in range(1, 26) for _ in range(self.after.mover[point])]

    def is_in_front(self, point: int) -> bool:
        return any(self.after.opponent[26 - point :])

    def own_throws_that(self, can: Callable[[bytes], bool]) -> int:
        """Of the same player's next 36, if the opponent did not move."""
        return sum(n for dice, n in _THROWS if any(can(play.mover) for play in legal_plays(self.after, dice)))

    def throws_that(self, can: Callable[[Board], bool]) -> int:
        """Of the opponent's 36. `can` sees each legal reply as the first player does."""
        theirs = self.after.flipped()
        return sum(n for dice, n in _THROWS if any(can(reply.flipped()) for reply in legal_plays(theirs, dice)))


def _row(points: Iterable[int]) -> int:
    held = set(points)
    return max(map(len, "".join("x" if point in held else " " for point in range(1, 18)).split()), default=0)


def _made(side: bytes) -> list[int]:
    return [point for point in range(1, 25) if side[point] > 1]


def _board(side: bytes) -> int:
    return sum(point <= 6 for point in _made(side))


def _shots(play: Seen) -> int:
    return play.throws_that(lambda reply: sum(reply.mover[1:19]) < sum(play.after.mover[1:19]))


def _can_be_hit(play: Seen, point: int) -> bool:
    return play.throws_that(lambda reply: not reply.mover[point]) > 0


def _attacks(play: Seen) -> int:
    blots = [point for point in range(18, 25) if play.own.count(point) == 1]
    return play.throws_that(lambda reply: any(reply.opponent[25 - point] > 1 for point in blots))


def _dances(play: Seen) -> int:
    return 36 - play.throws_that(lambda reply: reply.opponent[25] < play.after.opponent[25])


def _held(play: Seen) -> int:
    return sum(play.own.count(point) > 1 for point in play.about)


def _covers(play: Seen) -> int:
    needed = {point for point in _made(play.after.mover) if point <= 6} | {*play.about}
    return play.own_throws_that(lambda side: needed <= set(_made(side)))


def _builders(play: Seen) -> int:
    return len({point for point in play.own if 0 < point - play.about[0] <= 6 and play.own.count(point) != 2})


def _blotting(play: Seen) -> int:
    return 36 - play.own_throws_that(lambda side: not any(side[p] == 1 and play.is_in_front(p) for p in range(1, 25)))


def _pips(side: bytes) -> int:
    return sum(point * count for point, count in enumerate(side))


def _lead(board: Board) -> int:
    return _pips(board.opponent) - _pips(board.mover)


RECOUNTS: dict[str, Callable[[Seen], int]] = {
    "pips hit": lambda play: _pips(play.after.opponent) - _pips(play.before.opponent),
    "anchors": _held,
    "points": _held,
    "home points": lambda play: _board(play.after.mover),
    "shots": _shots,
    "attacks": _attacks,
    "builders": _builders,
    "covers": _covers,
    "slot": lambda play: play.own.count(play.about[0]),
    "blotting rolls": _blotting,
    "breaking rolls": lambda play: 36 - play.own_throws_that(lambda side: set(play.about) <= set(_made(side))),
    "anchoring rolls": lambda play: play.own_throws_that(lambda side: any(18 <= p <= 22 for p in _made(side))),
    "escaping rolls": lambda play: play.own_throws_that(lambda side: sum(side[19:]) < sum(play.after.mover[19:])),
    "blots": lambda play: sum(play.own.count(point) == 1 and play.is_in_front(point) for point in range(1, 25)),
    "home blots": lambda play: sum(play.own.count(point) == 1 for point in range(1, 7)),
    "checkers on": lambda play: play.own.count(play.about[0]),
    "checkers left": lambda play: len(play.own),
    "crossovers": lambda play: sum(point > edge for point in play.own for edge in (6, 12, 18, 24)),
    "pips to home": lambda play: sum(max(0, point - 6) for point in play.own),
    "gaps": lambda play: sum(point not in play.own for point in play.about),
    "contact": lambda play: any(map(play.is_in_front, play.own)),
    "back checkers": lambda play: sum(point >= 18 for point in play.own),
}
# Their sentences need not give the two figures.
_IN_WORDS = {"pips hit", "anchors", "points", "home points", "gaps", "contact", "checkers on", "back checkers"}
_IN_WORDS |= {"pips to home", "slot"}

# Any other figure in a sentence, by the words around it. The player is A, and the opponent B.
_PLAY_FIGURES: dict[str, Callable[[Seen, Seen], object]] = {
    r"with (\d+) checkers in the zone": lambda best, other: sum(other.after.opponent[1:12]),
    r"only (\d+) checkers in the zone": lambda best, other: sum(best.after.opponent[1:12]),
    r"(\d+) checkers on the bar": lambda best, other: best.after.opponent[25],
    r"(?:B's|B has only a) (\d)-point board": lambda best, other: _board(best.after.opponent),
    r"(?<!only )a (\d)-point board": lambda best, other: _board(best.after.mover),
    r"stronger board, (\d)": lambda best, other: _board(best.after.mover),
    r"\d points to (\d)": lambda best, other: _board(best.after.opponent),
    r"B has (\d+) blots? at home": lambda best, other: best.after.opponent[1:7].count(1),
    r"B has (\d+) blots? near home": lambda best, other: best.after.opponent[1:12].count(1),
    r"gains (\d+) (?:more )?pips": lambda best, other: _lead(best.after) - _lead(other.after),
    r"stays on the bar with (\d+)": lambda best, other: _dances(best),
    r"point on a back checker with (\d+)": lambda best, other: _attacks(other),
    r"(\d) points in a row in front": lambda best, other: _row(filter(best.is_in_front, _made(best.after.mover))),
    r"(\d+) rolls cover": lambda best, other: _covers(best),
    r"that is (\d+) rolls": lambda best, other: math.ceil(len(best.own) / 2),
    r"rolls and not (\d+)": lambda best, other: math.ceil(len(other.own) / 2),
    r"clears the (\d+)": lambda best, other: not best.own.count(best.about[0]) and best.about[0],
    r"wastes (\d+) pips?": lambda best, other: RECOUNTS["pips to home"](other) - RECOUNTS["pips to home"](best),
    r"anchoring there with (\d+)": lambda best, other: other.throws_that(
        lambda reply: any(reply.opponent[25 - point] > 1 for point in {3, 4, 5, 7}.intersection(best.about))
    ),
}


def _false_words(reason: Reason, best: Seen, played: Seen, words: str) -> Iterator[str]:
    numbers = set(map(int, re.findall(r"\d+", words)))
    if reason.measure in RECOUNTS.keys() - _IN_WORDS and not {reason.best, reason.played} - {0} <= numbers:
        yield "its figures are not in it"
    if not set(reason.about) <= numbers:
        yield "its points are not in it"
    if reason.measure in ("anchors", "points") and ("gives up" in words) != (best.before.mover[reason.about[0]] > 1):
        yield "it confuses making with keeping"
    if reason.measure == "shots" and not all(_can_be_hit(played, point) for point in reason.about):
        yield "it names a blot that cannot be hit"
    for pattern, recount in _PLAY_FIGURES.items():
        if (found := re.search(pattern, words)) and int(found[1]) != recount(best, played):
            yield f"{found[0]!r} is {recount(best, played)}"
    if race := re.search(r"A (leads|trails) by (\d+)", words):
        leads = (_lead(best.after), _lead(played.after))
        if int(race[2]) * (1 if race[1] == "leads" else -1) not in leads:
            yield f"the leads are {leads}"


def false_claims(reason: Reason, before: Board, best: Board, played: Board, plays: tuple[str, str]) -> list[str]:
    """What is untrue in a reason for a play, as far as the board can tell."""
    right, made = (Seen(before, after, reason.about) for after in (best, played))
    words, faults = reason.text.format(player="A", opponent="B"), []
    for play in sorted(plays, key=len, reverse=True):
        words = words.replace(play, "")
    if recount := RECOUNTS.get(reason.measure):
        counts = recount(right), recount(made)
        faults += [] if counts == (reason.best, reason.played) else [f"the board has {counts}"]
    return faults + list(_false_words(reason, right, made, words))


# Seen by the player whose assets they are.
_CUBE_FIGURES: dict[str, Callable[[Seen], object]] = {
    r"(\d)(?:-point board| points to)": lambda own: _board(own.after.mover),
    r"points to (\d)": lambda own: _board(own.after.opponent),
    r"(\d+) back checkers": lambda own: sum(own.after.opponent[19:]),
    r"(\d) points in a row": lambda own: _row(filter(own.is_in_front, _made(own.after.mover))),
    r"at least (\d+) rolls": lambda own: _shots(own._replace(after=own.after.flipped())),
    r"(\d+) checkers in the zone": lambda own: sum(point <= 11 for point in own.own),
    r"leads the race by (\d+)": lambda own: _lead(own.after),
    r"(\d+) checkers dead": lambda own: sum(own.after.opponent[1:3]),
    r"(\d+) checkers off": lambda own: 15 - len(own.own),
}


def false_cube_claims(reason: Reason, board: Board, is_take: bool) -> list[str]:
    """What is untrue in a reason for a cube action. `board` is seen by the player who may double."""
    if reason.measure == "take point":
        assert reason.best is not None and reason.played is not None
        agrees = is_take == (reason.best > reason.played) == ("short of" not in reason.text)
        return [] if agrees else ["the figures give the other answer"]
    own = Seen(board, board if reason.text.startswith("{player}") else board.flipped(), ())
    return [
        f"{found[0]!r} is {recount(own)}"
        for pattern, recount in _CUBE_FIGURES.items()
        if (found := re.search(pattern, reason.text)) and int(found[1]) != recount(own)
    ]
