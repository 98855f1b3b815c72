import numpy as np
import pytest

import bgtools
from bgtools.analysis.answering import answer, with_difficulty
from bgtools.analysis.depths import DEPTHS
from bgtools.analysis.difficulty.model import model
from bgtools.analysis.questions import Question
from bgtools.notation.xgid import from_xgid
from bgtools.rules.plays import legal_plays
from bgtools.stats.players import ratings
from scripts.fit_difficulty import fit_network
from tests.support import CLUB

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:7:10"


def verdict(dice, depth="quick", **asked):
    question = Question(from_xgid(START.format(dice)), **asked)
    return with_difficulty(question, answer(question, DEPTHS[depth]))


def test_difficulty_depends_on_neither_the_action_nor_the_depth():
    first, *_, last = legal_plays(from_xgid(START.format(43)).board, (4, 3))
    one = verdict(43, played=first, cube_action="no double")
    other = verdict(43, "standard", played=last, cube_action="double")
    assert one.roll.loss != other.roll.loss
    assert one.roll.expected_loss == other.roll.expected_loss > 0
    assert one.cube.expected_loss == other.cube.expected_loss > 0


def test_an_obvious_play_is_easier_than_an_open_one():
    assert 2 * verdict(31).roll.expected_loss < verdict(43).roll.expected_loss


def test_a_forced_play_is_expected_to_lose_nothing_and_a_choice_something(club):
    assert set(club.rolls.loc[club.rolls["play"] == "", "expected_loss"].dropna()) == {0}
    assert (club.decisions["expected_loss"].fillna(0) > 0).all()


def test_hard_decisions_lose_more(club):
    is_hard = club.decisions["expected_loss"] > club.decisions["expected_loss"].median()
    assert club.decisions["loss"][is_hard].mean() > club.decisions["loss"][~is_hard].mean()


@pytest.mark.parametrize("by", [["file", "player"], ["player"]])
def test_adjusted_pr_takes_out_the_difficulty_beyond_the_reference(club, by):
    means = club.decisions.groupby(by)[["loss", "expected_loss"]].mean()
    wanted = 500 * (means["loss"] - means["expected_loss"] + model().mean_loss)
    table = club.players if "file" in by else club.standings()
    assert table.set_index(by)["adjusted_pr"].to_dict() == pytest.approx(wanted.to_dict(), abs=1e-3)


def test_one_decision_of_unknown_difficulty_leaves_adjusted_pr_missing(club):
    decisions = club.decisions.copy()
    decisions.loc[0, "expected_loss"] = None
    table = ratings.standings(club.players, decisions)
    assert list(table.loc[table["adjusted_pr"].isna(), "player"]) == [decisions.loc[0, "player"]]


def test_the_cache_keeps_the_difficulty(club):
    file = CLUB / "01-bo-ada.mat"
    again = bgtools.load(file, jobs=1).analyze("quick")
    for table in ("rolls", "cubes"):
        first = getattr(club.match(file=str(file)), table)
        assert list(getattr(again, table)["expected_loss"].dropna()) == list(first["expected_loss"].dropna())


def test_a_fit_finds_the_mean_of_losses_that_are_mostly_zero():
    random = np.random.default_rng(1)
    is_hard = random.random(4000) < 0.5
    losses = 0.1 * (random.random(4000) < np.where(is_hard, 0.4, 0.1))
    network = fit_network(5.0 + is_hard[:, None], losses, units=2, penalty=1.0)
    assert [network.expected_loss([5.0]), network.expected_loss([6.0])] == pytest.approx([0.01, 0.04], rel=0.15)
