import json
import shutil
import subprocess
from random import Random

import pytest

import bgtools
from benchmarks import keys
from bgtools.analysis.difficulty import likely
from bgtools.api.draft import Draft
from bgtools.editor.match_file import MatchFile
from bgtools.errors import EngineError
from tests.support import CLUB

FAULTY = bgtools.sample_matches("faulty")
OPENING = ("31", "42", "61", "53 8/3 6/3", "Enter")
SHEET = ["31 8/5 6/5", "42 8/4 6/4", "61 13/7 8/7", "53 8/3 6/3"]


def opened(user, source, tmp_path):
    return user(MatchFile(tmp_path / shutil.copy(source, tmp_path)))


def test_the_next_dice_confirm_the_likeliest_play(ada):
    ada.type(*OPENING)
    assert ada.sheet == SHEET
    assert [turn.player for turn in ada.match.games[0].turns] == ["Ada", "Bo", "Ada", "Bo"]


def test_a_play_that_is_only_selected_is_not_saved_as_made(ada, user):
    ada.type("31")
    assert (ada.match.games[0].turns[0].play, ada.match.faults) == (None, ())
    again = user(MatchFile(ada.session.file.path))
    again.type("42", "Enter")
    assert again.sheet == SHEET[:2]


def test_the_bottom_die_is_typed_first_in_the_opening(ada):
    assert "double" in ada.type("33")["notice"]
    ada.type("13", "Enter")
    assert ada.match.games[0].turns[0].player == "Bo"


@pytest.mark.parametrize("typed", [" 24/23 13/10", ":13-10, 24-23", "13/10 24/23", "24/23 13/10", " 24 13 23 10"])
def test_a_play_can_be_typed(ada, typed):
    ada.type("31", typed, "Enter")
    assert ada.sheet == ["31 24/23 13/10"]
    ada.type("Undo", "Undo")
    assert ada.sheet == []


def test_text_that_is_no_legal_play_is_never_taken_for_one(ada):
    ada.type("21 24/23 6/4", "Enter", "64 8/2* 6/2", "Enter")
    assert ada.type("54 13/9")["choices"] == ["bar/20 13/9"]
    assert ada.type(" 13/8(")["choices"] and "cannot read" in ada.type("Enter")["notice"]
    assert not ada.type("Backspace")["choices"] and "bar" in ada.type("d")["notice"]
    assert ada.sheet[2:] == ["54 …"]


def test_a_faulty_file_opens_at_its_fault_and_only_its_corrections_change_plays(user, tmp_path):
    ada = opened(user, FAULTY / "two-slips.mat", tmp_path)
    assert ada.view["misfit"] and "still running" in ada.type("f")["notice"]
    ada.awaited("audit")
    ada.type("f")
    old, new = (
        [turn.written for turn in match.games[0].turns]
        for match in (bgtools.load(FAULTY / "two-slips.mat")[0], ada.match)
    )
    assert [cell for cell in new if cell not in old] == ["51: 13/8 6/5"]


def test_a_point_narrows_the_list(ada):
    every = ada.type("31")["choices"]
    assert ada.type(" 13")["choices"] == [play for play in every if "13/" in play] != every


def test_checkers_are_moved_by_clicks_and_drags(ada):
    ada.type("65")
    ada.do("click", 24, False)
    assert all("24/" in play for play in ada.view["choices"])
    ada.do("drag", 0, 13, 8)
    ada.type("21")
    assert ada.sheet[0] == "65 24/18 13/8"


def test_a_dance_needs_only_its_dice_and_may_be_typed_all_the_same(ada):
    ada.type("21 24/23 6/4", "Enter", "64 8/2* 6/2", "Enter", "66")
    assert ada.sheet[-1] == "66 cannot move" and ada.view["at"]["in_gap"]
    ada.type("Undo", "22 ", "Enter", "31")
    assert ada.sheet[2:] == ["22 cannot move", "31 …"]


