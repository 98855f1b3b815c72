import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import bgtools
from bgtools.audit.resolved import resolved_record
from bgtools.errors import ReadError
from bgtools.formats import read_document
from bgtools.formats.writing import write_matches
from bgtools.model.fingerprints import fingerprint
from bgtools.rules.stakes import RIGHT, Cube
from tests.support import (
    CLUB,
    DATA,
    FAULTY,
    OPENING,
    audited,
    course_of,
    random_transcript,
    run,
    set_position,
    transcript,
    write,
)

GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
needs_gnubg = pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")
SET_UP = transcript(
    set_position({6: 3, 20: 1}, {3: 2, 25: 1}, Cube(2, RIGHT)), "1) | 21: bar/22", "2) 65: 20/9", "Wins 2 points"
)
UNUSUAL = {
    "set-up": SET_UP,
    "beaver": transcript(*OPENING, "2) Doubles => 2 | Beavers => 4", "3) 21: 13/10", "Wins 4 points", length=0),
    "nackgammon": transcript("1) 21: 23/21 23/22 | 65: ???", "Wins 1 point", tags='; [Variation "NackGammon"]\n'),
    "earlier slip": transcript(*OPENING, "2) 43: 13/6 | 21: 13/10", "3) 32: 10/7 9/7"),
    "post-Crawford": transcript(*OPENING, tags='; [PostCrawford "On"]\n', score=(6, 3)),
    "garbled": transcript("1) 31: 8/x 6/5 | 42: 8/4 6/4", "2) hello", "3) 21: 13/10"),
}


def converted(match, format_name):
    return audited(write_matches([resolved_record(match)], format_name)[0])


def assert_survives(data):
    original = match = audited(data)
    for format_name in ("sgf", "mat", "json"):
        match = converted(match, format_name)
        assert (match.names, course_of(match)) == (original.names, course_of(original)), format_name
        assert fingerprint(match) == fingerprint(original)
        assert [f.code for g in match.games for f in g.findings if f.is_fault] == [
            f.code for g in original.games for f in g.findings if f.is_fault
        ]


FILES = [path for path in (*CLUB.iterdir(), *FAULTY.iterdir(), *DATA.glob("cases/*.mat")) if path.stem != "cube-value"]


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: path.name)
def test_matches_and_their_faults_survive_every_format(path):
    assert_survives(path.read_bytes())


@pytest.mark.parametrize("text", UNUSUAL.values(), ids=UNUSUAL)
def test_unusual_matches_survive_every_format(text):
    assert_survives(text)


def test_real_matches_survive_every_format(corpus):
    transcribed = [path for path in corpus.glob("*/*") if path.parent.name != "online"]
    for path in [*sorted(transcribed)[::2], *sorted(corpus.glob("online/*"))[::15]]:
        assert_survives(path.read_bytes())


@pytest.mark.parametrize("format_name", ["mat", "sgf", "json"])
def test_tags_and_comments_are_kept(format_name):
    text = transcript(
        "1) 31: 8/5 6/5", "; a ] b \\ c", "2) | 42: 8/4 6/4", tags='; [Event "A [B]"]\n; [EventDate "31.03.2025"]\n'
    )
    record = converted(audited(text), format_name).record
    assert (record.tags["Event"], record.games[0].comments) == ("A [B]", {0: "a ] b \\ c"})
    assert "2025" in record.tags["EventDate"]


def test_what_a_format_cannot_hold_is_said(tmp_path):
    done = run("convert", DATA / "cases" / "cube-value.mat", "-o", tmp_path / "a.sgf")
    assert (done.returncode, "does not state the value of a double" in done.stderr) == (0, True)


def test_nothing_is_overwritten_without_force(tmp_path):
    target = write(tmp_path / "a.json", "precious")
    assert (run("convert", CLUB / "01-bo-ada.mat", "-o", target).returncode, target.read_text()) == (2, "precious")
    assert run("convert", CLUB / "01-bo-ada.mat", "-o", target, "--force").returncode == 0
    assert audited(target.read_bytes()).names == ("Bo Blot", "Ada Anchor")


