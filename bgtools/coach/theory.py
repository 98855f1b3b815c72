"""Take points, doubling windows and gammon values, from the match equity table or for money.

Every point is a chance of winning the game if it is played out, from 0 to 1. `cube` is the value before the double.
"""

from typing import NamedTuple

from bgtools.model.verdicts import Chances
from bgtools.rules.match_equity import worth_after
from bgtools.rules.stakes import BACKGAMMON, GAMMON, Cube, Stakes

NO_GAMMONS = Chances(0.5, 0.0, 0.0, 0.0, 0.0)


class TakePoints(NamedTuple):
    """The least that the taker needs. In real positions the truth lies between the two."""

    dead: float  # if the cube is never turned again
    live: float  # if every redouble comes at the perfect moment


class Window(NamedTuple):
    """The doubler's chances between which a double can be right, and is a take."""

    opens: float  # a double gains from here on the last roll of the game
    opens_redoubled: float | None  # if it is redoubled at once and played out, where that costs the taker nothing
    closes: float


def _mean_worth(stakes: Stakes, side: int, points: int, games: float, gammons: float, backgammons: float) -> float:
    """The mean worth of a win, or of a loss if `points` is negative. Each chance includes the larger results."""
    single, gammon, backgammon = (worth_after(stakes, side, points * level) for level in (1, GAMMON, BACKGAMMON))
    if games <= 0:
        return single
    return single + (gammons * (gammon - single) + backgammons * (backgammon - gammon)) / games


def _won(stakes: Stakes, side: int, cube: int, chances: Chances) -> float:
    return _mean_worth(stakes, side, cube, chances.win, chances.win_gammon, chances.win_backgammon)


def _lost(stakes: Stakes, side: int, cube: int, chances: Chances) -> float:
    return _mean_worth(stakes, side, -cube, 1 - chances.win, chances.lose_gammon, chances.lose_backgammon)


def _break_even(risk: float, gain: float) -> float:
    return min(1.0, risk / (risk + gain)) if risk > 0 else 0.0


def _redoubles_at_once(stakes: Stakes, taker: int, cube: int) -> bool:
    """True if the taker can redouble at no risk, as losing the doubled game already loses the match."""
    taken = Cube(2 * cube, taker)
    return stakes.can_double(taken, taker) and stakes.is_dead(taken, 1 - taker)


def take_points(stakes: Stakes, taker: int, cube: int, chances: Chances = NO_GAMMONS) -> TakePoints:
    """The take points for a double. The taker's `chances` give only the share of gammons in each player's wins."""
    passed = worth_after(stakes, taker, -cube)
    won, lost = _won(stakes, taker, 2 * cube, chances), _lost(stakes, taker, 2 * cube, chances)
    risk = passed - lost
    dead = _break_even(risk, won - passed)
    if not stakes.can_double(Cube(2 * cube, taker), taker):
        return TakePoints(dead, dead)
    if _redoubles_at_once(stakes, taker, cube):
        return TakePoints(dead, _break_even(risk, _won(stakes, taker, 4 * cube, chances) - passed))
    if not (stakes.length or stakes.cube_limit):
        return TakePoints(dead, _break_even(risk, won - passed + cube))  # Janowski's sum of the endless redoubles
    # The taker need only reach the point at which the other would pass a redouble.
    cash_point = 1 - take_points(stakes, 1 - taker, 2 * cube, chances.flipped()).live
    cashing = cash_point * _break_even(risk, worth_after(stakes, taker, 2 * cube) - passed)
    return TakePoints(dead, min(dead, cashing))  # cashing gives up the taker's gammons, and nobody has to redouble


def doubling_window(stakes: Stakes, doubler: int, cube: int) -> Window:
    """The window for doubling from `cube`, without gammons."""

    def opens(new_cube: int) -> float:
        risk = worth_after(stakes, doubler, -cube) - worth_after(stakes, doubler, -new_cube)
        return _break_even(risk, worth_after(stakes, doubler, new_cube) - worth_after(stakes, doubler, cube))

    redoubled = opens(4 * cube) if _redoubles_at_once(stakes, 1 - doubler, cube) else None
    return Window(opens(2 * cube), redoubled, 1 - take_points(stakes, 1 - doubler, cube).live)


def gammon_value(stakes: Stakes, side: int, cube: int, level: int = GAMMON) -> float:
    """What `side` gains by a gammon over a single win, as a share of what a single win gains over a single loss."""
    won, lost = worth_after(stakes, side, cube), worth_after(stakes, side, -cube)
    return (worth_after(stakes, side, level * cube) - won) / (won - lost)
