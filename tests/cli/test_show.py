import io
import json
import sys

import pytest

from tests.support import DATA, transcript, write

INPUTS = DATA / "inputs"
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:7:10"


def tables(command, *arguments):
    return json.loads(command("show", *arguments, "--format", "json"))


@pytest.mark.parametrize(
    "name, xgid", [("xg-position.txt", XGID), ("ogid.txt", "XGID=-b----E-C---eE---c-e----B-:0:0:-1:65:0:0:0:7:10")]
)
def test_a_position_comes_as_a_file_an_argument_or_standard_input(command, monkeypatch, tmp_path, name, xgid):
    text = (INPUTS / name).read_text()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for target in (INPUTS / name, text, "-", write(tmp_path / "wide.txt", text.encode("utf-16"))):
        assert tables(command, target)["positions"][0]["xgid"] == xgid


def test_all_that_show_prints_can_be_pasted_back(command):
    assert tables(command, command("show", XGID))["positions"][0]["xgid"] == XGID


def test_a_match_that_quotes_an_id_stays_a_match(command, tmp_path):
    path = write(tmp_path / "a.mat", transcript("1) 31: 8/5 6/5 |", tags=f"; {XGID}\n"))
    assert ":31:" in tables(command, path, "--roll", 1)["positions"][0]["xgid"]


def test_a_position_has_no_rolls_to_choose_from(command):
    assert "only a match file has games" in command("show", INPUTS / "ogid.txt", "--roll", 2)


def test_a_hint_marks_the_play_given_or_else_the_play_made(command, tmp_path):
    path = write(tmp_path / "a.mat", transcript("1) 61: 8/2 6/5 |"))
    arguments = (path, "--roll", 1, "--hint", "--depth", "quick")
    for more, play, mark in (((), "8/2 6/5", "played"), (("--play", "24/23 24/18"), "24/23 24/18", "given")):
        assert [row["action"] for row in tables(command, *arguments, *more)["hints"] if row["played"]] == [play]
        assert any(
            play in line and line.rstrip().endswith(mark) for line in command("show", *arguments, *more).splitlines()
        )


def test_a_position_with_no_cube_to_offer_gets_its_chances(command):
    text = command("show", "XGID=-b----E-C---eE---c-e----B-:1:-1:1:00:0:0:0:7:10", "--hint", "--depth", "quick")
    assert "no cube decision" in text and "%" in text


def test_a_record_that_stops_after_a_roll_shows_it_to_be_played(command):
    assert ":1:61:" in tables(command, INPUTS / "stops-after-a-roll.mat")["positions"][0]["xgid"]


def test_a_stored_play_that_was_priced_less_deeply_stands_below_the_line(command):
    above, below = command("show", INPUTS / "mixed-depth.sgf", "--roll", 1, "--stored").split("less deeply")
    assert "+0.150" in above and "24/23 13/10" not in above and "24/23 13/10  +0.250" in below


def test_stored_figures_are_explained_as_the_file_has_them(command):
    analysed = ("explain", INPUTS / "analysed.xg", "--stored")
    assert "(+0.150, 3-ply). Played: 13/9, which loses 0.200" in command(*analysed, "--roll", 1)
    answer = command(*analysed, "--before-roll", 2)
    assert "Played: pass, which loses 1.200" in answer and "- Zoë " in answer
    assert "Played: double, which loses 0.300" in command(*analysed, "--before-roll", 2, "--play", "double")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--roll", 1, "--play", "24/20"), "does not price 24/20"),
        (("--roll", 1, "--dice", 21), "not with --dice"),
        (("--roll", 1, "--depth", "quick"), "--depth does not apply"),
        ((), "say which roll"),
    ],
)
def test_the_engine_never_stands_in_for_a_stored_analysis(command, options, message):
    assert message in command("explain", INPUTS / "analysed.xg", "--stored", *options)
