import errno
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import rich.console
from matplotlib.figure import Figure

import bgtools
from bgtools.cli.output import styled
from tests.support import CLUB, COMMAND, FAULTY, OPENING, random_transcript, run, transcript, write

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
ODD = "B\x1b[2J\x9b\u202eo"
COMPOSED, DECOMPOSED = "Zo\u00e9", "Zoe\u0301"
QUICK = ("--depth", "quick", "-j1")


@pytest.fixture
def odd(tmp_path):
    tags = f'; [Event "{ODD}"]\n'
    rows = ["1) 65: 24/13 | 43: 24/20 24/21", "2) 31: 13/10 6/4 | 21: 13/10", f"; {ODD}", f"3) {ODD}"]
    text = transcript(*rows, names=("Ada", ODD), tags=tags)
    return write(tmp_path / "in" / f"{ODD}.mat", text)


@pytest.mark.parametrize("form", ["text", "csv"])
@pytest.mark.parametrize(
    "arguments",
    [
        ("audit", "--notes", "--explain"),
        ("analyze", "--errors", *QUICK),
        ("players", *QUICK),
        ("dice",),
        ("search",),
        ("search", "--sql", "PIVOT rolls ON player USING count(*) GROUP BY file"),
    ],
)
def test_no_control_character_is_printed(command, odd, arguments, form):
    printed = command(*arguments, odd, "--format", form)
    assert "B\ufffd[2J" in printed
    assert not CONTROL.search(printed)


def test_no_control_character_reaches_a_page_a_picture_or_a_widget(command, odd):
    other, page = write(Path("b.mat"), random_transcript(1, 1)), Path(f"{ODD}.html")
    analysis = bgtools.load(odd, jobs=1).analyze("quick")
    assert ODD in set(analysis.players["player"])
    texts = [json.dumps(analysis.review().report, ensure_ascii=False), bgtools.load(odd).position(roll=1).svg()]
    for more in ([], [other, "--player", ODD]):
        texts += [command("report", odd, *more, *QUICK, "-o", page), page.read_text()]
    assert all("B\ufffd[2J" in text for text in texts)
    assert not CONTROL.search("".join(texts) + bgtools.load(odd).dice(ODD).verdict)


def test_no_control_character_reaches_a_usage_error_or_a_log_line():
    assert "\ufffd\ufffdo)" in run("show", "a.mat", ODD).stderr
    assert "B\ufffd[2J" in run("audit", f"{ODD}.mat").stderr


@pytest.mark.parametrize(
    "closed, path, status",
    [(">&-", FAULTY, 1), ("<&-", "-", 2), ("2>&-", "absent.mat", 2), ("<&- >&- 2>&-", CLUB, 0)],
)
def test_a_closed_stream_gives_no_traceback_and_the_usual_status(closed, path, status):
    done = subprocess.run(["sh", "-c", f'exec "$@" {closed}', "sh", *COMMAND, "audit", path], capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr, done.stdout) == (status, False, b"")


def test_complaints_that_nobody_reads_cost_no_results():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "audit", "absent.mat", CLUB], stdout=subprocess.PIPE, stderr=writer)
    os.close(writer)
    assert (done.returncode, b"no faults" in done.stdout) == (2, True)


def test_a_pipe_closed_on_windows_ends_quietly():
    script = f"""
import io, sys, bgtools.cli
class Pipe(io.RawIOBase):
    def writable(self): return True
    def write(self, data): raise OSError({errno.EINVAL}, "Invalid argument")
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Pipe()))
bgtools.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", script, "audit", FAULTY], capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("is_legacy", [False, True])
def test_a_console_that_does_not_obey_colour_codes_gets_none(monkeypatch, is_legacy):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: is_legacy)
    monkeypatch.setattr(sys, "stdout", Terminal())
    assert (styled("fault", "red") == "fault") is is_legacy


@pytest.fixture
def accented(tmp_path):
    return write(tmp_path / "a.mat", transcript(*OPENING, "2) 65: 24/13", names=(COMPOSED, "Bo")))


@pytest.mark.parametrize(
    "arguments",
    [
        ("players", *QUICK, "--player", "{}"),
        ("players", *QUICK, "--alias", "{}=Cy", "--player", "Cy"),
        ("dice", "--player", "{}"),
        ("dice", "--alias", "{}=Cy", "--player", "Cy"),
        ("search", "--player", "{}"),
    ],
)
def test_options_find_a_name_typed_in_decomposed_unicode(command, accented, arguments):
    usual, typed = (command(*(word.format(name) for word in arguments), accented) for name in (COMPOSED, DECOMPOSED))
    assert typed == usual
    assert "bgtools:" not in typed


def test_arguments_find_a_name_typed_in_decomposed_unicode(accented):
    matches = bgtools.load(accented, jobs=1)
    analysis = matches.analyze("quick")
    assert set(matches.search(player=DECOMPOSED)["player"]) == {COMPOSED}
    assert set(matches.dice(DECOMPOSED).tests["player"]) == {COMPOSED}
    assert set(analysis.with_aliases({DECOMPOSED: "Cy", "Bo": "Le\u0301a"}).players["player"]) == {"Cy", "L\u00e9a"}
    for plot, data in ((bgtools.plots.error_sizes, analysis), (bgtools.plots.dice_map, matches.dice())):
        assert COMPOSED in plot(data, DECOMPOSED, Figure().add_subplot()).get_title("left")
