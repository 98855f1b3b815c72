"""Short bear-offs are solved exactly."""

import random
from functools import cache

import pytest

import bgtools
from bgtools.analysis.answering import answer
from bgtools.analysis.depths import DEPTHS
from bgtools.analysis.exact.reach import after_each_roll, is_solvable
from bgtools.analysis.questions import Question, about_position
from bgtools.rules import match_equity
from bgtools.rules.board import has_finished, make_board
from bgtools.rules.plays import ROLLS, legal_plays, ways
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, Situation, Stakes, win_level
from tests.support import DATA, read_tsv, set_position, transcript, write

THREE_ROLLS = "XGID=-F----------------------f-:0:0:1:00:0:0:0:0:10"
plays_of = cache(legal_plays)


class Recursion:
    """The game's value from the rules alone, for the player on turn, in points or match-winning chances."""

    def __init__(self, stakes):
        self.stakes, self.rolling = stakes, cache(self._rolling)

    def for_opponent(self, worth):
        return 1 - worth if self.stakes.length else -worth

    def after_play(self, board, side, cube):
        if has_finished(board.mover):
            return match_equity.worth_after(self.stakes, side, self.stakes.points(cube, win_level(board.opponent)))
        return self.for_opponent(self.on_turn(board.flipped(), 1 - side, cube))

    def _rolling(self, board, side, cube):
        return sum(ways(d) / 36 * max(self.after_play(b, side, cube) for b in plays_of(board, d)) for d in ROLLS)

    def on_turn(self, board, side, cube):
        waiting, doubled = self.rolling(board, side, cube), Cube(2 * cube.value, 1 - side)
        if not self.stakes.can_double(cube, side):
            return waiting
        answers = [self.rolling(board, side, doubled), match_equity.worth_after(self.stakes, side, cube.value)]
        if self.stakes.beavers and not self.stakes.at_limit(doubled):
            answers.append(self.rolling(board, side, Cube(4 * cube.value, 1 - side)))
        return max(waiting, min(answers))


def test_reference_bear_offs_agree():
    rows = read_tsv(DATA / "bearoffs.tsv")
    table = bgtools.evaluate([row["xgid"] for row in rows], depth="quick", jobs=1, progress=False)
    assert list(table["exact"]) == [True] * 30
    for column in ("win", "no_double", "double_take"):
        assert list(table[column]) == pytest.approx([float(row[column]) for row in rows], abs=0.0001)


@pytest.mark.parametrize(
    ("stakes", "cube"),
    [
        (Stakes(), CENTRED),
        (Stakes(jacoby=True, beavers=True), CENTRED),
        (Stakes(), Cube(2, LEFT)),
        (Stakes(cube_limit=1), CENTRED),
        (Stakes(cube_limit=2, beavers=True), CENTRED),
        (Stakes(cube_limit=4), CENTRED),
        (Stakes(cube_limit=64), CENTRED),
        (Stakes(7, (5, 5)), CENTRED),
        (Stakes(7, (2, 5)), CENTRED),
        (Stakes(7, (1, 3)), Cube(2, RIGHT)),
        (Stakes(7, (5, 1)), Cube(2, LEFT)),
        (Stakes(7, (6, 3), crawford=True), CENTRED),
        (Stakes(7, (6, 3)), CENTRED),
        (Stakes(25, (3, 0)), CENTRED),
    ],
)
@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_values_are_those_of_a_plain_recursion(stakes, cube, side):
    board = make_board({4: 1, 2: 1, 1: 1}, {7: 1, 1: 1}) if side == LEFT else make_board({2: 2, 1: 4}, {2: 1, 1: 4})
    game, equity = Recursion(stakes), match_equity.scale(stakes, side, cube.value).equity
    situation, may_double = Situation(board, side, (2, 1), cube, stakes), stakes.can_double(cube, side)
    worths = {after: equity(game.after_play(after, side, cube)) for after in plays_of(board, (2, 1))}
    best, worst, mean = max(worths.values()), min(worths, key=worths.get), equity(game.rolling(board, side, cube))

    roll, verdict = answer(Question(situation, worst, "no double" if may_double else None), DEPTHS["quick"])
    expected = best, best - worths[worst], best - mean
    assert (roll.candidates[0].equity, roll.loss, roll.luck) == pytest.approx(expected, abs=2e-6)
    if may_double:
        taken = equity(game.rolling(board, side, Cube(2 * cube.value, 1 - side)))
        assert (verdict.no_double, verdict.double_take) == pytest.approx((mean, taken), abs=2e-6)
    hinted = answer(about_position(situation._replace(dice=None)), DEPTHS["deep"])
    assert (hinted.cube.no_double if may_double else hinted.roll.candidates[0].equity) == pytest.approx(mean, abs=2e-6)


def test_one_side_moves_as_the_rules_allow():
    generator = random.Random(1)
    for _ in range(60):
        points = generator.choices(range(1, 10), k=generator.randint(1, 5))
        board = make_board({point: points.count(point) for point in points}, {1: 1})
        legal = [{after.mover for after in legal_plays(board, dice)} for dice in ROLLS]
        assert [set(plays) for plays in after_each_roll(board.mover)] == legal


@pytest.mark.parametrize(
    ("mover", "opponent", "expected"),
    [
        ({6: 6}, {6: 6}, True),
        ({1: 7, 2: 7}, {1: 14}, True),
        ({18: 1}, {6: 2}, True),
        ({6: 7}, {1: 1}, False),
        ({1: 2}, {1: 15}, False),  # a gammon is possible
        ({20: 1}, {6: 2}, False),  # so is a hit
    ],
)
def test_only_small_races_without_gammons_are_solved(mover, opponent, expected):
    board = make_board(mover, opponent)
    assert is_solvable(board) is is_solvable(board.flipped()) is expected


def test_hints_say_whether_they_are_exact():
    solved = bgtools.Position(THREE_ROLLS).hint("quick")
    assert solved["exact"].all()
    assert solved["plies"].isna().all()
    assert not bgtools.Position("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10").hint("quick")["exact"].any()


@pytest.mark.parametrize("depth", DEPTHS)
def test_luck_and_forced_plays_are_exact_at_any_depth(depth, tmp_path):
    lines = (
        set_position({1: 4}, {1: 4}),
        "1) 21: 1/off 1/off | 21: 1/off 1/off",
        "2) 21: 1/off 1/off",
        "   Wins 1 point",
    )
    matches = bgtools.load(write(tmp_path / "a.mat", transcript(*lines, length=0)))
    for analysis in (matches.analyze(depth, jobs=1), matches.analyze(depth, jobs=1)):  # the second from the cache
        assert list(analysis.rolls["exact"]) == [True] * 3
        assert set(analysis.cubes["exact"]) == {True}
        assert list(analysis.rolls["equity"]) == pytest.approx([2 / 3, -1, 1], abs=1e-6)
        assert list(analysis.rolls["luck"]) == pytest.approx([2 / 3 - 13 / 18, -1 / 3, 0], abs=2e-6)
