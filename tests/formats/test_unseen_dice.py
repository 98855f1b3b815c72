import pytest

from bgtools.formats import read_document
from bgtools.formats.transcript.cells import play_cell, read_cell
from bgtools.formats.writing import write_matches
from bgtools.model.written import Kind
from bgtools.notation.plays import UNSEEN_DICE, parse_play

TRANSCRIPT = """ 3 point match
 Game 1
 Ada : 0                        Bo : 0
  1) 31: 8/5 6/5                ??: 24/22 13/7
  2) ??: 13/11 13/8             42: 8/4 6/4
"""


def test_a_play_with_unseen_dice_is_spelt_as_it_is_read():
    cell = play_cell(UNSEEN_DICE, parse_play("bar/23 13/7"))
    assert cell.text == "??: bar/23 13/7"
    assert (read_cell(cell.text).dice, read_cell(cell.text).hops) == (UNSEEN_DICE, cell.hops)


def test_unseen_dice_without_a_play_move_nothing_unless_the_play_is_unknown_too():
    assert read_cell("??:").kind is read_cell("??: Cannot Move").kind is Kind.NO_ROLL
    assert (read_cell("??: ???").kind, read_cell("??: ???").hops) == (Kind.ROLL, None)


@pytest.mark.parametrize("format_name", ["mat", "sgf", "json"])
def test_unseen_dice_survive_writing(format_name):
    text, _ = write_matches(read_document(TRANSCRIPT.encode()).matches, format_name)
    entries = read_document(text.encode()).matches[0].games[0].entries
    assert [(entry.side, entry.cell.text) for entry in entries[1:3]] == [(1, "??: 24/22 13/7"), (0, "??: 13/11 13/8")]
