import bgsage
import numpy as np
import pandas as pd
import pytest

import bgtools
from bgtools import BgtoolsError, Position
from bgtools.analysis import engines
from bgtools.analysis.depths import DEPTHS, Look
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import pack
from bgtools.analysis.outlook import Outlook
from bgtools.analysis.questions import Question
from bgtools.analysis.search import answer
from bgtools.notation.xgid import from_xgid
from bgtools.rules.board import make_board
from bgtools.rules.plays import ROLLS, ways
from bgtools.rules.stakes import LEFT, Cube, Situation, Stakes
from tests.support import FAULTY, OPENING, game, run, run_json, set_position, transcript, write

MIDDLE = "XGID=-a--B-DBC---cC--ac-e-b--A-:{cube}:1:00:{rules}:10"
STATES = {
    "match": ("0:0", "2:1:0:7"),
    "owned cube": ("1:1", "0:3:0:7"),
    "post-Crawford": ("0:0", "3:6:0:7"),
    "money": ("0:0", "0:0:0:0"),
    "Jacoby": ("0:0", "0:0:1:0"),
    "Crawford": ("0:0", "3:6:1:7"),
}


def analysed(tmp_path, text):
    return bgtools.load(write(tmp_path / "a.mat", text), jobs=1).analyze("quick")


@pytest.fixture(scope="module")
def public_engine():
    return bgsage.BgBotAnalyzer(eval_level="2ply")


@pytest.mark.parametrize("state", STATES)
def test_resident_networks_agree_with_bgsages_public_interface(public_engine, state):
    situation = from_xgid(MIDDLE.format(cube=STATES[state][0], rules=STATES[state][1]))
    stakes, cube = situation.stakes, (situation.cube.value, "centered" if situation.cube.owner is None else "player")
    rules = {
        "away1": stakes.away(0),
        "away2": stakes.away(1),
        "is_crawford": stakes.crawford,
        "jacoby": stakes.jacoby,
        "beaver": False,
    }
    best = public_engine.checker_play(pack(situation.board), 5, 2, *cube, **rules).moves[0]
    assert engine().price(situation, [best.board], 2)[0].equity == pytest.approx(best.equity, abs=0.01)
    if not stakes.crawford:
        theirs = public_engine.cube_action(pack(situation.board), *cube, **rules)
        ours = answer(Question(situation, cube_action="double"), DEPTHS["quick"]._replace(cube_doubts=())).cube
        assert ours[:2] == pytest.approx((theirs.equity_nd, theirs.equity_dt), abs=0.015)


@pytest.mark.parametrize(
    "xgid",
    [
        MIDDLE.format(cube="1:1", rules="0:3:0:7"),
        MIDDLE.format(cube="2:1", rules="0:0:0:0"),
        "XGID=---BBBCCC----------cccbbb-:0:0:1:00:0:0:3:0:10",  # a beaver
    ],
)
def test_the_short_rollout_agrees_with_the_search(xgid):
    outlook = Outlook(engine(), from_xgid(xgid))
    searched, rolled = outlook.cube(Look(3)), outlook.cube(Look(3, batches=1))
    assert (searched.plies, rolled.plies) == (3, None)
    assert rolled[:2] == pytest.approx(searched[:2], abs=0.08)
    assert rolled.chances.win == pytest.approx(searched.chances.win, abs=0.02)


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("side", [0, 1])
def test_a_play_priced_roll_by_roll_agrees_with_the_engines_own_search(state, side):
    """Not to the last digit, since the two choose the replies with different networks."""
    situation = from_xgid(MIDDLE.format(cube=STATES[state][0], rules=STATES[state][1]))
    situation = situation._replace(board=situation.board.flipped(), side=1) if side else situation
    board = engine().plays(situation, (2, 1))[-1].board
    ours, theirs = Outlook(engine(), situation).price(board, Look(3)), engine().price(situation, [board], 3)[0]
    assert (ours.equity, ours.chances.win) == pytest.approx((theirs.equity, theirs.chances.win), abs=0.015)


def test_a_sampled_look_claims_only_the_depth_that_every_roll_reached():
    outlook = Outlook(engine(), from_xgid(MIDDLE.format(cube="0:0", rules="2:1:0:7")))
    board = engine().plays(outlook.situation, (5, 2))[0].board
    assert [outlook.price(board, look).plies for look in (Look(3, 14), Look(3), Look(4, 4))] == [2, 3, 3]


