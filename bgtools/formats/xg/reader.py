"""Reads eXtreme Gammon's .xg matches and .xgp positions: a run of records, read here at their byte offsets."""

import datetime

from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.formats.game_builder import GameBuilder, finished
from bgtools.formats.rich_text import plain_text
from bgtools.formats.tags import known_variant
from bgtools.formats.transcript.cells import play_cell
from bgtools.formats.xg.container import COMMENTS, RECORDS, unpack_members
from bgtools.formats.xg.records import LARGEST_EXPONENT, RECORD_SIZE, Record, saved_cube, saved_roll
from bgtools.model.written import Kind, Rules, WrittenMatch
from bgtools.rules.board import BAR, OFF, Board
from bgtools.rules.plays import FACES, Hop, Hops
from bgtools.rules.stakes import CENTRED, Cube, seen_by

_MATCH, _GAME, _CUBE, _MOVE, _GAME_END = range(5)
_PASS, _TAKE, _TURN_AGAIN = range(3)  # the answers to a double
_VARIANTS = ("Backgammon", "Nackgammon", "Hypergammon", "Longgammon")
_MONEY_LENGTH = 99_999
_SETTLED = 1000  # added to the code for how a game ended
_DAY_ZERO = datetime.datetime(1899, 12, 30)
_FIRST_WITH_TRANSCRIBER = 30


def _match_header(record: Record) -> WrittenMatch:
    length, variant = record.read("2i", 92)
    crawford, jacoby, beavers, automatic_doubles = record.read("4?", 100)
    length = 0 if length == _MONEY_LENGTH else length
    if not 0 <= length <= limits.POINTS or not 0 <= variant < len(_VARIANTS):
        raise ValueError("the match length or variant is impossible")
    rules = Rules(length, known_variant(_VARIANTS[variant]), crawford or not length)
    if not length:
        rules.jacoby, rules.beavers, rules.automatic_doubles = jacoby, beavers, automatic_doubles
    if 0 < (exponent := record.whole(612)) <= LARGEST_EXPONENT:
        rules.cube_limit = 1 << exponent
    tags = {"Event": record.text(622, 136), "Site": record.text(1396, 283), "Round": record.text(1654, 417)}
    if record.whole(552) >= _FIRST_WITH_TRANSCRIBER:
        tags["Transcriber"] = record.text(1960)
    if 1 < (days := record.read("d", 128)[0]) < 100_000:
        when = _DAY_ZERO + datetime.timedelta(seconds=round(days * 86_400))
        tags |= {"EventDate": f"{when:%Y.%m.%d}", "EventTime": f"{when:%H.%M}"}
    names = record.text(880, 9), record.text(1138, 50)
    return WrittenMatch(names, rules, [], tags)


def _written_hops(move: Record) -> Hops:
    points = move.read("8i", 68)
    pairs = [pair for pair in zip(points[::2], points[1::2], strict=True) if 0 <= pair[0] < BAR and pair[1] < BAR]
    return tuple(Hop(start + 1, max(end + 1, OFF)) for start, end in pairs if start != end)


class _GameReader(GameBuilder):
    def __init__(self, header: Record, match: WrittenMatch, comments: dict[int, str]) -> None:
        left, right = header.read("2i", 12)
        if not all(0 <= points <= limits.POINTS for points in (left, right)):
            raise ValueError("the score is impossible")
        super().__init__(match, (left, right), header.read("?", 20)[0])
        self.header, self.comments = header, comments
        if match.rules.automatic_doubles:
            self.cube = Cube(1 << min(max(header.whole(64), 0), LARGEST_EXPONENT))
        self.comment(header, 56)

    def comment(self, record: Record, offset: int) -> None:
        self.game.add_comment(self.comments.pop(record.whole(offset), ""))

    def set_up_if_edited(self, board: Board, cube: Cube, side: int, edited: bool) -> None:
        if board != self.board or (cube != self.cube and (edited or not (self.game.entries or self.cube != CENTRED))):
            self.set_up(board, cube, side)

    def read_cube(self, record: Record) -> None:
        side, (doubled, *answers), is_first = record.side(12), record.read("4i", 16), not self.game.entries
        if doubled < 0 and not (is_first and record.has_board(36)):
            return
        self.set_up_if_edited(record.board(36), record.cube(32), side, edited=bool(record.data[296]))
        self.store_cube(saved_cube(record, is_position=is_first and bool(self.game.entries)))
        kind = Kind.DOUBLE
        for answer in answers if doubled == 1 else ():
            self.turn_cube(kind, side)
            side, kind = 1 - side, Kind.BEAVER
            if answer in (_PASS, _TAKE):
                self.answer(answer == _TAKE, side)
            if answer != _TURN_AGAIN:
                break
        self.comment(record, 292)

    def read_move(self, record: Record) -> None:
        side, (first, second) = record.side(64), record.read("2i", 100)
        self.set_up_if_edited(record.board(9), record.cube(108), side, edited=bool(record.data[2528]))
        if first not in FACES or second not in FACES:
            return
        self.store_roll(saved_roll(record))
        if record.data[2308]:  # it was played
            after = record.board(35) if record.has_board(35) else seen_by(self.board, side)
            self.play_to((first, second), after, side, _written_hops(record))
        else:
            self.add(play_cell((first, second), None), side)
        self.comment(record, 2524)

    def read_end(self, record: Record) -> None:
        winner, points, termination = record.read("3i", 24)
        if winner and 0 <= points <= limits.POINTS:
            if termination >= _SETTLED:
                self.settle(points, record.side(24))
            elif points:
                self.win(points, record.side(24))
        self.comment(self.header, 60)  # the comment on a game's end is named at its start


def _comment_texts(data: bytes) -> dict[int, str]:
    """One rich text a line, with its own line breaks written as bytes 1 and 2. Each belongs to one record."""
    lines = data.decode("cp1252", "replace").split("\r\n")
    return {index: plain_text(line.replace("\x01\x02", "\n")).strip() for index, line in enumerate(lines) if line}


def _read_members(members: dict[str, bytes]) -> WrittenMatch:
    body, comments = members.get(RECORDS, b""), _comment_texts(members.get(COMMENTS, b""))
    if not body or len(body) % RECORD_SIZE or body[8] != _MATCH:
        raise ValueError("it holds no whole match")
    header, *records = (Record(body[start : start + RECORD_SIZE]) for start in range(0, len(body), RECORD_SIZE))
    match, reader = _match_header(header), None
    match.comments = [text for index in header.read("2i", 576) if (text := comments.get(index))]
    for record in records:
        if record.kind == _GAME:
            reader = _GameReader(record, match, comments)
        elif reader and record.kind in (_CUBE, _MOVE, _GAME_END):
            {_CUBE: reader.read_cube, _MOVE: reader.read_move, _GAME_END: reader.read_end}[record.kind](record)
    return finished(match, "eXtreme Gammon")


def read_xg(data: bytes) -> list[WrittenMatch]:
    try:
        return [_read_members(unpack_members(data))]
    except (ValueError, LookupError) as error:
        raise ReadError(f"a truncated or damaged eXtreme Gammon file: {error}") from None
