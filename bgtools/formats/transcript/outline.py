"""Groups the lines of a transcript into matches and games, by transcript.lark."""

from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput

from bgtools.base import limits
from bgtools.base.resources import grammar
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats.transcript.grammar import branches, span_of
from bgtools.formats.transcript.lines import Line

NO_MATCH = "not a backgammon match: no line like '7 point match' was found"
_HEADING_RULES = {"HEADING": ("game", "score"), "FIRST_HEADING": ("game", "score"), "NAMES": ("names",)}


class GameLines(NamedTuple):
    heading: dict[str, Line]  # by rule: "game", "score" or "names"
    lines: list[Line]  # all, the heading's included


class MatchLines(NamedTuple):
    header: list[Line]
    games: list[GameLines]


@cache
def _parser() -> Lark:
    return Lark(grammar("transcript.lark"), start="transcript", parser="lalr", maybe_placeholders=False)


@lru_cache(maxsize=256)  # most files have the outline of some other
def _parse(kinds: str) -> list[list[tuple[Any, slice]]]:
    """Parse the kinds of a file's lines into matches, each a list of its games' first tokens and slices of `kinds`."""
    matches = branches(_parser().parse(kinds))
    return [[(game.children[0], span_of(game)) for game in branches(match)] for match in matches]


def _kinds(lines: list[Line]) -> tuple[str, dict[int | None, int]]:
    """The text that the grammar reads; and for each place in it where a line begins, the index of that line."""
    words: list[str] = []
    indices: dict[int | None, int] = {0: 0}
    place = index = 0
    for kind, run in groupby(lines, attrgetter("kind")):
        size = len(list(run))
        for step in [1] * size if kind.startswith(("game", "score", "names", "row 1")) else [size]:
            words.append(f"<{kind}>")
            place, index = place + len(words[-1]), index + step
            indices[place] = index
    return "".join(words), indices


def _refusal(lines: list[Line]) -> ReadError:
    """Why these lines are no transcript. Rows outside any game are refused, as they would go unaudited."""
    length = next((line for line in lines if line.kind == "length"), None)
    for line in lines:
        is_under_length = length and length.number < line.number
        if line.kind == "row 1" or (line.kind == "row" and is_under_length):
            missing = "'Game 1' line or score line" if is_under_length else "line like '7 point match'"
            return ReadError(f"line {line.number} starts a game, but no {missing} stands above it")
    return NotAMatchError(f"line {length.number} starts a match, but no game follows" if length else NO_MATCH)


def outline(lines: list[Line]) -> list[MatchLines]:
    kinds, index = _kinds(lines)
    try:
        parsed = _parse(kinds)
    except UnexpectedInput:
        raise _refusal(lines) from None
    if sum(map(len, parsed)) > limits.GAMES_PER_FILE:
        raise ReadError(f"it has more than {limits.GAMES_PER_FILE:,} games, the limit")

    def game(first: Token, span: slice) -> GameLines:
        own, rules = lines[index[span.start] : index[span.stop]], _HEADING_RULES.get(first.type, ())
        top = own[: index[first.end_pos] - index[span.start]]
        return GameLines({line.rule: line for line in top if line.rule in rules}, own)

    matches, start = [], 0
    for games in parsed:
        matches.append(MatchLines(lines[start : index[games[0][1].start]], [game(*found) for found in games]))
        start = index[games[-1][1].stop]
    return matches
