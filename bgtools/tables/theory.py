"""The tables `match_equities`, `cube_points` and `gammon_values`. In money play, nobody is any points away."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, NotRequired, TypedDict

from bgtools.coach.theory import doubling_window, gammon_value, take_points
from bgtools.model.verdicts import rounded
from bgtools.rules.match_equity import winning_chance
from bgtools.rules.stakes import BACKGAMMON, GAMMON, LEFT, RIGHT, Cube, Situation, Stakes
from bgtools.tables.columns import (
    Chance,
    Mwc,
    Ratio,
)


class MatchEquityRow(TypedDict):
    """A row for each score, seen by the player who needs `away`."""

    away: int
    opponent_away: int
    mwc: Mwc
    """At the start of a game, which is the Crawford game where a player needs 1."""
    post_crawford_mwc: Mwc | None
    """The same after the Crawford game."""


class CubePointRow(TypedDict):
    """A row for each score and cube at which a player can be doubled, seen by that player, the taker. `cube` is the
    value before the double. [Theory](positions.md#theory) explains the figures."""

    away: int | None
    opponent_away: int | None
    cube: int
    player: NotRequired[str]
    """Only for a position: the taker's name."""
    dead_take_point: Chance
    """The least chance of winning that justifies a take, without a redouble."""
    live_take_point: Chance
    """The same, with perfect redoubles."""
    gammon_value: Ratio
    """The taker's gammon value at `cube`."""
    taken_gammon_value: Ratio
    """The taker's gammon value after a take."""
    opponent_taken_gammon_value: Ratio
    """The doubler's gammon value after a take."""
    window_opens: Chance
    """The doubler's least chance of winning with which a double can be right."""
    window_closes: Chance
    """The doubler's chance of winning from which it is a pass."""
    window_opens_redoubled: Chance | None
    """As `window_opens`, where the taker will redouble at once."""


class GammonValueRow(TypedDict):
    """A row for each score and cube, seen by the player who needs `away`."""

    away: int | None
    opponent_away: int | None
    cube: int
    gammon_value: Ratio
    """What a gammon gains over a single win, divided by what that gains over a single loss."""
    backgammon_value: Ratio
    """The same for a backgammon."""


class TheoryRows(NamedTuple):
    match_equities: list[MatchEquityRow]
    cube_points: list[CubePointRow]
    gammon_values: list[GammonValueRow]


def _match_equity_row(stakes: Stakes, side: int) -> MatchEquityRow:
    aways = stakes.away(side), stakes.away(1 - side)
    usual, later = (rounded(winning_chance(*aways, post_crawford=after)) for after in (False, True))
    return MatchEquityRow(
        away=aways[0], opponent_away=aways[1], mwc=usual, post_crawford_mwc=later if 1 in aways else None
    )


def _gammon_value(stakes: Stakes, side: int, cube: Cube, level: int = GAMMON) -> float:
    counted_level = stakes.points(cube, level) // cube.value  # the Jacoby rule may make it a single game
    return rounded(gammon_value(stakes, side, cube.value, counted_level))


def _cube_point_row(stakes: Stakes, taker: int, cube: Cube) -> CubePointRow:
    doubler, taken = 1 - taker, Cube(2 * cube.value, taker)
    points, window = take_points(stakes, taker, cube.value), doubling_window(stakes, doubler, cube.value)
    return CubePointRow(
        away=stakes.away(taker) or None,
        opponent_away=stakes.away(doubler) or None,
        cube=cube.value,
        dead_take_point=rounded(points.dead),
        live_take_point=rounded(points.live),
        gammon_value=_gammon_value(stakes, taker, cube),
        taken_gammon_value=_gammon_value(stakes, taker, taken),
        opponent_taken_gammon_value=_gammon_value(stakes, doubler, taken),
        window_opens=rounded(window.opens),
        window_closes=rounded(window.closes),
        window_opens_redoubled=window.opens_redoubled and rounded(window.opens_redoubled),
    )


def _gammon_value_row(stakes: Stakes, side: int, cube: Cube) -> GammonValueRow:
    gammon, backgammon = (_gammon_value(stakes, side, cube, level) for level in (GAMMON, BACKGAMMON))
    away, other = stakes.away(side) or None, stakes.away(1 - side) or None
    return GammonValueRow(
        away=away, opponent_away=other, cube=cube.value, gammon_value=gammon, backgammon_value=backgammon
    )


def _rows(views: list[tuple[Stakes, int, Cube]]) -> TheoryRows:
    """The three tables, with rows for each of these scores, players and cubes."""
    scores = dict.fromkeys((stakes, side) for stakes, side, _ in views if stakes.length)
    return TheoryRows(
        [_match_equity_row(stakes, side) for stakes, side in scores],
        [_cube_point_row(stakes, side, cube) for stakes, side, cube in views if stakes.can_double(cube, 1 - side)],
        [_gammon_value_row(*view) for view in views],
    )


def _every_score_and_cube(length: int) -> Iterator[tuple[Stakes, int, Cube]]:
    for away, opponent_away in product(range(1, length + 1), repeat=2):
        stakes, value = Stakes(length, (length - away, length - opponent_away)), 1
        while value < 2 * max(away, opponent_away):  # the last cube is dead for both players
            yield stakes, LEFT, Cube(value, RIGHT if value > 1 else None)
            value *= 2


def theory_of_length(length: int) -> TheoryRows:
    """The tables for every score and cube of a match; for money play, which has length 0, at one cube."""
    return _rows(list(_every_score_and_cube(length)) if length else [(Stakes(), LEFT, Cube())])


def theory_of_position(situation: Situation) -> TheoryRows:
    """The tables at the position's score and cube, with the player on turn first."""
    return _rows([(situation.stakes, side, situation.cube) for side in (situation.side, 1 - situation.side)])
