"""Advice, and the way from every figure to its positions."""

import pytest

from tests.support import CLUB, run


def test_the_three_costliest_habits_are_named_though_none_is_a_leak(club):
    habits, costliest = club.advice("Bo Blot").habits, club.losses("mistake").query("player == 'Bo Blot'").head(3)
    assert [habit.filters["mistake"] for habit in habits] == list(costliest["mistake"])
    for habit, row in zip(habits, costliest.itertuples(), strict=True):
        assert f"{row.errors} errors, adding {row.pr_points:.2f}" in habit.text
        assert len(club.study_list("Bo Blot", 999, **habit.filters)) == row.errors
        assert not habit.leak


def test_one_match_is_enough_for_advice(club):
    assert len(club.match(1).advice("Bo Blot").habits) == 3
    assert club[:0].advice().habits == club[:0].cube_habits().habits == []


def test_an_opponents_cube_errors_are_counted_among_their_occasions(club):
    cubes = club.decisions.query("player == 'Bo Blot' and type == 'cube'")
    habits = {habit.filters["mistake"]: habit.text for habit in club.cube_habits("Bo Blot").habits}
    assert set(habits) == set(cubes["mistake"].dropna())
    missed, right = (cubes["mistake"] == "missed cash").sum(), (cubes["best"] == "double").sum()
    assert f"{missed} errors in {right} right doubles" in habits["missed cash"]
    printed = run("players", CLUB, "--player", "Ada Anchor", "--opponent", "Bo Blot", "--depth", "quick").stdout
    assert "How Bo Blot's cube errs" in printed


@pytest.mark.parametrize("by", ["mistake", "plan", "kind", "phase", "type", "score"])
def test_a_row_of_a_loss_table_leads_to_just_its_errors(club, by):
    rows = club.losses(by).query("player == 'Bo Blot'")
    for row in (rows.sort_values("crawford").tail(4) if by == "score" else rows.head(2)).to_dict("records"):
        at_score = by == "score" and {"away": f"{row['away']}-{row['opponent_away']}", "crawford": row["crawford"]}
        filters = at_score or {by: row[by]}
        assert len(club.study_list("Bo Blot", 999, **filters)) == row["errors"]
        assert len(club.search(player="Bo Blot", min_loss=0.02, **filters)) == row["errors"]


def test_crawford_games_are_told_from_the_later_ones(club):
    crawford = set(club.games.query("crawford")[["file", "game"]].itertuples(index=False))
    assert set(club.decisions.query("crawford")[["file", "game"]].itertuples(index=False)) == crawford
    assert set(club.losses("score").query("away == 1")["crawford"]) == {True, False}


def test_the_filter_opponent_finds_the_decisions_made_against_them(club):
    against = club.errors.query("opponent == 'Bo Blot'")
    assert sorted(club.search(opponent="Bo Blot", min_loss=0.02)["xgid"]) == sorted(against["xgid"])


def test_openings_say_how_often_each_roll_is_misplayed(club):
    firsts = club.decisions.query("player == 'Bo Blot' and roll == 1").groupby("dice")["loss"]
    rows = club.openings().query("player == 'Bo Blot' and reply_to.isna()").groupby("dice").first()
    assert rows["faced"].to_dict() == firsts.size().to_dict()
    assert rows["misplayed"].to_dict() == firsts.apply(lambda losses: (losses >= 0.02).mean()).to_dict()


def test_standings_point_out_names_that_differ_only_in_case(club, caplog):
    club.with_aliases({"Cleo Cube": "ada anchor"}).standings()
    assert "Names counted apart: Ada Anchor and ada anchor" in caplog.text


def test_players_with_too_little_play_come_last_however_well_they_played(club):
    standings = club.select(player="Bo Blot", last=7).standings()
    assert list(standings["ranked"]) == sorted(standings["ranked"], reverse=True)
    assert not standings["ranked"].iloc[-1] and standings["pr"].iloc[-1] < standings.query("ranked")["pr"].max()
