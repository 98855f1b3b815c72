"""The parts of a BGBlitz match that we read. Green is our LEFT."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bgtools.base import limits
from bgtools.formats.json.values import Count
from bgtools.rules.board import BAR, CHECKERS

GREEN = -1
NO_DIE = 7

# In the mover's own numbering, and filled up with -1.
Points = Annotated[list[Annotated[int, Meta(ge=-1, le=BAR)]], Meta(max_length=limits.HOPS_PER_PLAY)]


class Action(IntEnum):
    """What the red die of a record means where the green one is NO_DIE."""

    DOUBLE = 1
    TAKE = 2
    DROP = 3
    WIN = 4
    DANCE = 5  # its dice are the first `from` and the first `to`


class Fields(Struct, rename="camel", kw_only=True): ...


class CubeDecision(Fields):
    """The equities of a cube decision. In a match they are winning chances, by BGBlitz's own table."""

    eq_no_double: float | None = None
    eq_double_take: float | None = None
    eq_double_pass: float | None = None
    eq_cube_ful: float | None = None


class Evaluation(Fields):
    my_wins: float | None = None
    my_gammon: float = 0.0
    my_back_gammon: float = 0.0
    opp_gammon: float = 0.0
    opp_back_gammon: float = 0.0
    has_emg: bool = field(default=True, name="hasEMG")  # false in money play
    emg: float | None = None  # `match_equity`, normalised
    match_equity: float | None = None
    cube_decision: CubeDecision | None = None


class Play(Fields):
    starts: Points = field(name="from")
    ends: Points = field(name="to")


class Candidate(Fields):
    move: Play
    eq: Evaluation | None = None
    ply: Count | None = None


class Luck(Fields):
    mode: str | None = None
    luck_plain: float | None = None
    luck_weighted: float | None = None


class Errors(Fields):
    """What a record's decisions lost. Each is -99 for a decision that does not count."""

    cube_error: float | None = None
    checker_error: float | None = None


class Record(Play):
    player: Literal[-1, 1]
    red: Count = 0
    green: Count = 0
    equity: Evaluation | None = None  # before the roll
    dancing_equity: Evaluation | None = None
    move_analysis: list[Candidate] | None = None
    luck: Luck | None = None
    ply: Count | None = None
    pr: Errors | None = None
    comment: object = None


class Start(Fields):
    # Green's points 24 down to 1 with Red's checkers negative, Green's bar, Red's bar, and those borne off.
    points: Annotated[list[Annotated[int, Meta(ge=-CHECKERS, le=CHECKERS)]], Meta(min_length=26)]
    cube: Count = 1
    cube_owner: int = 0


class Game(Fields):
    moves: list[Record]
    score_green: Count = 0
    score_red: Count = 0
    is_crawford: bool | None = None
    won_points: Count = 0
    initial: Start | None = None


class Match(Fields):
    games: list[Game]
    matchlen: Count
    name_green: str | None = None
    name_red: str | None = None
    final_green: Count = 0
    final_red: Count = 0
    game_mode: int = 0  # 0 is backgammon
    use_crawford: bool = True
    use_jacoby: bool | None = None
    use_beaver: bool | None = None
    use_cube: bool = True
    cube_limit: int = 0
    date: str | None = None
    event: str | None = None
    round: str | None = None
    site: str | None = None
    location: str | None = None
    comment: object = None
