"""Turns and cube actions carry the figures of the tables, wherever the analysis came from."""

import pickle

import pytest

import bgtools
from tests.support import CLUB, DATA, FAULTY, OPENING, transcript

FILES = [CLUB / "05-bo-ada.mat", CLUB / "08-bo-dede.sgf"]
FIGURES = ("player", "best", "loss", "mistake", "grade", "counted")


def decisions(analysis, kind=object):
    return [one for match in analysis for game in match.games for one in game.decisions if isinstance(one, kind)]


def figures(analysis):
    return [(*(getattr(one, name) for name in FIGURES), one.luck, one.alternatives) for one in decisions(analysis)]


@pytest.fixture(params=["engine", "faulty", "file"])
def analysis(request, club):
    if request.param == "file":
        return bgtools.load(DATA / "inputs" / "analysed.xg", DATA / "inputs" / "cube-rollout.sgf").analyze(stored=True)
    return bgtools.load(FILES if request.param == "engine" else FAULTY / "wrong-die.mat", jobs=1).analyze("quick")


def test_each_figure_is_that_of_its_column(analysis):
    for kind, table, names in ((bgtools.Turn, "rolls", (*FIGURES, "luck")), (bgtools.CubeAction, "cubes", FIGURES)):
        found = [[getattr(one, name) for name in names] for one in decisions(analysis, kind)]
        assert found == [[row[name] for name in names] for row in analysis.rows(table)]
    plays = [play._asdict() for turn in decisions(analysis, bgtools.Turn) for play in turn.alternatives or ()]
    assert plays and plays == [{name: row[name] for name in plays[0]} for row in analysis.rows("alternatives")]


def test_an_archive_and_a_pickle_give_the_same_objects(tmp_path, club):
    fresh = bgtools.load(FILES, jobs=1).analyze("quick")
    bgtools.Archive(tmp_path / "archive").add(FILES, depth="quick", jobs=1)
    assert figures(bgtools.load(tmp_path / "archive").analyze()) == figures(fresh)
    assert (
        figures(pickle.loads(pickle.dumps(fresh))) == figures(pickle.loads(pickle.dumps(list(fresh)))) == figures(fresh)
    )


def test_without_an_analysis_every_figure_is_none():
    turn = bgtools.loads(transcript(*OPENING))[0].games[0].turns[1]
    assert (turn.loss, turn.luck, turn.best, turn.mistake, turn.alternatives, turn.no_double) == (None,) * 6
    assert "That was played" in repr(turn.explain())


def test_an_explanation_quotes_the_analysis(analysis):
    worst = max(decisions(analysis), key=lambda one: one.loss or 0)
    (compared,) = worst.explain().rows("comparison")
    assert (compared["best"], compared["loss"]) == (worst.best, pytest.approx(worst.loss, abs=1e-5))


def test_a_take_lists_the_takers_own_choices():
    analysis = bgtools.load(DATA / "inputs" / "cube-rollout.sgf").analyze(stored=True)
    (take,) = (one for one in decisions(analysis) if one.action == "take")
    assert [(one.play, one.played, one.loss) for one in take.alternatives] == [
        ("pass", False, 0),
        ("take", True, take.loss),
    ]


def test_a_decision_not_to_double_stands_before_its_roll(club):
    game = club[0].games[0]
    waits = [one for one in game.decisions if one.action == "no double"]
    assert waits and waits == [turn.no_double for turn in game.turns if turn.no_double]
    assert len(game.decisions) == len(game.actions) + len(waits)
