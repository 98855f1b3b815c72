"""The expected figures are GNU Backgammon 1.07's, unless a test names another source."""

import json
from functools import cache
from itertools import product

import pytest
from click.testing import CliRunner

from bgtools import BgtoolsError, Position, Theory
from bgtools.analysis.exact.reach import after_each_roll
from bgtools.cli.app import app
from bgtools.coach.effective_pips import MEAN_ROLL, effective_pips
from bgtools.coach.races import isight_advice, isight_count, keith_advice, keith_count, keith_excess
from bgtools.coach.theory import take_points
from bgtools.model.verdicts import Chances
from bgtools.rules.board import checkers, has_finished, make_board
from bgtools.rules.plays import ROLLS, ways
from bgtools.rules.stakes import LEFT, Stakes

BEAR_OFF = "XGID=-DCBA-B------------ccb-bb-:0:0:1:00:0:0:0:0:10"
WITH_CHECKERS_OUTSIDE = "XGID=-DCBA-B-A-------a--ccb-bb-:0:0:1:00:0:0:0:0:10"
GAMMONISH = Chances(win=0.3, win_gammon=0.06, win_backgammon=0.003, lose_gammon=0.21, lose_backgammon=0.014)


def theory(*arguments):
    return CliRunner().invoke(app, ["theory", *arguments], catch_exceptions=False).output


def at(table, away, opponent_away, cube=1):
    return table.set_index(["away", "opponent_away", "cube"]).loc[away, opponent_away, cube]


@pytest.mark.parametrize(
    ("away", "opponent_away", "opens", "closes_dead", "closes_live"),
    [
        (7, 7, 0.5, 0.7477, 0.7975),
        (3, 5, 0.5787, 0.7908, 0.8239),
        (5, 3, 0.4213, 0.7127, 0.8087),
        (2, 4, 0.6511, 0.8011, 0.8011),  # the taker's cube is dead
        (4, 2, 0.3489, 0.6287, 0.8144),  # the taker redoubles at once
    ],
)
def test_the_window_closes_at_the_takers_take_point(away, opponent_away, opens, closes_dead, closes_live):
    row = at(Theory(7).cube_points, away, opponent_away)
    found = row.window_opens, 1 - row.dead_take_point, 1 - row.live_take_point, row.window_closes
    assert found == pytest.approx((opens, closes_dead, closes_live, closes_live), abs=1e-4)


def test_the_window_opens_later_where_the_taker_redoubles_at_once():
    points = Theory(5).cube_points
    assert at(points, 4, 2).window_opens_redoubled == pytest.approx(0.7635, abs=1e-4)
    assert set(points.dropna(subset="window_opens_redoubled").query("cube == 1")["opponent_away"]) == {2}


def test_money_play_has_the_familiar_figures():
    (row,) = Theory(0).cube_points.itertuples()
    assert (row.dead_take_point, row.live_take_point, row.gammon_value, row.window_opens) == (0.25, 0.2, 0.5, 0.5)


def test_gammons_move_the_money_take_point_as_in_janowskis_formula():
    win, loss = 1 + 0.063 / 0.3, 1 + 0.224 / 0.7
    expected = [(loss - 0.5) / (win + loss + life / 2) for life in (0, 1)]
    assert take_points(Stakes(), LEFT, 1, GAMMONISH) == pytest.approx(expected)
    assert take_points(Stakes(cube_limit=2), LEFT, 1, GAMMONISH).live == pytest.approx(expected[0])


def test_take_points_with_gammons_agree_with_bgsage():
    sage = pytest.importorskip("bgsage.cube_points")
    shares = 0.19, 0.01, 0.28, 0.02
    for away, opponent_away, cube in product(range(2, 16), range(5, 16), (1, 2, 4)):
        dead = sage._dead_take(away, opponent_away, cube, *shares)
        live = 1 - sage._live_cash_points(away, opponent_away, cube, False, *shares)[1]
        stakes = Stakes(15, (15 - away, 15 - opponent_away))
        points = take_points(stakes, LEFT, cube, GAMMONISH)
        assert points.dead == pytest.approx(dead, abs=1e-5)
        # bgsage has each player redouble even where that costs more in gammons than it gains.
        assert points.live == pytest.approx(min(dead, live), abs=0.01)


@pytest.mark.parametrize(("score", "values"), [((3, 5), (0.57063, 1.48998)), ((5, 3), (0.41548, 0.99349))])
def test_gammon_values_follow_the_score(score, values):
    assert tuple(at(Theory(7).gammon_values, *score)) == pytest.approx(values, abs=1e-5)


def test_after_a_take_only_the_player_who_needs_more_than_the_cube_gains_by_a_gammon():
    row = at(Theory(5).cube_points, 4, 2)
    assert (row.taken_gammon_value, row.opponent_taken_gammon_value) == (1, 0)


def test_the_table_tells_the_crawford_game_from_those_after_it():
    """The figures are those of the Kazaross XG2 table."""
    table = Theory(3).match_equities.set_index(["away", "opponent_away"])
    assert tuple(table.loc[2, 1]) == pytest.approx((0.32264, 0.48803))
    assert (len(table), table["post_crawford_mwc"].count()) == (9, 5)


def test_a_take_point_is_given_only_where_the_opponent_can_double():
    points = Theory(25).cube_points
    assert (points["opponent_away"] > points["cube"]).all()
    assert points["live_take_point"].between(0, points["dead_take_point"]).all()
    start = Position.start()
    assert Theory(start.at(length=5, score=(4, 2))).cube_points.empty
    owned = Theory(start.at(length=7, score=(1, 2), cube=2, cube_owner="player")).cube_points
    assert owned[["away", "opponent_away", "cube"]].to_numpy().tolist() == [[5, 6, 2]]


