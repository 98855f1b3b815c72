import os
from random import Random

import bgsage
import pytest

from bgtools.analysis.engines.protocol import pack, unpack
from bgtools.formats.transcript.cells import play_cell
from bgtools.rules.board import BAR, START, make_board, pips
from bgtools.rules.plays import ROLLS, Hop, is_shut_out, legal_plays, move_as_written, ways
from bgtools.rules.routes import walk
from bgtools.rules.shots import hitting_rolls

# The full comparison with bgsage: BGTOOLS_PAIRS=100000 pytest tests/rules
PAIRS = int(os.environ.get("BGTOOLS_PAIRS", 6000))


def results(mover, opponent, dice):
    return {after.mover for after in legal_plays(make_board(mover, opponent), dice)}


def sides(*positions):
    return {
        make_board(points, {24: 1}).mover if 1 not in points else make_board(points, {1: 1}).mover
        for points in positions
    }


def random_board(random):
    """Open contact, blocked contact and bear-offs, with and without checkers on the bar."""
    mover, opponent = {}, {}
    top = random.choice((6, 6, 8, 13, 24, 25))
    for _ in range(random.choice((1, 2, 3, 7, 15, 15))):
        point = random.randint(1, top)
        mover[point] = mover.get(point, 0) + 1
    free = [point for point in range(1, 26) if point == BAR or BAR - point not in mover]
    for point in random.sample(free, random.randint(1, 7)):
        opponent[point] = random.choice((1, 2, 2))
    return make_board(mover, opponent)


def test_the_start_has_167_pips_and_the_usual_points():
    assert make_board({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}) == START
    assert pips(START.mover) == 167
    assert pips(make_board({BAR: 15}, {1: 1}).mover) == 375


def test_higher_die_is_forced_when_only_one_can_be_played():
    assert results({24: 1}, {12: 2}, (6, 5)) == sides({18: 1})


def test_a_die_that_the_other_makes_playable_is_compulsory():
    assert results({24: 1}, {7: 2}, (6, 1)) == sides({17: 1})


def test_doubles_are_played_four_times():
    assert results({24: 1}, {24: 1}, (3, 3)) == sides({12: 1})


def test_the_bar_comes_first():
    assert results({BAR: 2, 13: 1}, {6: 2}, (6, 1)) == sides({BAR: 1, 24: 1, 13: 1})


def test_a_blot_is_sent_to_the_bar():
    (after,) = legal_plays(make_board({10: 1}, {17: 1, 20: 2, 19: 2}), (2, 2))
    assert after == make_board({8: 1}, {BAR: 1, 20: 2, 19: 2})


def test_bearing_off_needs_every_checker_home():
    assert results({8: 1, 1: 1}, {1: 2}, (1, 1)) == sides({4: 1, 1: 1}, {5: 1})


def test_a_larger_die_bears_off_only_the_highest_checker():
    assert results({4: 2, 2: 1}, {1: 2}, (6, 5)) == sides({2: 1})


def test_a_closed_board_shuts_a_player_out():
    closed = dict.fromkeys(range(1, 7), 2)
    assert is_shut_out(make_board({BAR: 1}, closed))
    assert not is_shut_out(make_board({BAR: 1}, closed | {6: 1}))


@pytest.mark.parametrize("mover, opponent", [({6: 16}, {6: 1}), ({6: 1}, {19: 1}), ({}, {})])
def test_impossible_boards_are_refused(mover, opponent):
    with pytest.raises(ValueError, match=r"checkers|empty"):
        make_board(mover, opponent)


def test_legal_plays_equal_those_of_bgsage():
    random = Random(1)
    for _ in range(PAIRS):
        board, dice = random_board(random), random.choice(ROLLS)
        ours = legal_plays(board, dice)
        assert set(ours) == {unpack(after) for after in bgsage.possible_moves(pack(board), *dice)}, (board, dice)
        assert all(move_as_written(board, hops) == after for after, hops in ours.items())


def test_a_written_play_is_accepted_exactly_if_its_result_is_legal():
    random, accepted = Random(2), 0
    for _ in range(PAIRS):
        board, dice = random_board(random), random.choice(ROLLS)
        legal = legal_plays(board, dice)
        occupied = [point for point in range(1, 26) if board.mover[point]]
        guessed = [
            Hop(p, max(p - die, 0)) for die in dice * (1 + (dice[0] == dice[1])) for p in [random.choice(occupied)]
        ]
        correct = list(random.choice(list(legal.values())))
        for hops in (correct, correct[:-1], correct[1:], guessed, guessed[:1], guessed[1:]):
            cell, literal = play_cell(dice, tuple(hops)), move_as_written(board, hops)
            quick, thorough = walk(board, cell.routes), cell.results(board)
            assert set(thorough) <= set(legal)
            assert quick is None or quick == thorough[0], (board, cell.text)
            assert literal not in legal or literal in thorough, (board, cell.text)
            accepted += bool(quick)
    assert accepted > PAIRS


def test_unblocked_shots_have_the_textbook_counts():
    counts = [sum(map(ways, hitting_rolls(make_board({20: 1}, {5 + gap: 1})))) for gap in range(1, 13)]
    assert counts == [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3]


def test_shots_equal_those_of_the_move_generator():
    random = Random(3)
    for _ in range(PAIRS // 8):
        board = random_board(random)
        hitting = {
            d for d in ROLLS if any(after.opponent[BAR] > board.opponent[BAR] for after in legal_plays(board, d))
        }
        assert sorted(hitting_rolls(board)) == sorted(hitting), board