def test_a_sample_adds_what_one_more_ply_changes():
    outlook = Outlook(engine(), from_xgid(MIDDLE.format(cube="0:0", rules="2:1:0:7")))
    sample = [(6, 4), (3, 2), (5, 1), (3, 3)]
    change = np.average(np.subtract(outlook.after(sample, 2), outlook.after(sample, 1)), weights=[2, 2, 2, 1])
    assert outlook.no_double(Look(3, 4)).equity == pytest.approx(outlook.no_double(Look(2)).equity + change)
    assert abs(change) > 0.001


def test_a_short_rollout_does_not_depend_on_what_was_asked_before():
    situation = from_xgid("XGID=---BBBCCC---------cccbbb--:0:0:1:00:2:1:0:7:10")
    first, other, again = (Outlook(engine(), situation).no_double(Look(3, batches=n)) for n in (1, 2, 1))
    assert first == again != other


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_double_that_reaches_the_cube_limit_leaves_no_redouble(depth):
    """The doubler bears off at once with 25 rolls of the 36, and the taker with 26."""
    situation = Situation(make_board({2: 1, 3: 1}, {2: 2}), LEFT, None, Cube(4, LEFT), Stakes(cube_limit=8))
    cube = answer(Question(situation, cube_action="take"), DEPTHS[depth]).cube
    assert cube.double_take == pytest.approx(2 * (1 - 2 * 11 / 36 * 26 / 36), abs=0.001)


@pytest.mark.parametrize("state", STATES)
def test_luck_averages_to_zero_over_the_rolls(state):
    situation = from_xgid(MIDDLE.format(cube=STATES[state][0], rules=STATES[state][1]))
    lucks = [answer(Question(situation._replace(dice=dice)), DEPTHS["quick"]).roll.luck for dice in ROLLS]
    assert np.average(lucks, weights=[*map(ways, ROLLS)]) == pytest.approx(0, abs=0.01)
    assert np.std(lucks) > 0.05


def test_standard_luck_looks_a_ply_further_and_averages_to_zero():
    situation = from_xgid(MIDDLE.format(cube="0:0", rules="2:1:0:7"))
    shallow, deep = (
        [answer(Question(situation._replace(dice=dice)), depth._replace(stages=())).roll.luck for dice in ROLLS]
        for depth in (DEPTHS["quick"], DEPTHS["standard"])
    )
    assert np.average(deep, weights=[*map(ways, ROLLS)]) == pytest.approx(0, abs=1e-5)
    assert 0.002 < np.std(np.subtract(deep, shallow)) < 0.05


def test_luck_allows_for_the_opponents_double():
    """After the Crawford game the trailer doubles at once, which the bare network does not see."""
    situation = from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:1:0:3:10")
    lucks = [answer(Question(situation._replace(dice=dice)), DEPTHS["quick"]).roll.luck for dice in ROLLS]
    assert np.average(lucks, weights=[*map(ways, ROLLS)]) == pytest.approx(0, abs=0.01)


def test_opening_luck_includes_winning_the_start():
    start = from_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:3:0:7:10")

    def mean_luck(side):
        openings = [start._replace(side=side, dice=dice) for dice in ROLLS if dice[0] != dice[1]]
        return np.mean([answer(Question(s._replace(is_opening=True)), DEPTHS["quick"]).roll.luck for s in openings])

    assert mean_luck(0) == pytest.approx(mean_luck(1), abs=1e-4)
    assert 0.01 < mean_luck(0) < 0.1


def test_a_last_roll_has_its_exact_luck_and_cube_equities(tmp_path):
    """Checkers on the 5 and 2 points come off with 19 rolls of the 36."""
    analysis = analysed(tmp_path, transcript(set_position({5: 1, 2: 1}, {1: 1}), "1) Doubles => 2 | Drops", length=0))
    double, passed = (row for _, row in analysis.cubes.iterrows())
    assert (double["no_double"], double["double_take"]) == pytest.approx((2 / 36, 4 / 36), abs=1e-3)
    assert (passed["player"], passed["error"], passed["loss"]) == ("Bo", "wrong pass", pytest.approx(32 / 36, abs=1e-3))
    rolled = analysed(tmp_path, transcript(set_position({5: 1, 2: 1}, {1: 1}), "1) 65: 5/off 2/off", length=1)).rolls
    assert (rolled["luck"][0], rolled["luck_mwc"][0]) == pytest.approx((34 / 36, 17 / 36), abs=1e-3)