def test_scores_and_the_crawford_game_follow(ada):
    ada.type("31", "dt", "42", "r", "ArrowDown", "Enter")
    assert [(game["score"], game["crawford"]) for game in ada.view["games"]] == [((0, 0), False), ((0, 4), True)]
    assert "Crawford" in ada.type("31", "d")["notice"]


def test_a_forgotten_double_changes_the_result_and_every_later_score(ada):
    ada.type(*OPENING, "r", "Enter", "31", "dp")
    ada.do("go", 0, 2)
    ada.type("dt")
    assert ada.sheet == [*SHEET[:2], "Doubles to 2", "Takes", *SHEET[2:], "Wins 2 points (resigned)"]
    assert (ada.match.score, ada.match.faults) == ((0, 3), ())


def test_what_follows_a_change_is_kept_and_marked(ada):
    ada.type(*OPENING)
    ada.do("go", 0, 1)
    ada.type("Delete")
    assert (ada.sheet, ada.misfits) == ([SHEET[0], *SHEET[2:]], [1])
    ada.type("i", "42", "Enter")
    assert (ada.sheet, ada.misfits) == (SHEET, [])
    ada.do("go", 0, 0)
    ada.type("52")
    assert (ada.sheet[1:], ada.misfits) == (SHEET[1:], [0])
    ada.type(*["Undo"] * 50)
    assert ada.sheet == []
    ada.type(*["Redo"] * 9)
    assert ada.sheet == SHEET


def test_an_illegal_play_is_taken_only_as_one_that_stood(ada):
    assert "Press !" in ada.type("31 8/5 6/4", "Enter")["notice"]
    ada.type("!", "42", "Enter")
    assert [fault.stood for fault in ada.match.faults] == [True]
    assert (ada.misfits, [found["stood"] for found in ada.awaited("audit")["answers"][0]]) == ([], [True])


def test_unseen_dice_comments_and_video_times_come_back(ada, user):
    ada.type("31", "Enter", time=12.5)
    ada.type("? 13/7 8/7", "Enter", time=20)
    ada.do("comment", "The camera moved\n<b>[Event]</b>")
    again = user(MatchFile(ada.session.file.path))
    assert (again.sheet, again.match.faults) == (["31 8/5 6/5", "?? 13/7 8/7"], ())
    assert (again.type("ArrowLeft")["time"], again.view["comment"]) == (20, "The camera moved\n<b>[Event]</b>")
    assert again.type("ArrowLeft")["time"] == 12.5


def test_a_beaver_needs_no_take(begin):
    ada = begin(length=0, beavers=True)
    ada.type("31", "db", "42", "r", "Enter")
    assert (ada.match.score, ada.match.faults) == ((0, 4), ())


@pytest.mark.parametrize(
    ("drags", "verdict"),
    [
        ([(0, 5, 8), (0, 5, 6), (0, 24, 20)], "Roll 1: Ada played 31: 24/20, not 31: 8/5 6/5"),
        ([(1, 3, 4)], "Roll 4: Bo played 52: 8/3 6/4, not 53: 8/3 6/3"),
    ],
)
def test_the_board_on_the_table_points_to_an_earlier_play(ada, drags, verdict):
    ada.type(*OPENING, "w")
    for drag in drags:
        ada.do("drag", *drag)
    real = ada.view["diagram"]["checkers"]
    assert verdict in ada.view["choices"]
    ada.type(*["ArrowDown"] * ada.view["choices"].index(verdict), "Enter")
    assert (ada.view["diagram"]["checkers"], len(ada.sheet), ada.match.faults) == (real, 4, ())


def test_a_board_that_no_play_explains_can_be_set_up(ada):
    ada.type(*OPENING, "w")
    ada.do("drag", 0, 6, 24)
    real = ada.do("drag", 1, 6, 24)["diagram"]["checkers"]
    assert len(ada.view["choices"]) == 1
    ada.type("Enter", "21", "Enter")
    assert ada.type("ArrowLeft")["diagram"]["checkers"] == real and not ada.match.faults


