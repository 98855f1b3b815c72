import pickle
import random

import pytest

from bgtools import BgtoolsError, Play, Position
from bgtools.api import position as position_module
from bgtools.rules.plays import legal_plays

START = Position.start()
LAST_CHECKER = Position("XGID=-A-----------------o------:0:0:1:21:0:0:0:0:10", ("Ada", "Bo"))


def test_the_start_is_the_position_of_its_id():
    assert Position("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10") == START
    assert Position.start("nackgammon").pips == (194, 194)
    with pytest.raises(BgtoolsError, match="only Backgammon and Nackgammon"):
        Position.start("tavli")


def test_a_position_does_not_know_that_a_roll_opens_the_game():
    assert "24/18(2) 13/7(2)" in START.roll(6, 6).legal_plays()
    assert START.double().is_doubled


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (lambda: START.roll(7, 1), "a die shows 1 to 6"),
        (lambda: START.roll("3", 1), "whole number"),
        (lambda: START.roll(3, 1).roll(2, 1), "must be played first"),
        (lambda: START.double().roll(2, 1), "answered first"),
        (lambda: START.take(), "no double is offered"),
        (lambda: START.double().take().double(), "only the cube's owner"),
        (lambda: START.at(score=(6, 2), length=7).double(), "Crawford"),
        (lambda: START.double().beaver(), "without beavers"),
        (lambda: START.double().drop().roll(2, 1), "game is over"),
        (lambda: START.at(score=(7, 0), length=7), "is over at 7-0"),
        (lambda: START.at(score=(-1, 0)), "two whole numbers"),
        (lambda: START.at(score=3), "two whole numbers"),
        (lambda: START.at(cube=3, cube_owner="player"), "not 3"),
        (lambda: START.at(cube=2), "who has the cube"),
        (lambda: START.at(cube_owner="player"), "nobody owns"),
        (lambda: START.at(length=7, jacoby=True), "money play"),
        (lambda: START.at(length=7, crawford=True), "nobody is one point"),
        (lambda: START.board.own[25], "1 to 24"),
    ],
)
def test_what_is_impossible_raises_and_names_the_rule(action, rule):
    with pytest.raises(BgtoolsError, match=rule):
        action()


def test_the_score_and_the_cube_are_seen_by_the_player_on_turn():
    top = START.roll(3, 1).after("8/5 6/5").at(score=(3, 1), length=7, cube=2, cube_owner="player")
    assert top.xgid.endswith(":1:-1:-1:00:1:3:0:7:10")
    assert (top.player, top.score, top.cube, top.cube_owner, top.can_double) == ("O", (3, 1), 2, "player", True)
    bottom = top.roll(2, 1).legal_plays()[0].after
    assert (bottom.player, bottom.score, bottom.cube_owner, bottom.can_double) == ("X", (1, 3), "opponent", False)


def test_match_point_is_the_crawford_game_unless_something_says_otherwise():
    crawford = START.at(score=(6, 2), length=7)
    later = crawford.at(crawford=False)
    assert crawford.crawford
    others = [later, later.at(length=7), crawford.at(length=9), crawford.at(score=(6, 6))]
    assert not any(p.crawford for p in [*others, crawford.at(cube=2, cube_owner="player")])


def test_answers_to_a_double():
    offered = Position.start(names=("Ada", "Bo")).at(beavers=True).double()
    assert [(p.cube, p.cube_owner) for p in (offered.take(), offered.beaver())] == [(2, "opponent"), (4, "opponent")]
    assert (offered.drop().winner, offered.drop().points) == ("Ada", 1)
    assert START.double().drop() != START


def test_the_last_checker_ends_the_game_and_its_id_knows_it():
    end = LAST_CHECKER.after("1/off")
    assert (LAST_CHECKER.is_over, end.is_over, end.winner, end.points) == (False, True, "Ada", 2)
    assert Position(end.xgid) == end
    assert end.at(jacoby=True).points == 1


def test_both_sides_of_a_board_use_the_numbers_of_the_player_on_turn():
    hit = START.roll(2, 1).after("13/11 6/5").roll(4, 3).play("24/20* 13/10")
    own, opposing = hit.after.board.own, hit.after.board.opposing
    assert hit.hits == (20,)
    assert (own.bar, own.off, own[5], own.blots, own.points[6]) == (1, 0, 0, (11,), 4)
    assert (opposing[5], opposing.made_points, opposing.closed_points) == (1, (12, 17, 19), (19,))


def test_each_play_leads_to_its_own_result_without_any_parsing(monkeypatch):
    monkeypatch.delattr(position_module, "parse_play")
    monkeypatch.delattr(position_module, "read_position")
    chance = random.Random(3)
    for _ in range(3):
        position = START
        while not position.is_over:
            rolled = position.roll(chance.randint(1, 6), chance.randint(1, 6))
            results = [rolled.after(play)._situation.board.flipped() for play in rolled.legal_plays()]
            assert results == list(legal_plays(rolled._situation.board, rolled.dice))
            position = chance.choice(rolled.legal_plays()).after


def test_a_play_from_another_position_is_judged_anew():
    play = START.roll(3, 1).play("8/5 6/5")
    assert START.roll(3, 1).at(length=7).after(play).length == 7
    with pytest.raises(BgtoolsError, match="illegal"):
        START.roll(4, 2).after(play)


def test_a_play_is_its_text_and_survives_pickling():
    position = START.roll(3, 1)
    play = pickle.loads(pickle.dumps(position.play("6/5 8/5")))
    assert isinstance(play, Play)
    assert {"8/5 6/5": True}[play]
    assert play.after == position.after("8/5 6/5")
    assert play._repr_svg_() == position.svg("8/5 6/5") != position.svg()


def test_positions_and_plays_cannot_be_changed():
    for thing, name in [(START, "dice"), (START, "extra"), (START.roll(3, 1).legal_plays()[0], "hops")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, None)


@pytest.mark.parametrize(("names", "caption"), [(None, "X to play 31"), (("Ada", "Bo"), "Ada to play 31")])
def test_a_board_names_the_player_on_turn_as_the_position_does(names, caption):
    assert f">{caption}<" in Position.start(names=names).roll(3, 1).svg()


def test_one_pip_is_singular():
    last = Position("XGID=-A----------------------a-:0:0:1:00:0:0:0:0:10")
    assert ("1 pip, 14 off" in str(last), " 1 pip<" in last.svg()) == (True, True)


def test_a_rule_is_switched_by_true_or_false_alone():
    with pytest.raises(BgtoolsError, match="jacoby is True or False, not 'no'"):
        START.at(jacoby="no")
