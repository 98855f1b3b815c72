"""Adds up one player's decisions and luck in one match."""

from collections.abc import Sequence

from bgtools.analysis.difficulty.model import model
from bgtools.model.priced import PricedGame, PricedMatch
from bgtools.model.replayed import Ending
from bgtools.model.verdicts import Declined
from bgtools.rules import match_equity

PR_PER_EQUITY = 500
_MILLI = 1000


def performance_rating(losses: Sequence[float]) -> float | None:
    return PR_PER_EQUITY * sum(losses) / len(losses) if losses else None


def _last_worth(game: PricedGame, side: int) -> float | None:
    """What the last priced position was worth to `side`, beyond the game's start."""
    for priced in reversed(game.turns):
        if (worth := priced.worth) is not None:
            gain = worth - match_equity.worth_at_start(game.replayed.stakes, priced.side)
            return gain if priced.side == side else -gain
    return None


def _ends_unpriced(game: PricedGame) -> bool:
    real = [turn for turn in game.turns if turn.declined is not Declined.VOID]
    return bool(real and real[-1].declined)


def _final_worth(game: PricedGame, side: int) -> float | None:
    """What the result was worth to `side`, beyond the game's start."""
    stakes, winner, points = game.replayed.stakes, game.replayed.winner, game.replayed.points
    if winner is None or points is None:
        return None
    gain = match_equity.worth_after(stakes, winner, points) - match_equity.worth_at_start(stakes, winner)
    return gain if winner == side else -gain


class Scorecard:
    """One player's totals in one match. A `worth` is an equity as match-winning chances, or in money play as points."""

    def __init__(self, match: PricedMatch, side: int) -> None:
        self.games, self.side = match.games, side
        turns = [turn for game in match.games for turn in game.turns if turn.side == side]
        cubes = [cube for game in match.games for cube in game.cubes if cube.side == side]
        plays = [turn.verdict for turn in turns if turn.verdict and turn.loss is not None]
        grades = [cube.choice for cube in cubes if cube.choice]
        unpriced = [turn.declined for turn in turns if turn.declined and turn.declined is not Declined.VOID]

        self.plays, self.unpriced = len(plays), len(unpriced)
        self.declined = list(dict.fromkeys(unpriced + [cube.declined for cube in cubes if cube.declined]))
        self.checker_losses = [play.loss or 0.0 for play in plays if play.counts]
        self.cube_losses = [grade.loss for grade in grades if grade.counts]
        self.losses = self.checker_losses + self.cube_losses
        self._expected_losses = [play.expected_loss for play in plays if play.counts]
        self._expected_losses += [grade.expected_loss for grade in grades if grade.counts]
        self.lucks = [turn.luck for turn in turns if turn.luck is not None]
        self.luck_worth = sum(turn.as_worth(turn.luck) or 0.0 for turn in turns)
        self.lost_worth = sum(made.lost_worth or 0.0 for made in (*turns, *cubes))
        self._whole_loss = sum(play.loss or 0.0 for play in plays) + sum(grade.loss for grade in grades)
        self._gnu_decisions = sum(len(play.candidates) > 1 for play in plays) + sum(grade.close for grade in grades)

    def adjusted_pr(self) -> float | None:
        """The PR as if the decisions had been as hard as those of the reference collection."""
        pr, known = performance_rating(self.losses), [loss for loss in self._expected_losses if loss is not None]
        if pr is None or len(known) < len(self.losses):
            return None
        return pr - PR_PER_EQUITY * (sum(known) / len(known) - model().mean_loss)

    def gnu_rate(self) -> float | None:
        return _MILLI * self._whole_loss / self._gnu_decisions if self._gnu_decisions else None

    def snowie_rate(self, opponent: "Scorecard") -> float | None:
        plays = self.plays + opponent.plays
        return _MILLI * self._whole_loss / plays if plays else None

    def result(self) -> float | None:
        """What the games gained this player; an unfinished one, so far."""
        total = 0.0
        for game in self.games:
            if game.replayed.stakes.length and not match_equity.is_covered(game.replayed.stakes):
                return None
            final = _final_worth(game, self.side)
            total += (_last_worth(game, self.side) or 0.0) if final is None else final
        return total

    def resignation_losses(self, *, as_winner: bool) -> float | None:
        """What this player lost by resigning, or as the winner by accepting; None if the record shows no such game."""
        games = [game for game in self.games if (game.replayed.winner == self.side) == as_winner]
        endings = [turn.resignation for game in games for turn in game.turns if turn.resignation]
        losses = [ending.accept_loss if as_winner else ending.resign_loss for ending in endings if not ending.assumed]
        priced = [loss for loss in losses if loss is not None]
        return sum(priced) if priced else None

    def resigned(self) -> float:
        """What this player gained, beyond the worth of the board, from games that were given up."""
        given_up = [game for game in self.games if game.replayed.ending in (Ending.RESIGNATION, Ending.FORFEIT)]
        known = [game for game in given_up if not _ends_unpriced(game)]
        return sum((_final_worth(game, self.side) or 0.0) - (_last_worth(game, self.side) or 0.0) for game in known)
