"""What a position is worth before its roll, at any look. Each look builds on the work of those before it."""

from collections.abc import Sequence
from functools import cached_property

from bgtools.analysis.depths import Look
from bgtools.analysis.engines.protocol import Engine, Evaluation, Packed, pack, unpack
from bgtools.model.verdicts import Chances, CubeVerdict
from bgtools.rules import match_equity
from bgtools.rules.plays import ROLLS, Dice, ways
from bgtools.rules.stakes import Cube, Situation

DECIMALS = 6
_PLAINLY = 0.02
_FAR_FROM_A_DOUBLE = 0.35  # at 1-ply; well past the margin at which a decision not to double no longer counts
_MAY_OVERTAKE = 0.1  # a cube action that trails by more at 2-ply is not followed when a play is priced
# A sample is a start of this list, which spreads the faces evenly and has its share of doubles.
_SAMPLED: tuple[Dice, ...] = (
    *((6, 4), (3, 2), (5, 1), (3, 3), (6, 2), (4, 1), (5, 3)),
    *((6, 1), (5, 2), (4, 3), (4, 4), (3, 1), (6, 5), (2, 2)),
)


def rounded(chances: Sequence[float]) -> Chances:
    return Chances(*(round(min(max(chance, 0.0), 1.0), DECIMALS) for chance in chances))


def _figures(evaluation: Evaluation) -> list[float]:
    return [evaluation.equity, *evaluation.chances]


def _mean(rows: Sequence[Sequence[float]], weights: Sequence[int]) -> list[float]:
    return [
        sum(weight * value for weight, value in zip(weights, column, strict=True)) / sum(weights)
        for column in zip(*rows, strict=True)
    ]


class Outlook:
    def __init__(self, evaluator: Engine, situation: Situation) -> None:
        self.evaluator, self.situation = evaluator, situation
        self._best_plays: dict[Dice, Packed] = {}
        self._after: dict[tuple[Dice, int], Evaluation] = {}
        self._after_plays: dict[tuple[int, ...], Outlook] = {}
        self._batches: list[list[float]] = []

    def after(self, rolls: Sequence[Dice], plies: int) -> list[Evaluation]:
        """Each roll after its best play, which is chosen at 1-ply."""
        if unplayed := [dice for dice in rolls if dice not in self._best_plays]:
            self._best_plays.update(zip(unplayed, self.evaluator.best_plays(self.situation, unplayed), strict=True))
        if unpriced := [dice for dice in rolls if (dice, plies) not in self._after]:
            priced = self.evaluator.price(self.situation, [self._best_plays[dice] for dice in unpriced], plies)
            self._after.update(((dice, plies), play) for dice, play in zip(unpriced, priced, strict=True))
        return [self._after[dice, plies] for dice in rolls]

    def _mean_after(self, rolls: Sequence[Dice], plies: int) -> list[float]:
        return _mean([*map(_figures, self.after(rolls, plies))], [*map(ways, rolls)])

    @cached_property
    def is_far_from_double(self) -> bool:
        """Or there is no cube to offer."""
        situation, evaluator = self.situation, self.evaluator
        if not situation.stakes.can_double(situation.cube, situation.side):
            return True
        return evaluator.on_roll(situation, 1).equity - evaluator.double_take(situation, 1) > _FAR_FROM_A_DOUBLE

    @cached_property
    def plainly_waits(self) -> bool:
        """At 2-ply. The engine's figure is for the best cube action, so only then is it that of not doubling."""
        if self.is_far_from_double:
            return True
        doubled = min(self.evaluator.double_take(self.situation, 2), 1.0)
        return self.evaluator.on_roll(self.situation, 2).equity > doubled + _PLAINLY

    def no_double(self, look: Look) -> Evaluation:
        plies = look.plies
        if plies == 1 or (plies == 2 and self.plainly_waits):
            return self.evaluator.on_roll(self.situation, plies)
        if look.rolls == len(ROLLS):
            figures = self._mean_after(ROLLS, plies - 1)
        else:
            # What one more ply changes is much the same for every roll, so a few rolls tell most of it.
            plies, sample = plies - 1, _SAMPLED[: look.rolls]
            whole = _figures(self.no_double(Look(plies)))
            deeper, shallower = self._mean_after(sample, plies), self._mean_after(sample, plies - 1)
            figures = [value + new - old for value, new, old in zip(whole, deeper, shallower, strict=True)]
        return Evaluation(figures[0], pack(self.situation.board), Chances(*figures[1:]), plies)

    @cached_property
    def _doubled(self) -> "Outlook":
        cube = Cube(2 * self.situation.cube.value, 1 - self.situation.side)
        return Outlook(self.evaluator, self.situation._replace(cube=cube))

    def _double_take(self, look: Look) -> Evaluation:
        stakes, side, value = self.situation.stakes, self.situation.side, self.situation.cube.value
        taken = self._doubled.no_double(look)
        worth = match_equity.scale(stakes, side, 2 * value).worth(taken.equity)
        return taken._replace(equity=match_equity.scale(stakes, side, value).equity(worth))

    @property
    def can_roll_out(self) -> bool:
        """The engine's rollouts would redouble past a limit."""
        return not self.situation.stakes.at_limit(self._doubled.situation.cube)

    def _rolled_out(self, batches: int) -> list[float]:
        for batch in range(len(self._batches), batches):
            waiting, taken, chances = self.evaluator.roll_out_cube(self.situation, batch)
            self._batches.append([waiting, taken, *chances])
        return _mean(self._batches[:batches], [1] * batches)

    def cube(self, look: Look) -> CubeVerdict:
        if look.batches:
            waiting, taken, *chances = self._rolled_out(look.batches)
        else:
            waiting, *chances = _figures(self.no_double(look))
            taken = self._double_take(look).equity
        plies = None if look.batches else look.plies
        return CubeVerdict(round(waiting, DECIMALS), round(taken, DECIMALS), 1.0, rounded(chances), plies)

    def _with_best_cube_action(self, look: Look) -> Evaluation:
        if self.is_far_from_double:
            return self.no_double(look)
        beavers = self.situation.stakes.beavers
        gain = self.cube(Look(2)).gain_from_doubling(beavers)
        actions = [self.no_double(look)] if gain < _MAY_OVERTAKE else []
        if gain > -_MAY_OVERTAKE:
            taken = self._double_take(look)
            actions.append(taken._replace(equity=min(taken.equity, 2 * taken.equity if beavers else 1.0, 1.0)))
        return max(actions, key=lambda action: action.equity)

    def price(self, board: Packed, look: Look) -> Evaluation:
        """The play that leaves this board, allowing for the opponent's cube action."""
        has_won = max(board[1:]) <= 0
        if look.plies <= 2 or has_won:
            plies = look.plies if look.rolls == len(ROLLS) else look.plies - 1
            return self.evaluator.price(self.situation, [board], plies)[0]
        if (key := tuple(board)) not in self._after_plays:
            theirs = self.situation._replace(board=unpack(board).flipped(), side=1 - self.situation.side)
            self._after_plays[key] = Outlook(self.evaluator, theirs)
        equity, _, chances, plies = self._after_plays[key]._with_best_cube_action(look)
        return Evaluation(-equity, board, chances.flipped(), plies)
