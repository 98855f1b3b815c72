"""Transcripts as sites write them and as people paste them, read and replayed."""

import datetime

import pytest

from bgtools.errors import ReadError
from tests.support import DATA, audited, faults, transcript


def data(name):
    return (DATA / "inputs" / name).read_bytes()


@pytest.mark.parametrize(
    "name, rolls, score",
    [
        ("concedes.mat", 9, (2, 0)),
        ("roll-concedes.mat", 9, (1, 1)),
        ("bare-question-marks.mat", 8, (1, 1)),
        ("zero-dice.mat", 9, (2, 0)),
        ("drops-as-resignation.mat", 9, (2, 0)),
        ("forfeits.mat", 8, (1, 1)),
        ("stops-after-a-roll.mat", 3, (0, 0)),
        ("single-game.gam", 4, (1, 0)),
        ("paste-bbcode.mat", 47, (0, 3)),
        ("paste-html-escaped.mat", 47, (0, 3)),
    ],
)
def test_a_sound_record_has_no_faults(name, rolls, score):
    match = audited(data(name))
    rolled = [turn for game in match.games for turn in game.turns if turn.dice]
    assert (faults(data(name)), len(rolled), match.score) == ([], rolls, score)


def test_the_plays_tell_untagged_nackgammon():
    text = transcript("1) 43: 24/20 23/20 | 32: 24/21 23/21", "2) 65: 23/18 24/18 | 21: 13/11 11/10")
    assert (faults(text), audited(text).record.rules.variant) == ([], "nackgammon")


def test_a_start_date_comment_dates_the_match():
    assert audited(data("start-date-comment.mat")).record.date == datetime.date(2024, 5, 17)


@pytest.mark.parametrize("name, says", [("variant-in-comment.mat", r"Backgammon \+1"), ("oldmoves.txt", "FIBS")])
def test_what_is_not_read_is_refused_by_name(name, says):
    with pytest.raises(ReadError, match=says):
        audited(data(name))
