"""Groups the lines of a transcript into matches and games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from bgtools.base import limits
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats.transcript.lines import Line, Row, Statement

NO_MATCH = "not a backgammon match: no line like '7 point match' was found"


@dataclass(slots=True)
class GameLines:
    game: Statement | None = None
    score: Statement | None = None
    body: list[Line] = field(default_factory=list)

    def heading(self) -> Statement | None:
        return self.game or self.score

    def starts_afresh(self) -> bool:
        if not (self.game and self.score):
            return False
        numbers = self.game.parts["NUMBER"], self.score.parts["LEFT_SCORE"], self.score.parts["RIGHT_SCORE"]
        return numbers == ("1", "0", "0")


@dataclass(slots=True)
class MatchLines:
    length: Statement | None  # None for a file of one game
    header: list[Line]
    games: list[GameLines]


def _has_cells(lines: list[Line]) -> bool:
    return any(isinstance(line, Row) and not line.is_prose() for line in lines)


def _first_row(lines: list[Line]) -> Row | None:
    """The row that starts a game."""
    rows = (line for line in lines if isinstance(line, Row) and line.row_number == 1)
    return next((row for row in rows if any(entry.cell.dice for entry in row.entries)), None)


def _refuse_stray_rows(lines: list[Line], missing: str) -> None:
    """Rows outside any game would otherwise go unaudited in silence."""
    if row := _first_row(lines):
        raise ReadError(f"line {row.number} starts a game, but no {missing} stands above it")


def _cut(lines: list[Line], *rules: str) -> tuple[list[Line], list[tuple[Statement, list[Line]]]]:
    """The lines before the first statement of these rules; and each such statement with the lines under it."""
    found = {n: line for n, line in enumerate(lines) if not isinstance(line, Row) and line.rule in rules}
    bounds = [*found, len(lines)]
    return lines[: bounds[0]], [(found[start], lines[start + 1 : end]) for start, end in pairwise(bounds)]


def _games(lines: list[Line]) -> tuple[list[Line], list[GameLines]]:
    """The lines above the first game, and the games. What looks like a score line but heads no cells is prose."""
    above, sections = _cut(lines, "game", "score")
    games: list[GameLines] = []
    for heading, body in sections:
        if heading.rule == "game":
            games.append(GameLines(game=heading))
        elif games and not games[-1].score and not _has_cells(games[-1].body):
            games[-1].score = heading
        elif _has_cells(body):
            games.append(GameLines(score=heading))
        (games[-1].body if games else above).extend(body)
    return above, games


def _split_off_next_header(game: GameLines) -> list[Line]:
    """Tags after a match's last cell, and the comments among or set apart before them, head the next match."""
    body, heading = game.body, game.score or game.game

    def is_played(line: Line) -> bool:
        return line.rule == "setup" if isinstance(line, Statement) else not line.is_prose()

    first = next((n + 1 for n in reversed(range(len(body))) if is_played(body[n])), 0)
    previous = body[first - 1].number if first else heading.number if heading else 0
    for line in body[first:]:
        if (isinstance(line, Statement) and line.rule == "tag") or line.number > previous + 1:
            break
        previous, first = line.number, first + 1
    game.body = body[:first]
    return body[first:]


def _single_game(lines: list[Line]) -> MatchLines:
    """Several games with no length are refused, as they may well be a match that has lost its first line."""
    header, games = _games(lines)
    if not games and (row := _first_row(header)):
        start = header.index(row)
        setups = [n for n, line in enumerate(header[:start]) if isinstance(line, Statement) and line.rule == "setup"]
        start = min(setups, default=start)
        header, games = header[:start], [GameLines(body=header[start:])]
    first_row = _first_row(lines)
    if not first_row:
        raise NotAMatchError(NO_MATCH)
    if len(games) > 1 or _first_row(header) or _first_row(lines[lines.index(first_row) + 1 :]):
        _refuse_stray_rows(lines, "line like '7 point match'")
    return MatchLines(None, header, games)


def _sections(lines: list[Line]) -> Iterator[MatchLines]:
    """A match for each length line, and for each further `Game 1` at 0-0."""
    header, sections = _cut(lines, "length")
    if not sections:
        yield _single_game(lines)
        return
    _refuse_stray_rows(header, "line like '7 point match'")
    for length, body in sections:
        above, games = _games(body)
        _refuse_stray_rows(above, "'Game 1' line or score line")
        header += above
        starts = [n for n, game in enumerate(games) if n == 0 or game.starts_afresh()]
        for start, end in pairwise([*starts, len(games)]):
            is_last = length is sections[-1][0] and end == len(games)
            yield MatchLines(length, header, games[start:end])
            header = [] if is_last else _split_off_next_header(games[end - 1])


def outline(lines: list[Line]) -> list[MatchLines]:
    matches = list(_sections(lines))
    if not matches:
        _, [(length, _), *_] = _cut(lines, "length")
        raise NotAMatchError(f"line {length.number} starts a match, but no game follows")
    if sum(len(match.games) for match in matches) > limits.GAMES_PER_FILE:
        raise ReadError(f"it has more than {limits.GAMES_PER_FILE:,} games, the limit")
    return matches