def test_an_input_is_never_overwritten(tmp_path):
    source = write(tmp_path / "a.mat", transcript(*OPENING))
    done = run("convert", source, "-o", source, "--force", "--anonymize")
    assert (done.returncode, source.read_text()) == (2, transcript(*OPENING))


def test_several_files_keep_telling_names(tmp_path):
    sources = [write(tmp_path / name, transcript(*OPENING)) for name in ("a.mat", "a.txt")]
    assert run("convert", *sources, "-o", tmp_path / "out", "--to", "sgf").returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.sgf", "a.txt.sgf"]


def test_anonymizing_keeps_the_rules_that_a_site_implies(tmp_path):
    text = transcript(*OPENING, "Wins 1 point", length=8, tags='; [Site "BackgammonGalaxy"]\n')
    bgtools.convert(write(tmp_path / "a.txt", text), tmp_path / "b.mat", anonymize=True)
    assert audited((tmp_path / "b.mat").read_bytes()).record.rules == audited(text).record.rules


def test_an_anonymized_folder_keeps_no_name_but_tells_players_apart(tmp_path):
    results = bgtools.convert(CLUB, tmp_path, to="sgf", anonymize=True)
    everything = " ".join(path.name + path.read_text(encoding="utf-8") for path in map(Path, results["output"]))
    assert not re.search("(?i)blot|anchor|cleo|sample|2025", everything)
    assert bgtools.load(tmp_path).rolls["player"].nunique() == 4


@pytest.mark.parametrize(
    "text, cause",
    [
        ('{"format": "bgtools-matches", "version": 2}', "newer bgtools"),
        (
            '{"format": "bgtools-matches", "version": 1, "matches": [{"rules": {"length": "7"}}]}',
            r"matches\[0\].rules.length",
        ),
        ('{"format": "bgtools-matches",\n"version"', "line 2"),
        ("(;FF[4]GM[6]\n;W[31he", "line 2"),
        (
            '{"format": "bgtools-matches", "version": 1, "matches": [{"rules": {"jacobi": true}}]}',
            "unknown field `jacobi`",
        ),
        ("(;FF[4]GM[1];B[dd])", "another game"),
    ],
)
def test_damaged_json_and_sgf_say_where(text, cause):
    with pytest.raises(ReadError, match=cause):
        read_document(text.encode())


def gnubg(folder, *commands):
    script = "\n".join(["set confirm default yes", *commands, ""])
    options = {
        "capture_output": True,
        "encoding": "utf-8",
        "errors": "replace",
        "env": {"HOME": str(folder), "LANG": "C.UTF-8"},
    }
    done = subprocess.run([GNUBG, "-t", "-q"], input=script, cwd=folder, timeout=120, **options)
    return done.stdout + done.stderr


@needs_gnubg
@pytest.mark.parametrize("suffix, command", [("mat", "import mat"), ("sgf", "load match")])
@pytest.mark.parametrize("seed", range(3))
def test_gnubg_reads_what_we_write_and_we_read_what_it_writes(tmp_path, suffix, command, seed):
    original = audited(random_transcript(seed, 5))
    bgtools.convert(write(tmp_path / "in.txt", random_transcript(seed, 5)), tmp_path / f"ours.{suffix}")
    said = gnubg(tmp_path, f"{command} ours.{suffix}", "show score", "save match back.sgf", "export match mat back.mat")
    assert not re.search("(?i)warning|invalid|illegal|unrecogni", said.partition("show warranty")[2]), said
    score = re.findall(r"Ada (\d+), Bo (\d+)", said)[-1]
    assert tuple(min(int(points), 5) for points in score) == original.score
    for name in ("back.sgf", "back.mat"):
        assert course_of(audited((tmp_path / name).read_bytes())) == course_of(original)


