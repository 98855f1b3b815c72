import pytest

import bgtools
from bgtools import limits
from bgtools.errors import ReadError
from bgtools.notation.plays import parse_play
from bgtools.rules.board import START, make_board
from bgtools.rules.plays import move_as_written
from tests.formats import xg_files as xg
from tests.support import audited, course_of, faults, read_tsv, run, transcript, write


def after(play):
    return move_as_written(START, parse_play(play))


BEST, MADE = after("8/5 6/5"), after("13/9")
MATCH = xg.container(
    [
        xg.match_header(),
        xg.game_header(),
        xg.move(1, START, (3, 1), MADE, error=0.2, candidates=[(BEST, 0.15), (MADE, -0.05)], comment=0),
        xg.cube(-1, MADE, doubled=1, taken=0),
        xg.game_end(-1, 1),
    ],
    b"{\\rtf1\\ansi d\\'e9j\\'e0 vu\\par\x01\x02}\r\n",
)


def test_a_match_reads_like_its_transcript():
    match = audited(MATCH)
    assert course_of(match) == course_of(audited(transcript("1) 31: 13/9 | Doubles => 2", "2) Drops | Wins 1 point")))
    assert (match.names, match.record.tags["Event"], match.record.tags["EventDate"]) == (
        ("Zoë", "Bo"),
        "Club",
        "2025.03.31",
    )
    assert match.record.games[0].comments == {0: "déjà vu"}


def test_stored_analysis_is_used_and_labelled(tmp_path):
    analysis = bgtools.load(write(tmp_path / "named-wrongly.mat", MATCH)).analyze(stored=True)
    assert list(analysis.players["pr"]) == pytest.approx([500 * (0.2 + 1.2) / 2, 500 * 0.3])
    assert (analysis.rolls["best"][0], analysis.rolls["luck"][0]) == ("8/5 6/5", 0.1)
    assert set(analysis.players["engine"] + " " + analysis.players["depth"]) == {"eXtreme Gammon stored"}


def test_asking_for_stored_analysis_that_is_not_there(tmp_path):
    done = run("analyze", write(tmp_path / "a.mat", transcript("1) 31: 8/5 6/5")), "--stored")
    assert (done.returncode, "holds no stored analysis" in done.stderr, done.stdout) == (2, True, "")


def test_a_file_without_stored_analysis_costs_the_others_nothing(tmp_path):
    bare, analysed = write(tmp_path / "a.mat", transcript("1) 31: 8/5 6/5")), write(tmp_path / "b.xg", MATCH)
    done = run("analyze", bare, analysed, "--stored")
    assert (done.returncode, "a.mat" in done.stdout, "350.00" in done.stdout) == (2, False, True)


def test_an_illegal_play_stands_as_xg_recorded_it():
    data = xg.container([xg.match_header(), xg.game_header(), xg.move(1, START, (3, 1), after("13/8"), [(13, 8)])])
    assert [fault.cell for fault in faults(data)] == ["31: 13/8"]


@pytest.mark.parametrize("dice", ["00", "21"])
def test_a_position_file_keeps_board_turn_and_score(tmp_path, dice):
    board = make_board({6: 2}, {3: 1})
    decision = xg.cube(-1, board) if dice == "00" else xg.move(-1, board, (2, 1))
    path = write(tmp_path / "a.xgp", xg.container([xg.match_header(), xg.game_header((6, 2)), decision]))
    assert bgtools.load(path).position().xgid == f"XGID=------B---------------a---:0:0:-1:{dice}:6:2:0:7:10"


@pytest.mark.parametrize(
    "data", [MATCH[:100], MATCH[:-50], MATCH[:8300] + b"x" + MATCH[8301:], xg.container([b"short"])]
)
def test_a_damaged_file_is_refused(data):
    with pytest.raises(ReadError, match="truncated or damaged"):
        audited(data)


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_XG_BYTES", 5000)
    with pytest.raises(ReadError, match="unpacks to more than"):
        audited(MATCH)


def test_real_files_equal_their_transcripts(xg_folder):
    twins = [path for path in xg_folder.iterdir() if path.suffix in (".xg", ".sgf")]
    assert twins
    for path in twins:
        assert course_of(audited(path.read_bytes())) == course_of(audited(path.with_suffix(".mat").read_bytes())), path


def test_stored_analysis_gives_xgs_figures(xg_folder):
    players = bgtools.load(f"{xg_folder}/*.xg").analyze(stored=True).players.set_index(["file", "player"])
    for row in read_tsv(xg_folder / "players.tsv"):
        ours = players.loc[f"{xg_folder}/{row['file']}.xg", row["player"]]
        assert (ours["pr"], ours["luck"]) == pytest.approx((float(row["pr"]), float(row["luck"])), abs=0.01)
