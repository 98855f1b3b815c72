"""The meaning of one cell of a transcript, and its usual spelling."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from bgtools.base import limits
from bgtools.errors import NotationError
from bgtools.formats.transcript.grammar import Parsed, parse
from bgtools.model.written import Cell, Kind, roll_cell
from bgtools.notation.plays import UNSEEN_DICE, parse_play, roll_text
from bgtools.notation.xgid import board_text, parse_board
from bgtools.rules.board import Board, from_signed
from bgtools.rules.plays import FACES, Dice, Hops
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube

_KINDS = {
    "double": Kind.DOUBLE,
    "beaver": Kind.BEAVER,
    "take": Kind.TAKE,
    "drop": Kind.DROP,
    "win": Kind.WIN,
    "loss": Kind.LOSE,
}
_SPELLINGS = {
    Kind.DOUBLE: "Doubles",
    Kind.BEAVER: "Beavers",
    Kind.TAKE: "Takes",
    Kind.DROP: "Drops",
    Kind.LOSE: "Resigns",
}
_LONGEST_CELL = 400


def _snowie_board(fields_text: str) -> Board | None:
    """The board in Snowie's fields, seen by the player who has just played. Snowie states it for the next."""
    try:
        their_bar, *points, own_bar = map(int, fields_text.rstrip(";").split(";")[-28:-2])
        return from_signed(points, abs(own_bar), abs(their_bar)).flipped() if len(points) == 24 else None
    except ValueError:
        return None


def _dice(text: str, roll: Parsed) -> Dice:
    if "UNSEEN_DICE" in roll.spans:
        return UNSEEN_DICE
    return int(text[roll.spans["FIRST_DIE"]]), int(text[roll.spans["SECOND_DIE"]])


def _play_start(roll: Parsed) -> int:
    start: int = (roll.spans.get("COLON") or roll.spans["NO_COLON"]).stop
    return start


def _illegal_play(text: str, dice: Dice, board: Board | None) -> Cell:
    return roll_cell(text, dice, None, board)._replace(is_marked_illegal=True)


def _roll(text: str, roll: Parsed) -> Cell:
    """The cell of a text that fits the rule `roll`. Raises NotationError for an impossible point or position."""
    dice, spans = _dice(text, roll), roll.spans
    if "POINT" in spans:
        end = spans["ANNOTATION"].start if "ANNOTATION" in spans else None
        return roll_cell(text, dice, parse_play(text[_play_start(roll) : end]))
    if dice == UNSEEN_DICE and not ("UNSEEN_DICE" in spans and "NOT_RECORDED" in spans):
        return Cell(Kind.NO_ROLL, text, hops=())
    if "SNOWIE_POSITION" in spans:
        board = _snowie_board(text[spans["SNOWIE_POSITION"]])
        if board is None:
            raise NotationError("the position is damaged")
        return _illegal_play(text, dice, board)
    if "ILLEGAL_PLAY" in spans:
        return _illegal_play(text, dice, None)
    return roll_cell(text, dice, None if "NOT_RECORDED" in spans else ())


@lru_cache(maxsize=100_000)
def read_cell(text: str) -> Cell:
    """The cell that a text spells, which may be a garbled roll or unreadable."""
    text = text.rstrip()
    parsed = parse("cell", text) if len(text) <= _LONGEST_CELL else None
    if parsed and parsed.rule == "roll":
        with suppress(NotationError):
            return _roll(text, parsed)
    elif parsed and parsed.rule == "no_roll":
        return Cell(Kind.NO_ROLL, text, hops=())
    elif parsed and (value := int(text[parsed.spans["VALUE"]]) if "VALUE" in parsed.spans else 0) <= limits.POINTS:
        return Cell(_KINDS[parsed.rule], text, value=value)
    roll = parse("garbled_roll", text)
    return Cell(Kind.ROLL, text, _dice(text, roll), garbled=True) if roll else Cell(Kind.UNREADABLE, text)


def read_last_dice(text: str) -> Cell | None:
    """The roll that two digits with no colon stand for at the end of a game, if they can be dice."""
    parsed = parse("last_dice", text)
    dice = _dice(text, parsed) if parsed else UNSEEN_DICE
    return roll_cell(f"{text}:", dice, ()) if all(die in FACES for die in dice) else None


def read_setup(text: str, parts: Mapping[str, str]) -> Cell:
    """The cell of a line that fits the rule `setup`."""
    exponent = int(parts.get("CUBE_EXPONENT", 0))
    if "BOARD" in parts and "DAMAGE" not in parts and 1 << abs(exponent) <= limits.POINTS:
        cube = Cube(1 << abs(exponent), RIGHT if exponent > 0 else LEFT) if exponent else CENTRED
        with suppress(NotationError):
            return Cell(Kind.SETUP, text, board=parse_board(parts["BOARD"]), cube=cube)
    return Cell(Kind.UNREADABLE, text)


def play_text(roll: str) -> str:
    """What follows the dice in a roll's cell."""
    parsed = parse("garbled_roll", roll)
    return roll[_play_start(parsed) :].lstrip() if parsed else roll


def setup_cell(board: Board, cube: Cube) -> Cell:
    """The `Set Pos` line for a board, which is seen by LEFT, and a cube."""
    exponent = (cube.value.bit_length() - 1) * (-1 if cube.owner == LEFT else 1)
    return Cell(Kind.SETUP, f"; Set Pos={board_text(board)}/{exponent}", board=board, cube=cube)


def word_cell(kind: Kind, value: int = 0) -> Cell:
    """A cube action or a result, in the usual spelling."""
    if kind is Kind.WIN:
        return Cell(kind, f"Wins {value} {'point' if value == 1 else 'points'}" if value else "Wins", value=value)
    return Cell(kind, _SPELLINGS[kind] + (f" => {value}" if value else ""), value=value)


def play_cell(dice: Dice, hops: Hops | None, board: Board | None = None) -> Cell:
    """A roll in the usual spelling. `board` is for an illegal play whose result is known."""
    if hops is not None:
        return roll_cell(roll_text(dice, hops), dice, hops, board)
    if board:
        return _illegal_play(f"{roll_text(dice, ())} Illegal play", dice, board)
    return roll_cell(f"{roll_text(dice, ())} ???", dice, None)
