import numpy as np
import pandas as pd
import pytest
from scipy import stats

import bgtools
from bgtools.stats.players.ratings import pooled_pr
from tests.support import CLUB, run, transcript, write


def decisions(losses_by_match):
    rows = [(f"{n}.mat", 1, 1, "Ada", loss) for n, losses in enumerate(losses_by_match) for loss in losses]
    return pd.DataFrame(rows, columns=["file", "match", "game", "player", "loss"])


def test_pooled_pr_adds_losses_and_takes_matches_as_clusters():
    matches = [[0.03, 0], [0.01] * 6, [0.02, 0.02, 0], [0.01], [0.05, 0, 0, 0]]
    loss, count = np.array([sum(m) for m in matches]), np.array([len(m) for m in matches])
    rate = loss.sum() / count.sum()
    margin = stats.t.ppf(0.975, 4) * np.sqrt(5 / 4 * ((loss - rate * count) ** 2).sum()) / count.sum()
    row = pooled_pr(decisions(matches), ["player"]).iloc[0]
    assert list(row[["pr_low", "pr", "pr_high"]]) == pytest.approx(
        [500 * (rate + side * margin) for side in (-1, 0, 1)]
    )


def test_a_single_game_has_no_interval():
    assert pooled_pr(decisions([[0.1, 0.2]]), ["player"])["pr_low"].isna().all()


def test_the_sample_players_rank_by_their_strength(club):
    standings = club.standings().sort_values("pr")
    assert list(standings["player"]) == ["Ada Anchor", "Cleo Cube", "Dédé Dice", "Bo Blot"]
    assert standings["wins"].sum() == 11 == pytest.approx(standings["adjusted_wins"].sum())
    assert club.head_to_head().set_index(["player", "opponent"])["matches"]["Bo Blot", "Ada Anchor"] == 3


def test_an_improving_player_shows_in_the_trend(club):
    quarters = club.trend("quarter").query("player == 'Bo Blot'")
    assert list(quarters["period"]) == ["2025Q1", "2025Q2", "2025Q3", "2025Q4"]
    assert quarters["pr"].iloc[0] > 2 * quarters["pr"].iloc[-1]


@pytest.mark.parametrize("by", ["kind", "phase", "type"])
def test_losses_add_up_to_the_pr(club, by):
    summed = club.losses(by).groupby("player")["pr_points"].sum()
    assert summed.to_dict() == pytest.approx(club.standings().set_index("player")["pr"].to_dict())


def test_cube_errors_scores_and_openings(club):
    assert club.losses("cube error")["loss"].sum() == pytest.approx(club.players["cube_loss"].sum(), abs=1e-4)
    assert club.losses("score")[["away", "opponent_away"]].max(axis=None) == 5
    assert club.openings().query("reply_to.isna()")["times"].sum() == len(club.games)


def test_the_study_list_leads_back_to_its_positions(club):
    study = club.study_list("Bo Blot", 5)
    assert list(study["loss"]) == list(club.decisions.query("player == 'Bo Blot'")["loss"].nlargest(5))
    worst = study.query("type == 'checker'").iloc[0]
    assert {worst["play"], worst["best"]} <= {bgtools.Position(worst["xgid"]).spell(worst[c]) for c in ("play", "best")}


def test_aliases_merge_players_but_not_opponents(club):
    renamed = bgtools.load(CLUB / "01-bo-ada.mat", CLUB / "02-bo-cleo.txt").analyze("quick")
    standings = renamed.with_aliases({"Cleo Cube": "Ada Anchor"}).standings()
    assert list(standings["matches"]) == [2, 2]
    with pytest.raises(bgtools.BgtoolsError, match="both players"):
        club.with_aliases({"Cleo Cube": "Bo Blot"})


def test_a_match_saved_twice_is_pooled_once(tmp_path):
    bgtools.convert(CLUB / "01-bo-ada.mat", tmp_path / "copy.sgf")
    assert list(bgtools.load(CLUB / "01-bo-ada.mat", tmp_path).analyze("quick").standings()["matches"]) == [1, 1]


def test_a_copy_saved_midway_gives_way_to_the_whole_match(tmp_path):
    whole = CLUB / "02-bo-cleo.txt"
    early = write(tmp_path / "early.mat", b"\n".join(whole.read_bytes().split(b"\n")[:30]))
    assert set(bgtools.load(early, whole).analyze("quick").decisions["file"]) == {str(whole)}


def test_a_player_stands_once_and_the_depths_are_named(tmp_path):
    archive = bgtools.Archive(tmp_path / "archive")
    archive.add(write(tmp_path / "a.mat", transcript("1) 31: 6/2")), depth="quick")
    archive.add(write(tmp_path / "b.mat", transcript("1) 65: 13/2")), depth="standard")
    analysis = bgtools.load(archive.path).analyze()
    assert sorted(analysis.standings().query("player == 'Ada'")["depth"]) == ["quick + standard"]
    assert len(analysis.study_list("Ada")) == 2
    assert "pool analyses" in run("players", archive.path).stderr


def test_an_unknown_player_is_told_from_one_without_decisions(tmp_path):
    analysis = bgtools.load(write(tmp_path / "a.mat", transcript("1) 31: 6/2"))).analyze("quick")
    with pytest.raises(bgtools.BgtoolsError, match="did you mean 'Ada'"):
        analysis.study_list("Adda")
    with pytest.raises(bgtools.BgtoolsError, match="'Bo' has no priced decision"):
        analysis.study_list("Bo")
