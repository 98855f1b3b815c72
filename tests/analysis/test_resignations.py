"""Resignations are priced apart from PR, and marked where the record does not show them."""

import pandas as pd
import pytest

import bgtools
from bgtools.model.verdicts import Declined
from bgtools.rules import match_equity
from bgtools.rules.stakes import LEFT, Stakes
from tests.support import moves_in, report_data, run, set_position, transcript, write

TWO_ROLLS = set_position({1: 4}, {1: 4})
ADA_ROLLS = "1) 21: 1/off 1/off"  # after which Bo wins only with a double


@pytest.fixture
def analyse(tmp_path):
    def analysis(*lines, length=0, **options):
        path = write(tmp_path / "a.mat", transcript(*lines, length=length, **options))
        return bgtools.load(path).analyze("quick", jobs=1)

    return analysis


def losses(analysis):
    columns = analysis.players[["resign_loss", "accept_loss"]].astype(object)
    return [[None if pd.isna(loss) else round(loss, 3) for loss in row] for row in columns.to_numpy()]


def test_resigning_early_loses_the_chances_left_but_no_pr(analyse, tmp_path):
    analysis = analyse(TWO_ROLLS, f"{ADA_ROLLS} | Resigns", "   Wins 1 point")
    assert losses(analysis) == [[None, 0.0], [0.333, None]]
    assert list(analysis.players["decisions"]) == [0, 0]
    (match,) = report_data(analysis.report(tmp_path / "a.html"))["matches"]
    assert match["players"][1]["resign_loss"] == pytest.approx(0.333, abs=0.001)
    last_roll = moves_in(match)["games"][0]["steps"][-2]
    assert last_roll["exact"] and "the loser gives up 0.333" in last_roll["remarks"][0]
    text = run("analyze", tmp_path / "a.mat", "--depth", "quick").stdout
    assert "Game 1: resigning to Ada gave up 0.333 (exact)" in text


def test_accepting_a_single_game_loses_a_sure_gammon(analyse):
    analysis = analyse(set_position({1: 4}, {12: 15}), f"{ADA_ROLLS} | Resigns", "   Wins 1 point", length=7)
    worth = [match_equity.worth_after(Stakes(7), LEFT, points) for points in (-1, 1, 2)]
    assert analysis.players["accept_loss"][0] == pytest.approx(2 * (worth[2] - worth[1]) / (worth[1] - worth[0]), 0.01)
    assert analysis.players["resign_loss"][1] == 0


@pytest.mark.parametrize(("dice", "loss"), [("21", 0.0), ("22", 2.0)])
def test_a_roll_left_unplayed_is_priced_by_its_best_play(analyse, dice, loss):
    assert losses(analyse(TWO_ROLLS, f"{ADA_ROLLS} | {dice}: ???", "   Wins 1 point"))[1][0] == loss


@pytest.mark.parametrize(
    ("last_row", "score", "loss"), [(ADA_ROLLS, (0, 0), 1 / 3), (f"{ADA_ROLLS} | 22: ???", (6, 6), 2.0)]
)
def test_a_game_that_just_stops_is_priced_as_a_supposition_and_left_out_of_the_sums(
    analyse, tmp_path, last_row, score, loss
):
    analysis = analyse(TWO_ROLLS, last_row, "   Wins 1 point", length=7, score=score)
    last = analysis.rolls.iloc[-1]
    assert last["resignation_assumed"] and last["resign_loss"] == pytest.approx(loss, abs=0.001)
    assert losses(analysis) == [[None, None], [None, None]]
    assert "If it was resigned there" in " ".join(run("analyze", tmp_path / "a.mat", "--depth", "quick").stdout.split())
    (match,) = report_data(analysis.report(tmp_path / "a.html"))["matches"]
    assert "If the game was resigned here" in moves_in(match)["games"][0]["steps"][-2]["remarks"][0]


@pytest.mark.parametrize(
    ("ending", "score", "reason"),
    [
        ([f"{ADA_ROLLS} | Loses on time", "   Wins 1 point"], (0, 0), Declined.NOT_BY_CHOICE),
        ([f"{ADA_ROLLS} | Resigns"], (0, 0), Declined.DOUBTFUL_RESULT),
        ([f"{ADA_ROLLS} | Doubles => 2", "2) Takes | Resigns", "   Wins 2 points"], (0, 0), Declined.NOT_AFTER_A_PLAY),
    ],
)
def test_an_ending_that_is_no_plain_resignation_is_not_priced(analyse, ending, score, reason):
    analysis = analyse(TWO_ROLLS, *ending, length=7, score=score)
    assert losses(analysis) == [[None, None], [None, None]]
    assert list(analysis.rolls["resignation_declined"].dropna()) == [reason]


def test_no_resignation_is_priced_after_a_position_that_is_not_known(analyse):
    analysis = analyse("1) 31: 8/5 6/5 | 42: ???", "2) 65: ??? | 21: ???", "3) 43: ??? | Resigns", "   Wins 1 point")
    assert losses(analysis) == [[None, None], [None, None]]
    assert analysis.rolls["resignation_declined"].iloc[-1] in (Declined.UNKNOWN, Declined.GUESSED)
