import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import bgtools
from bgtools import plots
from bgtools.coach.mistakes import Mistake
from bgtools.rules.game_plans import PLANS
from bgtools.stats.players.advice import advice
from bgtools.stats.players.peers import leaks, reference_peers

MEAN_ERROR = 0.06


def generated(seed, games=150, strength=1.0, plan=None, mistake=None, hard_plan=None):
    """A player who errs as the reference does, but three times as often in `plan` or by `mistake`."""
    random, peers, size = np.random.default_rng(seed), reference_peers(), 24 * games
    plans = random.choice(PLANS, size // 4).repeat(4)
    hardness = random.exponential(0.006, size) * np.where(plans == hard_plan, 3, 1)
    rates = pd.DataFrame(peers.mistake_rates).reindex(plans).fillna(0)
    rates[""] = (pd.Series(peers.rates)[plans] - rates.sum(axis=1)).clip(lower=0)
    if mistake:
        rates[mistake] *= 3
    chances = rates.to_numpy() * (strength * hardness * np.where(plans == plan, 3, 1) / MEAN_ERROR)[:, None]
    drawn = (chances.cumsum(axis=1) < random.random(size)[:, None]).sum(axis=1)
    table = pd.DataFrame({"game": np.arange(size) // 24, "plan": plans, "expected_loss": hardness})
    table["loss"] = np.where(drawn < rates.shape[1], 0.02 + random.exponential(MEAN_ERROR - 0.02, size), 0)
    table["mistake"] = pd.Series([*rates, ""]).replace("", None).to_numpy()[drawn]
    return table.assign(player="Ada", engine="e", depth="d", file="a.mat", match=1, type="checker", play="")


def found(decisions):
    return list(leaks(decisions).query("leak")["name"])


@pytest.mark.parametrize("planted", [{"plan": "primed"}, {"mistake": "missed hit"}])
def test_a_planted_leak_is_found_with_its_size(planted):
    table = leaks(generated(1, games=400, **planted)).query("leak")
    assert list(table["name"]) == list(planted.values())
    assert table["ratio_low"].item() < 2.6 < table["ratio_high"].item()


def test_players_without_a_leak_are_given_none_however_weak():
    assert [found(generated(seed, strength=1 + seed % 3)) for seed in range(9)] == [[]] * 9


def test_hard_decisions_are_no_leak():
    decisions = generated(1, games=400, hard_plan="primed")
    assert decisions.groupby("plan")["loss"].sum().idxmax() == "primed"
    assert found(decisions) == []


def test_one_bad_game_is_no_leak():
    decisions = generated(1).query("plan != 'primed'").copy()
    decisions.loc[decisions["game"] == 0, ["plan", "loss", "expected_loss"]] = "primed", 0.2, 0.01
    row = leaks(decisions).set_index("name").loc["primed"]
    assert row["ratio"] > 5 and not row["leak"]


def test_a_leak_is_told_with_its_costliest_examples(club):
    own = club.decisions.query("player == 'Bo Blot'").copy()
    own.loc[own.query("type == 'checker'").index[::5], ["loss", "mistake"]] = 0.5, "too bold"
    summary, (leak, *others) = advice(own)
    assert summary.endswith("1 proven leak: too bold")
    assert [habit.leak for habit in (leak, *others)] == [True, False, False]
    assert [(row["loss"], row["mistake"]) for row in leak.examples] == [(0.5, "too bold")] * 3


def test_too_little_to_compare_is_said_so(club):
    few = club.match(1)
    assert few.leaks().empty and few.leaks().dtypes.equals(club.leaks().dtypes)
    assert "at least 10 games" in plots.leaks_against_peers(few, ax=Figure().add_subplot()).get_title("left")
    assert "difficulty" in advice(club.decisions.assign(expected_loss=None)).summary


def test_peers_lose_as_much_in_all_as_the_player(club):
    plans = club.leaks("Bo Blot").query("by == 'plan'")
    whole = club.players.query("player == 'Bo Blot'")["loss"].sum()
    assert [plans["loss"].sum(), plans["peer_loss"].sum()] == pytest.approx([whole, whole], abs=1e-3)


def test_the_reference_knows_every_plan_and_mistake_of_match_play():
    assert set(reference_peers().doubts) == {*PLANS, *Mistake} - {"missed beaver", "wrong beaver"}


def test_only_errors_name_a_mistake_and_a_study_list_can_ask_for_one(club):
    assert club.decisions.dropna(subset="mistake")["loss"].min() >= 0.02
    assert set(club.study_list(about="missed hit")["mistake"]) == {"missed hit"}
    assert set(club.study_list(about="primed")["plan"]) == {"primed"}
    with pytest.raises(bgtools.BgtoolsError, match="no plan or mistake 'bold'"):
        club.study_list(about="bold")


def test_a_reply_names_the_opening_play_that_it_answered(club):
    analysis = club.match(1)
    first, reply = analysis.rolls.head(2).itertuples()
    rows = analysis.openings()[["player", "reply_to", "play"]].dropna().to_numpy().tolist()
    assert [reply.player, f"{first.dice}: {first.play}", reply.play] in rows
