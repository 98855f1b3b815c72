import json

import numpy as np
import pandas as pd
import pytest

import bgtools
from bgtools import BgtoolsError, Position
from bgtools.analysis.exact.answers import exact_answer
from bgtools.analysis.questions import Question
from bgtools.analysis.rollouts import batches
from bgtools.analysis.rollouts.batches import Batch
from bgtools.analysis.rollouts.decisions import Plays
from bgtools.analysis.rollouts.estimates import Rollout
from bgtools.cli.app import app
from bgtools.model.verdicts import Chances
from bgtools.rules import match_equity
from tests.support import ROOT, set_position, transcript, write

THREE_ROLLS = Position("XGID=-F----------------------f-:0:0:1:00:0:0:0:0:10")
RACE = Position("XGID=--BBBB--------------bbbb--:0:0:1:00:0:0:0:0:10")
PASS = Position("XGID=-BBBBB-------------bbbbb--:0:0:1:00:0:0:0:0:10")
CLOSE = ["3/off", "2/1 2/off"]  # of a 21 in RACE
# The player on turn bears off at once, and the opponent has all fifteen checkers left.
GAMMON = Position("XGID=-B----------------o-------:0:0:1:00:0:0:0:0:10")
WORSE = Position("XGID=-BBBB-------------------f-:0:0:1:00:0:0:0:0:10")


def rolled(position, plays=None, **options):
    return position.rollout(plays, **{"trials": 144, "depth": "quick", "jobs": 1} | options).set_index("action")


@pytest.fixture
def played(monkeypatch, empty_cache):
    """The batches that the engine is asked for."""
    calls, play = [], batches.play_batch
    monkeypatch.setattr(batches, "play_batch", lambda *asked: calls.append(asked) or play(*asked))
    return calls


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        try:
            app.main([*map(str, arguments), "--depth", "quick", "--jobs", "1"], standalone_mode=False)
        except SystemExit as end:
            assert end.code == 0
        return capsys.readouterr()

    return run


def test_a_solved_position_gets_its_exact_value_and_no_game_is_played(played, printed):
    table = rolled(THREE_ROLLS)
    assert list(table.index) == ["double, pass", "double, take", "no double"]
    assert list(table["equity"]) == list(table["exact_equity"]) == pytest.approx([1, 1.1512, 0.7685], abs=0.0001)
    assert list(table["win"]) == pytest.approx([0.7878] * 3, abs=0.0001)
    assert list(table["chance_best"]) == [1, 0, 0]
    assert not table[["se", "margin", "loss_se", "trials"]].to_numpy().any()
    assert "solved, so no games were played" in printed("rollout", THREE_ROLLS.xgid).out
    assert not played


def test_every_solved_cube_action_is_the_right_one():
    for known in pd.read_csv(ROOT / "tests/data/bearoffs.tsv", sep="\t").itertuples():
        equities = rolled(Position(known.xgid))["equity"]
        assert list(equities[["no double", "double, take"]]) == pytest.approx(
            [known.no_double, known.double_take], abs=0.0001
        )


@pytest.mark.parametrize("rules", ["0:0:0:0", "2:4:0:7"])
@pytest.mark.parametrize("board", ["-AABB-A--------------bbba-", "--BBBB--------------bbbb--"])
def test_a_bear_off_just_beyond_the_solver_rolls_out_to_its_true_value(board, rules):
    position = Position(f"XGID={board}:0:0:1:00:{rules}:10")
    true, table = exact_answer(Question(position._situation, cube_action="double")).cube, rolled(position, trials=360)
    assert table["exact_equity"].isna().all()
    for action, equity in (("no double", true.no_double), ("double, take", true.double_take)):
        assert abs(table["equity"][action] - equity) <= 3 * table["se"][action] + 1e-5 < 0.01
    assert table["win"]["no double"] == pytest.approx(true.chances.win, abs=0.003)


def test_a_double_is_answered_from_the_takers_side():
    table = rolled(THREE_ROLLS.double())
    assert table["equity"].to_dict() == pytest.approx({"pass": -1, "take": -1.1512}, abs=0.0001)
    assert table["win"]["take"] == pytest.approx(0.2122, abs=0.001)


def test_a_play_allows_for_the_opponents_double():
    before = Position("XGID=-H----------------------f-:0:0:1:21:0:0:0:0:10")
    (row,) = rolled(before).itertuples()
    assert (row.equity, row.se, row.win) == (-1, 0, pytest.approx(0.2122, abs=0.001))
    assert rolled(before.at(cube=2, cube_owner="player"))["equity"].iloc[0] == pytest.approx(-0.5756, abs=0.01)


