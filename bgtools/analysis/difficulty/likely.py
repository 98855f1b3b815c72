"""Ranks a roll's plays by how likely a person is to have made each."""

from bgtools.analysis.difficulty.glance import at_play
from bgtools.analysis.difficulty.model import model
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import unpack
from bgtools.analysis.questions import reason_to_decline
from bgtools.errors import EngineError
from bgtools.rules.board import Board
from bgtools.rules.plays import Dice, legal_plays
from bgtools.rules.stakes import CENTRED, Situation, Stakes


def likeliest_first(situation: Situation, dice: Dice) -> list[Board]:
    """The boards that the legal plays leave. Without the engine, those that move the rearmost checkers come first."""
    legal = legal_plays(situation.board, dice)
    plain = sorted(legal, key=lambda board: sorted(legal[board], reverse=True), reverse=True)
    situation = situation._replace(dice=dice, offered=False, result=None)
    if reason_to_decline(situation):
        situation = situation._replace(cube=CENTRED, stakes=Stakes())
    try:
        glance = at_play(engine(), situation, dice) if len(plain) > 1 else None
    except EngineError:
        glance = None
    if not glance:
        return plain
    best = [unpack(play.board) for play in engine().plays(situation, dice)]
    appeals = dict(zip(best, model().taste.appeals(glance), strict=False))
    ranked = [*sorted(appeals, key=appeals.__getitem__, reverse=True), *best, *plain]
    return [board for board in dict.fromkeys(ranked) if board in legal]
