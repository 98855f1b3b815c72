import pytest

import bgtools
from bgtools import BgtoolsError, Position
from tests.support import CLUB


def test_a_position_is_built_from_an_empty_board(user):
    ada = user(Position.start())
    assert "Dark has only 0" in ada.type("Delete")["problem"]
    ada.do("put", 0, 6, 2)
    ada.do("put", 1, 1, 3)
    ada.do("drag", 0, 6, 5)
    ada.do("set", {"length": 7, "score": [4, 2], "cube": 2})
    ada.type("o", "21")
    expected = Position("1:3 vs 6:1 5:1", dice="21", length=7, score=(2, 4), cube=2, cube_owner="opponent")
    assert Position(ada.view["xgid"]) == expected and ada.view["diagram"]["pips"] == [11, 3]


def test_an_impossible_board_never_reaches_the_engine(user):
    ada = user(Position.start())
    assert "16" in ada.do("put", 0, 5, 1)["problem"]
    assert not ada.view["hints"]["is_busy"] and "xgid" not in ada.view
    assert "16" in ada.type("r")["notice"] and not ada.view["study"]["is_busy"]


def test_a_forgotten_checker_is_an_error_until_it_is_put_off(user):
    ada = user(Position.start())
    problem = ada.do("put", 1, 6, 4)["problem"]
    assert "Light has only 14" in problem and "tray" in problem and not ada.view["hints"]["is_busy"]
    assert Position(ada.do("put", 1, 0, 1)["xgid"]).board.opposing.off == 1


def test_an_answer_is_never_shown_for_another_board(user):
    ada = user(Position.start().roll(3, 1))
    ada.do("poll")
    assert ada.type("61")["hints"]["answers"] == []
    assert ada.awaited("hints")["answers"][0]["best"] == "13/7 8/7"
    ada.type("Enter")
    assert Position(ada.view["xgid"]) == Position.start().roll(6, 1).after("13/7 8/7")
    assert ada.view["hints"]["answers"] == []


def test_a_decision_is_shown_at_other_scores_and_rolled_out_until_stopped(user):
    ada = user(Position("4:1 2:1 vs 1:2"))
    ada.type("s")
    rows = ada.awaited("study")["answers"]
    assert len({best for row in rows for best in row["best"].values()}) > 1
    ada.do("paste", "6:5 5:5 vs 6:5 4:5")
    ada.type("r")
    while not ada.do("poll")["study"]["answers"]:
        assert not ada.view["study"]["error"]
    study = ada.type("Escape")["study"]
    assert not study["is_busy"] and 0 < study["answers"][0][0]["trials"] < 1296


def test_playing_a_roll_without_a_cube_decision_leaves_the_cube_alone(user):
    ada = user(Position("4:1 2:1 vs 1:2", length=5, score=(4, 2), crawford=False))
    ada.awaited("hints")
    assert "dice" in ada.type("Enter")["notice"] and ada.view["given"]["cube"] == 1


def test_any_move_of_a_match_can_be_studied_without_changing_the_match(ada):
    ada.type("31", "42")
    assert Position(ada.do("switch")["xgid"]).pips == (167, 163)
    ada.type("Delete")
    assert ada.do("switch")["mode"] == "match" and ada.sheet == ["31 8/5 6/5", "42 …"]


def test_the_widgets_give_back_what_was_edited():
    def send(widget, request, *arguments):
        widget._handle_custom_msg({"do": request, "with": [*arguments]}, [])

    match = bgtools.load(CLUB / "01-bo-ada.mat")[0]
    editor = match.edit()
    send(editor, "go", 0, 0)
    send(editor, "comment", "Seen")
    assert (editor.match.fingerprint, editor.match.games[0].turns[0].comment) == (match.fingerprint, "Seen")
    editor = Position.start().edit()
    send(editor, "drag", 0, 24, 13)
    assert editor.position.pips == (156, 167)
    send(editor, "put", 0, 2, 1)
    with pytest.raises(BgtoolsError, match="16"):
        _ = editor.position
