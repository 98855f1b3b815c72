"""Reads .mat, .txt and .gam transcripts, as grammars/transcript.lark defines them."""

import re
from functools import cache

from bgtools.base import limits
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats.tags import named_variant, rules_from_tags, tag_from_parts, true_names
from bgtools.formats.transcript.foreign import refuse_other_formats, refuse_other_layouts
from bgtools.formats.transcript.grammar import any_of, parts_of
from bgtools.formats.transcript.layout import Layout, read_entries
from bgtools.formats.transcript.lines import Row, Statement, read_lines
from bgtools.formats.transcript.outline import NO_MATCH, GameLines, MatchLines, outline
from bgtools.formats.transcript.pasting import has_markup, plain_transcript
from bgtools.model.written import Kind, WrittenGame, WrittenMatch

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


def _names(score: Statement | None) -> tuple[str, str]:
    parts = score.parts if score else {}
    return parts.get("LEFT_NAME", "").strip(), parts.get("RIGHT_NAME", "").strip()


def _read_game(found: GameLines, layout: Layout) -> WrittenGame:
    game = WrittenGame(line=(found.heading() or found.body[0]).number)
    if found.game:
        game.number = int(found.game.parts["NUMBER"])
    if score := found.score:
        game.score, game.score_line = (int(score.parts["LEFT_SCORE"]), int(score.parts["RIGHT_SCORE"])), score.number
    if len(found.body) <= limits.ENTRIES_PER_GAME:
        read_entries(game, found.body, layout, _names(found.score))
    if max(len(found.body), len(game.entries)) > limits.ENTRIES_PER_GAME:
        raise ReadError(f"the game at line {game.line} has more than {limits.ENTRIES_PER_GAME:,} entries, the limit")
    return game


def _swap_sides(game: WrittenGame) -> None:
    game.entries = [a if a.side < 0 or a.cell.kind is Kind.SETUP else a._replace(side=1 - a.side) for a in game.entries]
    game.score = game.score and game.score[::-1]


def _read_games(found: MatchLines, layout: Layout) -> tuple[list[WrittenGame], tuple[str, str] | None]:
    """The games, with each player on the side of the first score line; and that line's names."""
    games, first_names = [], None
    for game_lines in found.games:
        game = _read_game(game_lines, layout)
        games.append(game)
        if score := game_lines.score:
            names = _names(score)
            first_names = first_names or names
            if names == first_names:
                continue
            if names == first_names[::-1]:
                _swap_sides(game)
            else:
                game.other_names = names
    return games, first_names


def _names_above_rows(found: MatchLines, lines: list[str]) -> tuple[str, str]:
    above = found.header[-1] if found.header and not found.length else None
    parts = parts_of("names", lines[above.number - 1].strip()) if isinstance(above, Row) else None
    return (parts["LEFT_PLAYER"], parts["RIGHT_PLAYER"]) if parts else ("", "")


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


def _length(line: Statement | None) -> int:
    length = int(line.parts.get("LENGTH", 0)) if line else 0
    if line and length > limits.POINTS:
        raise ReadError(f"line {line.number}: a match to {length:,} is past the limit of {limits.POINTS:,}")
    return length


def _read_match(found: MatchLines, lines: list[str], flattened: bool) -> WrittenMatch:
    header = [line for line in found.header if isinstance(line, Statement)]
    tags = dict(tag_from_parts(line.parts) for line in header if line.rule == "tag")
    comments = [line.parts["TEXT"] for line in header if line.rule == "comment" and line.parts]

    heading = found.games[0].heading()
    games, names = _read_games(found, Layout(lines, heading.column if heading else 1, flattened))
    comments = _hand_to_games(comments, games)
    match = WrittenMatch(
        true_names(names or _names_above_rows(found, lines), tags),
        rules_from_tags(_length(found.length), tags, len(games)),
        games,
        tags,
        comments,
    )
    variant = named_variant(tags, comments)
    match.rules.variant, match.states_variant = variant or "backgammon", variant is not None
    if tags.get("PostCrawford", "").lower() == "on":
        games[0].crawford = False
    if found.length:
        match.heading = found.length.number, found.length.column, found.length.text
    else:
        match.remarks.append((games[0].line, "no line states a match length, so this game is read as money play"))
    return match


def read_transcript(text: str) -> tuple[list[WrittenMatch], list[str]]:
    """The matches in a transcript, and its lines."""
    text = plain_transcript(text)
    lines = text.split("\n")
    try:
        if not (_sign_of_a_length().search(text) or _FIRST_ROW.search(text)):
            raise NotAMatchError(NO_MATCH)
        _check_size(lines)
        refuse_other_layouts(text, lines)
        matches = outline(read_lines(lines))
    except NotAMatchError:
        refuse_other_formats(text)
        raise
    flattened = not _ALIGNED_TEXT.search(text)
    return [_read_match(match, lines, flattened) for match in matches], lines


def transcript_format(text: str) -> str:
    """Only in a "mat" do the cells' lines and columns hold for the file itself, so that it can be corrected."""
    return "markup" if has_markup(text) else "mat"
