"""The tables with a row for each roll, cube decision or candidate play."""

import datetime
from collections.abc import Iterator

from bgtools.coach.mistakes import mistake_of
from bgtools.model.priced import Priced, PricedCube, PricedMatch, PricedResignation, PricedTurn
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.model.verdicts import JOKER
from bgtools.notation.plays import dice_text, short_form
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import pips
from bgtools.rules.game_plans import OPENING_ROLLS, kind_of, plan_of
from bgtools.rules.stakes import Situation
from bgtools.tables.columns import (
    Equity,
    InGame,
    Mwc,
    WithAnalyser,
    WithChances,
    WithCubeEquities,
    WithPosition,
    WithPrice,
    WithVerdict,
    chance_columns,
)


class _Roll(InGame):
    roll: int
    player: str
    dice: str | None
    play: str | None


class _CubeDecision(InGame):
    before_roll: int
    """The number of the roll that follows."""
    player: str
    action: str
    """What the player did: `no double`, `double`, `take`, `pass` or `beaver`."""


class RollRow(_Roll, WithPosition):
    """A row for each roll, seen by the player who rolled."""

    status: str | None
    """`legal`, `faulty`, `unplayed` (no play is recorded), `unchecked` (the position was lost) or `void` (a repeated
    cell, or one after the end). A faulty roll that is not inferred shows its sure correction in `dice` and `play`, and
    is priced."""
    inferred: bool
    line: int | None
    written: str | None
    """The roll and play as the file has them."""
    comment: str | None
    """The file's comment on it."""
    check_line: int | None
    """For an inferred roll, the line that would settle it."""


class PricedRollRow(RollRow, WithPrice):
    """An analysis adds these to `rolls`, seen by the player who rolled."""

    luck: float | None
    luck_mwc: float | None
    luck_points: float | None
    equity: Equity | None
    """The position's worth after the play made, or after the best play if none is recorded."""
    mwc: Mwc | None
    """The same, as the chance of winning the match."""
    joker: bool | None
    """The luck is above 0.3."""
    resign_loss: Equity | None
    """On the last roll before a [resignation](engine.md): what the loser gave away, whoever rolled."""
    accept_loss: Equity | None
    """On the same roll: what the winner gave away by accepting."""
    resignation_assumed: bool | None
    """The game stops here, but the record does not show that the loser gave up here."""
    resignation_declined: str | None
    """Why the resignation has no price."""


class CubeRow(_CubeDecision, WithPrice, WithPosition, WithCubeEquities, WithChances):
    """A row for each cube decision. The equities and chances are the doubler's, even in the row of a take or a pass;
    the loss, score and pips are those of `player`."""

    error: str | None
    inferred: bool
    line: int | None


class AlternativeRow(InGame, WithChances):
    """For each roll with a choice, its leading plays, among them the one made, seen by the player who rolled."""

    roll: int
    rank: int
    play: str
    """The play, in short notation."""
    played: bool
    equity: float
    loss: float
    plies: int | None
    exact: bool | None


class _Action(_Roll, WithVerdict, WithPosition):
    type: str
    error: str | None
    date: datetime.date | None


class ActionRow(_Action):
    """A row for each roll or cube decision that a [search](commands.md#filters) found, seen by its player. The result
    of `--sql` is named `rows`."""

    luck: float | None
    counted: bool
    inferred: bool
    depth: str | None
    distance: int
    """Only with `--near`: on how many points the board differs from the one given."""


class DecisionRow(_Action, WithAnalyser):
    """A row for each play and cube decision that counts towards PR, seen by the player who made it. Here, and in
    the tables up to `openings`, copies of a match count once; `rolls`, `cubes` and `players` keep every copy.
    `study_list` has the rows of the costliest errors, the largest first."""

    opponent: str
    phase: str
    crawford: bool
    """It was made in the Crawford game."""
    line: int | None
    likely_slip: bool


def position_columns(game: ReplayedGame, situation: Situation | None, side: int, roll: int) -> WithPosition:
    """The XGID has the player on turn at the bottom; the plan, score and pips are seen by `side`."""
    if situation is None:
        return {}
    board, stakes = situation.board, situation.stakes
    own, other = seen = board if side == situation.side else board.flipped()
    kind = kind_of(board, roll if game.from_opening else OPENING_ROLLS + 1)
    return {
        "xgid": to_xgid(situation, from_bottom=True),
        "kind": kind,
        "plan": plan_of(seen, kind),
        "length": stakes.length,
        "score": stakes.score[side],
        "opponent_score": stakes.score[1 - side],
        "cube": situation.cube.value,
        "pips": pips(own),
        "opponent_pips": pips(other),
    }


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


def _price_columns(match: PricedMatch, priced: Priced) -> WithPrice:
    lost, is_money = priced.lost_worth, not priced.game.stakes.length
    return WithPrice(
        best=priced.best,
        loss=priced.loss,
        grade=priced.grade,
        mistake=mistake_of(priced),
        expected_loss=priced.expected_loss,
        exact=priced.verdict.exact if priced.verdict else None,
        counted=priced.counted,
        loss_mwc=None if is_money else lost,
        loss_points=lost if is_money else None,
        likely_slip=priced.likely_slip,
        plies=priced.plies,
        declined=priced.declined,
        engine=match.engine,
        depth=match.depth,
    )


def priced_roll_row(match: PricedMatch, priced: PricedTurn) -> PricedRollRow:
    is_money, resignation = not priced.game.stakes.length, priced.resignation or PricedResignation()
    return PricedRollRow(
        **roll_row(match.replayed, priced.game, priced.roll),
        **_price_columns(match, priced),
        luck=priced.luck,
        luck_mwc=None if is_money else priced.as_worth(priced.luck),
        luck_points=priced.as_worth(priced.luck) if is_money else None,
        equity=priced.equity,
        mwc=None if is_money else priced.worth,
        joker=None if priced.luck is None else priced.luck > JOKER,
        resign_loss=resignation.resign_loss,
        accept_loss=resignation.accept_loss,
        resignation_assumed=resignation.assumed,
        resignation_declined=resignation.declined,
    )


def cube_row(match: PricedMatch, priced: PricedCube) -> CubeRow:
    verdict = priced.verdict
    return CubeRow(
        file=match.replayed.file,
        match=match.replayed.number,
        game=priced.game.number,
        before_roll=priced.roll,
        player=match.replayed.names[priced.side],
        action=priced.action,
        **_price_columns(match, priced),
        **position_columns(priced.game, priced.situation, priced.side, priced.roll),
        no_double=verdict.no_double if verdict else None,
        double_take=verdict.double_take if verdict else None,
        double_pass=verdict.double_pass if verdict else None,
        **chance_columns(verdict.chances if verdict else None),
        error=priced.choice.error if priced.choice else None,
        inferred=priced.inferred,
        line=priced.line,
    )


def alternative_rows(match: ReplayedMatch, priced: PricedTurn) -> Iterator[AlternativeRow]:
    for rank, (candidate, loss) in enumerate(priced.alternatives, 1):
        yield AlternativeRow(
            file=match.file,
            match=match.number,
            game=priced.game.number,
            roll=priced.roll,
            rank=rank,
            play=candidate.play,
            played=candidate.played,
            equity=candidate.equity,
            loss=loss,
            plies=candidate.plies,
            **chance_columns(candidate.chances),
            exact=bool(priced.verdict and priced.verdict.exact),
        )
