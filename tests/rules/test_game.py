from random import Random

import pytest

from bgtools.audit.match import audit_match
from bgtools.formats.recording import first_stakes
from bgtools.model.written import Rules, WrittenMatch
from bgtools.notation.plays import parse_play
from bgtools.rules.board import BAR, CHECKERS, START, make_board
from bgtools.rules.game import (
    Beaver,
    Double,
    Drop,
    Move,
    Resign,
    Roll,
    Rule,
    Skip,
    Take,
    new_game,
    step,
)
from bgtools.rules.plays import legal_plays
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, Result, Situation, Stakes
from scripts.recording import Played, written_game
from scripts.simulation import next_stakes

MONEY, BEAVERS, MATCH = Stakes(), Stakes(beavers=True), Stakes(7)
CLOSED = dict.fromkeys(range(1, 7), 2)


def on_roll(stakes=MONEY, cube=CENTRED, board=START):
    return Situation(board, LEFT, None, cube, stakes)


def after(state, *actions):
    for action in actions:
        assert isinstance(state, Situation), state
        state = step(state, action)
    return state


def move(text):
    return Move(parse_play(text))


def test_a_play_hands_the_turn_over():
    state = after(new_game(MATCH, side=RIGHT), Roll((3, 1)), move("8/5 6/5"))
    assert (state.side, state.dice, state.is_opening, state.board.opponent[5]) == (LEFT, None, False, 2)


def test_a_game_cannot_open_with_a_double():
    assert after(new_game(MATCH), Roll((3, 3))) is Rule.OPENING_DOUBLE
    assert after(on_roll(), Roll((3, 3))).dice == (3, 3)


@pytest.mark.parametrize("dice", [(0, 1), (3, 7)])
def test_a_die_shows_one_to_six(dice):
    assert after(on_roll(), Roll(dice)) is Rule.NO_SUCH_DIE


def test_the_dice_are_rolled_before_a_play():
    assert after(on_roll(), move("8/5 6/5")) is Rule.NOT_ROLLED


@pytest.mark.parametrize("action", [Roll((2, 1)), Double(), Skip()])
def test_rolled_dice_are_played_first(action):
    assert after(on_roll(), Roll((3, 1)), action) is Rule.ALREADY_ROLLED


@pytest.mark.parametrize("play", ["", "8/5", "8/4 6/5", "13/12 13/10"])
def test_the_roll_must_allow_the_play(play):
    assert after(on_roll(), Roll((3, 1)), move(play)) is Rule.ILLEGAL_PLAY


def test_only_a_player_who_is_shut_out_may_leave_the_dice_unrolled():
    shut_out = on_roll(board=make_board({BAR: 1}, CLOSED))
    assert after(shut_out, Skip()) == after(shut_out, Roll((6, 5)), move(""))
    assert after(on_roll(board=make_board({BAR: 1}, CLOSED | {6: 1})), Skip()) is Rule.MUST_ROLL


@pytest.mark.parametrize(
    ("loser", "points"), [({6: 14}, 2), ({6: 15}, 4), ({6: 14, 18: 1}, 4), ({6: 14, 19: 1}, 6), ({6: 14, BAR: 1}, 6)]
)
def test_the_last_checker_wins_the_cube_once_twice_or_three_times(loser, points):
    state = on_roll(cube=Cube(2, RIGHT), board=make_board({1: 1}, loser))
    assert after(state, Roll((2, 1)), move("1/off")).result == Result(LEFT, points)


@pytest.mark.parametrize(("cube", "points"), [(CENTRED, 1), (Cube(2, LEFT), 4)])
def test_under_the_jacoby_rule_a_gammon_needs_a_turned_cube(cube, points):
    state = on_roll(Stakes(jacoby=True), cube, make_board({1: 1}, {6: 15}))
    assert after(state, Roll((2, 1)), move("1/off")).result == Result(LEFT, points)


def test_nobody_doubles_before_the_opening_roll():
    assert after(new_game(MONEY), Double()) is Rule.DOUBLE_BEFORE_OPENING


def test_nobody_doubles_in_the_crawford_game():
    assert after(on_roll(Stakes(3, (0, 2), crawford=True)), Double()) is Rule.CRAWFORD


def test_only_the_owner_redoubles():
    assert after(on_roll(cube=Cube(2, RIGHT)), Double()) is Rule.NOT_OWNER
    assert after(on_roll(cube=Cube(64, LEFT)), Double(), Take()).cube == Cube(128, RIGHT)


def test_the_cube_stops_at_its_limit():
    limited = Stakes(beavers=True, cube_limit=2)
    assert after(on_roll(limited, Cube(2, LEFT)), Double()) is Rule.CUBE_LIMIT
    assert after(on_roll(limited), Double(), Beaver()) is Rule.CUBE_LIMIT


def test_a_dead_cube_may_be_turned():
    assert after(on_roll(Stakes(3, (2, 0))), Double()).offered


@pytest.mark.parametrize("action", [Roll((2, 1)), move(""), Double(), Skip(), Resign(RIGHT)])
def test_a_double_is_answered_first(action):
    assert after(on_roll(), Double(), action) is Rule.UNANSWERED


