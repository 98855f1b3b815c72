"""The table `cubes`."""

from bgtools.analysis.priced import PricedCube, PricedMatch
from bgtools.analysis.verdicts import grade_name, is_likely_slip
from bgtools.coach.mistakes import cube_mistake
from bgtools.model.replayed import ReplayedGame
from bgtools.tables.row import InGame
from bgtools.tables.shared_columns import chance_columns, position_columns


class CubeRow(InGame, frozen=True):
    """A row for each cube decision. The equities and chances are the doubler's, even in the row of a take or a pass;
    the loss, score and pips are those of `player`."""

    before_roll: int
    """The number of the roll that follows."""
    player: str
    action: str
    """What the player did: `no double`, `double`, `take`, `pass` or `beaver`."""
    best: str | None
    loss: float | None
    counted: bool
    grade: str | None
    loss_mwc: float | None
    loss_points: float | None
    error: str | None
    xgid: str | None = None
    kind: str | None = None
    length: int | None = None
    score: int | None = None
    opponent_score: int | None = None
    cube: int | None = None
    pips: int | None = None
    opponent_pips: int | None = None
    no_double: float | None = None
    double_take: float | None = None
    double_pass: float | None = None
    win: float | None = None
    win_gammon: float | None = None
    win_backgammon: float | None = None
    lose_gammon: float | None = None
    lose_backgammon: float | None = None
    inferred: bool = False
    plies: int | None = None
    declined: str | None = None
    engine: str | None = None
    depth: str | None = None
    line: int | None = None
    likely_slip: bool | None = None
    exact: bool | None = None
    plan: str | None = None
    expected_loss: float | None = None
    mistake: str | None = None


def cube_row(match: PricedMatch, game: ReplayedGame, priced: PricedCube) -> CubeRow:
    grade, verdict, is_money = priced.grade, priced.verdict, not game.stakes.length
    loss = round(grade.loss, 6) if grade else None
    return CubeRow(
        file=match.replayed.file,
        match=match.replayed.number,
        game=game.number,
        before_roll=priced.before_roll,
        player=match.replayed.names[priced.side],
        action=priced.action,
        best=grade.best if grade else None,
        loss=loss,
        counted=bool(grade and grade.counted),
        grade=grade_name(loss),
        loss_mwc=None if is_money else priced.lost_worth,
        loss_points=priced.lost_worth if is_money else None,
        error=grade.error if grade else None,
        **position_columns(game, priced.situation, priced.side, priced.before_roll),
        no_double=verdict.no_double if verdict else None,
        double_take=verdict.double_take if verdict else None,
        double_pass=verdict.double_pass if verdict else None,
        **chance_columns(verdict.chances if verdict else None),
        inferred=priced.inferred,
        plies=verdict.plies if verdict else None,
        declined=priced.declined,
        engine=match.engine,
        depth=match.depth,
        line=priced.line or None,
        likely_slip=is_likely_slip(loss),
        exact=verdict.exact if verdict else None,
        expected_loss=grade.expected_loss if grade else None,
        mistake=cube_mistake(grade) if grade and grade_name(loss) else None,
    )
