"""From a play as somebody typed it to the legal play that it names."""

from bgtools.audit.diagnosis import diagnose
from bgtools.errors import NotationError
from bgtools.formats.transcript.cells import play_cell
from bgtools.rules.board import Board
from bgtools.rules.plays import Dice, Hops, legal_plays
from bgtools.rules.routes import hops_between


def hop_for_each_die(board: Board, dice: Dice, typed: Hops, *, advice: str = "") -> Hops:
    """The play as a hop for each die, with its hits. An illegal one raises, naming the rule and then `advice`."""
    cell = play_cell(dice, typed)
    if not (results := cell.results(board)):
        raise NotationError(f"{cell.text} is illegal: {diagnose(board, cell)[1]}{advice}")
    return hops_between(board, results[0], cell.routes) or legal_plays(board, dice)[results[0]]
