"""The verdict on whether a player is improving."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import bgtools
from benchmarks.progress import shuffled_seasons, verdicts
from bgtools import plots
from bgtools.stats.players.progress import band, progress, sentences
from tests.support import CLUB, random_transcript, run, write


def season(matches=150, checker=(6, 6), cube=(6, 6), seed=1):
    """A player whose true PRs run between these ends. Errors are rare and large, as real ones are."""
    random = np.random.default_rng(seed)
    days = np.sort(random.integers(0, 365, matches)) + np.arange(matches) / matches
    own = pd.DataFrame({"player": "Ada", "when": pd.Timestamp("2025-01-01") + pd.to_timedelta(days, unit="D")})
    losses = 0
    for part, ends, most in (("checker_", checker, 120), ("cube_", cube, 24)):
        decisions = random.integers(most // 6, most, matches)
        loss = random.gamma(decisions / 10, 10 * np.interp(days, (0, 365), ends))
        own[f"{part}decisions"], own[f"{part}pr"], losses = decisions, loss / decisions, losses + loss
    decisions = own["checker_decisions"] + own["cube_decisions"]
    return own.assign(decisions=decisions, pr=losses / decisions)


@pytest.mark.parametrize("matches", [8, 60])
def test_shuffled_dates_give_any_claim_at_most_one_time_in_twenty(matches):
    found = verdicts(shuffled_seasons(season(checker=(9, 4)), matches, 150))
    assert found.isin(["improving", "worsening"]).any(axis=1).mean() <= 0.05


def test_a_planted_change_is_found_with_its_size_and_in_its_part():
    row = progress(season(checker=(9, 5)), ["Ada"]).iloc[0]
    assert list(row[["verdict", "checker_verdict", "cube_verdict"]]) == ["improving", "improving", "no clear change"]
    assert row["checker_low"] < -4 < row["checker_high"]
    overall, checker, cube = sentences("Ada", season(cube=(3, 12)))
    assert "150 dated matches" in overall
    assert checker.startswith("Checker play shows no clear change") and cube.startswith("Cube play is worsening")


def test_one_stray_match_long_ago_makes_no_verdict():
    own = season(30)
    own.loc[0, ["when", "pr"]] = pd.Timestamp("2015-01-01"), 30.0
    assert progress(own, ["Ada"])["verdict"].item() == "no clear change"


def test_the_band_is_the_line_that_the_verdict_judges():
    own = season(checker=(9, 5))
    line = band(own)
    assert line["pr"].iloc[-1] - line["pr"].iloc[0] == pytest.approx(progress(own, ["Ada"])["change"].item())
    assert (line["low"] < line["pr"]).all() and (line["pr"] < line["high"]).all()


def test_too_few_matches_have_no_figures(club):
    few = club[:3].progress()
    assert set(few["verdict"]) == {"too few matches"} and few["change"].isna().all()
    assert few.dtypes.equals(club.progress().dtypes) and club[:0].progress().empty


def test_the_command_and_the_chart_open_with_the_verdict(club):
    verdict = club.verdict("Bo Blot")
    assert club.progress("Bo Blot")["change"].item() < -5
    assert run("players", CLUB, "--depth", "quick", "-j", "1").stdout.startswith(verdict)
    title = plots.pr_trend(club, ax=Figure().add_subplot()).get_title("left")
    assert title == verdict.partition(":")[0] == "Bo Blot is improving"


def test_a_days_matches_are_drawn_in_the_order_played(tmp_path):
    for seed, time in enumerate(["21.00", "9.30", "1:15 PM"]):
        tags = f'; [EventDate "2025.03.01"]\n; [EventTime "{time}"]\n'
        write(tmp_path / f"{seed}.mat", tags + random_transcript(seed, 1))
    analysis = bgtools.load(tmp_path, jobs=1).analyze("quick")
    name = analysis.players["player"][0]
    days, prs = plots.pr_trend(analysis, name, Figure().add_subplot()).collections[0].get_offsets().T
    assert list(prs) == list(analysis.players.query("player == @name")["pr"].iloc[[1, 2, 0]])
    assert days[0] < days[1] < days[2] < days[0] + 1