@pytest.mark.parametrize("action", [Take(), Drop(), Beaver()])
def test_an_answer_needs_an_offer(action):
    assert after(on_roll(BEAVERS), action) is Rule.NO_OFFER


def test_a_take_gives_the_taker_the_cube_and_leaves_the_doubler_to_roll():
    assert after(on_roll(), Double()).actor == RIGHT
    assert after(on_roll(), Double(), Take()) == on_roll(cube=Cube(2, RIGHT))


def test_a_pass_costs_the_value_before_the_offer():
    assert after(on_roll(cube=Cube(4, LEFT)), Double(), Drop()).result == Result(LEFT, 4)
    assert after(on_roll(BEAVERS), Double(), Beaver(), Drop()).result == Result(RIGHT, 2)
    assert after(on_roll(BEAVERS), Double(), Beaver(), Beaver(), Drop()).result == Result(LEFT, 4)


def test_whoever_beavers_keeps_the_cube_through_a_raccoon():
    assert after(on_roll(BEAVERS), Double(), Beaver(), Take()) == on_roll(BEAVERS, Cube(4, RIGHT))
    assert after(on_roll(BEAVERS), Double(), Beaver(), Beaver(), Take()) == on_roll(BEAVERS, Cube(8, RIGHT))


def test_a_match_has_no_beavers():
    assert after(on_roll(MATCH), Double(), Beaver()) is Rule.BEAVER_IN_MATCH


def test_a_session_has_beavers_only_by_agreement():
    assert after(on_roll(MONEY), Double(), Beaver()) is Rule.NO_BEAVERS


@pytest.mark.parametrize("loser", [LEFT, RIGHT])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_either_player_resigns_the_cube_times_the_level(loser, level):
    assert after(on_roll(cube=Cube(2, LEFT)), Resign(loser, level)).result == Result(1 - loser, 2 * level)


@pytest.mark.parametrize("level", [0, 4])
def test_a_resignation_is_single_gammon_or_backgammon(level):
    assert after(on_roll(), Resign(LEFT, level)) is Rule.NO_SUCH_RESIGNATION


@pytest.mark.parametrize("action", [Roll((2, 1)), move(""), Double(), Take(), Resign(LEFT)])
def test_nothing_follows_the_end_of_a_game(action):
    assert after(on_roll(), Double(), Drop(), action) is Rule.GAME_OVER


def test_the_crawford_game_is_the_one_after_a_player_first_needs_one_point():
    stakes, seen = Stakes(3), []
    for winner in (LEFT, LEFT, RIGHT, RIGHT):
        stakes = next_stakes(stakes, Result(winner, 1))
        seen.append(stakes.crawford)
    assert seen == [False, True, False, False]
    assert not next_stakes(Stakes(3, crawford_rule=False), Result(LEFT, 2)).crawford


def test_a_match_ends_at_its_length_and_a_session_never():
    assert [next_stakes(Stakes(3, (1, 0)), Result(LEFT, points)) for points in (2, 4)] == [None, None]
    assert next_stakes(MONEY, Result(RIGHT, 64)) == Stakes(score=(0, 64))


def any_action(random, state):
    """Mostly what a player might try, whether or not it is allowed."""
    dice = (random.randint(0, 7), random.randint(1, 6))
    hops = random.choice(list(legal_plays(state.board, state.dice or (2, 1)).values()))
    resign = Resign(random.randrange(2), random.randrange(5))
    actions = [Roll(dice), Move(hops), Move(hops[1:]), Skip(), Take(), Beaver(), Double(), Drop(), resign]
    return random.choices(actions, [60, 60, 10, 10, 20, 8, 2, 4, 0.2])[0]


@pytest.mark.parametrize("seed", range(24))
def test_any_actions_are_refused_or_make_a_game_that_the_audit_finds_legal(seed):
    random = Random(seed)
    rules = [Rules(3), Rules(5, crawford=False), Rules(0, jacoby=True, beavers=True, cube_limit=16)][seed % 3]
    match, stakes, results = WrittenMatch(("Ada", "Bo"), rules, []), first_stakes(rules), []
    while stakes and len(results) < 3:
        state, course = new_game(stakes, side=random.randrange(2)), []
        while not state.result:
            action = any_action(random, state)
            if isinstance(following := step(state, action), Rule):
                continue
            course.append(Played(state, action, following))
            state, (mover, opponent) = following, following.board
            assert sum(mover) == sum(opponent) == CHECKERS
            assert not any(mover[point] and opponent[BAR - point] for point in range(1, BAR))
            assert (state.cube.owner is None) == (state.cube.value == 1)
            assert not (state.offered and state.dice)
        match.games.append(written_game(len(results) + 1, stakes, course))
        results.append((stakes, *state.result))
        stakes = next_stakes(stakes, state.result)
    replayed = audit_match(match)
    assert not replayed.faults
    assert [(game.stakes, game.winner, game.points) for game in replayed.games] == results
