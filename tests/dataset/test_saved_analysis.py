"""The analysis that another program saved in the files."""

import pytest

import bgtools
from bgtools.dataset import saved_analysis
from bgtools.errors import EngineError
from bgtools.rules.board import START
from tests.formats import xg_files as xg
from tests.formats.test_xg import BEST, MADE, MATCH
from tests.support import write


def stored(path, **options):
    return bgtools.load(path, jobs=1).analyze(stored=True, **options)


def refuse(*arguments):
    raise EngineError("not here")


def test_a_second_run_prices_nothing_and_gives_the_same(tmp_path, empty_cache, monkeypatch):
    first = stored(write(tmp_path / "a.xg", MATCH))
    monkeypatch.setattr(saved_analysis, "priced_as_saved", refuse)
    second = stored(tmp_path / "a.xg")
    assert all(getattr(first, name).equals(getattr(second, name)) for name in ("rolls", "cubes", "alternatives"))
    assert second[0].games[0].turns[0].loss == pytest.approx(0.2)
    with pytest.raises(EngineError):
        stored(tmp_path / "a.xg", cache=False)


def test_a_file_that_was_analysed_again_gives_its_new_figures(tmp_path):
    for error in (0.2, 0.3):
        move = xg.move(1, START, (3, 1), MADE, error=error, candidates=[(BEST, error, 2), (MADE, 0.0, 2)])
        path = write(tmp_path / "a.xg", xg.container([xg.match_header(), xg.game_header(), move]))
        assert stored(path).decisions["loss"].item() == pytest.approx(error)


def test_difficulty_is_that_of_our_own_analysis_and_missing_without_the_engine(tmp_path, monkeypatch):
    path = write(tmp_path / "a.xg", MATCH)
    ours, theirs = (
        analysis.decisions.set_index("play")["expected_loss"].to_dict()
        for analysis in (bgtools.load(path, jobs=1).analyze("quick"), stored(path))
    )
    assert theirs == ours and len(theirs) == 3
    monkeypatch.setattr(saved_analysis, "require_engine", refuse)
    bare = stored(path)
    assert bare.decisions["expected_loss"].isna().all() and bare.advice("Zoë").habits


def test_the_engine_mentions_an_analysis_that_it_passes_over(tmp_path, caplog):
    stored(write(tmp_path / "a.xg", MATCH))
    assert not caplog.text
    bgtools.load(tmp_path, jobs=1).analyze("quick")
    assert "1 match already analysed by eXtreme Gammon; --stored" in caplog.text


def test_an_archive_of_analysed_files_points_to_their_analysis(tmp_path):
    bgtools.Archive(tmp_path / "archive").add(write(tmp_path / "a.xg", MATCH))
    with pytest.raises(bgtools.BgtoolsError, match="give --stored"):
        bgtools.load(tmp_path / "archive").search(min_loss=0.1)
    assert len(stored(tmp_path / "archive").search(type="checker", min_loss=0.1)) == 1
