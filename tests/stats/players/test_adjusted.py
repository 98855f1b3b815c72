"""Figures with the luck or the difficulty taken out."""

import pytest

import bgtools
from tests.support import CLUB, OPENING, report_data, run, transcript, write, write_collection

FORFEITED = transcript(*OPENING, "   Wins 7 points and the match |")


def test_what_a_stopped_game_leaves_unplayed_is_not_skill():
    assert bgtools.loads(FORFEITED).analyze("quick").standings()["adjusted_wins"].tolist() == pytest.approx(
        [0.5, 0.5], abs=0.01
    )


def test_little_play_shows_no_adjusted_figure(tmp_path):
    write(tmp_path / "in" / "a.mat", FORFEITED)
    paths = [tmp_path / "in", CLUB / "05-bo-ada.mat", "--depth", "quick"]
    for command in ("players", "analyze"):
        printed = run(command, *paths).stdout
        assert ("All matches" in printed, "without luck" in printed, "Adjusted" in printed) == (True, False, False)
    run("report", *paths, "-o", tmp_path / "page.html")
    standings = report_data(tmp_path / "page.html")["tables"]["standings"]
    assert {row[name] for row in standings for name in ("adjusted_wins", "adjusted_pr")} == {None}


def test_enough_play_shows_them(tmp_path):
    printed = run("players", write_collection(tmp_path, range(36)), "--depth", "quick").stdout
    assert "Adjusted PR" in printed and "Won without luck" in printed
