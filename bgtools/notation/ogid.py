"""OpenGammon's position ID, through gammonview. Its White is our LEFT."""

import re

from bgtools.errors import NotationError
from bgtools.notation.xgid import check_possible
from bgtools.rules.board import BAR, CHECKERS, from_signed, signed_points
from bgtools.rules.stakes import LEFT, RIGHT, Cube, Situation, Stakes

# gammonview reads a malformed score or length as 0, so the shape is checked here.
_FIELDS = re.compile(
    r"(?P<white>[0-9a-p]*):(?P<black>[0-9a-p]*):[BWND?]\d[OTPN]:(\d\d)?:[WB]"
    r"(:[A-Z]{0,2}(:\d{0,6}(:\d{0,6}(:(\d{1,6}([LC]|G\d{1,6})?)?(:\d{0,6}(:\d{0,2})?)?)?)?)?)?",
    re.ASCII,
)
_LARGEST_CUBE = 64
_ENDED = ("P", "G", "M", "F", "RG", "RM", "FF")


def to_ogid(situation: Situation) -> str | None:
    """The OGID of a position, or None for what it cannot hold: a cube above 64, or a pending beaver."""
    from gvformat import board_to_ogid

    board, cube, stakes = situation.board, situation.cube, situation.stakes
    if cube.value > _LARGEST_CUBE or situation.redoubles:
        return None
    ogid: str = board_to_ogid(
        [board.opponent[BAR], *signed_points(board), board.mover[BAR]],
        mover_is_white=situation.side == LEFT,
        cube_value=cube.value,
        cube_owner="N" if cube.owner is None else "WB"[cube.owner],
        cube_action="O" if situation.offered else "N",
        dice=situation.dice,
        on_roll="WB"[situation.actor],
        game_state="G" if situation.result else "D" if situation.offered else "R" if situation.dice else "C",
        score_white=stakes.score[LEFT],
        score_black=stakes.score[RIGHT],
        match_length=stakes.length,
        crawford=stakes.crawford,
    )
    return ogid


def from_ogid(text: str) -> Situation:
    from gvformat import parse_ogid

    # An OGID may stop after its cube or its dice. White is then on turn, as at the start of a game.
    text += {2: "::B", 3: ":B"}.get(text.count(":"), "")
    if not (fields := _FIELDS.fullmatch(text)):
        raise NotationError("an OGID reads white:black:cube:dice:colour:state:score:score:length:move")
    if shared := set(fields["white"]) & set(fields["black"]):
        raise NotationError(f"both players have checkers on the point {min(shared)!r}")
    try:
        state = parse_ogid(text)
        offered = state.cube_action == "O" or state.game_state == "D"
        state = state.flipped() if offered else state  # gammonview turns to who must answer
        board = from_signed(state.board[1:BAR], state.board[BAR], state.board[0])
    except ValueError as error:
        raise NotationError(f"the OGID is impossible: {error}") from None
    if state.nrof_checkers != CHECKERS:
        raise NotationError(f"the OGID is of a variant with {state.nrof_checkers} checkers a side")
    if offered and state.die1:
        raise NotationError("the OGID has both a roll and a double to answer")
    if (state.game_state in _ENDED or state.cube_action == "P") and fields["white"] and fields["black"]:
        raise NotationError("the OGID is of a game that was given up; give the position before that")
    side = LEFT if state.mover_is_white else RIGHT
    cube = Cube(state.cube_value, {"player": side, "opponent": 1 - side}.get(state.cube_owner))
    stakes = Stakes(state.match_length, (state.score_white, state.score_black), crawford=state.crawford)
    if state.cube_owner == "dead" and stakes.can_double(cube, side):
        stakes = stakes._replace(cube_limit=cube.value)
    dice = (max(state.die1, state.die2), min(state.die1, state.die2)) if state.die1 else None
    return check_possible(Situation(board, side, dice, cube, stakes, offered))
