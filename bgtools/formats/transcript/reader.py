"""Reads .mat, .txt and .gam transcripts, as grammars/transcript.lark defines them."""

import re
from functools import cache

from bgtools.base import limits
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats.tags import named_variant, rules_from_tags, tag_from_parts, true_names
from bgtools.formats.transcript.foreign import refuse_other_formats, refuse_other_layouts
from bgtools.formats.transcript.grammar import any_of, parts_of
from bgtools.formats.transcript.layout import Layout, read_entries
from bgtools.formats.transcript.lines import Line, read_lines
from bgtools.formats.transcript.outline import NO_MATCH, GameLines, MatchLines, outline
from bgtools.formats.transcript.pasting import unwrapped
from bgtools.model.written import UNKNOWN_SIDE, Kind, WrittenGame, WrittenMatch

_FIRST_ROW = re.compile(r"\b1\)\s{1,99}\d\d:")
_ALIGNED_TEXT = re.compile(r"\S {3,}\S|\t\t|^ {12}", re.MULTILINE)


@cache
def _sign_of_a_length() -> re.Pattern[str]:
    return any_of("POINT_MATCH", "MATCH_TO", "MONEY")


def _check_size(lines: list[str]) -> None:
    if len(lines) > limits.LINES_PER_FILE:
        raise ReadError(f"it has {len(lines):,} lines; the limit is {limits.LINES_PER_FILE:,}")
    longest = max(lines, key=len)
    if len(longest) > limits.LINE_CHARACTERS:
        raise ReadError(
            f"line {lines.index(longest) + 1} has {len(longest):,} characters; the limit is {limits.LINE_CHARACTERS:,}"
        )


def _names(found: GameLines) -> tuple[str, str] | None:
    if score := found.heading.get("score"):
        return score.parts.get("LEFT_NAME", "").strip(), score.parts.get("RIGHT_NAME", "").strip()
    line = found.heading.get("names")
    return (line.parts["LEFT_PLAYER"], line.parts["RIGHT_PLAYER"]) if line else None


def _read_game(found: GameLines, layout: Layout, players: tuple[str, str]) -> WrittenGame:
    """The game, with each of the match's `players` on the side that the first game gave them."""
    game, names = WrittenGame(line=found.lines[0].number), _names(found) or players
    if numbered := found.heading.get("game"):
        game.number = int(numbered.parts["NUMBER"])
    if score := found.heading.get("score"):
        game.score, game.score_line = (int(score.parts["LEFT_SCORE"]), int(score.parts["RIGHT_SCORE"])), score.number
    body = [line for line in found.lines[1 if found.heading else 0 :] if line.kind != "blank"]
    if len(body) <= limits.ENTRIES_PER_GAME:
        read_entries(game, body, layout, names)
    if max(len(body), len(game.entries)) > limits.ENTRIES_PER_GAME:
        raise ReadError(f"the game at line {game.line} has more than {limits.ENTRIES_PER_GAME:,} entries, the limit")
    if names != players == names[::-1]:
        game.score = game.score and game.score[::-1]
        game.entries = [
            entry
            if entry.side == UNKNOWN_SIDE or entry.cell.kind is Kind.SETUP
            else entry._replace(side=1 - entry.side)
            for entry in game.entries
        ]
    elif names != players:
        game.other_names = names
    return game


def _hand_to_games(comments: list[str], games: list[WrittenGame]) -> list[str]:
    """File the header's comments that name their place, and return the others."""
    general = []
    for comment in comments:
        place = parts_of("placed_comment", comment)
        if place and 1 <= int(place["NUMBER"]) <= len(games):
            games[int(place["NUMBER"]) - 1].add_comment(place["TEXT"], int(place["CELLS"]) - 1)
        else:
            general.append(comment)
    return general


def _length(line: Line | None) -> int:
    length = int(line.parts.get("LENGTH", 0)) if line else 0
    if line and length > limits.POINTS:
        raise ReadError(f"line {line.number}: a match to {length:,} is past the limit of {limits.POINTS:,}")
    return length


def _read_match(found: MatchLines, length: Line | None, lines: list[str], flattened: bool) -> WrittenMatch:
    tags = dict(tag_from_parts(line.parts) for line in found.header if line.kind == "tag")
    comments = [line.parts["TEXT"] for line in found.header if line.kind == "comment" and line.parts]
    first = found.games[0]
    layout = Layout(lines, first.lines[0].column if first.heading else 1, flattened)
    players = next(filter(None, map(_names, found.games)), ("", ""))
    games = [_read_game(game, layout, players) for game in found.games]
    comments = _hand_to_games(comments, games)
    rules = rules_from_tags(_length(length), tags, len(games))
    match = WrittenMatch(true_names(players, tags), rules, games, tags, comments)
    variant = named_variant(tags, comments)
    match.rules.variant, match.states_variant = variant or "backgammon", variant is not None
    if tags.get("PostCrawford", "").lower() == "on":
        games[0].crawford = False
    match.states_length = length is not None
    if length:
        match.heading = length.number, length.column, length.text
    return match


def read_transcript(text: str) -> tuple[list[WrittenMatch], list[str]]:
    """The matches in a transcript, and its lines."""
    text = unwrapped(text).text
    lines = text.split("\n")
    try:
        if not (_sign_of_a_length().search(text) or _FIRST_ROW.search(text)):
            raise NotAMatchError(NO_MATCH)
        _check_size(lines)
        refuse_other_layouts(text)
        matches = outline(read_lines(lines))
    except NotAMatchError:
        refuse_other_formats(text)
        raise
    read, length, flattened = [], None, not _ALIGNED_TEXT.search(text)
    for match in matches:
        length = next((line for line in reversed(match.header) if line.kind == "length"), length)
        read.append(_read_match(match, length, lines, flattened))
    return read, lines
