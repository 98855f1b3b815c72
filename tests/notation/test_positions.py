"""Positions as point lists and as text diagrams."""

import os
import re
import shutil
import subprocess

import pytest

from bgtools import BgtoolsError, Position
from tests.support import DATA, read_tsv, run, write

START = "24:2 13:5 8:3 6:5 vs 24:2 13:5 8:3 6:5"
GNUBG = shutil.which("gnubg", path=f"{os.environ['PATH']}:/usr/games")
XGIDS = [row["xgid"] for row in read_tsv(DATA / "position_ids.tsv")] + [
    "XGID=-L--------------------abb-:0:0:1:00:0:0:0:0:10",
    "XGID=g-BBB-------------------hF:2:-1:-1:21:3:9:0:25:10",
]


def test_a_point_list_takes_dice_score_and_cube():
    position = Position(START, dice="13", score=(3, 1), length=7, cube=2, cube_owner="opponent")
    assert position.xgid == "XGID=-b----E-C---eE---c-e----B-:1:-1:1:31:3:1:0:7:10"
    assert position.point_list == START


def test_the_turn_changes_hands_and_the_checkers_stay():
    position = Position("bar:1 6:2 off:12 vs 5:1", ("Ada", "Bo"), turn="top", score=(3, 1), length=7)
    assert (position.turn, position.player, position.score) == ("top", "Bo", (3, 1))
    assert position.point_list == "5:1 off:14 vs bar:1 6:2 off:12"


@pytest.mark.parametrize(
    "text, reason",
    [
        (START.replace("13:5", "13:4", 1), "the player on turn has only 14 of the 15"),
        (START + " 5:1", "the opponent has 16 checkers"),
        ("6:2 off:12 vs 1:1", "only 14 of the 15"),
        ("6:2 vs", "the opponent has only 0"),
        ("6:2 vs 19:1 off:14", "the 6 point of the player on turn is the 19 point of the opponent"),
        ("6:2 6:1 vs 1:1", "6 is listed twice"),
        ("26:2 vs 1:1", "no 26 point"),
        ("6:2 5x1 vs 1:1", "'5x1' is no point:count pair"),
        ("24:2 13:5 8:3 6:5", "two sides"),
        ("off:15 vs off:15", "empty"),
        (" vs ".join(["bar:1 6:4 5:2 4:2 3:2 2:2 1:2"] * 2), "closed board"),
    ],
)
def test_an_impossible_board_says_what_is_wrong(text, reason):
    with pytest.raises(BgtoolsError, match=reason):
        Position(text)
    assert reason in run("show", text, "--hint").stderr


@pytest.mark.parametrize("names", [None, ("Ada 3 points", "Bo: score 1, Jacoby")])
def test_our_diagram_reads_back_whole(names):
    for position in (Position(xgid, names) for xgid in XGIDS):
        read = Position(str(position))
        assert (read.gnu_id, read.beavers, read.player) == (position.gnu_id, position.beavers, position.player)


def test_a_checker_missing_from_a_diagram_is_an_error():
    for position in (Position("8:2 off:13 vs 5:1"), Position("6:2 vs 5:1")):
        faulty = re.sub(r"X(?=.*\|)", " ", str(position), count=1)
        for text in (faulty, f"{faulty}\n{position.xgid}"):
            with pytest.raises(BgtoolsError, match="X has only 14 of the 15"):
                Position(text)


def test_a_diagram_that_contradicts_its_id_is_refused():
    position = Position(START, ("Ada", "Bo"))
    assert Position(f"{position}\n{position.xgid}").player == "Ada"
    for other in (position.roll(3, 1).after("8/5 6/5"), position.roll(3, 1), position.at(length=7)):
        with pytest.raises(BgtoolsError, match="different positions"):
            Position(f"{other}\n{position.xgid}")
    assert Position(re.sub(" +", " ", f"{position}\n{position.xgid}")) == position


@pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")
@pytest.mark.parametrize("clockwise", ["on", "off"])
def test_a_diagram_of_gnu_backgammon_says_what_its_id_says(clockwise, tmp_path):
    ids = [position.gnu_id for position in map(Position, XGIDS) if not position.is_doubled]
    lines = ["set player 0 human", f"set clockwise {clockwise}", *(f"set gnubgid {id}\nn" for id in ids)]
    printed = subprocess.run(
        [GNUBG, "-tqr"], input="\n".join(lines), text=True, capture_output=True, env={"HOME": str(tmp_path)}, check=True
    ).stdout
    boards = re.findall(r"(Position ID: .*\n.*\n)((?:.*\n){13})", printed)
    assert len(boards) >= len(ids)
    for id, diagram in boards:
        assert Position(diagram) == Position(f"GNU Backgammon  {id}{diagram}").at(jacoby=False), diagram


@pytest.mark.parametrize("command", [["show"], ["theory"], ["explain"], ["rollout", "--jobs=1"]])
def test_every_command_takes_a_diagram_and_conditions(command, tmp_path):
    diagram = write(tmp_path / "board.txt", str(Position("6:2 5:1 vs 4:3")))
    conditions = ["--dice=21", "--score=3-1", "--length=7", "--cube=2", "--cube-owner=player"]
    assert "XGID=-----AB--------------c----:1:1:1:21:3:1:0:7:10" in run(*command, diagram, *conditions).stdout


def test_a_score_without_a_length_is_not_taken_for_money_play():
    assert "--length" in run("show", START, "--score", "3-1").stderr


def test_the_dice_can_be_taken_away():
    assert ":1:00:" in run("show", Position(START, dice=(3, 1)).xgid, "--dice", "none").stdout
