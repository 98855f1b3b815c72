"""What a decision looks like at 1-ply, as numbers from which its difficulty is judged.

Nothing here sees the action taken or the depth of the analysis. The model is fitted to these numbers, in this order:
a change needs a new fit, with a new version.
"""

import math
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from bgtools.analysis.engines.protocol import Evaluation
from bgtools.rules.board import BAR, HOME_TOP, THEIR_BAR_POINT, Board, closed_points, is_race, pips
from bgtools.rules.game_plans import KINDS, OPENING_ROLLS, kind_of
from bgtools.rules.plays import Dice
from bgtools.rules.stakes import Situation

if TYPE_CHECKING:
    from bgtools.analysis.engines.pricer import Engine

PLAYS_SEEN = 8
_RANKS = (1, 2, 4)  # of the plays whose gaps to the best are taken, from 0
_SMALL_GAP, _LARGE_GAP = 0.002, 1.0
_CLOSE_PLAY, _CLOSE_CUBE = 0.01, 0.03
_FEW_AWAY = 2
_BLOT, _MADE = (bytes(n == 1 for n in range(256)), bytes(n > 1 for n in range(256)))


class SeenPlay(NamedTuple):
    gap: float
    layout: bytes  # 1 for each point with a blot, and then for each that is made
    traits: list[float]


class PlayGlance(NamedTuple):
    plays: list[SeenPlay]  # best first
    setting: list[float]  # what changes the appeal of a trait
    summary: list[float]


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def _seen(play: Evaluation, gap: float, their_points: int) -> SeenPlay:
    own = bytes([0, *[count if count > 0 else 0 for count in play.board[1:]]])
    on_bar, blots, made = play.board[0], own.translate(_BLOT), own.translate(_MADE)
    theirs = [point for point, count in enumerate(play.board) if count < 0]
    shooters = [0, *theirs] if on_bar else theirs
    in_play = min(shooters, default=BAR) + 1
    direct = sum(
        blots.count(1, point + 1, min(point + HOME_TOP, following) + 1)
        for point, following in zip(shooters, [*shooters[1:], BAR], strict=False)
    )
    # Each is scaled so that plays differ by about 1.
    traits: list[float] = [
        -math.log(_CLOSE_PLAY + gap),
        10 * gap,
        10 * play.chances.win,
        10 * play.chances.win_gammon,
        10 * play.chances.lose_gammon,
        blots.count(1, in_play),
        direct,
        direct > 0,
        direct * their_points / 3,
        made.count(1, in_play),
        made.count(1, 1, HOME_TOP + 1),
        1 in made[THEIR_BAR_POINT:BAR],
        on_bar,
        on_bar > 0,
        any(own[in_play:]),
        sum(own[THEIR_BAR_POINT:]),
        sum(own[HOME_TOP + 1 :]),
        own[1] + own[2],
        sum(own),
        sum(map(mul, own, own)) / 8,  # stacking
    ]
    return SeenPlay(gap, blots[1:] + made[1:], traits)


def _setting(board: Board, dice: Dice, best: Evaluation) -> list[float]:
    """Numbers that describe the position and the roll, each near 0 in an ordinary one."""
    return [
        _within(best.equity, 1.5),
        4 * best.chances.win * (1 - best.chances.win) - 0.7,
        *(pips(side) / 100 - 1.2 for side in board),
        dice[0] == dice[1],
        board.mover[BAR] > 0,
        is_race(board),
    ]


def at_play(engine: "Engine", situation: Situation, dice: Dice) -> PlayGlance | None:
    """What the plays of a roll look like, or None where there is no choice."""
    plays, board = engine.plays(situation._replace(dice=None), dice), situation.board
    if len(plays) < 2:
        return None
    best, kind, their_points = plays[0], kind_of(board, OPENING_ROLLS + 1), closed_points(board.opponent)
    seen = [_seen(play, min(best.equity - play.equity, _LARGE_GAP), their_points) for play in plays[:PLAYS_SEEN]]
    setting = _setting(board, dice, best)
    summary = [
        math.log(len(plays)),
        *(math.log(_SMALL_GAP + (seen[rank].gap if rank < len(seen) else _LARGE_GAP)) for rank in _RANKS),
        best.chances.win_gammon,
        best.chances.lose_gammon,
        *setting,
        *(kind == other for other in KINDS if other != "opening"),
    ]
    return PlayGlance(seen, [1.0, *setting], summary)


def at_cube(engine: "Engine", situation: Situation) -> list[float]:
    """The numbers that describe a cube decision, for the doubler and the taker alike."""
    situation = situation._replace(dice=None, offered=False)
    waiting, taken = engine.on_roll(situation, 1), engine.double_take(situation, 1)
    gain, stakes = min(taken, 1.0) - waiting.equity, situation.stakes
    return [
        _within(gain, 0.5),
        math.log(_CLOSE_CUBE + min(abs(gain), _LARGE_GAP)),
        _within(taken - 1, 1.0),
        math.log(_CLOSE_CUBE + min(abs(taken - 1), _LARGE_GAP)),
        waiting.chances.win,
        waiting.chances.win_gammon,
        is_race(situation.board),
        situation.cube.owner is not None,
        *(0 < stakes.away(side) <= _FEW_AWAY for side in (situation.side, 1 - situation.side)),
    ]
