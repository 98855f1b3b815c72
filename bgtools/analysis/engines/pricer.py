"""Prices single positions and their plays. Equities are those of the player on turn in the situation passed."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from bgtools.analysis.cubes import AS_IT_STANDS, after_take, before_take, cubes_of
from bgtools.analysis.engines.kernel import CHANCES, OFF, Array
from bgtools.analysis.engines.lookahead import (
    EVERY_PLAY,
    REPLY,
    Lookahead,
    Networks,
    as_rows,
    opposed,
    turned,
)
from bgtools.analysis.engines.protocol import Evaluation, Packed, pack
from bgtools.analysis.questions import without_distant_limit
from bgtools.model.verdicts import Chances
from bgtools.rules.plays import Dice, higher_first
from bgtools.rules.stakes import Cube, Situation, Stakes

HERE = np.array([AS_IT_STANDS])  # the places of a batch of one board


def evaluation(figures: Sequence[float], board: Packed, plies: int) -> Evaluation:
    return Evaluation(figures[CHANCES + AS_IT_STANDS], board, Chances(*figures[:CHANCES]), plies)


class Engine:
    def __init__(self) -> None:
        self.networks = Networks()
        self._lookahead = lru_cache(maxsize=64)(self._new_lookahead)
        self.plays = lru_cache(maxsize=4)(self._plays)  # the search asks first, and then the difficulty

    def _new_lookahead(self, stakes: Stakes, cube: Cube) -> Lookahead:
        return Lookahead(self.networks, cubes_of(stakes, cube))

    def lookahead(self, situation: Situation) -> Lookahead:
        return self._lookahead(without_distant_limit(situation).stakes, situation.cube)

    def _plays(self, situation: Situation, dice: Dice) -> Sequence[Evaluation]:
        """Every legal play at 1-ply, best first, all by the same network and without the opponent's cube action."""
        ahead, board = self.lookahead(situation), as_rows([pack(situation.board)])
        plays, _ = ahead.leaders(board, situation.side, HERE, np.array([higher_first(dice)]), EVERY_PLAY)
        valued = zip(ahead.bare(plays, situation.side, board).tolist(), plays[:, :OFF].tolist(), strict=True)
        return sorted((evaluation(figures, play, 1) for figures, play in valued), key=lambda play: -play.equity)

    def best_plays(self, situation: Situation, rolls: Sequence[Dice]) -> list[Packed]:
        """The best play at 1-ply for each roll."""
        board, dice = as_rows([pack(situation.board)]), np.array([*map(higher_first, rolls)])
        plays, _ = self.lookahead(situation).best_plays(board, situation.side, HERE, dice, REPLY)
        return list(plays[:, :OFF].tolist())

    def price(self, situation: Situation, boards: list[Packed], plies: int) -> list[Evaluation]:
        """What each of these plays is worth, allowing for the opponent's cube action."""
        priced = self.lookahead(situation).priced(as_rows(boards), situation.side, HERE.repeat(len(boards)), plies)
        return [evaluation(figures, board, plies) for figures, board in zip(priced.tolist(), boards, strict=True)]

    def on_roll(self, situation: Situation, plies: int) -> Evaluation:
        """What the position is worth before the roll, without doubling."""
        ahead, board, side = self.lookahead(situation), pack(situation.board), situation.side
        row = as_rows([board])
        figures: Array = (
            ahead.rolling(row, side, HERE, plies) if plies > 1 else opposed(ahead.bare(turned(row), 1 - side))
        )
        return evaluation(figures[0].tolist(), board, plies)

    def double_take(self, situation: Situation, plies: int) -> float:
        """What it is worth once a double is taken."""
        return before_take(situation, self.on_roll(after_take(situation), plies).equity)
