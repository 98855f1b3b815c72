"""The parts of an OpenGammon document that we read, as gammonview or the reference codec spells it. White is LEFT."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bgtools.base import limits
from bgtools.formats.json.values import Count, Digit
from bgtools.rules.board import BAR, CHECKERS

# White's bar, White's points 24 down to 1, and Black's bar. Black's checkers count negative.
Points = Annotated[list[Annotated[int, Meta(ge=-CHECKERS, le=CHECKERS)]], Meta(min_length=26, max_length=26)]


class Action(IntEnum):
    """The kinds of ply that are no roll. Rolls have the numbers below DOUBLE."""

    DOUBLE = 21
    TAKE = 22
    DROP = 23
    RESIGN = 27
    SET_POSITION = 31  # with dice, the result of a play that steps cannot spell
    BEAVER = 32
    RACCOON = 33
    SETTLE = 34
    SET_CUBE = 36
    SKIP = 37


class DieMove(Struct):
    start: Annotated[int, Meta(ge=0, le=BAR)] = field(name="from")  # numbered as in `Points`
    pips: Annotated[int, Meta(ge=0, le=BAR)]


Steps = Annotated[list[DieMove], Meta(max_length=limits.HOPS_PER_PLAY)]


class Chances(Struct):
    win: float | None = None
    gammon_win: float = 0.0
    bg_win: float = 0.0
    gammon_loss: float = 0.0
    bg_loss: float = 0.0


class Level(Struct):
    preset: str | None = None


class Luck(Struct):
    luck: float | None = None


class Evaluated(Struct, kw_only=True):
    eval: Chances | None = None
    eval_level: str | None = None
    level: Level | None = None


class Alternative(Evaluated):
    move: Steps
    equity: float


class Decision(Evaluated):
    decision: bool | None = None  # whether it counts towards PR
    # The reference codec gives a match's equities as winning chances, with those of a plain loss and a plain win.
    emg_anchors: tuple[float, float] | None = None
    no_double_equity: float | None = None
    double_take_equity: float | None = None
    double_pass_equity: float | None = None


class Analysis(Decision):
    """The analysis of a cube action, or of a roll with the cube decision before it."""

    equity_loss: float | None = None
    luck: float | None = None
    roll: Luck | None = None
    alternatives: list[Alternative] = []
    cube_decision: Decision | None = None
    missed_double: Decision | None = None


class Ply(Struct):
    action_id: Annotated[int, Meta(ge=0)]
    color: Literal[0, 1] | None = None  # 1 is White; a mark of the game's end is nobody's
    d1: Digit | None = None
    d2: Digit | None = None
    moves: Steps | None = None
    set_position: Points | None = None
    cube_value: Count | None = None
    cube_owner: int | str | None = None  # here and for a winner, 0 is White and 1 is Black
    settle_value: float | None = None
    analysis: Analysis | None = None


class Game(Struct):
    plies: list[Ply]
    winner: int | None = None
    points_won: Count | None = None
    is_crawford: bool | None = None
    initial_board: Points | None = None
    initial_cube_value: Count | None = None
    initial_cube_owner: int | str | None = None
    auto_doubles: Annotated[int, Meta(ge=0, le=14)] | None = None


class Analyser(Struct):
    model_id: str | None = None
    currency: str | int | None = None


class Match(Struct):
    match_length: Count
    player_white: str
    player_black: str
    games: list[Game]
    variant: int | str | None = None
    crawford: bool = True
    jacoby: bool | None = None
    beaver: bool | None = None
    auto_doubles: bool | None = None
    cube_limit: Annotated[int, Meta(le=2 * limits.POINTS + 1)] | None = None
    score_start: tuple[Count, Count] | None = None
    white_score_start: Count = 0
    black_score_start: Count = 0
    timestamp: Annotated[int, Meta(ge=0, le=2**35)] | None = None
    event: str | None = None
    site: str | None = None
    analysis_info: Analyser | None = None
    ogxm: object = None  # its version, which only the reference codec writes
