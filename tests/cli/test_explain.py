import csv
import json

import pytest

import bgtools

MATCH = bgtools.sample_matches() / "01-bo-ada.mat"
LAST_ROLL = "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10"
OPENING = bgtools.Position.start().roll(3, 1).xgid


def test_a_play_is_explained_in_words_and_mapped(command, tmp_path):
    text = command("explain", OPENING, "--play", "24/20", "--depth", "quick", "-o", "map.svg")
    assert "- 8/5 6/5 makes the 5 point: " in text and "O's replies" in text
    assert "Played: 24/20" in (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert "written as .svg or .png" in command("explain", OPENING, "--depth", "quick", "-o", "map.txt")


def test_a_file_gives_the_cube_action_that_was_taken(command, tmp_path):
    double, answer = [a for a in bgtools.load(MATCH)[0].games[0].actions if isinstance(a, bgtools.CubeAction)][:2]
    place = ("explain", MATCH, "--before-roll", double.before_roll, "--depth", "quick")
    tables = json.loads(command(*place, "--format", "json"))
    assert tables["comparison"][0]["given"] in ("double", answer.action)
    assert (len(tables["replies"]), tables["race"]) == (21, [])
    assert "At other scores" in command(*place, "--play", "no double", "-o", "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_hint_says_when_plays_are_equal(command):
    tied = "XGID=---BCCC-AA-B-----aacccbb--:0:0:1:62:0:0:0:0:10"
    assert "plays are equal" in command("show", tied, "--hint", "--depth", "quick")
    assert "plays are equal" not in command("show", OPENING, "--hint", "--depth", "quick")


@pytest.mark.parametrize("asking", [("explain",), ("show", "--hint")])
def test_a_close_cube_decision_is_said_to_be_close(command, asking):
    close = "XGID=-b---BD-B---eE---c-e----B-:0:0:1:00:5:6:0:7:10"
    assert "Too close to call" in command(*asking, close, "--depth", "quick")
    assert "Too close to call" not in command(*asking, bgtools.Position.start().xgid, "--depth", "quick")


def test_a_corrected_play_is_said_to_be_corrected(command, caplog):
    blank = bgtools.sample_matches().parent / "faulty" / "blank-play.mat"
    assert "as corrected" not in command("show", blank, "--roll", 9) + caplog.text
    assert "roll 10 is shown as corrected" in command("show", blank, "--roll", 10) + caplog.text


def test_the_map_says_what_white_is_and_gives_a_pass_one_figure(command, tmp_path):
    text = command("explain", LAST_ROLL, "--play", "take", "-o", "map.svg")
    picture = (tmp_path / "map.svg").read_text(encoding="utf-8")
    assert "blue is better than -1.00" in picture and "-1.00, whatever the roll" in picture
    assert "the opponent (across)" in text and "7-away" in text


def test_a_forced_play_is_not_compared_with_itself(command):
    text = command("explain", "XGID=-----BEC-----D-----bbbbbcA:0:0:1:65:0:0:0:0:10", "--depth", "quick")
    assert "no other legal play" in text and "Gain" not in text and text.count("Then") <= 1


@pytest.mark.parametrize(("action", "first"), [("double", "double, take"), ("drop", "take")])
def test_a_rollout_takes_the_cube_actions_that_explain_takes(command, action, first):
    quickly = ("--trials", 36, "--depth", "quick", "--jobs", 1, "--no-cache", "--format", "csv")
    rows = csv.DictReader(command("rollout", LAST_ROLL, "--play", action, *quickly).splitlines())
    assert next(rows)["action"] == first


def test_no_play_is_called_played_unless_one_is_given(command, tmp_path):
    printed = command("explain", OPENING, "--depth", "quick", "-o", "map.svg")
    assert "Next best: " in printed
    assert "played" not in (printed + (tmp_path / "map.svg").read_text(encoding="utf-8")).lower()
