import pytest

from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import replay_file
from tests.support import OPENING, set_position, transcript

JACOBY = {"length": 0, "tags": '; [Jacoby "On"]\n'}
TAKEN = [*OPENING, "2) Doubles => 2 | Takes"]


def outcome(*lines, **match):
    (game,) = replay_file(Source("a.mat", transcript(*lines, **match).encode())).tables(["games"])["games"]
    return game["ending"], game["win_type"]


@pytest.mark.parametrize(
    "loser, points, win_type", [({6: 14}, 1, "single"), ({6: 15}, 2, "gammon"), ({6: 14, 22: 1}, 3, "backgammon")]
)
@pytest.mark.parametrize("match", [{}, {"score": (6, 5)}, JACOBY], ids=["in full", "cut", "Jacoby"])
def test_a_game_played_out_has_the_win_on_its_board_whatever_it_scores(loser, points, win_type, match):
    lines = (set_position({1: 1}, loser), "1) 21: 1/off", f"   Wins {1 if match else points} point")
    assert outcome(*lines, **match) == ("bear-off", win_type)


def test_a_pass_is_a_single_win():
    assert outcome(*TAKEN, "3) 65: 24/13 | Doubles => 4", "4) Drops | Wins 2 points") == ("pass", "single")


@pytest.mark.parametrize(
    "points, match, win_type",
    [
        (2, {}, "single"),
        (4, {}, "gammon"),
        (6, {}, "backgammon"),
        (4, JACOBY, "gammon"),
        (3, {"score": (4, 0)}, "gammon"),  # cut to the points needed
        (7, {"score": (5, 0)}, "single"),  # the match length is written
    ],
)
def test_a_resignation_is_the_least_win_that_explains_its_points(points, match, win_type):
    assert outcome(*TAKEN, f"   Wins {points} points", **match) == ("resignation", win_type)


def test_a_forfeit_and_an_unfinished_game_have_no_win_type():
    assert outcome(*OPENING, "   Wins 7 points") == ("forfeit", None)
    assert outcome(*OPENING) == (None, None)
