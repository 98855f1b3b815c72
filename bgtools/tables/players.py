"""The table `players`. What nothing priced supports is left missing, never zero."""

import datetime

from msgspec.structs import replace

from bgtools.analysis.priced import PricedMatch
from bgtools.analysis.scorecard import Scorecard, performance_rating
from bgtools.analysis.verdicts import BLUNDER, ERROR, JOKER
from bgtools.copies.fingerprints import fingerprint
from bgtools.formats.tags import match_date
from bgtools.model.replayed import ReplayedMatch
from bgtools.rules.stakes import LEFT, RIGHT
from bgtools.tables.row import InMatch
from bgtools.tables.units import Equity, Mwc, Points, Pr, Rate, Worth


class PlayerRow(InMatch, frozen=True):
    """A row for each player in each match, seen by that player."""

    player: str
    decisions: int
    loss: Equity | None = None
    """The sum of the losses in the decisions that count."""
    pr: float | None = None
    luck: Equity | None = None
    """The sum of the player's luck."""
    luck_mwc: Mwc | None = None
    """The same, in a match."""
    errors: int | None = None
    blunders: int | None = None
    jokers: int | None = None
    anti_jokers: int | None = None
    """How many rolls had luck below -0.3."""
    checker_decisions: int = 0
    """How many of the decisions were plays."""
    cube_decisions: int = 0
    """How many were cube decisions."""
    checker_loss: Equity | None = None
    """The loss in plays alone."""
    cube_loss: Equity | None = None
    """The loss in cube decisions alone."""
    checker_pr: Pr | None = None
    """The PR in plays alone."""
    cube_pr: Pr | None = None
    """The PR in cube decisions alone."""
    gnu_rate: Rate | None = None
    """The loss for each unforced play and each close or actual cube decision, as in GNU Backgammon."""
    snowie_rate: Rate | None = None
    """The loss for each play of either player, as in Snowie."""
    loss_mwc: Mwc | None = None
    """The sum of the losses, in a match."""
    loss_points: Points | None = None
    """The sum of the losses, in money play."""
    luck_points: Points | None = None
    """The same, in money play."""
    unit: str | None = None
    """`mwc` for a match, and `points` for money play."""
    result: Worth | None = None
    """What the player gained from start to finish. Winning a match from 0-0 is +0.5."""
    net_luck: Worth | None = None
    """The player's luck less the opponent's."""
    net_skill: Worth | None = None
    """The opponent's losses less the player's."""
    remainder: Worth | None = None
    """The part of `result` that [neither explains](methods.md#luck)."""
    resigned: Worth | None = None
    """The part of `remainder` that came from games that stopped early."""
    adjusted_result: Worth | None = None
    """`result` less `net_luck` and `resigned`."""
    opponent: str | None = None
    won: bool | None = None
    """The player won the match, or is ahead in a money session; missing if that is undecided."""
    date: datetime.date | None = None
    rolls: int = 0
    """How many of the player's rolls were priced."""
    unpriced: int = 0
    declined: str | None = None
    engine: str | None = None
    depth: str | None = None
    fingerprint: str | None = None
    resign_loss: Equity | None = None
    """What the player gave away by resigning. It is in no other figure."""
    accept_loss: Equity | None = None
    """What the player gave away by accepting resignations. It is in no other figure."""
    adjusted_pr: float | None = None


def _has_won(match: ReplayedMatch, side: int) -> bool | None:
    """A money session is won by whoever is ahead."""
    is_decided = match.winner is not None if match.record.rules.length else match.score[LEFT] != match.score[RIGHT]
    return match.score[side] > match.score[1 - side] if is_decided else None


def _with_losses(row: PlayerRow, own: Scorecard, opponent: Scorecard) -> PlayerRow:
    if not own.losses and not own.plays:
        return row
    return replace(
        row,
        loss=sum(own.losses),
        pr=performance_rating(own.losses),
        errors=sum(loss >= ERROR for loss in own.losses),
        blunders=sum(loss >= BLUNDER for loss in own.losses),
        checker_loss=sum(own.checker_losses),
        cube_loss=sum(own.cube_losses),
        checker_pr=performance_rating(own.checker_losses),
        cube_pr=performance_rating(own.cube_losses),
        gnu_rate=own.gnu_rate(),
        snowie_rate=own.snowie_rate(opponent),
        loss_mwc=own.lost_worth if row.unit == "mwc" else None,
        loss_points=own.lost_worth if row.unit == "points" else None,
    )


def _with_luck(row: PlayerRow, own: Scorecard) -> PlayerRow:
    if not own.lucks:
        return row
    return replace(
        row,
        luck=sum(own.lucks),
        luck_mwc=own.luck_worth if row.unit == "mwc" else None,
        luck_points=own.luck_worth if row.unit == "points" else None,
        jokers=sum(luck > JOKER for luck in own.lucks),
        anti_jokers=sum(luck < -JOKER for luck in own.lucks),
    )


def _with_result(row: PlayerRow, own: Scorecard, opponent: Scorecard) -> PlayerRow:
    if (result := own.result()) is None or not (own.lucks or opponent.lucks):
        return row
    luck, skill = own.luck_worth - opponent.luck_worth, opponent.lost_worth - own.lost_worth
    return replace(
        row,
        result=result,
        net_luck=luck,
        net_skill=skill,
        remainder=result - luck - skill,
        resigned=own.resigned(),
        adjusted_result=result - luck - own.resigned(),
    )


def player_row(priced: PricedMatch, side: int) -> PlayerRow:
    match, own, opponent = priced.replayed, Scorecard(priced, side), Scorecard(priced, 1 - side)
    row = PlayerRow(
        file=match.file,
        match=match.number,
        player=match.names[side],
        decisions=len(own.losses),
        checker_decisions=len(own.checker_losses),
        cube_decisions=len(own.cube_losses),
        unit="mwc" if match.record.rules.length else "points",
        opponent=match.names[1 - side],
        won=_has_won(match, side),
        date=match_date(match.record),
        rolls=max(len(own.lucks), own.plays),
        unpriced=own.unpriced,
        declined="; ".join(own.declined) or None,
        engine=priced.engine,
        depth=priced.depth,
        fingerprint=match.stored_fingerprint or fingerprint(match),
        resign_loss=own.resignation_losses(as_winner=False),
        accept_loss=own.resignation_losses(as_winner=True),
        adjusted_pr=own.adjusted_pr(),
    )
    return _with_result(_with_luck(_with_losses(row, own, opponent), own), own, opponent)
