import pytest

from bgtools.analysis.scorecard import Scorecard, grade_name
from bgtools.analysis.verdicts import CubeVerdict, RollVerdict


def cube(no_double, double_take):
    return CubeVerdict(no_double, double_take, 1.0, None, 2)


@pytest.mark.parametrize(
    "verdict, doubled, error, loss",
    [
        (cube(0.6, 0.7), False, "missed double", 0.1),
        (cube(0.9, 1.3), False, "missed cash", 0.1),
        (cube(0.5, 0.2), True, "early double", 0.3),
        (cube(1.2, 2.0), True, "too good to double", 0.2),
        (cube(0.6, 0.7), True, None, 0),
        (cube(1.2, 2.0), False, None, 0),
    ],
)
def test_the_doublers_errors(verdict, doubled, error, loss):
    grade = verdict.grade_doubler(doubled, beavers=False)
    assert (grade.error, grade.loss) == (error, pytest.approx(loss))


@pytest.mark.parametrize(
    "taken, answer, beavers, error, loss",
    [
        (1.3, "take", False, "wrong take", 0.3),
        (0.8, "pass", False, "wrong pass", 0.2),
        (0.8, "take", True, None, 0),
        (-0.2, "take", True, "missed beaver", 0.2),
        (-0.2, "take", False, None, 0),
        (0.3, "beaver", True, "wrong beaver", 0.3),
    ],
)
def test_the_answers_errors(taken, answer, beavers, error, loss):
    grade = cube(0, taken).grade_answer(answer, beavers)
    assert (grade.error, grade.loss) == (error, pytest.approx(loss))


def test_a_beaver_makes_a_bad_double_worse():
    assert cube(0, -0.2).grade_doubler(True, beavers=True).loss == pytest.approx(0.4)


@pytest.mark.parametrize(
    "verdict, doubled, counted",
    [
        (cube(0.5, 0.31), False, True),
        (cube(0.5, 0.29), False, False),
        (cube(0.5, 0.29), True, True),
        (cube(1.19, 2), False, True),
        (cube(1.21, 2), False, False),
        (cube(0.5, 0.5005), False, False),
        (cube(-0.95, -1.0), False, False),
        (cube(-0.85, -1.0), False, True),
    ],
)
def test_obvious_cube_decisions_do_not_count(verdict, doubled, counted):
    assert verdict.grade_doubler(doubled, beavers=False).counted is counted


def test_an_indifferent_answer_or_play_does_not_count():
    assert [cube(0, taken).grade_answer("take", False).counted for taken in (0.9995, 0.998)] == [False, True]
    assert [RollVerdict(0, (), 0, span).counts for span in (0.00005, 0.0002)] == [False, True]


def test_error_and_blunder_thresholds():
    assert [grade_name(loss) for loss in (0.019, 0.02, 0.079, 0.08)] == [None, "error", "error", "blunder"]


def test_the_three_rates_and_the_split_of_the_result():
    own, other = Scorecard(), Scorecard()
    own.add_play(0.09, 0.02, counted=True, forced=False)
    own.add_play(0, 0, counted=True, forced=False)
    own.add_play(0, 0, counted=False, forced=True)
    own.add_cube(cube(0.6, 0.63).grade_doubler(False, False), 0.01)
    own.add_cube(cube(0.5, 0.32).grade_doubler(False, False), 0)
    own.add_luck(0.31, 0.2)
    own.add_luck(0.29, 0.1)
    other.add_luck(-0.4, -0.1)
    other.add_play(0.2, 0.08, counted=True, forced=False)
    expected = {"decisions": 4, "pr": 15, "checker_pr": 22.5, "cube_pr": 7.5, "gnu_rate": 40, "snowie_rate": 30}
    expected |= {"errors": 2, "blunders": 1, "jokers": 1, "luck": 0.6, "luck_mwc": 0.3}
    expected |= {"net_luck": 0.4, "net_skill": 0.05, "remainder": 0.05, "adjusted_result": 0.1}
    summary = own.summary(other, 0.5, "mwc")
    assert {name: summary[name] for name in expected} == pytest.approx(expected)