@needs_gnubg
@pytest.mark.parametrize("suffix, command", [("mat", "import mat"), ("sgf", "load match")])
@pytest.mark.parametrize(
    "answer, length, points, score",
    [(["Takes"], 3, 3, 4), (["Beavers => 4"], 0, 4, 4), (["Doubles => 4", "3) Takes"], 0, 8, 8)],
    ids=["cut points", "beaver", "beaver taken"],
)
def test_gnubg_reaches_the_score_of_unusual_games(tmp_path, suffix, command, answer, length, points, score):
    lines = [f"2) Doubles => 2 | {answer[0]}", *answer[1:], "3) 21: 13/10", "; well played", f"Wins {points} points"]
    text = transcript(*OPENING, *lines, length=length)
    bgtools.convert(write(tmp_path / "in.txt", text), tmp_path / f"ours.{suffix}")
    said = gnubg(tmp_path, f"{command} ours.{suffix}", "show score")
    assert (re.findall(r"Ada (\d+), Bo 0", said)[-1], "Unrecogni" in said) == (str(score), False)
    assert_survives(text)


@needs_gnubg
@pytest.mark.parametrize("ending", [["Wins 2 points"], []])
def test_gnubg_finds_no_double_after_a_take_alone_in_its_row(tmp_path, ending):
    text = transcript("1) 31: 8/5 6/5 | Doubles => 2", "2) Takes", *ending)
    bgtools.convert(write(tmp_path / "in.txt", text), tmp_path / "ours.mat")
    gnubg(tmp_path, "import mat ours.mat", "export match mat back.mat")
    assert (tmp_path / "back.mat").read_text().count("Doubles") == 1


@needs_gnubg
def test_gnubg_keeps_an_edited_position(tmp_path):
    bgtools.convert(write(tmp_path / "in.txt", SET_UP), tmp_path / "ours.sgf")
    gnubg(tmp_path, "load match ours.sgf", "save match back.sgf")
    assert course_of(audited((tmp_path / "back.sgf").read_bytes())) == course_of(audited(SET_UP))


@needs_gnubg
def test_gnubgs_stored_analysis_agrees_roughly_with_ours(tmp_path):
    gnubg(
        tmp_path,
        f'import mat "{CLUB / "01-bo-ada.mat"}"',
        "set analysis chequerplay eval plies 0",
        "set analysis cubedecision eval plies 0",
        "analyse match",
        "save match a.sgf",
    )
    theirs = bgtools.load(tmp_path / "a.sgf").analyze(stored=True)
    ours = bgtools.load(CLUB / "01-bo-ada.mat").analyze("quick")
    assert theirs.players["engine"][0].startswith("GNU Backgammon")
    assert list(theirs.players["pr"]) == pytest.approx(list(ours.players["pr"]), abs=3)
    assert theirs.rolls["luck"].corr(ours.rolls["luck"]) > 0.95
    assert theirs.cubes["no_double"].corr(ours.cubes["no_double"]) > 0.95


def json_with(*actions, names=("Ada", "Bo")):
    match = {"names": names, "rules": {"length": 1, "crawford": None}, "games": [{"actions": actions, "score": None}]}
    return json.dumps({"format": "bgtools-matches", "version": 1, "matches": [match]}).encode()


def test_json_takes_nulls_unknown_fields_and_half_characters():
    take = {"player": "left", "type": "take", "value": None, "\ud800": 1, "comment": "\udc00!"}
    (match,) = read_document(json_with(take, names=("A\ud800", "Bo"))).matches
    assert (match.names, match.games[0].comments, match.rules.crawford) == (("A?", "Bo"), {0: "?!"}, True)


@pytest.mark.parametrize(
    "actions, cause",
    [
        ([{"type": "\ud800"}], r"actions\[0\].type"),
        ([{"type": "roll"}], r"needs the field `dice`.*actions\[0\]"),
        ([{"type": "roll", "dice": [3, 10]}], r"<= 9.*actions\[0\].dice"),
        ([{"type": "roll", "dice": [3, 1], "play": "8/x"}], r"actions\[0\]: cannot read"),
        ([{"type": "setup", "board": "-" * 26, "value": 3}], r"power of two.*actions\[0\]"),
        ([{"type": "take"}] * 2001, r"limits.*2000.*games\[0\].actions"),
    ],
)
def test_a_bad_json_action_is_named_with_its_cause(actions, cause):
    with pytest.raises(ReadError, match=cause):
        read_document(json_with(*({"player": "left"} | action for action in actions)))
