"""What a position is worth before its roll, at any look. Each look builds on the work of those before it."""

import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from bgtools.analysis.cubes import AS_IT_STANDS, CANNOT_DOUBLE, after_take, before_take
from bgtools.analysis.depths import Look
from bgtools.analysis.engines.kernel import CHANCES, Array, Boards
from bgtools.analysis.engines.lookahead import DICE, ODDS, REPLY, as_rows, mean_of_rolls, opposed, turned
from bgtools.analysis.engines.pricer import HERE, Engine, evaluation
from bgtools.analysis.engines.protocol import Evaluation, Packed, Skill, pack, rounded_chances, unpack
from bgtools.analysis.engines.trials import play_out
from bgtools.model.verdicts import Chances, CubeVerdict, rounded
from bgtools.rules.plays import ROLLS, Dice
from bgtools.rules.stakes import Situation

_FAR_FROM_A_DOUBLE = 0.35  # at 1-ply; well past the margin at which a decision not to double no longer counts
_TURNS_ROLLED = 3
_EQUITY = CHANCES + AS_IT_STANDS
# A sample is a start of this list, which spreads the faces evenly and has its share of doubles.
_SAMPLED: tuple[Dice, ...] = (
    *((6, 4), (3, 2), (5, 1), (3, 3), (6, 2), (4, 1), (5, 3)),
    *((6, 1), (5, 2), (4, 3), (4, 4), (3, 1), (6, 5), (2, 2)),
)


class Outlook:
    def __init__(self, evaluator: Engine, situation: Situation) -> None:
        self.evaluator, self.situation = evaluator, situation
        self._ahead, self._board = evaluator.lookahead(situation), pack(situation.board)
        self._after: dict[tuple[int, int], Array] = {}
        self._batches: dict[int, Array] = {}

    def at(self, situation: Situation) -> "Outlook":
        return outlook_of(self.evaluator, situation)

    @cached_property
    def _best_plays(self) -> tuple[Boards, Array]:
        return self._ahead.best_plays(as_rows([self._board]), self.situation.side, HERE, DICE, REPLY)

    def _figures_after(self, rolls: Sequence[int], plies: int) -> Array:
        """The figures of each of these ROLLS after its best play, which is chosen at 1-ply."""
        plays, bare = self._best_plays
        if plies == 1:
            return bare.take(rolls, axis=0)
        if unpriced := [roll for roll in rolls if (roll, plies) not in self._after]:
            priced = self._ahead.priced(plays[unpriced], self.situation.side, HERE.repeat(len(unpriced)), plies)
            self._after.update(zip([(roll, plies) for roll in unpriced], priced, strict=True))
        return np.array([self._after[roll, plies] for roll in rolls])

    def after(self, rolls: Sequence[Dice], plies: int) -> list[float]:
        """The equity of each roll after its best play."""
        return list(self._figures_after([*map(ROLLS.index, rolls)], plies)[:, _EQUITY].tolist())

    def _rolling(self, look: Look) -> Array:
        if look.plies == 1:
            return opposed(self._ahead.bare(turned(as_rows([self._board])), 1 - self.situation.side)[0])
        if look.rolls == len(ROLLS):
            return mean_of_rolls(self._figures_after(range(len(ROLLS)), look.plies - 1))
        # What one more ply changes is much the same for every roll, so a few rolls tell most of it.
        plies, sample = look.plies - 1, [*map(ROLLS.index, _SAMPLED[: look.rolls])]
        changes, odds = self._figures_after(sample, plies) - self._figures_after(sample, plies - 1), ODDS[sample]
        figures: Array = self._rolling(Look(plies)) + (changes.T * odds).sum(axis=1) / odds.sum()
        return figures

    def _rolled_out(self, batch: int) -> Array:
        if batch not in self._batches:
            # With the same dice for every position, their luck would tilt all cube decisions one way.
            seed = zlib.crc32(repr((self._board, batch)).encode())
            self._batches[batch] = play_out(self._ahead, self.situation, seed, Skill(), _TURNS_ROLLED).mean(axis=0)
        return self._batches[batch]

    def no_double(self, look: Look) -> Evaluation:
        if not look.batches:
            return evaluation(self._rolling(look).tolist(), self._board, look.full_plies)
        *chances, equity = np.mean([*map(self._rolled_out, range(look.batches))], axis=0).tolist()
        return Evaluation(equity, self._board, Chances(*chances), look.plies)

    @cached_property
    def is_far_from_double(self) -> bool:
        """True if a double is plainly wrong at 1-ply, or there is no cube to offer."""
        cubes, equities = self._ahead.cubes, self._rolling(Look(1))[CHANCES:]
        taken = cubes.taken[self.situation.side, AS_IT_STANDS]
        return bool(
            taken == CANNOT_DOUBLE or equities[AS_IT_STANDS] - cubes.factor * equities[taken] > _FAR_FROM_A_DOUBLE
        )

    def cube(self, look: Look) -> CubeVerdict:
        """The double is searched apart, so that the checkers are moved as suits the turned cube."""
        waiting, doubled = self.no_double(look), self.at(after_take(self.situation))
        taken = before_take(self.situation, doubled.no_double(look).equity)
        plies = None if look.batches else look.plies
        return CubeVerdict(rounded(waiting.equity), rounded(taken), 1.0, rounded_chances(waiting.chances), plies)

    def price(self, board: Packed, look: Look) -> Evaluation:
        """The play that leaves this board, allowing for the opponent's cube action."""
        opponent = 1 - self.situation.side
        theirs = self.at(self.situation._replace(board=unpack(board).flipped(), side=opponent))
        figures = theirs._rolling(look)
        figures[CHANCES:] = self._ahead.cubes.with_best_action(figures[CHANCES:], opponent)
        return evaluation(opposed(figures).tolist(), board, look.full_plies)


# The look at a play is the next turn's look at its cube and its luck.
outlook_of = lru_cache(maxsize=64)(Outlook)
