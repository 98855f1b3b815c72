"""Where the checkers stand."""

from collections.abc import Iterator, Mapping
from operator import mul

from bgtools.rules.value import Value

OFF = 0
BAR = 25
HOME_TOP = 6
THEIR_BAR_POINT = BAR - HOME_TOP - 1
CHECKERS = 15
_POINTS = range(BAR + 1)


class Board(Value, frozen=True):
    """The checkers of the player about to move, and of the opponent.

    Each side is 26 counts in that side's own numbering: borne off, points 1 to 24, the bar.
    The mover's point `p` is the opponent's point `25 - p`.
    """

    mover: bytes
    opponent: bytes

    def __iter__(self) -> Iterator[bytes]:
        return iter((self.mover, self.opponent))

    def __getitem__(self, index: int) -> bytes:
        return (self.mover, self.opponent)[index]

    def flipped(self) -> "Board":
        """The same checkers, seen by the other player."""
        return Board(self.opponent, self.mover)

    def __repr__(self) -> str:
        mover, opponent = ({point: n for point, n in enumerate(side) if n and point} for side in self)
        return f"Board(mover={mover}, opponent={opponent})"


def _with_the_rest_off(side: list[int]) -> bytes:
    side[OFF] = CHECKERS - sum(side[1:])
    if side[OFF] < 0:
        raise ValueError(f"one side has {sum(side[1:])} checkers, more than {CHECKERS}")
    if min(side) < 0:
        raise ValueError("a point holds a negative number of checkers")
    return bytes(side)


def checkers(points: Mapping[int, int]) -> bytes:
    """One side from its occupied points; the rest are borne off."""
    return _with_the_rest_off([points.get(point, 0) for point in _POINTS])


def _in_play(board: Board) -> Board:
    if has_finished(board.mover) and has_finished(board.opponent):
        raise ValueError("the board is empty")
    return board


def make_board(mover: Mapping[int, int], opponent: Mapping[int, int]) -> Board:
    """A board from each side's points in its own numbering. Raises ValueError if it cannot exist."""
    board = Board(checkers(mover), checkers(opponent))
    for point in range(1, BAR):
        if board.mover[point] and board.opponent[BAR - point]:
            raise ValueError(f"both players have checkers on the {point} point")
    return _in_play(board)


def from_signed(points: list[int], mover_bar: int, opponent_bar: int) -> Board:
    """A board from the mover's points 1 to 24, where the opponent's checkers count negative."""
    mover = [0, *[n if n > 0 else 0 for n in points], mover_bar]
    opponent = [0, *[-n if n < 0 else 0 for n in reversed(points)], opponent_bar]
    return _in_play(Board(_with_the_rest_off(mover), _with_the_rest_off(opponent)))


def signed_points(board: Board) -> list[int]:
    """The mover's points 1 to 24, where the opponent's checkers count negative."""
    return [mine - theirs for mine, theirs in zip(board.mover[1:BAR], board.opponent[24:0:-1], strict=True)]


def pips(side: bytes) -> int:
    return sum(map(mul, side, _POINTS))


def rearmost(side: bytes | bytearray) -> int:
    """The highest occupied point, the bar included; 0 once every checker is off."""
    return len(side.rstrip(b"\0")) - 1


def has_finished(side: bytes | bytearray) -> bool:
    return rearmost(side) == OFF


def is_race(board: Board) -> bool:
    return rearmost(board.mover) + rearmost(board.opponent) < BAR


def closed_points(side: bytes) -> int:
    """How many home points this side holds against a checker on the bar."""
    return sum(n > 1 for n in side[1 : HOME_TOP + 1])


def _both(points: Mapping[int, int]) -> Board:
    return Board(checkers(points), checkers(points))


START = _both({24: 2, 13: 5, 8: 3, 6: 5})
VARIANT_STARTS = {
    "backgammon": START,
    "nackgammon": _both({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),
}
