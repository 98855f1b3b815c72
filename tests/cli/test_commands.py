import csv
import io
import os
import pty
import subprocess
import sys

import pytest

from tests.support import CLUB, COMMAND, FAULTY, OPENING, faults, run, run_json, transcript, write

CONTRACT = {
    "files": "file error",
    "matches": "file match left right length left_score right_score",
    "games": "file match game rolls winner points",
    "findings": "file match game line player severity code message suggestion",
    "rolls": "file match game roll player dice play xgid best loss counted luck luck_mwc",
    "cubes": "file match game before_roll player action best loss counted",
    "players": "file match player decisions loss pr luck luck_mwc",
    "tests": "player test n observed expected p p_adjusted",
    "positions": "xgid gnu_id",
}


def test_json_has_the_promised_tables_and_columns():
    path = FAULTY / "wrong-score.mat"
    tables = (
        run_json("analyze", path, "--depth", "quick") | run_json("dice", path) | run_json("show", path, "--roll", 2)
    )
    for table, columns in CONTRACT.items():
        assert set(columns.split()) <= set(tables[table][0]), table
    audit = run_json("audit", path)
    assert (audit["files"][0]["error"], audit["matches"][0]["date"]) == (None, "2025-01-12")
    assert audit["findings"] == tables["findings"]


def test_a_fault_is_printed_like_a_compilers_error(tmp_path):
    write(tmp_path / "a.mat", transcript("1) 31: 8/5 6/4 | 42: 8/4 6/4", "2) 11: 5/4(2) 24/23(2)"))
    done = run("audit", "a.mat", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout == (
        "a.mat:5:6: illegal-play: 6/4 moves 2 pips, which 31 cannot do (game 1, roll 1, Ada)\n"
        "    5 |   1) 31: 8/5 6/4                     42: 8/4 6/4\n"
        "      |      ^^^^^^^^^^^\n"
        '      fix: replace "31: 8/5 6/4" with "31: 8/5 6/5" at line 5, column 6\n\n'
        "1 file, 1 match, 1 game, 3 rolls: 1 fault, 1 note (--notes shows them)\n"
    )
    assert "Ada to play 31" in run("audit", "a.mat", "--explain", cwd=tmp_path).stdout


@pytest.mark.parametrize("command", [["audit"], ["dice"], ["analyze", "--depth", "quick"]])
def test_each_unreadable_file_gets_one_line_and_the_rest_are_reported(tmp_path, command):
    bad = [tmp_path / "missing.mat", write(tmp_path / "empty.mat", ""), write(tmp_path / "letter.txt", "Dear Bo")]
    done = run(*command, *bad, CLUB / "01-bo-ada.mat")
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == list(map(str, bad))
    assert (done.returncode, "1 match" in done.stdout or "Bo Blot" in done.stdout) == (2, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["audit"],
        ["audit", CLUB, "--fix"],
        ["audit", CLUB, "--format", "csv", "--table", "nothing"],
        ["audit", CLUB, "--jobs", "0"],
        ["show", "nonsense"],
        ["show", CLUB / "01-bo-ada.mat", "--game", "99"],
        ["convert", CLUB / "01-bo-ada.mat", "-o", "a.xg"],
        ["convert", CLUB, "-o", "a.xg"],
        ["report", CLUB, "-o", "a.mat"],
        ["archive", "check", "nowhere"],
    ],
    ids=lambda arguments: " ".join(str(argument)[-12:] for argument in arguments),
)
def test_a_wrong_call_exits_with_2(tmp_path, arguments):
    done = run(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, bool(done.stderr), list(tmp_path.iterdir())) == (2, "", True, [])


@pytest.mark.parametrize("name", ["two-slips", "blank-play", "wrong-die", "wrong-points", "wrong-score"])
@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_fix_changes_only_the_faulty_lines(tmp_path, name, encoding, line_end):
    text = (FAULTY / f"{name}.mat").read_text(encoding="utf-8").replace("\n", line_end)
    source = write(tmp_path / "in.mat", text.encode(encoding))
    done = run("audit", source, "--fix", "-o", tmp_path / "out.mat")
    fixed = (tmp_path / "out.mat").read_bytes()
    unmarked = [line for line in fixed.decode(encoding).split(line_end) if "(bgtools mark 1)" not in line]
    pairs = zip(text.split(line_end), unmarked, strict=True)
    assert [number for number, (old, new) in enumerate(pairs, 1) if old != new] == [
        fault.line for fault in faults(text)
    ]
    assert (faults(fixed), source.read_bytes(), "\n+" in done.stdout) == ([], text.encode(encoding), True)


def test_a_fix_writes_in_a_missing_turn_and_never_touches_the_input(tmp_path):
    source = write(
        tmp_path / "in.mat",
        transcript("1) 31: 8/5 6/5", "2) 21: 13/10 | 11: 4/3(4)".replace("4/3(4)", "4/3(2) 6/5(2)")),
    )
    assert run("audit", source, "--fix", "-o", source, "--force").returncode == 2
    assert len(faults(source.read_bytes())) == 1
    run("audit", source, "--fix", "-o", tmp_path / "out.mat")
    assert faults((tmp_path / "out.mat").read_bytes()) == []


def test_a_sound_folder_of_mixed_formats_needs_no_fix(tmp_path):
    assert run("audit", CLUB, "--fix", "-o", tmp_path).returncode == 0


def test_a_match_can_come_through_a_pipe():
    assert run_json("audit", "-", input=transcript(*OPENING))["games"][0]["rolls"] == 2


def test_show_gives_the_play_that_was_made(tmp_path):
    shown = run("show", write(tmp_path / "a.mat", transcript(*OPENING)), "--roll", 2).stdout
    assert "Played: 8/4 6/4, which makes the 4 point" in shown


def test_names_are_neither_formulas_nor_terminal_commands(tmp_path):
    path = write(tmp_path / "a.mat", transcript("1) 31: 8/5 | 42: 8/4", names=("=1+1", "\x1b[2JBo")))
    (row,) = csv.DictReader(io.StringIO(run("audit", path, "--format", "csv", "--table", "matches").stdout))
    assert row["left"] == "'=1+1"
    assert "\x1b" not in run("audit", path).stdout + run("analyze", path, "--depth", "quick").stdout


def test_the_c_locale_and_a_closed_pipe(tmp_path):
    path = write(tmp_path / "é.mat", transcript("1) 31: 8/4 6/5 ; stood", names=("山田", "Bo")) * 2000)
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = subprocess.Popen(
        [*COMMAND, "audit", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | plain
    )
    line = process.stdout.readline().decode()
    process.stdout.close()
    assert ("é.mat" in line, "山田" in line, process.stderr.read(), process.wait()) == (True, True, b"", 141)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_asked_not_to(no_color):
    screen, terminal = pty.openpty()
    subprocess.run(
        [*COMMAND, "audit", FAULTY / "wrong-die.mat"],
        stdout=terminal,
        env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"},
    )
    assert (b"\x1b[" in os.read(screen, 4096)) is not bool(no_color)


def test_an_audit_loads_no_heavy_library(tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        *COMMAND[1:],
        "audit",
        write(tmp_path / "a.mat", transcript(*OPENING)),
    ]
    loaded = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "lark" in loaded
    assert not loaded & {"pandas", "numpy", "matplotlib", "bgsage", "pyarrow", "rich"}
