"""Play text to hops and back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

from bgtools.base import limits
from bgtools.base.resources import grammar
from bgtools.errors import NotationError
from bgtools.rules.board import BAR, OFF
from bgtools.rules.plays import Dice, Hop, Hops

CANNOT_MOVE = "cannot move"  # where the empty play needs a name
UNSEEN_DICE = (0, 0)  # written `??`
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}


def _point(token: Token) -> int:
    return int(token) if token.isdigit() else _NAMED_POINTS[token.lower()]


class _ToHops(Transformer[Token, Hops]):
    def leg(self, tokens: list[Token]) -> list[tuple[int, bool]]:
        stops: list[tuple[int, bool]] = []
        for token in tokens:
            if token.type == "POINT":
                stops.append((_point(token), False))
            else:
                stops[-1] = (stops[-1][0], True)
        return stops

    def repeat(self, tokens: list[Token]) -> tuple[int, bool]:
        return int(tokens[0]), len(tokens) > 1

    def move(self, parts: list[Any]) -> list[Hop]:
        times, starred = parts.pop() if isinstance(parts[-1], tuple) else (1, False)
        start, hops = _point(parts[0]), []
        for leg in parts[1:]:
            for end, hit in leg:
                hops.append(Hop(start, end, hit))
                start = end
        if starred:
            hops[-1] = hops[-1]._replace(hit=True)
        return hops + [Hop(hop.start, hop.end) for hop in hops] * (times - 1)

    def play(self, moves: list[list[Hop]]) -> Hops:
        return tuple(hop for move in moves for hop in move)


@cache
def _parser() -> Lark:
    return Lark(grammar("play.lark"), start="play", parser="lalr", transformer=_ToHops())


@lru_cache(maxsize=16_384)
def _parse(text: str) -> Hops | None:
    try:
        hops: Hops = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput:
        return None
    return hops


def parse_play(text: str) -> Hops:
    """The hops of a play in any spelling. Blank text is a roll that moves nothing."""
    hops: Hops = ()
    # Few distinct words occur, so parsing word by word makes the memo hit nearly always.
    for word in text.split():
        moves = _parse(word)
        if moves is None:
            whole = _parse(text)
            if whole is None:
                raise NotationError(f"cannot read {text.strip()!r} as a play; write it like 24/18* 13/11")
            hops = whole
            break
        hops += moves
    if len(hops) > limits.HOPS_PER_PLAY:
        raise NotationError(f"a play of {len(hops)} hops is past the limit of {limits.HOPS_PER_PLAY}")
    return hops


def point_text(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


@cache
def dice_text(dice: Dice) -> str:
    return f"{max(dice)}{min(dice)}"


def long_form(hops: Iterable[Hop], *, numbers: bool = False) -> str:
    """Each hop on its own, in the given order. With `numbers`, the bar is 25 and off is 0."""
    name = str if numbers else point_text
    return " ".join(f"{name(start)}/{name(end)}{'*' if hit else ''}" for start, end, hit in hops)


def checker_paths(hops: Iterable[Hop]) -> list[list[int]]:
    """Join hops into the points that each checker touches, rearmost checker first."""
    paths: list[list[int]] = []
    for start, end, _ in sorted(hops, reverse=True):
        path = next((path for path in paths if path[-1] == start and start > end), None)
        if path is None:
            paths.append([start, end])
        else:
            path.append(end)
    return sorted(paths, key=lambda path: (path[0], path[-1]), reverse=True)


def checker_stops(hops: Hops) -> Iterator[tuple[int, ...]]:
    """Each checker's start, the points where it hits in passing, and its end."""
    paths = checker_paths(hops)
    on_the_way = {hop.end for hop in hops if hop.hit} - {path[-1] for path in paths}
    for first, *middle, last in paths:
        stops = [point for point in middle if point in on_the_way]
        on_the_way.difference_update(stops)
        yield first, *stops, last


@lru_cache(maxsize=65_536)
def short_form(hops: Hops) -> str:
    """The canonical spelling: `24/13`, `bar/22*`, `8/4(2)`, `24/18*/13`."""
    hits, moves = {hop.end for hop in hops if hop.hit}, Counter(checker_stops(hops))
    words = []
    for (first, *stops), times in moves.items():
        legs = "".join(f"/{point_text(point)}{'*' if point in hits else ''}" for point in stops)
        hits.difference_update(stops)
        words.append(point_text(first) + legs + (f"({times})" if times > 1 else ""))
    return " ".join(words)


def roll_text(dice: Dice, hops: Iterable[Hop], *, numbers: bool = False) -> str:
    """A whole cell, such as `53: 8/3 6/3`, with the dice in the given order."""
    thrown = "??" if dice == UNSEEN_DICE else f"{dice[0]}{dice[1]}"
    return f"{thrown}: {long_form(hops, numbers=numbers)}".rstrip()
