import pytest

import bgtools
from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.notation.plays import parse_play
from bgtools.rules.board import START, make_board
from bgtools.rules.plays import move_as_written
from tests.formats import xg_files as xg
from tests.support import DATA, audited, course_of, faults, findings, read_tsv, run, transcript, write


def after(play):
    return move_as_written(START, parse_play(play))


BEST, MADE = after("8/5 6/5"), after("13/9")
MATCH = xg.container(
    [
        xg.match_header(),
        xg.game_header(),
        xg.move(1, START, (3, 1), MADE, error=0.2, candidates=[(BEST, 0.15, 2), (MADE, -0.05, 2)], comment=0),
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
        assert (ours["loss"], ours["luck"]) == pytest.approx((float(row["loss"]), float(row["luck"])), abs=0.01)
        # The table counts decisions by gammonview's rule, and we by the file's own word.
        assert ours["pr"] == pytest.approx(float(row["pr"]), abs=0.3)


def stored(tmp_path, *records, length=7):
    data = xg.container([xg.match_header(length), xg.game_header(), *records])
    return bgtools.load(write(tmp_path / "a.xg", data)).analyze(stored=True)


@pytest.mark.parametrize("error", [1000.0, 1000.15, 998.7])
def test_an_unanalysed_candidate_is_no_loss(tmp_path, error):
    move = xg.move(1, START, (3, 1), MADE, error=error, candidates=[(BEST, 0.15, 2), (MADE, -1000, 0)])
    rolls = stored(tmp_path, move).rolls
    assert (rolls["loss"].isna()[0], rolls["counted"][0], rolls["best"][0]) == (True, False, "8/5 6/5")


@pytest.mark.parametrize("counts, second_best", [(True, 0.15), (False, -0.05)])
def test_a_play_counts_if_the_file_says_so(tmp_path, counts, second_best):
    move = xg.move(1, START, (3, 1), BEST, candidates=[(BEST, 0.15, 2), (MADE, second_best, 2)], counts=counts)
    assert stored(tmp_path, move).players["decisions"][0] == counts


@pytest.mark.parametrize(
    "doubled, equities, error, counted",
    [
        (1, (1.0, 1.0, 1.0), 0, [True, True]),
        (0, (0.5, 0.5004, 1.0), 0.0004, [True]),
        (0, (0.5, 0.5, 1.0), 0.0001, [True]),
        (0, (-1.9248, -1.9247, 1.0), 0, [False]),
        (0, (0.1, -0.2, 1.0), 0, [False]),
    ],
)
def test_any_cube_error_counts_and_every_double_and_take(tmp_path, doubled, equities, error, counted):
    opening, reply = xg.move(1, START, (3, 1), BEST), xg.move(-1, BEST, (2, 1))
    cubes = stored(tmp_path, opening, xg.cube(-1, BEST, doubled, 1, equities=equities, error=error), reply).cubes
    assert list(cubes["counted"]) == counted
    assert (cubes["plies"][0], cubes["win"][0]) == (4, 0.55)


def test_candidates_have_their_plies_and_chances(tmp_path):
    candidates = [(BEST, 0.15, 1001), (MADE, -0.05, 2), (after("24/20"), 0.2, 0)]
    rows = stored(tmp_path, xg.move(1, START, (3, 1), BEST, candidates=candidates)).alternatives
    assert (list(rows["plies"].fillna(0)), list(rows["loss"])) == ([0, 3, 1], [0, 0.2, -0.05])
    assert list(rows.loc[0, "win":"lose_backgammon"]) == [0.55, 0.17, 0.02, 0.12, 0.01]


def test_stored_analysis_is_not_held_to_our_engines_limits(tmp_path):
    move = xg.move(1, START, (3, 1), MADE, error=0.2, candidates=[(BEST, 0.15, 2), (MADE, -0.05, 2)])
    assert stored(tmp_path, move, length=31).players["pr"][0] == pytest.approx(100)


@pytest.mark.parametrize("site, length, cap", [("BackgammonGalaxy", 0, 16), ("Club", 16, 0)])
def test_galaxys_single_game_is_money_play(site, length, cap):
    data = xg.container([xg.match_header(16, site=site), xg.game_header(), xg.move(1, START, (3, 1), BEST)])
    rules = audited(data).record.rules
    assert (rules.length, rules.points_cap) == (length, cap)


@pytest.mark.parametrize("points, score", [(2, (2, 0)), (5, (0, 0))])
def test_a_settlement_is_a_note_and_no_fault(points, score):
    game = [xg.game_header(), xg.move(1, START, (3, 1), BEST), xg.game_end(1, points, termination=1001)]
    data = xg.container([xg.match_header(99_999), *game])
    assert (faults(data), audited(data).score) == ([], score)
    assert f"settled, with {points} to Zoë" in findings(data)[0].message


def test_a_comment_on_the_games_end_is_kept():
    game = [xg.game_header(end_comment=0), xg.move(1, START, (3, 1), BEST), xg.game_end(1, 1)]
    assert audited(xg.container([xg.match_header(), *game], b"{\\rtf1 Too soon}\r\n")).games[0].record.comments == {
        1: "Too soon"
    }


def test_a_cube_decision_before_the_first_roll_of_a_position_is_priced(tmp_path):
    board = make_board({6: 2}, {3: 3})
    cubes = stored(tmp_path, xg.cube(1, board, equities=(0.5, 0.7, 1.0)), xg.move(1, board, (2, 1))).cubes
    assert (list(cubes["error"]), list(cubes["loss"])) == (["missed double"], [0.2])


def test_a_position_that_stops_at_a_cube_decision_shows_it_and_blames_nobody(tmp_path):
    decision = xg.cube(-1, make_board({6: 2}, {3: 3}), doubled=-1, equities=(0.5, 0.7, 1.0), error=1000)
    (row,) = stored(tmp_path, decision).cubes.itertuples()
    assert (row.player, row.action, row.best, row.double_take, row.counted) == ("Bo", "undecided", "double", 0.7, False)


def test_the_stream_of_records_alone_is_a_match():
    data = (DATA / "inputs" / "bare-stream.xg").read_bytes()
    assert (faults(data), len(audited(data).games[0].turns), audited(data).names[0]) == ([], 3, "Zoë")
    with pytest.raises(ReadError, match="ends early"):
        audited(data[:-10])


def test_a_file_without_analysis_beside_its_analysed_twin_is_no_error(tmp_path):
    analysed = write(tmp_path / "a.xg", MATCH)
    assert run("convert", analysed, "-o", tmp_path / "a.mat").returncode == 0
    alone, both = run("analyze", analysed, "--stored"), run("analyze", tmp_path, "--stored")
    assert (both.returncode, both.stderr, both.stdout) == (0, "", alone.stdout)


def test_decisions_and_pr_are_those_that_xg_displays(xg_folder):
    players = bgtools.load(next(xg_folder.glob("Squire*.xg"))).analyze(stored=True).players
    assert (players["decisions"][0], round(players["pr"][0], 2)) == (156, 3.13)
