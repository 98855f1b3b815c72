"""A command and the Python interface give the same answer to the same question."""

import json
import shutil

import pytest

import bgtools
from tests.support import CLUB, DATA, FAULTY, run_json

PLAY = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
BO = ("--player", "Bo", "--alias", "Bo Blot=Bo", "--last", 3, "--depth", "quick")


def bo():
    return bgtools.load(CLUB).with_aliases({"Bo Blot": "Bo"}).select(player="Bo", last=3).analyze("quick")


def of_bo(table):
    return table[table["player"] == "Bo"]


def as_json(table):
    return json.loads(json.dumps(table if isinstance(table, list) else bgtools.Rows.of(table), default=str))


QUESTIONS = {
    ("audit", FAULTY, "--table", "findings"): lambda: bgtools.load(FAULTY).findings,
    ("audit", CLUB, "--length", 5, "--table", "rolls"): lambda: bgtools.load(CLUB).select(length=5).rolls,
    ("analyze", CLUB, *BO, "--table", "players"): lambda: bo().players,
    ("analyze", CLUB, *BO, "--table", "cubes"): lambda: bo().cubes,
    ("players", CLUB, *BO, "--table", "standings"): lambda: of_bo(bo().standings()),
    ("players", CLUB, *BO, "--table", "trend", "--period", "year"): lambda: of_bo(bo().trend("year")),
    ("players", CLUB, *BO, "--table", "study"): lambda: bo().study_list("Bo"),
    ("search", CLUB, *BO, "--mistake", "missed hit", "--table", "actions"): lambda: bo().search(
        player="Bo", mistake="missed hit"
    ),
    ("dice", CLUB, "--player", "Bo Blot", "--table", "throws"): lambda: bgtools.load(CLUB).dice("Bo Blot").throws,
    ("show", PLAY, "--hint", "--depth", "quick", "--table", "hints"): lambda: bgtools.Position(PLAY).hint("quick"),
    ("explain", PLAY, "--play", "24/20", "--depth", "quick", "--table", "reasons"): lambda: (
        bgtools.Position(PLAY).explain("24/20", depth="quick").reasons
    ),
    ("theory", "--length", 5, "--cube", 2, "--table", "cube_points"): lambda: bgtools.Theory(5, cube=2).cube_points,
}


@pytest.mark.parametrize("command", QUESTIONS, ids=lambda command: command[0])
def test_the_tables_agree(command, club):
    (printed,) = run_json(*command).values()
    assert printed and printed == as_json(QUESTIONS[command]())


def test_a_transcript_beside_its_analysed_twin_agrees(tmp_path):
    bgtools.convert(shutil.copy(DATA / "inputs" / "analysed.xg", tmp_path / "x.xg"), tmp_path / "x.mat")
    printed, analysis = run_json("analyze", tmp_path, "--stored"), bgtools.load(tmp_path).analyze(stored=True)
    assert printed == {name: as_json(getattr(analysis, name)) for name in printed}
    assert [(copy["chosen_file"][-4:], copy["reason"]) for copy in printed["copies"]] == [("x.xg", "is analysed")]