def test_a_bad_opening_play_is_a_blunder_with_its_alternatives(tmp_path):
    analysis = analysed(tmp_path, transcript("1) 31: 6/2 | 42: 8/4 6/4"))
    assert list(analysis.rolls["best"]) == ["8/5 6/5", "8/4 6/4"]
    assert (analysis.rolls["grade"][0], analysis.rolls["loss"][1]) == ("blunder", 0)
    options = analysis.alternatives.query("roll == 1")
    assert list(options.query("played")["loss"]) == [analysis.rolls["loss"][0]]
    assert 0.5 < options["win"].iloc[0] < 0.6


def test_the_result_is_luck_plus_skill_plus_a_small_remainder(club):
    players = club.players.query("unit == 'mwc'")
    assert list(players["result"]) == pytest.approx(list(players["won"].astype(float) - 0.5))
    decisions = pd.concat([club.rolls, club.cubes], ignore_index=True)
    gains = (
        (decisions["luck_mwc"].fillna(0) - decisions["loss_mwc"].fillna(0))
        .groupby([decisions["file"], decisions["player"]])
        .sum()
    )
    unexplained = [p.result - gains[p.file, p.player] + gains[p.file, p.opponent] for p in players.itertuples()]
    assert list(players["remainder"]) == pytest.approx(unexplained, abs=1e-4)
    assert players["remainder"].abs().mean() < 0.1 < players["net_luck"].abs().mean()


def test_a_walkover_is_neither_luck_nor_skill(tmp_path):
    winner = analysed(tmp_path, transcript("1) 31: 8/5 6/5", "Wins 1 point", length=1)).players.iloc[0]
    assert 0.4 < winner["resigned"] == pytest.approx(winner["remainder"], abs=0.01)


def test_an_unfinished_game_counts_for_the_chances_reached(tmp_path):
    analysis = analysed(tmp_path, transcript("1) 31: 8/5 6/5", length=1))
    assert analysis.players["result"][0] == pytest.approx(analysis.rolls["mwc"][0] - 0.5)
    assert abs(analysis.players["remainder"][0]) < 0.01 < analysis.players["result"][0]


def test_mean_luck_on_fair_dice_is_near_zero(club):
    assert abs(club.rolls["luck"].mean()) < 3 * club.rolls["luck"].sem() < 0.025


def test_best_and_played_are_compared_at_one_depth(club):
    plies = club.alternatives.query("rank == 1 or played").groupby(["file", "game", "roll"])["plies"]
    assert set(plies.nunique(dropna=False)) == {1}


def test_players_add_up_their_rows(club):
    summed = club.decisions.groupby(["file", "player"])["loss"].agg(["sum", "size"])
    players = club.players.set_index(["file", "player"]).loc[summed.index]
    assert list(players["pr"]) == pytest.approx(list(500 * summed["sum"] / summed["size"]), abs=1e-3)


def test_the_crawford_game_and_a_dead_cube_have_no_cube_decision(tmp_path):
    lines = [*OPENING, "2) 61: 13/7 8/7"]
    text = (
        transcript(*lines, "Wins 2 points", length=3)
        + game(2, (2, 0), *lines, "| Wins 1 point")
        + game(3, (2, 1), *lines)
    )
    cubes = analysed(tmp_path, text).cubes
    assert list(zip(cubes["game"], cubes["player"], strict=True)) == [(1, "Bo"), (1, "Ada"), (3, "Bo")]
    assert cubes["error"].iloc[-1] == "missed double"


@pytest.mark.parametrize(
    "options, reason",
    [({"length": 26}, "table ends at 25"), ({"tags": '; [Crawford "Off"]\n'}, "assumes the Crawford rule")],
)
def test_what_the_engine_cannot_price_is_declined_by_name(tmp_path, options, reason):
    players = analysed(tmp_path, transcript(*OPENING, **options)).players
    assert players[["pr", "loss", "luck"]].isna().all(axis=None)
    assert (list(players["unpriced"]), reason in players["declined"][0]) == ([1, 1], True)


