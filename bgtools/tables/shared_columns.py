"""Runs of columns that several tables have."""

from typing import TypedDict

from bgtools.analysis.verdicts import Chances
from bgtools.model.replayed import ReplayedGame
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import pips
from bgtools.rules.game_plans import OPENING_ROLLS, kind_of, plan_of
from bgtools.rules.stakes import Situation
from bgtools.tables.units import Chance


class PositionColumns(TypedDict, total=False):
    """The position before the action."""

    xgid: str
    """The position before the action, as an XGID. The player on turn, or the doubler, is at the bottom."""
    kind: str
    """The [sort of position](methods.md#kinds-of-position), such as `blitz`."""
    plan: str
    """The player's own part in it, such as `attacking`."""
    length: int
    """The match length in points; 0 for money play."""
    score: int
    """The player's points when the game began."""
    opponent_score: int
    """The opponent's points when the game began."""
    cube: int
    """The cube's value."""
    pips: int
    """The player's pip count."""
    opponent_pips: int
    """The opponent's pip count."""


class ChanceColumns(TypedDict, total=False):
    """How the game ends if it is played out."""

    win: Chance
    """Of winning the game, in any way."""
    win_gammon: Chance
    """Of winning a gammon or a backgammon."""
    win_backgammon: Chance
    """Of winning a backgammon."""
    lose_gammon: Chance
    """Of losing a gammon or a backgammon."""
    lose_backgammon: Chance
    """Of losing a backgammon."""


def position_columns(game: ReplayedGame, situation: Situation | None, side: int, roll: int) -> PositionColumns:
    """The XGID has the player on turn at the bottom; the plan, score and pips are seen by `side`."""
    if situation is None:
        return {}
    board, stakes = situation.board, situation.stakes
    own, other = seen = board if side == situation.side else board.flipped()
    kind = kind_of(board, roll if game.from_opening else OPENING_ROLLS + 1)
    return {
        "xgid": to_xgid(situation, from_bottom=True),
        "kind": kind,
        "plan": plan_of(seen, kind),
        "length": stakes.length,
        "score": stakes.score[side],
        "opponent_score": stakes.score[1 - side],
        "cube": situation.cube.value,
        "pips": pips(own),
        "opponent_pips": pips(other),
    }


def chance_columns(chances: Chances | None) -> ChanceColumns:
    if chances is None:
        return {}
    return {
        "win": chances.win,
        "win_gammon": chances.win_gammon,
        "win_backgammon": chances.win_backgammon,
        "lose_gammon": chances.lose_gammon,
        "lose_backgammon": chances.lose_backgammon,
    }
