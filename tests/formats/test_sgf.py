import pytest

import bgtools
from bgtools.audit.resolved import resolved_record
from bgtools.formats.writing import write_matches
from bgtools.rules.board import pips
from tests.support import DATA, audited, faults, run, write

INPUTS = DATA / "inputs"
ROLLOUT = "X ver 3 Score {} 0.16 Trials 4 Output 0.55 0.17 7.8e-03 0.11 0 0.16 0.51 StdDev 0 0 0 0 0 0 0"


def text_of(name):
    return (INPUTS / name).read_text(encoding="utf-8")


def stored(path):
    return bgtools.load(path).analyze(stored=True)


def sgf(nodes="", root="AP[GNU Backgammon:1.07]RU[Crawford]", length=5):
    return f"(;FF[4]GM[6]MI[length:{length}][game:0][ws:0][bs:0]PW[Ada]PB[Bo]{root}{nodes})"


@pytest.mark.parametrize("name", ["resign-nodes.sgf", "point-range.sgf", "no-crawford.sgf", "no-cube.sgf"])
def test_what_sgf_allows_is_no_fault(name):
    assert faults(text_of(name)) == []


@pytest.mark.parametrize("result", ["RE[W+2R]", ""])
def test_only_an_accepted_resignation_ends_the_game(result):
    match = audited(text_of("resign-nodes.sgf").replace("RE[W+2R]", result))
    assert (len(match.games[0].turns), match.score, match.faults) == (3, (2, 0), [])


def test_a_range_stands_for_each_of_its_points():
    board = audited(text_of("point-range.sgf")).games[0].turns[0].before
    assert [(sum(side[1:]), pips(side)) for side in board] == [(12, 42), (12, 42)]


@pytest.mark.parametrize(
    "root, crawford, cube_limit",
    [
        ("AP[GNU Backgammon:1.07]", False, 0),
        ("RU[Crawford]", True, 0),
        ("RU[NoCube]", False, 1),
        ("RU[NoCube:Crawford]", True, 1),
        ("AP[bgtools:0.1.0]RU[]", False, 0),
        ("AP[bgtools:0.1.0]", True, 0),
    ],
)
def test_the_rules_are_read_and_written_back(root, crawford, cube_limit):
    match = audited(sgf(";W[31hefe]", root))
    text, losses = write_matches([resolved_record(match)], "sgf")
    assert (match.record.rules.crawford, match.record.rules.cube_limit) == (crawford, cube_limit)
    assert (audited(text).record.rules, losses) == (match.record.rules, [])


def test_a_cube_rollout_is_stored_analysis_like_any_other():
    analysis = stored(INPUTS / "cube-rollout.sgf")
    take = analysis.cubes.iloc[1]
    assert (analysis.players["blunders"].sum(), take["error"]) == (1, "wrong take")
    assert (take["loss"], take["win"]) == pytest.approx((0.326, 0.8767), abs=0.0005)


def test_a_rolled_out_play_has_chances_but_no_plies(tmp_path):
    node = f";W[31mi]A[1][hefe {ROLLOUT.format('0.2')}][mi {ROLLOUT.format('-5e-02')}]LU[1e-01]"
    analysis = stored(write(tmp_path / "a.sgf", sgf(node)))
    assert (analysis.rolls["loss"][0], analysis.rolls["luck"][0]) == (0.25, 0.1)
    assert (analysis.alternatives["win_backgammon"][0], analysis.alternatives["plies"].isna().all()) == (0.0078, True)


def test_a_saved_hint_is_no_double():
    analysis = stored(INPUTS / "saved-hint.sgf")
    assert not audited(text_of("saved-hint.sgf")).games[0].cube_actions
    assert (analysis.players["blunders"].sum(), list(analysis.cubes["action"])) == (0, ["undecided"])


def test_a_hint_saved_while_a_double_awaits_its_answer_is_no_take():
    game = audited(text_of("saved-hint.sgf").replace(";B[double]", ";B[double];B[take]")).games[0]
    assert ([action.kind for action in game.cube_actions], game.faults) == (["double"], [])


def test_a_shallower_play_keeps_its_rank_and_shows_its_lead():
    rows = stored(INPUTS / "mixed-depth.sgf").alternatives
    assert (list(rows["plies"]), list(rows["loss"]), rows["play"][1]) == ([3, 1], [0, -0.1], "24/23 13/10")


def test_no_break_spaces_cost_no_analysis():
    plain, spaced = (audited(text_of("mixed-depth.sgf").replace(" ", space)) for space in " \u00a0")
    assert spaced.games[0].record.saved_rolls == plain.games[0].record.saved_rolls != {}


def test_stored_analysis_needs_no_crawford_rule(tmp_path):
    text = text_of("cube-rollout.sgf").replace("RU[Crawford]", "")
    assert list(stored(write(tmp_path / "a.sgf", text)).cubes["loss"]) == list(
        stored(INPUTS / "cube-rollout.sgf").cubes["loss"]
    )


def test_a_play_without_saved_analysis_is_unpriced_though_its_luck_is_saved(tmp_path):
    text = (DATA / "inputs" / "mixed-depth.sgf").read_text().rstrip().removesuffix(")") + ";B[42qusu]LU[0.1])"
    analysis = bgtools.loads(text).analyze(stored=True)
    assert analysis.rolls["declined"].fillna("").tolist() == ["", "the file holds no analysis of it"]
    assert analysis.players["unpriced"].tolist() == [0, 1]
    assert "1 roll left out" in run("analyze", write(tmp_path / "a.sgf", text), "--stored").stdout
