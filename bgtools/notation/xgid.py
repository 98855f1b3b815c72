"""eXtreme Gammon's position ID. Its bottom player is our LEFT."""

import re
from functools import lru_cache

from bgtools.base import limits
from bgtools.errors import NotationError
from bgtools.rules.board import BAR, START, Board, from_signed
from bgtools.rules.stakes import LEFT, RIGHT, Cube, Situation, Stakes, seen_by

_DEFAULT_LIMIT_EXPONENT = 10
_LARGEST_EXPONENT = 15
_OFFERS = "DBR"  # a double, a beaver and a raccoon
_OWNERS = {0: None, 1: LEFT, -1: RIGHT}
# Bottom's count in the low four bits of a byte and top's in the high four.
_LETTERS = bytes(ord("-") if not n else ord("@") + n if n < 16 else ord("`") + (n >> 4) for n in range(256))
_FIELDS = re.compile(
    r"([^:]*):(\d{1,2}):(-1|0|1):(-1|1):(\d\d|[DBR]):(\d{1,6}):(\d{1,6}):([0-3]):(\d{1,6})(?::(\d{1,2}))?", re.ASCII
)


def board_text(board: Board) -> str:
    """The 26 characters of a board whose mover is at the bottom."""
    bottom, top = int.from_bytes(board.mover[1:], "big"), int.from_bytes(board.opponent[1:], "little")
    return (bottom | top << 12).to_bytes(26, "big").translate(_LETTERS).decode()


def parse_board(text: str) -> Board:
    """The board of an XGID, with the bottom player as mover."""
    if not re.fullmatch(r"[-a-oA-O]{26}", text):
        raise NotationError(f"the board {text!r} must be 26 characters, each -, A to O or a to o")
    counts = [0 if c == "-" else ord(c) - ord("@") if c.isupper() else ord("`") - ord(c) for c in text]
    if counts[0] > 0 or counts[BAR] < 0:
        raise NotationError("a checker is on the wrong player's bar")
    try:
        return from_signed(counts[1:BAR], counts[BAR], -counts[0])
    except ValueError as error:
        raise NotationError(str(error)) from None


@lru_cache(maxsize=1024)
def _fields_around_dice(cube: Cube, side: int, stakes: Stakes, seat: int) -> tuple[str, str]:
    seated = Situation(START, side, None, cube, stakes).seated(seat)
    side, cube, stakes = seated.side, seated.cube, seated.stakes
    owner = 0 if cube.owner is None else 1 if cube.owner == LEFT else -1
    rules = int(stakes.crawford) if stakes.length else (1 if stakes.jacoby else 0) | (2 if stakes.beavers else 0)
    limit = stakes.cube_limit.bit_length() - 1 if stakes.cube_limit else _DEFAULT_LIMIT_EXPONENT
    return (
        f"{cube.value.bit_length() - 1}:{owner}:{1 if side == LEFT else -1}",
        f"{stakes.score[LEFT]}:{stakes.score[RIGHT]}:{rules}:{stakes.length}:{limit}",
    )


def to_xgid(situation: Situation, *, from_bottom: bool = False) -> str:
    """The XGID of a position. With `from_bottom`, the player on turn is seated at the bottom."""
    board, dice, seat = situation.board, situation.dice, LEFT if from_bottom else situation.side
    before, after = _fields_around_dice(situation.cube, situation.side, situation.stakes, seat)
    thrown = _OFFERS[min(situation.redoubles, 2)] if situation.offered else f"{dice[0]}{dice[1]}" if dice else "00"
    return f"XGID={board_text(seen_by(board, seat))}:{before}:{thrown}:{after}"


def check_possible(situation: Situation) -> Situation:
    """Refuse a score, cube or roll that no game can reach."""
    stakes, cube = situation.stakes, situation.cube
    if situation.dice and not all(1 <= die <= 6 for die in situation.dice):
        raise NotationError(f"no roll is {situation.dice[0]}{situation.dice[1]}")
    if max(stakes.length, *stakes.score) > limits.POINTS or cube.value > 1 << _LARGEST_EXPONENT:
        raise NotationError("the score, match length or cube is too large")
    if stakes.length and max(stakes.score) >= stakes.length:
        raise NotationError(f"a match to {stakes.length} is over at {stakes.score[0]}-{stakes.score[1]}")
    if stakes.crawford and 1 not in (stakes.away(LEFT), stakes.away(RIGHT)):
        raise NotationError("it says Crawford game, but nobody is one point from the match")
    if stakes.crawford and (cube.value > 1 or situation.offered):
        raise NotationError("the cube cannot be turned in the Crawford game")
    if situation.offered and cube.owner not in (None, situation.side):
        raise NotationError("the player who doubles does not have the cube")
    return situation


def from_xgid(text: str) -> Situation:
    fields = _FIELDS.fullmatch(re.sub(r"(?i)^XGID\s*=\s*", "", text.strip()))
    if not fields:
        raise NotationError("an XGID reads XGID=board:cube:owner:turn:dice:score:score:rules:length:limit")
    board, thrown = parse_board(fields[1]), fields[5]
    if thrown in "BR":
        raise NotationError("a pending beaver or raccoon is not supported; give the position before the double")
    exponent, owner, turn, bottom, top, rules, length, limit = (int(fields[n] or 0) for n in (2, 3, 4, 6, 7, 8, 9, 10))
    if length and rules > 1:
        raise NotationError(f"the rules field of a match is 0, or 1 in the Crawford game, not {rules}")
    side = LEFT if turn == 1 else RIGHT
    stakes = Stakes(
        length,
        (bottom, top),
        crawford=bool(length and rules),
        jacoby=bool(not length and rules & 1),
        beavers=bool(rules & 2),
        cube_limit=1 << limit if limit else 0,
    )
    dice = None if thrown in ("00", "D") else (int(thrown[0]), int(thrown[1]))
    cube = Cube(1 << exponent, _OWNERS[owner])
    return check_possible(Situation(seen_by(board, side), side, dice, cube, stakes, offered=thrown == "D"))