@pytest.mark.parametrize("name", ["wrong-die", "missing-turn", "wrong-score", "wrong-points", "blank-play"])
def test_one_key_applies_the_audits_correction(name, user, tmp_path):
    ada = opened(user, FAULTY / f"{name}.mat", tmp_path)
    ada.do("go", 0, 0)
    ada.do("comment", "Kept")
    assert len(ada.awaited("audit")["answers"][0]) == 1
    ada.type("f")
    assert ada.match.faults == () and ada.match.games[0].turns[0].comment == "Kept"
    assert (tmp_path / f"{name}.mat.orig").read_bytes() == (FAULTY / f"{name}.mat").read_bytes()


def test_a_missing_row_can_still_be_worked_out(user, tmp_path):
    lines = bgtools.load(CLUB / "01-bo-ada.mat")[0].dumps().splitlines()
    del lines[next(number for number, line in enumerate(lines) if line.startswith("  3)"))]
    (tmp_path / "gap.mat").write_text("\n".join(lines), encoding="utf-8")
    ada = user(MatchFile(tmp_path / "gap.mat"))
    assert ada.awaited("audit")["answers"][0][0]["correction"].startswith("add")


def test_without_the_engine_the_plays_come_in_a_plain_order(ada, monkeypatch):
    def missing():
        raise EngineError("it is not installed")

    monkeypatch.setattr(likely, "engine", missing)
    assert ada.type("43")["choices"][0] == "24/21 24/20"


def test_a_whole_match_comes_out_equal_and_gnu_backgammon_imports_it(tmp_path):
    source, path = bgtools.load(min(CLUB.iterdir(), key=lambda file: file.stat().st_size))[0], tmp_path / "typed.mat"
    typist = keys.enter(source, path)
    assert keys.course(bgtools.load(path)[0]) == keys.course(source)
    if not (gnubg := shutil.which("gnubg")):
        pytest.skip("GNU Backgammon is not installed")
    typist.session.handle({"do": "comment", "with": ["Well played"]})
    typist.session.handle({"do": "key", "with": ["="], "time": 61.0})
    commands = f"import mat {path}\nexport match mat {tmp_path / 'back.mat'}\n"
    done = subprocess.run([gnubg, "-t", "-q", "-r"], input=commands, capture_output=True, text=True)
    assert "WARNING" not in done.stdout + done.stderr
    assert bgtools.load(tmp_path / "back.mat")[0].fingerprint == source.fingerprint


@pytest.mark.parametrize("seed", range(2))
def test_no_run_of_keys_and_clicks_breaks_the_file(begin, user, seed):
    random, ada = Random(seed), begin(length=3 * (seed % 2), beavers=True)
    named = (
        "Enter Enter Escape Escape Backspace Delete ArrowUp ArrowDown ArrowLeft ArrowRight PageUp Home End Undo Redo"
    )
    pool = [*"123456" * 5, *" /7b!?=dtpirowx", *named.split()]
    for _ in range(300):
        side, start, end = random.randrange(2), random.randrange(26), random.randrange(26)
        others = [("drag", side, start, end), ("click", start, side), ("put", side, start, end), ("comment", "Hm")]
        request = random.choice(others) if random.random() < 0.1 else ("key", random.choice(pool))
        json.dumps(ada.do(*request, time=start))
        assert ada.view["is_saved"]
    games = [game for game in ada.session.transcriber.draft.sizes if game]
    assert len(ada.match.games) == (len(games) or 1)
    assert not user(MatchFile(ada.session.file.path)).type("ArrowLeft")["notice"]


def test_a_player_who_is_shut_out_is_passed_over_unless_they_rolled(user):
    closed = bgtools.Position("6:3 5:2 4:2 3:2 2:2 1:2 13:2 vs bar:1 6:14").xgid.removeprefix("XGID=")[:26]
    text = f" 5 point match\n Game 1\n Ada : 0      Bo : 0\n; Set Pos={closed}/0\n  1) 21: 13/10\n"
    ada = user(Draft.of(bgtools.loads(text)[0]))
    ada.type("21", "Enter", "o", "66")
    assert [step["side"] for step in ada.view["sheet"]["steps"][1:]] == [0, 0, 1] and not ada.misfits
