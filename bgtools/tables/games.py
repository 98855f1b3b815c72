"""The table `games`."""

from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.rules.stakes import LEFT, RIGHT, WIN_NAMES
from bgtools.tables.columns import (
    InGame,
)


class GameRow(InGame):
    """A row for each game."""

    rolls: int
    """How many rolls, of both players."""
    winner: str | None
    """Missing for an unfinished game."""
    points: int | None
    """The points that the file awards. Some sites cut a last game's points to those needed, or write the match length.
    For what the game was worth, use `cube` and `win_type`."""
    ending: str | None
    """`bear-off`, `pass`, `resignation` or `forfeit`."""
    cube: int
    """The cube's final value."""
    left_score: int
    """The left player's points when the game began."""
    right_score: int
    """The right player's points when the game began."""
    crawford: bool
    """It is the Crawford game."""
    line: int | None
    """The line on which the game begins."""
    win_type: str | None
    """`single`, `gammon` or `backgammon`. A game that was played out has the win on its board, even if the Jacoby rule
    or the end of the match made it score less. A pass is a single win. A resignation is the least win that explains its
    points. A forfeit has none."""


def game_row(match: ReplayedMatch, game: ReplayedGame) -> GameRow:
    return GameRow(
        file=match.file,
        match=match.number,
        game=game.number,
        rolls=len(game.turns),
        winner=match.name(game.winner),
        points=game.points,
        ending=game.ending.value if game.ending else None,
        cube=game.cube.value,
        left_score=game.stakes.score[LEFT],
        right_score=game.stakes.score[RIGHT],
        crawford=game.stakes.crawford,
        line=game.record.line or None,
        win_type=WIN_NAMES[level].removesuffix(" game") if (level := game.level) else None,
    )
