"""Small builders that the tests share."""

import base64
import csv
import json
import os
import re
import subprocess
import sys
import zlib
from pathlib import Path

import bgtools
from bgtools.audit.match import audit_match
from bgtools.formats import read_document
from bgtools.formats.transcript.cells import setup_cell
from bgtools.formats.transcript.writer import write_mat
from bgtools.rules.board import make_board
from bgtools.rules.stakes import CENTRED
from scripts.simulation import random_match
from tests.forking import CAN_FORK, run_forked

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
CLUB, FAULTY = ROOT / "sample_matches" / "club", ROOT / "sample_matches" / "faulty"
COMMAND = [sys.executable, "-m", "bgtools"]
OPENING = ["1) 31: 8/5 6/5 | 42: 8/4 6/4"]


def rows(*lines):
    """Rows of a game, with | where the right column starts."""
    cells = (line.partition("|") for line in lines)
    return "".join(
        f"{left}\n" if left.startswith(";") else f"  {left:34}{right}".rstrip() + "\n" for left, _, right in cells
    )


def game(number, score, *lines, names=("Ada", "Bo")):
    return f" Game {number}\n {names[0]} : {score[0]}{' ' * 24}{names[1]} : {score[1]}\n{rows(*lines)}\n"


def transcript(*lines, length=7, score=(0, 0), tags="", names=("Ada", "Bo")):
    """A match of one game. Without tags, its first row is line 5."""
    return f"{tags} {length} point match\n\n{game(1, score, *lines, names=names)}"


def set_position(left, right, cube=CENTRED):
    return setup_cell(make_board(left, right), cube).text


def random_transcript(seed, length=3, **options):
    return write_mat([random_match(seed, length, **options)])


def audited(text):
    return audit_match(read_document(text.encode() if isinstance(text, str) else text).matches[0])


def findings(text):
    return [finding for played in audited(text).games for finding in played.findings]


def faults(text):
    return [finding for finding in findings(text) if finding.is_fault]


def fault_places(text):
    return [(fault.line, fault.code) for fault in faults(text)]


def course_of(match):
    """Everything that two files of the same match must agree on."""
    return [
        ([(t.side, sorted(t.dice), t.before, t.after, t.cube) for t in g.turns], g.winner, g.points, g.stakes[:4])
        for g in match.games
    ]


def read_tsv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def run(*arguments, env=None, **options):
    """The command, in a process of its own. Where the test sets how that starts, it starts afresh."""
    words = [*map(str, arguments)]
    if CAN_FORK and not env and options.keys() <= {"cwd", "input"}:
        done = run_forked(words, **options)
    else:
        env = (env or {}) | (
            {"PYTHONDONTWRITEBYTECODE": "1"} if "preexec_fn" in options else {}
        )  # a limit would cut it
        done = subprocess.run(COMMAND + words, capture_output=True, encoding="utf-8", env=os.environ | env, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--format", "json", **options).stdout)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def write_collection(folder, seeds, length=1):
    for seed in seeds:
        write(folder / f"{seed:04}.mat", random_transcript(seed, length))
    return folder


def contents(path):
    matches = bgtools.load(path, jobs=1)
    assert matches.files["error"].isna().all()
    return matches.rolls.assign(file=matches.rolls["file"].str.split("/").str[-1].astype("string"))


def report_data(page):
    """What a saved page tells its script."""
    return json.loads(re.search(r'id="data">(.*?)</script>', page.read_text(encoding="utf-8"))[1])


def moves_in(match):
    """The games and findings of a short match in a report's data."""
    (part,) = match["moves"]
    return json.loads(zlib.decompress(base64.b64decode(part)))


FIRST, SECOND = transcript(*OPENING), transcript("1) 65: 24/13", names=("Cyrus", "Bo"))
