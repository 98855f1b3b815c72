"""What a resignation cost either player."""

import re

from bgtools.model.findings import Code
from bgtools.model.priced import PricedResignation
from bgtools.model.replayed import Ending, ReplayedGame, Status
from bgtools.model.verdicts import Declined, rounded
from bgtools.model.written import UNKNOWN_SIDE, Cell, Kind
from bgtools.rules import match_equity
from bgtools.rules.stakes import worst_loss

# Of the words for giving up, these exclude a loss on time and a forfeit.
_BY_CHOICE = re.compile(r"resign|concede|surrender|(gives?|gave)[ -]up", re.IGNORECASE)
_AGAINST_WILL = re.compile(r"time|forfeit|abandon|quit", re.IGNORECASE)


def _closing_cells(game: ReplayedGame) -> list[Cell]:
    return [entry.cell for entry in game.record.entries[game.turns[-1].entry + 1 :]]


def _is_shown(game: ReplayedGame, winner: int, points: int) -> bool:
    """A bare result is not enough: records leave out last rolls, and a clock can end the match at any moment."""
    last = game.turns[-1]
    if any(cell.kind is Kind.LOSE and _BY_CHOICE.match(cell.text) for cell in _closing_cells(game)):
        return True
    ends_match = 0 < game.stakes.away(winner) <= points
    return last.status is Status.UNPLAYED and last.side != winner and not ends_match


def _objection(game: ReplayedGame) -> Declined | None:
    last = game.turns[-1]
    is_written = any(
        entry.cell.kind in (Kind.WIN, Kind.LOSE) and entry.cell.value and entry.side != UNKNOWN_SIDE
        for entry in game.record.entries
    )
    if not is_written or any(finding.code is Code.WRONG_RESULT for finding in game.findings):
        return Declined.DOUBTFUL_RESULT
    if any(_AGAINST_WILL.search(cell.text) for cell in _closing_cells(game)):
        return Declined.NOT_BY_CHOICE
    has_later_cube_action = any(action.entry > last.entry for action in game.cube_actions)
    if has_later_cube_action or not (last.is_legal or last.status is Status.UNPLAYED):
        return Declined.NOT_AFTER_A_PLAY
    return None


def priced_resignation(game: ReplayedGame, last_equity: float | Declined) -> PricedResignation | None:
    """`last_equity` is the last roller's: after the play made, or after the best one if the roll was not played."""
    if game.ending is not Ending.RESIGNATION or game.winner is None or game.points is None:
        return None
    if isinstance(last_equity, Declined):
        return PricedResignation(declined=last_equity)
    if not (end := game.last_situation):
        return PricedResignation(declined=Declined.UNKNOWN)
    if reason := _objection(game):
        return PricedResignation(declined=reason)
    last = game.turns[-1]
    if game.stakes.length and not match_equity.is_covered(game.stakes):
        return PricedResignation(declined=Declined.BEYOND_TABLE)
    scale = match_equity.scale(game.stakes, game.winner, last.cube.value)
    scored = scale.equity(match_equity.worth_after(game.stakes, game.winner, game.points))
    playing_on = last_equity if last.side == game.winner else -last_equity
    # An estimate can overshoot a certain result, which would blame the winner for accepting all there was to win.
    heaviest = worst_loss(end.board.flipped() if end.side == game.winner else end.board)
    most = scale.equity(match_equity.worth_after(game.stakes, game.winner, game.stakes.points(last.cube, heaviest)))
    gift = rounded(scored - min(playing_on, most))
    return PricedResignation(max(0.0, gift), max(0.0, -gift), assumed=not _is_shown(game, game.winner, game.points))
