import bgbot_cpp
import pytest

from bgtools.rules import match_equity
from bgtools.rules.board import BAR, START, make_board
from bgtools.rules.game_plans import kind_of
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, Stakes, win_level


@pytest.mark.parametrize(
    "loser, level", [({6: 14}, 1), ({24: 14}, 1), ({6: 14, 18: 1}, 2), ({6: 14, 19: 1}, 3), ({6: 14, BAR: 1}, 3)]
)
def test_gammons_and_backgammons(loser, level):
    assert win_level(make_board(loser, {}).mover) == level


def test_jacoby_counts_gammons_only_once_the_cube_is_turned():
    jacoby = Stakes(jacoby=True)
    assert (jacoby.points(CENTRED, 3), jacoby.points(Cube(2, LEFT), 3), Stakes().points(CENTRED, 3)) == (1, 6, 3)


def test_who_may_double():
    assert Stakes(7).can_double(Cube(2, LEFT), LEFT)
    assert not Stakes(7).can_double(Cube(2, LEFT), RIGHT)
    assert not Stakes(7, (6, 2), crawford=True).can_double(CENTRED, RIGHT)
    assert Stakes(7, (6, 2)).can_double(CENTRED, RIGHT)
    assert not Stakes(7, (6, 2)).can_double(CENTRED, LEFT)
    assert not Stakes(cube_limit=2).can_double(Cube(2, LEFT), LEFT)


def test_the_match_equity_table_is_the_engines():
    for away in range(1, 26):
        for other in range(1, 26):
            for after_crawford in {False, 1 in (away, other)}:
                ours = match_equity.winning_chance(away, other, post_crawford=after_crawford)
                assert ours == pytest.approx(bgbot_cpp.get_met(away, other, after_crawford), abs=1e-6)


def test_a_win_leads_into_the_crawford_game_and_a_loss_out_of_it():
    assert match_equity.worth_after(Stakes(3, (1, 1)), LEFT, 1) == 0.67736
    assert match_equity.worth_after(Stakes(4, (3, 1), crawford=True), LEFT, -1) == 1 - 0.48803
    assert match_equity.scale(Stakes(), LEFT, 4).worth(0.5) == 2


@pytest.mark.parametrize(
    "kind, mover, opponent",
    [
        ("bear-off", {6: 5}, {13: 2}),
        ("race", {7: 5}, {3: 2}),
        ("back game", {24: 2, 22: 2, 13: 5, 8: 6}, {8: 5, 6: 5, 5: 5}),
        ("blitz", {24: 2, 13: 3, 8: 2, 6: 4, 3: 2, 1: 2}, {BAR: 2, 13: 5, 8: 3, 6: 5}),
        ("prime", {24: 2, 8: 2, 7: 2, 6: 3, 5: 2}, {24: 2, 13: 5, 8: 3, 6: 5}),
        ("holding", {20: 2, 13: 4, 8: 4, 6: 5}, {13: 4, 8: 4, 6: 5, 4: 2}),
        ("other contact", {24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}),
    ],
)
def test_kinds_of_position(kind, mover, opponent):
    assert kind_of(make_board(mover, opponent), 7) == kind


def test_the_opening_lasts_six_rolls():
    assert kind_of(START, 6) == "opening"