def test_a_play_that_ends_the_game_is_worth_its_result():
    assert rolled(GAMMON.roll(2, 1), "1/off(2)")[["equity", "win_gammon"]].to_numpy().tolist() == [[2, 1]]


def test_jacoby_takes_the_gammon_from_a_centred_cube():
    assert rolled(GAMMON)["equity"].to_dict() == {"no double": 2, "double, pass": 1, "double, take": 4}
    assert rolled(GAMMON.at(jacoby=True))["equity"].to_dict() == {"no double": 1, "double, pass": 1, "double, take": 4}


def test_a_beaver_is_offered_only_where_the_rules_allow_it():
    table = rolled(WORSE.at(beavers=True).double())
    assert (table.index[0], table["equity"]["beaver"]) == (
        "beaver",
        pytest.approx(2 * table["equity"]["take"], abs=1e-5),
    )
    assert "beaver" not in rolled(WORSE.double()).index
    assert "beaver" not in rolled(Position(WORSE.xgid.replace(":00:0:0:0:0:10", ":D:0:0:2:0:1"))).index


@pytest.mark.parametrize(("rules", "truncate"), [("0:0:0:0", 0), ("0:0:0:0", 1), ("3:4:0:7", 0)])
def test_a_cube_at_its_limit_is_dead(rules, truncate):
    position = Position(f"XGID=--BBBB--------------bbbb--:0:0:1:00:{rules}:1")
    take, stakes = rolled(position, truncate=truncate).loc["double, take"], position._situation.stakes
    worth = match_equity.scale(stakes, 0, 2).worth(2 * take["win"] - 1)
    assert take["equity"] == pytest.approx(match_equity.scale(stakes, 0, 1).equity(worth), abs=1e-4)
    assert rolled(Position(f"{position.xgid}0"))["equity"]["double, take"] < take["equity"] - 0.05


def test_the_score_and_the_crawford_rule_count():
    crawford = rolled(RACE.at(length=7, score=(5, 6)))
    assert crawford["equity"].to_dict() == {"roll": pytest.approx(2 * crawford["win"]["roll"] - 1, abs=0.001)}
    after = rolled(RACE.at(length=7, score=(5, 6), crawford=False)).loc["double, take"]
    assert after["equity"] == pytest.approx(after["win"] / 0.5 * 2 - 1, abs=0.05)  # a single win leaves an even match


def test_what_cannot_be_priced_is_refused():
    for position, plays, options, reason in [
        (RACE.at(length=40), None, {}, "table ends"),
        (RACE.double().drop(), None, {}, "game is over"),
        (RACE, "3/off", {}, "no dice"),
        (RACE.roll(2, 1), "5/off", {}, "illegal"),
        (RACE, None, {"trials": 0}, "trials is a whole number"),
        (RACE, None, {"trials": 10**9}, "to 1,000,000"),
        (RACE, None, {"seed": 1.5}, "seed is a whole number"),
        (RACE, None, {"depth": "4"}, "no depth"),
    ]:
        with pytest.raises(BgtoolsError, match=reason):
            rolled(position, plays, **options)


def test_every_candidate_gets_the_same_dice_and_every_batch_its_own(played):
    assert len(rolled(RACE.at(length=1).roll(2, 1), [*CLOSE, "3/1 1/off"])) == 2
    seeds = {}
    for start, seed, *_ in played:
        seeds.setdefault(start, set()).add(seed)
    first, second = seeds.values()
    assert (first, len(first)) == (second, 4)


def test_a_seed_gives_the_same_on_any_number_of_cores():
    options = {"cache": False, "seed": 5, "trials": 1296, "stop": True}
    alone = rolled(PASS, **options)
    assert alone["trials"].iloc[0] == 324
    assert alone.equals(rolled(PASS, **options, jobs=2))
    assert not alone["equity"].equals(rolled(PASS, **options | {"seed": 6})["equity"])


