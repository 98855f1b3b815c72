"""What scores, cubes and gammons are worth, and how a race stands."""

from functools import cached_property
from typing import TYPE_CHECKING

from bgtools.analysis.depths import depth_named
from bgtools.analysis.questions import reason_to_decline
from bgtools.coach.races import race_advice
from bgtools.errors import BgtoolsError, whole_number
from bgtools.position import Position
from bgtools.rules.board import is_race
from bgtools.rules.match_equity import MOST_AWAY
from bgtools.tables.race import RaceRow, race_rows
from bgtools.tables.theory import (
    CubePointRow,
    GammonValueRow,
    MatchEquityRow,
    TheoryRows,
    theory_of_length,
    theory_of_position,
)

if TYPE_CHECKING:
    import pandas as pd


def theory_rows(subject: int | Position) -> TheoryRows:
    if isinstance(subject, Position):
        if reason := reason_to_decline(subject._situation):
            raise BgtoolsError(f"no theory: {reason}")
        return theory_of_position(subject._situation)
    if (length := whole_number(subject, "the length")) > MOST_AWAY:
        raise BgtoolsError(f"the match equity table ends at {MOST_AWAY} points; {length} is beyond it")
    return theory_of_length(length)


def race_of(subject: int | Position, depth: str) -> list[RaceRow]:
    if not isinstance(subject, Position) or not is_race(subject._situation.board):
        return []
    advice = race_advice(subject._situation, depth_named(depth))
    return race_rows(subject._situation.board, (subject.player, subject.opponent), advice)


class Theory:
    """The tables `match_equities`, `cube_points` and `gammon_values`, in which chances run from 0 to 1.

    They cover every score and cube of a match of `length` points, or money play for 0. Given a position instead,
    they have its score and cube, for the player on turn and then for the opponent.
    """

    match_equities: "pd.DataFrame"
    cube_points: "pd.DataFrame"
    gammon_values: "pd.DataFrame"

    def __init__(self, subject: int | Position, /, *, depth: str = "standard") -> None:
        from bgtools.tables.frames import to_frame

        depth_named(depth)
        rows, self._subject, self._depth = theory_rows(subject), subject, depth
        self.match_equities = to_frame(MatchEquityRow, rows.match_equities)
        self.cube_points = to_frame(CubePointRow, rows.cube_points)
        self.gammon_values = to_frame(GammonValueRow, rows.gammon_values)

    @cached_property
    def race(self) -> "pd.DataFrame":
        """For a position without contact: each player's counts, and their verdicts beside the engine's at `depth`."""
        from bgtools.tables.frames import to_frame

        return to_frame(RaceRow, race_of(self._subject, self._depth))

    def __repr__(self) -> str:
        return f"Theory({self._subject!r})"
