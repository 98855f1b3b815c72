"""GNU Backgammon's Position ID and Match ID, joined by a colon. Its player 1 is XG's bottom player, our LEFT."""

import base64
import re

from bgtools.errors import NotationError
from bgtools.notation.xgid import check_possible
from bgtools.rules.board import BAR, Board, make_board
from bgtools.rules.stakes import Cube, Situation, Stakes

_ID = re.compile(r"([A-Za-z0-9+/]{14})(?: ([A-Za-z0-9+/]{12}))?")
_LABELS = re.compile(r"(?i)(?:gnu ?(?:bg|backgammon)\s*)?(?:position|match)?\s*ID\s*:|GNUBGID\s")
# The fields of a Match ID from the lowest bit up, with their widths.
_FIELDS = {
    "cube": 4,
    "owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "state": 3,
    "to_decide": 1,
    "offered": 1,
    "resigned": 2,
    "high": 3,
    "low": 3,
    "length": 15,
    "score_0": 15,
    "score_1": 15,
    "no_jacoby": 1,
}
_CENTRED = 3
_PLAYING = 1


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=="[: -len(text) % 4]), "little")


def position_id(board: Board) -> str:
    """The Position ID: for the opponent's points and then the mover's, a 1 a checker and a 0 to close each point."""
    bits = "".join("1" * count + "0" for side in (board.opponent, board.mover) for count in side[1:])
    return _encode(int(bits[::-1], 2), 10)


def _read_position(text: str) -> Board:
    counts = [len(run) for run in f"{_decode(text):080b}"[::-1].split("0")]
    try:
        if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
            raise ValueError("it holds too many checkers")
        return make_board(dict(enumerate(counts[BAR : 2 * BAR], 1)), dict(enumerate(counts[:BAR], 1)))
    except ValueError as error:
        raise NotationError(f"the Position ID {text} is impossible: {error}") from None


def to_gnu_id(situation: Situation) -> str:
    side, dice, offered = situation.side, situation.dice, situation.offered
    cube, stakes = situation.cube, situation.stakes
    values = {
        "cube": cube.value.bit_length() - 1,
        "owner": _CENTRED if cube.owner is None else 1 - cube.owner,
        "on_roll": 1 - side,
        "crawford": stakes.crawford,
        "state": _PLAYING,
        "to_decide": side if offered else 1 - side,
        "offered": offered,
        "high": max(dice or (0,)),
        "low": min(dice or (0,)),
        "length": stakes.length,
        "score_0": stakes.score[1],
        "score_1": stakes.score[0],
        "no_jacoby": not stakes.jacoby,
    }
    bits = 0
    for name, width in reversed(_FIELDS.items()):
        bits = bits << width | values.get(name, 0)
    return f"{position_id(situation.board)}:{_encode(bits, 9)}"


def from_gnu_id(text: str) -> Situation:
    """Read the two IDs in either order. A Position ID alone is money play with a centred cube, before the roll."""
    words = _LABELS.sub(" ", text).replace(":", " ").split()
    found = _ID.fullmatch(" ".join(sorted(words, key=len, reverse=True)))
    if not found:
        raise NotationError("a GNU ID reads like 4HPwATDgc/ABMA:cAkAAAAAAAAA, or just its first 14 characters")
    board = _read_position(found[1])
    if not found[2]:
        return Situation(board, 0, None, Cube(), Stakes())
    bits, values = _decode(found[2]), {}
    for name, width in _FIELDS.items():
        bits, values[name] = divmod(bits, 1 << width)
    if values["owner"] == 2:
        raise NotationError(f"the Match ID {found[2]} is impossible: it gives the cube to nobody")
    length = values["length"]
    stakes = Stakes(
        length,
        (values["score_1"], values["score_0"]),
        crawford=bool(length and values["crawford"]),
        jacoby=not (length or values["no_jacoby"]),
    )
    cube = Cube(1 << values["cube"], None if values["owner"] == _CENTRED else 1 - values["owner"])
    dice = (values["high"], values["low"]) if values["high"] or values["low"] else None
    return check_possible(Situation(board, 1 - values["on_roll"], dice, cube, stakes, bool(values["offered"])))
