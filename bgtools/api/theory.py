"""What scores, cubes and gammons are worth, and how a race stands."""

from collections.abc import Sequence

from bgtools.analysis.depths import DEFAULT_DEPTH, depth_named
from bgtools.analysis.questions import reason_to_decline
from bgtools.api.position import Position
from bgtools.api.tabled import Table, Tabled
from bgtools.coach.races import race_advice
from bgtools.errors import BgtoolsError, whole_number
from bgtools.rules.board import is_race
from bgtools.rules.match_equity import MOST_AWAY
from bgtools.tables.columns import Row
from bgtools.tables.race import RaceRow, race_rows
from bgtools.tables.theory import (
    CubePointRow,
    GammonValueRow,
    MatchEquityRow,
    TheoryRows,
    theory_of_length,
    theory_of_position,
)


def _of_length(length: int, cube: int | None) -> TheoryRows:
    if length > MOST_AWAY:
        raise BgtoolsError(f"the match equity table ends at {MOST_AWAY} points; {length} is beyond it")
    rows = theory_of_length(length)
    if cube is None or not length:
        return rows
    if cube not in (cubes := sorted({row["cube"] for row in rows.gammon_values})):
        raise BgtoolsError(f"in a match to {length}, the cube is one of {', '.join(map(str, cubes))}")
    return rows._replace(
        cube_points=[row for row in rows.cube_points if row["cube"] == cube],
        gammon_values=[row for row in rows.gammon_values if row["cube"] == cube],
    )


def _of_position(position: Position) -> TheoryRows:
    situation = position._situation
    if reason := reason_to_decline(situation):
        raise BgtoolsError(f"no theory: {reason}")
    rows, sides = theory_of_position(situation), (situation.side, 1 - situation.side)
    takers = (position._names[side] for side in sides if situation.stakes.can_double(situation.cube, 1 - side))
    for row, taker in zip(rows.cube_points, takers, strict=True):
        row["player"] = taker
    return rows


class Theory(Tabled):
    """The tables `match_equities`, `cube_points` and `gammon_values`, in which chances run from 0 to 1.

    They cover every score of a match of `length` points, or money play for 0, at every cube or at `cube`. Given a
    position instead, they have its score and cube, for the player on turn and then for the opponent.
    """

    match_equities, cube_points, gammon_values = Table(MatchEquityRow), Table(CubePointRow), Table(GammonValueRow)
    race = Table(RaceRow)

    def __init__(self, subject: int | Position, /, *, cube: int | None = None, depth: str = DEFAULT_DEPTH) -> None:
        if isinstance(subject, Position) and cube is not None:
            raise BgtoolsError("a position has its own cube; change it with position.at(cube=...)")
        self._subject, self._depth = subject, depth_named(depth)
        self._tables = (
            _of_position(subject)
            if isinstance(subject, Position)
            else _of_length(whole_number(subject, "the length"), cube)
        )

    def _rows(self, source: str) -> Sequence[Row]:
        if source != "race":
            return list(getattr(self._tables, source))
        subject = self._subject
        if not isinstance(subject, Position) or not is_race(subject._situation.board):
            return []
        advice = race_advice(subject._situation, self._depth)
        return race_rows(subject._situation.board, (subject.player, subject.opponent), advice)

    def __repr__(self) -> str:
        return f"Theory({self._subject!r})"