def test_the_threads_of_a_dask_worker_give_the_same(empty_cache):
    distributed = pytest.importorskip("distributed")
    settings = {"processes": False, "protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **settings) as cluster:
        remote = rolled(RACE, cache=False, trials=144, scheduler=cluster.scheduler_address)
    assert remote.equals(rolled(RACE, cache=False, trials=144))
    assert not empty_cache.exists()


def test_only_a_rollout_without_a_number_of_trials_stops_by_itself():
    assert rolled(PASS, trials=None)["trials"].iloc[0] == 324
    assert rolled(PASS, trials=720)["trials"].iloc[0] == 720


def test_an_interrupted_rollout_goes_on_from_where_it_stopped(played, monkeypatch):
    whole, play = rolled(RACE, cache=False), batches.play_batch
    played.clear()

    def interrupted(*asked):
        if len(played) == 5:
            raise KeyboardInterrupt
        return play(*asked)

    monkeypatch.setattr(batches, "play_batch", interrupted)
    with pytest.raises(KeyboardInterrupt):
        rolled(RACE)
    monkeypatch.setattr(batches, "play_batch", play)
    assert rolled(RACE).equals(whole)
    assert len(played) == len(set(played)) == 8


def test_a_damaged_cache_entry_is_played_again(empty_cache, caplog):
    whole = rolled(RACE)
    for path in empty_cache.rglob("*.json.z"):
        path.write_bytes(path.read_bytes()[:-9])
    assert rolled(RACE).equals(whole)
    assert "is damaged" in caplog.text


def test_errors_are_paired():
    first, gaps = np.linspace(-1, 1, 144), np.tile([0.11, -0.09], 72)
    starts, chances = {"first": RACE._situation, "second": WORSE._situation}, Chances(0.5, 0, 0, 0, 0)
    games = {start: [Batch(list(-e), chances)] for start, e in zip(starts.values(), (first, first - gaps), strict=True)}
    leader, second = Rollout(Plays(starts, set()), games, {}).options
    assert leader.equity.se == pytest.approx(first.std(ddof=1) / 12, abs=1e-5)
    assert second.loss == pytest.approx((0.01, 0.008362, 1.976692 * 0.008362, None), abs=1e-5)
    assert leader.chance_best == pytest.approx(0.883, abs=0.006)  # Student's t at 1.196, with 143 degrees of freedom
    assert leader.chance_best + second.chance_best == pytest.approx(1, abs=0.001)


def test_the_standard_error_is_the_spread_over_seeds():
    rows = pd.DataFrame([rolled(PASS.double(), seed=seed, cache=False).loc["take"] for seed in range(16)])
    assert 0.6 < rows["equity"].std() / np.sqrt(np.mean(rows["se"] ** 2)) < 1.4


def test_trials_are_rounded_up_and_too_few_have_no_error(printed):
    out, err = printed("rollout", RACE.xgid, "--trials", 100, "--format", "json")
    assert "--trials 100 becomes 108" in err
    rows = json.loads(out)["rollouts"]
    assert {(row["trials"], row["se"], row["loss_se"], row["chance_best"]) for row in rows} == {(108, None, None, None)}
    assert "too few" in printed("rollout", RACE.xgid, "--trials", 100).out


@pytest.fixture
def blunders(tmp_path):
    """Ada wastes a roll. Then Bo misses a cash, Ada doubles too early, and Bo passes."""
    setup = set_position({1: 4, 2: 2}, {1: 6})
    rows = [setup, "1) 21: 2/off 2/1 | 21: 1/off 1/off", "2) Doubles => 2 | Drops", "Wins 1 point"]
    return write(tmp_path / "match.mat", transcript(*rows, length=0))


def test_the_play_made_in_a_file_is_rolled_out_and_marked(blunders, printed):
    out = printed("rollout", blunders, "--game", 1, "--roll", 1, "--trials", 144).out
    assert [line.split()[1:3] for line in out.splitlines() if line.endswith("played")] == [["2/1", "2/off"]]
    assert "The best of these is 2/off 1/off" in out


def test_analyze_rolls_out_the_largest_errors(blunders, printed):
    analysis = bgtools.load(blunders, jobs=1).analyze("quick")
    errors = analysis.rollout(9, depth="quick")
    assert set(errors["play"]) == {"2/1 2/off", "no double", "double", "pass"}
    assert errors["loss"].is_monotonic_decreasing
    assert list(errors["rollout_loss"]) == pytest.approx(list(errors["loss"]), abs=0.0001)
    assert list(errors["exact_loss"]) == pytest.approx(list(errors["loss"]), abs=0.0001)
    assert (errors["chance_error"] > 0.99).all()
    rows = json.loads(printed("analyze", blunders, "--rollout", 2, "--format", "json").out)["rollouts"]
    assert [row["rollout_loss"] for row in rows] == list(errors["rollout_loss"][:2])
    assert f"{errors['rollout_loss'][0]:.3f}" in printed("analyze", blunders, "--rollout", 1).out.split("rolled out")[1]


def test_a_cube_action_chooses_the_decision_that_is_rolled_out():
    assert set(rolled(THREE_ROLLS, "take").index) == {"take", "pass"}
    assert "no double" in rolled(THREE_ROLLS.double(), "double").index