def test_the_jacoby_rule_makes_gammons_worthless_until_the_cube_is_turned():
    row = Theory(Position.start().at(jacoby=True)).cube_points.iloc[0]
    assert (row.gammon_value, row.taken_gammon_value) == (0, 0.5)


@pytest.mark.parametrize(
    ("xgid", "keith", "isight"), [(BEAR_OFF, [41, 50], [38, 47]), (WITH_CHECKERS_OUTSIDE, [49, 59], [46, 56])]
)
def test_race_counts(xgid, keith, isight):
    race = Theory(Position(xgid), depth="quick").race
    assert (list(race["keith"]), list(race["isight"])) == (keith, isight)
    assert list(race["epc_exact"]) == [xgid == BEAR_OFF] * 2
    assert tuple(race.loc[0, ["keith_advice", "isight_advice", "engine_advice"]]) == ("double, pass",) * 3


def test_isight_counts_gaps_checkers_and_crossovers_only_against_the_other_player():
    side, other = checkers({13: 1, 6: 2, 1: 3}), checkers({7: 1, 5: 2})
    assert isight_count(side, other) == 28 + 2 + 1 + 3 + 1  # pips, stack, gap, checkers, crossover
    assert (isight_count(other, side), keith_count(other)) == (17 + 1, 17 + 2)


def smooth(pips):
    """Fifteen checkers on the 4, 5 and 6 points, to which neither method adds anything."""
    sixes, fives = divmod(pips - 63, 2)
    return {6: 1 + sixes, 5: 1 + fives, 4: 13 - sixes - fives}


@pytest.mark.parametrize(
    ("other", "excess", "first", "again"),
    [
        (80, 5, "no double, take", "no double, take"),
        (81, 4, "double, take", "no double, take"),
        (82, 3, "double, take", "double, take"),
        (83, 2, "double, take", "double, take"),
        (84, 1, "double, pass", "double, pass"),
    ],
)
def test_keiths_limits_apply_after_rounding_down(other, excess, first, again):
    """As Backgammon Galore's glossary states them. GNU Backgammon does not round."""
    board = make_board(smooth(75), smooth(other))
    advice = keith_advice(board, redouble=False), keith_advice(board, redouble=True)
    assert (keith_excess(board), *advice) == (excess, first, again)


@pytest.mark.parametrize(
    ("own", "other", "first", "again"),
    [
        (67, 72, "no double, take", "no double, take"),  # 67.7%
        (66, 71, "double, take", "no double, take"),  # 68%
        (66, 72, "double, take", "double, take"),  # 70%
        (66, 75, "double, take", "double, take"),  # 76%
        (65, 74, "double, pass", "double, pass"),  # 76.3%
    ],
)
def test_isights_limits(own, other, first, again):
    board = make_board(smooth(own), smooth(other))
    assert (isight_advice(board, redouble=False), isight_advice(board, redouble=True)) == (first, again)


@pytest.mark.parametrize(
    ("points", "epc"), [({6: 7, 5: 5, 4: 3}, 86.068), (dict.fromkeys(range(1, 7), 2), 51.943), ({1: 2}, 8.167)]
)
def test_the_effective_pip_count_is_exact_at_home(points, epc):
    assert effective_pips(checkers(points)) == (pytest.approx(epc, abs=0.002), True)


@cache
def fewest_rolls(side):
    if has_finished(side):
        return 0
    by_roll = zip(ROLLS, after_each_roll(side), strict=True)
    return 1 + sum(ways(dice) * min(map(fewest_rolls, plays)) for dice, plays in by_roll) / 36


@pytest.mark.parametrize("points", [{20: 1}, {11: 1, 8: 1, 5: 1, 2: 1}, {7: 2, 1: 3}])
def test_the_estimate_with_checkers_outside_is_near_the_true_count(points):
    side = checkers(points)
    assert effective_pips(side) == (pytest.approx(MEAN_ROLL * fewest_rolls(side), abs=0.3), False)


def test_the_counts_verdicts_are_set_beside_the_engines_for_money():
    last_roll = Position("XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10")  # 19 rolls of 36 win
    row = Theory(last_roll.at(length=7, score=(3, 5)), depth="quick").race.iloc[0]
    assert (row.engine_advice, row.score_advice) == ("double, take", "no double, take")
    assert row.win == pytest.approx(19 / 36, abs=1e-5)
    assert Theory(last_roll.at(cube=2, cube_owner="opponent")).race["keith_advice"].isna().all()
    assert Theory(Position.start()).race.empty


def test_the_command_prints_the_tables():
    tables = json.loads(theory("--length", "5", "--cube", "2", "--format", "json"))
    assert (len(tables["match_equities"]), {row["cube"] for row in tables["cube_points"]}) == (25, {2})
    assert "37.1/18.6" in theory("--length", "5")
    text = theory(Position(WITH_CHECKERS_OUTSIDE).at(length=7, score=(3, 5)).xgid, "--depth", "quick")
    assert "If O doubles to 2:\nThe take point is 37.1%" in text
    assert "estimated" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "give a position"),
        (("--length", "7", "--score", "3-1"), "give a position"),
        (("--length", "26"), "ends at 25"),
        (("--length", "5", "--cube", "3"), "one of 1, 2, 4, 8"),
    ],
)
def test_a_wrong_call_is_named(arguments, message):
    with pytest.raises(BgtoolsError, match=message):
        theory(*arguments)
