import pytest

from bgtools.analysis.priced import priced_game
from bgtools.model.priced import PricedMatch
from bgtools.model.verdicts import Candidate, CubeVerdict, RollVerdict, Verdict, grade_name
from bgtools.tables.players import player_row
from tests.support import OPENING, audited, transcript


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
    assert verdict.grade_doubler(doubled, beavers=False).counts is counted


def test_an_indifferent_answer_or_play_does_not_count():
    assert [cube(0, taken).grade_answer("take", False).counts for taken in (0.9995, 0.998)] == [False, True]
    assert [RollVerdict(0, (), 0, span).counts for span in (0.00005, 0.0002)] == [False, True]


def test_error_and_blunder_thresholds():
    assert [grade_name(loss) for loss in (0.019, 0.02, 0.079, 0.08)] == [None, "error", "error", "blunder"]


def roll(luck, loss, plays=2):
    return RollVerdict(luck, (Candidate("", 0.0, None, 1, False),) * plays, loss, span=plays - 1)


def test_the_three_rates_and_the_split_of_the_result():
    match = audited(transcript(*OPENING, "2) 61: 13/7 8/7 | 61: 13/7 8/7", "3) 21: 13/10", "Wins 1 point", length=0))
    verdicts = [
        Verdict(roll(0.31, 0.09)),
        Verdict(roll(-0.4, 0.2)),
        Verdict(roll(0.29, 0), cube(0.6, 0.63)),
        Verdict(roll(0, 0)),
        Verdict(roll(0, 0, plays=1), cube(0.5, 0.32)),
    ]
    row = player_row(PricedMatch(match, [priced_game(match.games[0], dict(enumerate(verdicts)))], "any", "any"), 0)
    expected = {"decisions": 4, "pr": 15, "checker_pr": 22.5, "cube_pr": 7.5, "gnu_rate": 40, "snowie_rate": 24}
    expected |= {"errors": 2, "blunders": 1, "jokers": 1, "luck": 0.6, "luck_points": 0.6, "result": 1}
    expected |= {"net_luck": 1.0, "net_skill": 0.08, "remainder": -0.08, "resigned": 1, "adjusted_result": -1}
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_an_obvious_cube_decision_does_not_dilute_the_pr():
    match = audited(transcript(*OPENING, "2) 61: 13/7 8/7 |", "Wins 1 point", length=0))
    verdicts = [Verdict(roll(0, 0.02)), Verdict(roll(0, 0)), Verdict(roll(0, 0), cube(0.1, -0.4))]
    row = player_row(PricedMatch(match, [priced_game(match.games[0], dict(enumerate(verdicts)))], "any", "any"), 0)
    assert (row["decisions"], row["cube_decisions"], row["pr"]) == (2, 0, pytest.approx(5))
