"""Writes .mat transcripts in the layout that GNU Backgammon and XG import."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from bgtools.errors import ReadError
from bgtools.formats.tags import LONGEST_NAME, NAME_TAGS, RULE_TAGS, plain_name
from bgtools.formats.transcript.reader import read_transcript
from bgtools.model.written import Entry, Kind, WrittenGame, WrittenMatch
from bgtools.notation.plays import roll_text
from bgtools.rules.board import BAR, signed_points
from bgtools.rules.stakes import LEFT, RIGHT

_LEFT_WIDTH = 28
_SHORTEST_ROW = 16  # in a shorter one, GNU Backgammon finds the right cell of the row above
_NOT_IN_A_TAG_NAME = re.compile(r"[^\w .-]+|^[\W\d]+")


@lru_cache(maxsize=1024)
def _name(name: str) -> str:
    """The name as a score line can hold it. Where that is another, a tag keeps the true one."""
    with suppress(ReadError):
        matches, _ = read_transcript(f" 1 point match\n Game 1\n {name} : 0      {name} : 0\n 1) 31: 8/5 6/5\n")
        if matches[0].names == (name, name) and len(name) <= LONGEST_NAME:
            return name
    return plain_name(name)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _comment_lines(comment: str) -> list[str]:
    # A second semicolon keeps a comment from being read as a tag or a set-up.
    lines = (line.strip() for line in comment.splitlines())
    return [(";; " if line.lower().startswith(("[", "set pos")) else "; ") + line for line in lines if line]


def _cell_text(match: WrittenMatch, game: WrittenGame, entry: Entry) -> str:
    cell = entry.cell
    if cell.dice and cell.hops is not None:
        return roll_text(cell.dice, cell.hops, numbers=True)
    if cell.dice and cell.board:
        board, score = cell.board.flipped(), game.score or (0, 0)
        fields = [match.rules.length, 0, 1, 0, entry.side, "A", "B", 0, *score, 1, 0]
        fields += [board.opponent[BAR], *signed_points(board), board.mover[BAR], 0, 0]
        return f"{roll_text(cell.dice, ())} Illegal play ({''.join(f'{field};' for field in fields)})"
    return _one_line(cell.text) if cell.dice else f" {_one_line(cell.text)}"


def _is_implied(game: WrittenGame, index: int) -> bool:
    """The take of a beaver goes unwritten, or GNU Backgammon would turn the cube for it again."""
    return index > 0 and [entry.cell.kind for entry in game.entries[index - 1 : index + 1]] == [
        Kind.BEAVER,
        Kind.TAKE,
    ]


def _written_entries(game: WrittenGame, upto: int | None = None) -> list[Entry]:
    return [entry for index, entry in enumerate(game.entries[:upto]) if not _is_implied(game, index)]


def _game_lines(match: WrittenMatch, game: WrittenGame, number: int, keep_gaps: bool) -> Iterator[str]:
    left, right = (f"{_name(name)} : {points}" for name, points in zip(match.names, game.score or (0, 0), strict=True))
    yield f" Game {game.number or number}"
    yield f" {left:{_LEFT_WIDTH + 2}}  {right}"
    rows: list[list[str]] = []  # of two cells, of one whole line, or of nothing where a row is missing
    for index, entry in enumerate(_written_entries(game)):
        if keep_gaps and index in game.missing_rows:
            rows.append([])
        if entry.cell.kind is Kind.SETUP:
            rows.append([entry.cell.text])
        elif entry.side == RIGHT and rows and rows[-1][1:] == [""]:
            rows[-1][RIGHT] = _cell_text(match, game, entry)
        else:
            rows.append(["", ""])
            rows[-1][entry.side] = _cell_text(match, game, entry)
    row_number = 0
    for cells in rows:
        if len(cells) < 2:
            row_number += not cells
            yield from cells
            continue
        is_result = "".join(cells).startswith(" Wins")
        row_number += not is_result
        label = "" if is_result else f"{row_number})"
        yield f"{label:>4} {cells[LEFT]:{_LEFT_WIDTH - 2}}  {cells[RIGHT]}".rstrip().ljust(_SHORTEST_ROW)


def _header(match: WrittenMatch) -> Iterator[str]:
    rules = match.rules
    tags = {name: value for name, value in match.tags.items() if name not in RULE_TAGS}
    if date := match.date:
        tags["EventDate"] = f"{date:%Y.%m.%d}"
    tags |= {tag: name for tag, name in zip(NAME_TAGS, match.names, strict=True) if _name(name) != name}
    tags["Variation"] = "NackGammon" if rules.variant == "nackgammon" else "Backgammon"
    switches = {"Crawford": rules.crawford} if rules.length else {"Jacoby": rules.jacoby, "Beaver": rules.beavers}
    tags |= {name: "On" if on else "Off" for name, on in switches.items() if on is not None}
    if rules.automatic_doubles:
        tags["AutoDouble"] = "On"
    if rules.cube_limit:
        tags["CubeLimit"] = str(rules.cube_limit)
    if rules.points_cap:
        tags["PointsLimit"] = str(rules.points_cap)
    if (
        match.games[0].crawford is False
        and rules.crawford
        and (match.games[0].score or ()).count(rules.length - 1) == 1
    ):
        tags["PostCrawford"] = "On"
    for name, value in tags.items():
        yield f'; [{_NOT_IN_A_TAG_NAME.sub("", name) or "Tag"} "{_one_line(value)}"]'
    for comment in match.comments:
        yield from _comment_lines(comment)
    # GNU Backgammon warns of a comment inside a game, so each stands here with its place.
    for number, game in enumerate(match.games, 1):
        for index, comment in game.comments.items():
            cells = len(_written_entries(game, index + 1))
            yield from (f"; Game {number}, after cell {cells}: {line}" for line in comment.splitlines() if line.strip())


def write_mat(matches: list[WrittenMatch], *, keep_gaps: bool = False) -> str:
    """With `keep_gaps`, the numbering still skips the rows that are missing, so that the audit can work them out."""
    lines: list[str] = []
    for match in matches:
        lines += [*_header(match), "", f" {match.rules.length} point match", ""]
        for number, game in enumerate(match.games, 1):
            lines += [*_game_lines(match, game, number, keep_gaps), ""]
    return "\n".join(lines)


def _names_read_back(match: WrittenMatch) -> tuple[str, str]:
    if all(_name(name) == name for name in match.names):
        return match.names
    return read_transcript(write_mat([replace(match, games=match.games[:1])]))[0][0].names


def mat_losses(matches: list[WrittenMatch]) -> Iterator[str]:
    for match in matches:
        if (read_back := _names_read_back(match)) != match.names:
            yield f"a transcript cannot hold the names {match.names}, which become {read_back}"
        setups = [entry.cell.cube for game in match.games for entry in game.entries if entry.cell.cube]
        if any(cube.owner is None and cube.value > 1 for cube in setups):
            yield "a set-up position in a transcript cannot have a centred cube above 1"
        if any(game.entries[-1].cell.kind is Kind.SETUP for game in match.games if game.entries):
            yield "a transcript does not say who is on turn in a set-up position that nobody plays"
