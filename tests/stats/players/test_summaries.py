"""Summaries that cannot be misread."""

import bgtools
from bgtools.stats.players.ratings import pooled_pr, trend
from tests.stats.players.test_players import decisions
from tests.support import CLUB


def test_one_match_has_no_interval_however_many_its_games():
    games = decisions([[0.01 * n for n in range(9)]]).assign(game=range(9))
    assert pooled_pr(games, ["player"])["pr_low"].isna().all()


def test_standings_are_in_the_order_of_merit(club):
    assert list(club.standings()["player"]) == ["Ada Anchor", "Cleo Cube", "Dédé Dice", "Bo Blot"]


def test_head_to_head_gives_both_players_ratings(club):
    meetings = club.head_to_head().set_index(["player", "opponent"])
    bo, ada = meetings.loc["Bo Blot", "Ada Anchor"], meetings.loc["Ada Anchor", "Bo Blot"]
    assert bo["opponent_pr"] == ada["pr"] < bo["pr"] == ada["opponent_pr"]


def test_undated_matches_have_their_own_row_in_the_trend(club):
    own = club.decisions.query("player == 'Bo Blot'")
    periods = trend(own.assign(date=own["date"].where(own["file"] != own["file"].iloc[0])), "quarter")
    assert periods[["period", "matches"]].iloc[-1].tolist() == ["undated", 1]
    assert periods["decisions"].sum() == len(own)


def test_an_answer_to_a_double_has_the_takers_plan(club):
    cubes = club.cubes.set_index(["file", "game", "before_roll"])
    doubles, answers = cubes.query("action == 'double'"), cubes.query("action in ('take', 'pass')")
    pairs = set(zip(doubles["plan"], answers["plan"].reindex(doubles.index), strict=True))
    assert ("attacking", "under attack") in pairs and ("attacking", "attacking") not in pairs


def test_a_search_can_ask_for_a_plan():
    found = bgtools.load(CLUB / "01-bo-ada.mat", jobs=1).search(plan="primed")
    assert len(found) and {bgtools.Position(xgid).plan for xgid in found["xgid"]} == {"primed"}