def test_no_figure_rests_on_a_guess():
    analysis = bgtools.load(FAULTY / "wrong-die.mat").analyze("quick")
    guessed = analysis.rolls.query("inferred")
    assert len(guessed) == analysis.players["unpriced"].sum() > 0
    assert guessed[["loss", "luck"]].isna().all(axis=None)
    assert "left out of these figures" in run("analyze", FAULTY / "wrong-die.mat", "--depth", "quick").stdout


def test_deeper_depths_look_further_at_an_error(tmp_path):
    matches = bgtools.load(write(tmp_path / "a.mat", transcript("1) 31: 6/2")))
    assert [matches.analyze(depth).rolls["plies"][0] for depth in ("quick", "standard")] == [2, 3]
    with pytest.raises(BgtoolsError, match="no depth 'fast'"):
        matches.analyze("fast")


def test_a_hint_gives_the_cube_action():
    assert Position("XGID=-B----------------------b-:0:0:1:00:0:0:0:0:10").hint("quick")["action"][0] == "double, pass"


def test_a_hint_on_a_pending_double_is_for_the_player_who_answers():
    hints = Position("XGID=---BBBCCC----------cccbbb-:0:0:1:D:0:0:2:0:10").hint("quick")
    assert list(hints["action"]) == ["beaver", "take", "pass"]
    assert list(hints["equity"]) == pytest.approx([4, 2, -1], abs=0.1)
    assert (hints["loss"][0], hints["win"][0] > 0.9) == (0, True)


def test_every_cube_decision_can_be_shown(tmp_path):
    doubled = ["2) Doubles => 2 | Takes", "3) 65: 24/13 | Doubles => 4", "4) Drops | Wins 2 points"]
    path = write(tmp_path / "a.mat", transcript(*OPENING, *doubled))
    cubes = bgtools.load(path).analyze("quick").cubes
    offers = cubes[cubes["action"].isin(["no double", "double"])]
    assert list(offers["before_roll"]) == [2, 3, 4]
    for roll, xgid in zip(offers["before_roll"], offers["xgid"], strict=True):
        shown = run_json("show", path, "--before-roll", roll, "--hint", "--depth", "quick")
        assert shown["hints"] == run_json("show", xgid, "--hint", "--depth", "quick")["hints"]
    assert run("show", path, "--roll", 1, "--before-roll", 1).returncode == 2


def test_without_the_engine_only_analysis_fails(tmp_path):
    env = {"PYTHONPATH": str(write(tmp_path / "bgbot_cpp.py", "raise ImportError('wrong processor')").parent)}
    path = FAULTY / "wrong-score.mat"
    assert (run("audit", path, env=env).returncode, run("dice", path, env=env).returncode) == (1, 0)
    done = run("analyze", path, "--no-cache", env=env)
    assert (done.returncode, "wrong processor" in done.stderr) == (2, True)


def test_a_real_match_comes_near_xgs_figures(xg_folder):
    ours = bgtools.load(xg_folder / "match_with_comment.mat", jobs=1).analyze()
    theirs = bgtools.load(xg_folder / "match_with_comment.xg").analyze(stored=True)
    assert list(ours.players["pr"]) == pytest.approx(list(theirs.players["pr"]), abs=1)
    assert ours.rolls["luck"].corr(theirs.rolls["luck"]) > 0.97


def test_a_game_that_ends_unpriced_is_not_put_down_to_its_resignation(tmp_path):
    rows = ["1) 65: 24/13 | 65: 24/13", "2) 21: 13/9 |", "Wins 1 point"]
    analysis = analysed(tmp_path, transcript(*rows, length=1))
    assert analysis.rolls["inferred"].iloc[-1] and list(analysis.players["resigned"]) == [0, 0]


def test_the_cached_analysis_of_another_search_is_not_served(tmp_path, empty_cache, monkeypatch):
    text = transcript(*OPENING)
    with monkeypatch.context() as earlier:
        earlier.setattr(engines, "SEARCH_VERSION", 3)
        old_label, stale = engines.engine_name(), analysed(tmp_path, text).rolls
    entries = set(empty_cache.rglob("*.json.z"))
    assert len(analysed(tmp_path, text).rolls) == len(stale)
    assert set(empty_cache.rglob("*.json.z")) > entries
    assert (engines.is_our_engine(old_label), engines.is_our_engine("eXtreme Gammon")) == (True, False)
