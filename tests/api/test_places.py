"""A position that rests on a guess is never handed out in silence."""

import pytest

import bgtools
from tests.support import OPENING, run, transcript, write

SLIP = "2) 65: 24/14 | 43: 13/9 13/10"
TEXT = transcript(*OPENING, SLIP, "3) Doubles => 2 | Takes", "4) 21: 6/4 6/5")
WARNING = "this position is inferred: its board, roll or play rests on a guess; check line "
WARNING += str(next(number for number, line in enumerate(TEXT.splitlines(), 1) if "24/14" in line))


@pytest.mark.parametrize("place", [{}, {"roll": 4}, {"roll": 4, "cube": True}, {"roll": 5, "cube": True}])
def test_an_inferred_position_names_the_line_to_check(place, caplog):
    bgtools.loads(TEXT).position(**place)
    assert caplog.text.count(WARNING) == 1


def test_a_certain_position_has_no_warning(caplog):
    bgtools.loads(TEXT).position(roll=2)
    assert "inferred" not in caplog.text


def test_show_warns_on_standard_error(tmp_path):
    assert WARNING in run("show", write(tmp_path / "a.mat", TEXT), "--roll", "4").stderr


@pytest.mark.parametrize("name", ["game", "roll", "before_roll", "match"])
def test_a_place_is_counted_from_one(name, tmp_path):
    with pytest.raises(bgtools.BgtoolsError, match=f"{name} is a whole number from 1"):
        bgtools.locate(write(tmp_path / "a.mat", TEXT), **{name: 0})
