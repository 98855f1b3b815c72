from random import Random

import numpy as np
import pytest
from scipy import stats

import bgtools
from bgtools.audit.match import audit_match
from bgtools.rules.board import BAR
from bgtools.rules.shots import hitting_rolls
from bgtools.stats.dice import significance
from bgtools.stats.dice.tests import gather, groups_to_test, run_tests
from bgtools.stats.dice.throws import match_throws
from scripts.simulation import fair_dice, random_match
from tests.support import CLUB, random_transcript, run, set_position, transcript, write


def throws(seeds, throw=fair_dice):
    return [match_throws(audit_match(random_match(seed, 1, throw=throw))) for seed in seeds]


def alarms(matches):
    tests = run_tests(groups_to_test(gather(matches, 0), None))
    return [test["test"] for test in sorted(tests, key=lambda test: test["p"] or 0) if test["alarm"]]


def second_chance(is_wanted, share):
    """Dice that are sometimes thrown again if they miss. `is_wanted` gives None where nothing is at stake."""

    def throw(random, board):
        dice = fair_dice(random, board)
        return fair_dice(random, board) if is_wanted(board, dice) is False and random.random() < share else dice

    return throw


BIASES = {
    "doubles": second_chance(lambda board, dice: dice[0] == dice[1], 0.3),
    "entering": second_chance(
        lambda board, dice: any(board.opponent[d] < 2 for d in dice) if board.mover[BAR] else None, 0.5
    ),
    "shots": second_chance(
        lambda board, dice: (max(dice), min(dice)) in shots if (shots := hitting_rolls(board)) else None, 0.3
    ),
}


@pytest.mark.parametrize("test", BIASES)
def test_each_planted_bias_is_caught_by_its_own_test(test):
    assert alarms(throws(range(120), BIASES[test]))[0] == test


def test_fair_dice_seldom_raise_an_alarm(monkeypatch):
    """At a true rate of 5%, more than 10 alarms in 100 collections has a chance of about 1%."""
    monkeypatch.setattr(significance, "_SIMULATIONS", 5000)
    assert sum(bool(alarms(throws(range(start, start + 8)))) for start in range(0, 800, 8)) <= 10


def test_exact_and_normal_tails_agree_with_scipy():
    few = significance.rate_test(np.arange(30) < 11, np.full(30, 1 / 6))
    assert few.p == pytest.approx(2 * stats.binom.sf(10, 30, 1 / 6))
    many = significance.rate_test(np.arange(6000) < 1070, np.full(6000, 1 / 6))
    assert many.p == pytest.approx(stats.binomtest(1070, 6000, 1 / 6).pvalue, rel=0.1)
    counts = np.array([90, 110, 95, 130, 85, 90])
    assert significance.shares_test(counts, np.full(6, 1 / 6)).p == pytest.approx(stats.chisquare(counts).pvalue)


def test_holm_and_the_smallest_detectable_bias():
    assert significance.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])
    assert significance.detectable_bias(np.sqrt(5 / 36 / 1000), 1) == pytest.approx(0.033, abs=0.0005)


def test_a_serial_dependence_is_caught():
    last = [(1, 2)]

    def sticky(random, board):
        last[0] = last[0] if random.random() < 0.1 else fair_dice(random, board)
        return last[0]

    assert {"repeats", "serial pips"} <= set(alarms(throws(Random(1).sample(range(999), 60), sticky)))


def test_entries_and_shots_are_held_against_their_exact_chances(tmp_path):
    text = transcript(set_position({BAR: 1}, {6: 2, 5: 2, 4: 2, 1: 1}), "1) 64:")
    tests = bgtools.load(write(tmp_path / "a.mat", text)).dice("Ada").tests.set_index("test")
    assert list(tests.loc["entering", ["n", "observed", "expected"]]) == [1, 0, 27 / 36]
    assert list(tests.loc["shots", ["n", "observed", "expected"]]) == [
        1,
        0,
        pytest.approx(9 / 36),
    ]  # 31 must enter with the 3


def test_duplicates_and_opening_rolls_are_left_out(tmp_path):
    bgtools.convert(CLUB, tmp_path, to="sgf", anonymize=True)
    once, twice = bgtools.load(CLUB), bgtools.load(CLUB, tmp_path).dice()
    assert twice.tests.equals(once.dice().tests)
    assert (twice.duplicates, twice.throws.query("player == '(all)'")["count"].sum()) == (
        12,
        len(once.rolls) - len(once.games),
    )
    assert twice.verdict.startswith("No evidence of bias")


def test_an_unknown_player_is_an_error_that_offers_names():
    done = run("dice", CLUB, "--player", "Nobody")
    assert (done.returncode, "Bo Blot" in done.stderr) == (2, True)


def test_a_copy_saved_midway_adds_no_rolls(tmp_path):
    whole = write(tmp_path / "whole.mat", random_transcript(1, 1))
    write(tmp_path / "early.mat", "\n".join(whole.read_text().splitlines()[:-6]))
    both = bgtools.load(tmp_path).dice()
    assert (both.duplicates, both.tests.equals(bgtools.load(whole).dice().tests)) == (1, True)


@pytest.mark.parametrize("dances, left_out", [(["66"] * 6, True), (["66", "21", "66", "43", "52", "66"], False)])
def test_a_stock_roll_for_every_dance_is_no_evidence(tmp_path, dances, left_out):
    closed = set_position(dict.fromkeys(range(1, 7), 2) | {24: 3}, {BAR: 1})
    starts = [24, 24, 24, 21, 21, 21]
    rows = [
        f"{n + 1}) 21: {start}/{start - 3} | {dice}:"
        for n, (start, dice) in enumerate(zip(starts, dances, strict=True))
    ]
    assert (
        "Left out: 1 match" in bgtools.load(write(tmp_path / "a.mat", transcript(closed, *rows))).dice().verdict
    ) is left_out


@pytest.mark.parametrize(("doubles", "rolls"), [(7, 19), (0, 10), (3, 3), (180, 1000)])
def test_a_rates_interval_is_exact_and_agrees_with_its_p_value(doubles, rolls):
    outcome = significance.rate_test(np.arange(rolls) < doubles, np.full(rolls, 1 / 6))
    assert outcome.interval == pytest.approx(tuple(stats.binomtest(doubles, rolls).proportion_ci()))
    assert (outcome.interval[0] < 1 / 6 < outcome.interval[1]) == (outcome.p > 0.05)
