"""The table `rolls`, as an audit gives it and as an analysis does."""

from msgspec.structs import asdict

from bgtools.analysis.priced import PricedMatch, PricedTurn
from bgtools.analysis.resignations import PricedResignation
from bgtools.analysis.verdicts import JOKER, grade_name, is_likely_slip
from bgtools.coach.mistakes import Mistake, roll_mistake
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.notation.plays import dice_text, short_form
from bgtools.tables.row import InGame
from bgtools.tables.shared_columns import position_columns
from bgtools.tables.units import Equity, Mwc


class RollRow(InGame, frozen=True):
    """A row for each roll, seen by the player who rolled."""

    roll: int
    player: str
    dice: str | None
    play: str | None
    xgid: str | None = None
    kind: str | None = None
    length: int | None = None
    score: int | None = None
    opponent_score: int | None = None
    cube: int | None = None
    pips: int | None = None
    opponent_pips: int | None = None
    status: str | None = None
    """`legal`, `faulty`, `unplayed` (no play is recorded), `unchecked` (the position was lost) or `void` (a repeated
    cell, or one after the end). A faulty roll that is not inferred shows its sure correction in `dice` and `play`, and
    is priced."""
    inferred: bool = False
    line: int | None = None
    written: str | None = None
    """The roll and play as the file has them."""
    comment: str | None = None
    """The file's comment on it."""
    check_line: int | None = None
    """For an inferred roll, the line that would settle it."""
    plan: str | None = None


def roll_row(match: ReplayedMatch, game: ReplayedGame, roll: int) -> RollRow:
    turn = game.turns[roll - 1]
    entry, hops = game.record.entries[turn.entry], game.hops(turn)
    return RollRow(
        file=match.file,
        match=match.number,
        game=game.number,
        roll=roll,
        player=match.names[turn.side],
        dice=dice_text(turn.dice) if turn.has_known_dice else None,
        play=None if hops is None else short_form(hops),
        **position_columns(game, game.situation(turn), turn.side, roll),
        status=str(turn.status),
        inferred=turn.inferred,
        line=entry.line or None,
        written=entry.cell.text,
        comment=game.record.comments.get(turn.entry),
        check_line=turn.check_line or None,
    )


class PricedRollRow(RollRow, frozen=True):
    """An analysis adds these to `rolls`, seen by the player who rolled."""

    best: str | None = None
    loss: float | None = None
    counted: bool = False
    grade: str | None = None
    loss_mwc: float | None = None
    loss_points: float | None = None
    luck: float | None = None
    luck_mwc: float | None = None
    luck_points: float | None = None
    equity: Equity | None = None
    """The position's worth after the play made, or after the best play if none is recorded."""
    mwc: Mwc | None = None
    """The same, as the chance of winning the match."""
    joker: bool | None = None
    """The luck is above 0.3."""
    plies: int | None = None
    declined: str | None = None
    engine: str | None = None
    depth: str | None = None
    likely_slip: bool | None = None
    exact: bool | None = None
    resign_loss: Equity | None = None
    """On the last roll before a [resignation](endings.md#resignations): what the loser gave away, whoever rolled."""
    accept_loss: Equity | None = None
    """On the same roll: what the winner gave away by accepting."""
    resignation_assumed: bool | None = None
    """The game stops here, but the record does not show that the loser gave up here."""
    resignation_declined: str | None = None
    """Why the resignation has no price."""
    expected_loss: float | None = None
    mistake: str | None = None


def _mistake(priced: PricedTurn) -> Mistake | None:
    if not priced.situation or not priced.verdict or not grade_name(priced.loss):
        return None
    return roll_mistake(priced.situation.board, priced.verdict)


def priced_roll_row(match: PricedMatch, game: ReplayedGame, priced: PricedTurn) -> PricedRollRow:
    best = priced.verdict.candidates[0] if priced.verdict and priced.verdict.candidates else None
    is_money, resignation = not game.stakes.length, priced.resignation or PricedResignation()
    return PricedRollRow(
        **asdict(roll_row(match.replayed, game, priced.roll)),
        best=best.play if best else None,
        loss=priced.loss,
        counted=priced.counts,
        grade=grade_name(priced.loss),
        loss_mwc=None if is_money else priced.lost_worth,
        loss_points=priced.lost_worth if is_money else None,
        luck=priced.luck,
        luck_mwc=None if is_money else priced.luck_worth,
        luck_points=priced.luck_worth if is_money else None,
        equity=priced.equity,
        mwc=None if is_money else priced.worth,
        joker=None if priced.luck is None else priced.luck > JOKER,
        plies=best.plies if best else None,
        declined=priced.declined,
        engine=match.engine,
        depth=match.depth,
        likely_slip=is_likely_slip(priced.loss),
        exact=priced.verdict.exact if priced.verdict else None,
        resign_loss=resignation.resign_loss,
        accept_loss=resignation.accept_loss,
        resignation_assumed=resignation.assumed,
        resignation_declined=resignation.declined,
        expected_loss=priced.verdict.expected_loss if priced.verdict else None,
        mistake=_mistake(priced),
    )
