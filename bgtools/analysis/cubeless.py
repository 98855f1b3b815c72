"""What chances are worth at the score, if the cube is never turned again."""

from bgtools.model.verdicts import Chances
from bgtools.rules.match_equity import scale, worth_after
from bgtools.rules.stakes import BACKGAMMON, GAMMON, SINGLE, Situation, win_level


def won_against(loser: bytes) -> Chances:
    """The chances of a player who has borne off, while the other has these checkers."""
    level = win_level(loser)
    return Chances(1.0, float(level > SINGLE), float(level > GAMMON), 0.0, 0.0)


def cubeless_equity(situation: Situation, side: int, chances: Chances) -> float:
    """The equity of `side`, whose chances these are."""
    stakes, cube = situation.stakes, situation.cube
    worth = 0.0
    for sign, (wins, gammons, backgammons, _, _) in ((1, chances), (-1, chances.flipped())):
        for level, share in ((SINGLE, wins - gammons), (GAMMON, gammons - backgammons), (BACKGAMMON, backgammons)):
            worth += share * worth_after(stakes, side, sign * stakes.points(cube, level))
    return scale(stakes, side, cube.value).equity(worth)


def equity_per_chance(situation: Situation) -> Chances:
    """What each chance adds to the equity of the player on turn. Gammons count in spite of the Jacoby rule."""
    situation = situation._replace(stakes=situation.stakes._replace(jacoby=False))
    none = Chances(0.0, 0.0, 0.0, 0.0, 0.0)
    base = cubeless_equity(situation, situation.side, none)
    each_alone = (none._replace(**{name: 1.0}) for name in Chances._fields)
    return Chances(*(cubeless_equity(situation, situation.side, alone) - base for alone in each_alone))
