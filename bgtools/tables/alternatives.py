"""The table `alternatives`."""

from collections.abc import Iterator

from bgtools.analysis.priced import PricedTurn
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.tables.row import InGame
from bgtools.tables.shared_columns import chance_columns


class AlternativeRow(InGame, frozen=True):
    """For each roll with a choice, its leading plays, among them the one made, seen by the player who rolled."""

    roll: int
    rank: int
    play: str
    """The play, in short notation."""
    played: bool
    equity: float
    loss: float
    plies: int | None
    win: float | None = None
    win_gammon: float | None = None
    win_backgammon: float | None = None
    lose_gammon: float | None = None
    lose_backgammon: float | None = None
    exact: bool | None = None


def alternative_rows(match: ReplayedMatch, game: ReplayedGame, priced: PricedTurn) -> Iterator[AlternativeRow]:
    if not priced.verdict or len(candidates := priced.verdict.candidates) < 2:
        return
    for rank, candidate in enumerate(candidates, 1):
        yield AlternativeRow(
            file=match.file,
            match=match.number,
            game=game.number,
            roll=priced.roll,
            rank=rank,
            play=candidate.play,
            played=candidate.played,
            equity=candidate.equity,
            loss=round(priced.verdict.loss_of(candidate), 6),
            plies=candidate.plies,
            **chance_columns(candidate.chances),
            exact=priced.verdict.exact,
        )
