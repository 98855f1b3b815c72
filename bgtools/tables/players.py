"""The table `players`. What nothing priced supports is left missing, never zero."""

import datetime

from bgtools.analysis.scorecard import Scorecard, performance_rating
from bgtools.model.fingerprints import fingerprint
from bgtools.model.priced import PricedMatch
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.verdicts import BLUNDER, ERROR, JOKER
from bgtools.rules.stakes import LEFT, RIGHT
from bgtools.tables.columns import Equity, InMatch, Mwc, Points, Pr, Rate, WithAnalyser, Worth


class PlayerRow(InMatch, WithAnalyser, total=False):
    """A row for each player in each match, seen by that player."""

    player: str
    decisions: int
    loss: Equity | None
    """The sum of the losses in the decisions that count."""
    pr: float | None
    luck: Equity | None
    """The sum of the player's luck."""
    luck_mwc: Mwc | None
    """The same, in a match."""
    errors: int | None
    blunders: int | None
    jokers: int | None
    anti_jokers: int | None
    """How many rolls had luck below -0.3."""
    checker_decisions: int
    """How many of the decisions were plays."""
    cube_decisions: int
    """How many were cube decisions."""
    checker_loss: Equity | None
    """The loss in plays alone."""
    cube_loss: Equity | None
    """The loss in cube decisions alone."""
    checker_pr: Pr | None
    """The PR in plays alone."""
    cube_pr: Pr | None
    """The PR in cube decisions alone."""
    gnu_rate: Rate | None
    """The loss for each unforced play and each close or actual cube decision, as in GNU Backgammon."""
    snowie_rate: Rate | None
    """The loss for each play of either player, as in Snowie."""
    loss_mwc: Mwc | None
    """The sum of the losses, in a match."""
    loss_points: Points | None
    """The sum of the losses, in money play."""
    luck_points: Points | None
    """The same, in money play."""
    unit: str | None
    """`mwc` for a match, and `points` for money play."""
    result: Worth | None
    """What the player gained from start to finish. Winning a match from 0-0 is +0.5."""
    net_luck: Worth | None
    """The player's luck less the opponent's."""
    net_skill: Worth | None
    """The opponent's losses less the player's."""
    remainder: Worth | None
    """The part of `result` that [neither explains](methods.md#luck)."""
    resigned: Worth | None
    """The part of `remainder` that came from games that stopped early."""
    adjusted_result: Worth | None
    """`result` less `net_luck` and `resigned`."""
    opponent: str | None
    won: bool | None
    """The player won the match, or is ahead in a money session; missing if that is undecided."""
    date: datetime.date | None
    rolls: int
    """How many of the player's rolls were priced."""
    unpriced: int
    declined: str | None
    fingerprint: str | None
    resign_loss: Equity | None
    """What the player gave away by resigning. It is in no other figure."""
    accept_loss: Equity | None
    """What the player gave away by accepting resignations. It is in no other figure."""
    adjusted_pr: float | None


def _has_won(match: ReplayedMatch, side: int) -> bool | None:
    """A money session is won by whoever is ahead."""
    is_decided = match.winner is not None if match.record.rules.length else match.score[LEFT] != match.score[RIGHT]
    return match.score[side] > match.score[1 - side] if is_decided else None


def _add_losses(row: PlayerRow, own: Scorecard, opponent: Scorecard) -> None:
    row["loss"], row["pr"] = sum(own.losses), performance_rating(own.losses)
    row["errors"], row["blunders"] = (sum(loss >= least for loss in own.losses) for least in (ERROR, BLUNDER))
    row["checker_loss"], row["checker_pr"] = sum(own.checker_losses), performance_rating(own.checker_losses)
    row["cube_loss"], row["cube_pr"] = sum(own.cube_losses), performance_rating(own.cube_losses)
    row["gnu_rate"], row["snowie_rate"] = own.gnu_rate(), own.snowie_rate(opponent)
    row["loss_mwc" if row["unit"] == "mwc" else "loss_points"] = own.lost_worth


def _add_luck(row: PlayerRow, own: Scorecard) -> None:
    row["luck"] = sum(own.lucks)
    row["luck_mwc" if row["unit"] == "mwc" else "luck_points"] = own.luck_worth
    row["jokers"] = sum(luck > JOKER for luck in own.lucks)
    row["anti_jokers"] = sum(luck < -JOKER for luck in own.lucks)


def _add_result(row: PlayerRow, result: float, own: Scorecard, opponent: Scorecard) -> None:
    luck, skill = own.luck_worth - opponent.luck_worth, opponent.lost_worth - own.lost_worth
    row["result"], row["net_luck"], row["net_skill"], row["remainder"] = result, luck, skill, result - luck - skill
    row["resigned"], row["adjusted_result"] = own.resigned(), result - luck - own.resigned()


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
        date=match.record.date,
        rolls=max(len(own.lucks), own.plays),
        unpriced=own.unpriced,
        declined="; ".join(own.declined) or None,
        engine=priced.engine,
        depth=priced.depth,
        fingerprint=match.archived_fingerprint or fingerprint(match),
        resign_loss=own.resignation_losses(as_winner=False),
        accept_loss=own.resignation_losses(as_winner=True),
        adjusted_pr=own.adjusted_pr(),
    )
    if own.losses or own.plays:
        _add_losses(row, own, opponent)
    if own.lucks:
        _add_luck(row, own)
    if (result := own.result()) is not None and (own.lucks or opponent.lucks):
        _add_result(row, result, own, opponent)
    return row
