"""The fixed-size records of an .xg file, and the analysis in them.

XG's player 1 is our LEFT. A board is 26 signed counts: the opponent's bar, points 1 to 24, the own bar.
"""

import struct
from typing import Any

from bgtools.model.saved import SavedChances, SavedCube, SavedPlay, SavedRoll, if_analysed
from bgtools.rules.board import Board, from_signed
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube

RECORD_SIZE = 2560
LARGEST_EXPONENT = 15
_MOST_CANDIDATES = 32
_FIRST_WITH_UNICODE = 24
# The other levels are rollouts and books. 12 is a reduced 3-ply.
_PLIES_BY_LEVEL = {level: level + 1 for level in range(7)} | {12: 3}


class Record:
    def __init__(self, data: bytes) -> None:
        self.data, self.kind = data, data[8]

    def read(self, layout: str, offset: int) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.data, offset)

    def whole(self, offset: int) -> int:
        return int(self.read("i", offset)[0])

    def analysed(self, offset: int) -> float | None:
        return if_analysed(self.read("d", offset)[0])

    def side(self, offset: int) -> int:
        return LEFT if self.whole(offset) > 0 else RIGHT

    def has_board(self, offset: int) -> bool:
        return any(self.read("26b", offset))

    def board(self, offset: int) -> Board:
        their_bar, *points, own_bar = self.read("26b", offset)
        return from_signed(points, abs(own_bar), abs(their_bar))

    def cube(self, offset: int) -> Cube:
        code = self.whole(offset)
        return Cube(1 << min(abs(code), LARGEST_EXPONENT), LEFT if code > 0 else RIGHT) if code else CENTRED

    def text(self, unicode_offset: int, ansi_offset: int | None = None) -> str:
        wide = self.data[unicode_offset : unicode_offset + 258].decode("utf-16-le", "replace").partition("\0")[0]
        if (wide and self.whole(552) >= _FIRST_WITH_UNICODE) or ansi_offset is None:
            return wide.strip()
        return str(self.read("129p", ansi_offset)[0].decode("cp1252", "replace").strip())

    def chances(self, offset: int) -> SavedChances | None:
        lose_backgammon, lose_gammon, lose, win, win_gammon, win_backgammon = self.read("6f", offset)
        return (win, win_gammon, win_backgammon, lose_gammon, lose_backgammon) if win or lose else None


def saved_roll(move: Record) -> SavedRoll:
    error = move.analysed(2312)
    stored = SavedRoll(luck=move.analysed(2320), counted=error is not None and not move.data[2304])
    stored.loss = None if error is None else abs(error)
    for index in range(min(move.whole(120), _MOST_CANDIDATES)):
        board, evaluation = 192 + 26 * index, 1408 + 28 * index
        (equity,), (level,) = move.read("f", evaluation + 24), move.read("h", 1280 + 4 * index)
        if if_analysed(equity) is not None and move.has_board(board):
            play = SavedPlay(move.board(board), equity, move.chances(evaluation), _PLIES_BY_LEVEL.get(level))
            stored.candidates.append(play)
    return stored


def saved_cube(cube: Record, *, is_position: bool) -> SavedCube | None:
    """A cube record's analysis, if it has any. A saved position has equities but no error, as nothing was decided."""
    (no_double, double_take, double_pass), error = cube.read("3f", 152), cube.analysed(200)
    if not double_pass or (error is None and not is_position):
        return None
    doubled = cube.whole(16)
    stored = SavedCube(no_double, double_take, double_pass, answer_counted=True)
    stored = stored._replace(chances=cube.chances(124), plies=_PLIES_BY_LEVEL.get(cube.whole(92)))
    if doubled < 0:
        return stored._replace(counted=False)
    # Any error that XG records counts, such as the token 0.0001 for a post-Crawford wait that costs nothing.
    return stored._replace(counted=True) if doubled or error else stored
