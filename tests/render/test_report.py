"""What a report holds. test_viewer.py checks what a browser makes of it."""

import pytest
from click.testing import CliRunner

import bgtools
from bgtools.cli.app import app
from bgtools.coach.explaining import priced
from bgtools.errors import BgtoolsError, EngineError, UnknownNameError
from bgtools.model.verdicts import Candidate
from bgtools.render.viewer.report import Report
from bgtools.render.viewer.shapes import options_of
from tests.support import CLUB, OPENING, moves_in, report_data, transcript, write

BLUNDERS = transcript("1) 31: 6/3 6/5 | 42: 6/2 8/6")


def analysed(*names):
    return bgtools.load([CLUB / name for name in names], jobs=1).analyze("quick")


def steps_of(match):
    return [step for game in moves_in(match)["games"] for step in game["steps"]]


def reported(analysis, **options):
    return Report(analysis._dataset, **options).data()["matches"][0]


def command(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments), "-j1"])


def no_engine(*_):
    raise EngineError("there is no engine")


def test_every_roll_and_every_error_is_a_step_with_the_tables_figures():
    analysis = analysed("02-bo-cleo.txt").with_aliases({"Bo Blot": "Bo"})
    match = reported(analysis)
    rolls = [step for step in steps_of(match) if step["kind"] == "roll"]
    assert [step["diagram"]["xgid"] for step in rolls] == list(analysis.rolls["xgid"])
    assert [step.get("loss", 0) for step in rolls] == pytest.approx(list(analysis.rolls["loss"].fillna(0)), abs=1e-6)
    losses = sorted((error["loss"] for error in match["errors"]), reverse=True)
    assert losses == pytest.approx(list(analysis.study_list(count=999)["loss"]), abs=1e-6)
    explained = [step["why"] for step in steps_of(match) if "grade" in step]
    assert explained and all(why["reasons"] and len(why["after_best"]) == 21 for why in explained)


def test_plays_that_were_priced_less_deeply_come_last():
    def marked(*priced):
        candidates = [Candidate(str(rank), equity, None, plies, False) for rank, (equity, plies) in enumerate(priced)]
        return [(option.action, option.rough) for option in options_of(candidates, are_plays=False)]

    rollout_first = marked((0.1, None), (0.12, 4), (0.05, None))
    assert rollout_first == [("0", False), ("2", False), ("1", True)]
    assert marked((0.1, 4), (0.0, 4), (0.05, 3)) == [("0", False), ("1", False), ("2", True)]


def test_a_page_takes_at_most_500_bytes_a_roll(tmp_path):
    match = analysed("01-bo-ada.mat")
    assert match.report(tmp_path / "a.html").stat().st_size <= 500 * len(match.rolls)


def test_explanations_are_cached_and_have_words_without_the_engine(empty_cache, monkeypatch):
    analysis = bgtools.loads(BLUNDERS).analyze("quick", jobs=1)
    uncached = bgtools.loads(BLUNDERS).analyze("quick", jobs=1, cache=False)
    first = steps_of(reported(analysis))[0]["why"]
    monkeypatch.setattr(priced, "require_engine", no_engine)
    assert steps_of(reported(analysis))[0]["why"] == first
    bare = steps_of(reported(uncached))[0]["why"]
    assert (len(first["after_best"]), bare["after_best"], bare["reasons"][0]) == (21, [], first["reasons"][0])


def test_a_report_of_the_audit_alone_needs_no_engine(tmp_path, monkeypatch):
    monkeypatch.setattr("bgtools.analysis.pricing.answer", no_engine)
    match, page = write(tmp_path / "a.mat", transcript("1) 31: 8/5 6/4 |")), tmp_path / "a.html"
    assert "--audit-only" in str(command(write(tmp_path / "b.mat", BLUNDERS), "--no-cache", "-o", page).exception)
    assert command(match, "--audit-only", "-o", page).exit_code == 0
    assert moves_in(report_data(page)["matches"][0])["findings"][0]["code"] == "illegal-play"
    assert "leave out --depth" in str(command(match, "--audit-only", "--depth", "quick", "-o", page).exception)


def test_a_match_keeps_its_page_in_a_folder_as_others_are_added(tmp_path):
    first, second = CLUB / "02-bo-cleo.txt", CLUB / "05-bo-ada.mat"
    assert command(second, "--audit-only", "-o", tmp_path / "one").exit_code == 0
    assert command(first, second, "--audit-only", "-o", tmp_path / "two").exit_code == 0
    one, two = ({path.name for path in (tmp_path / name).iterdir()} for name in ("one", "two"))
    assert one < two and (len(one), len(two)) == (2, 3) and "index.html" in one


def test_an_unknown_player_and_an_empty_collection_are_refused(tmp_path):
    for analysis in (analysed("02-bo-cleo.txt", "05-bo-ada.mat"), analysed("02-bo-cleo.txt")):
        with pytest.raises(UnknownNameError, match="did you mean 'Bo Blot'"):
            analysis.report(tmp_path / "b.html", "Bo Blott")
    with pytest.raises(BgtoolsError, match="no match"):
        bgtools.load(write(tmp_path / "a.mat", "")).report(tmp_path / "b.html")


def test_a_page_is_written_without_the_moves_of_a_damaged_original(tmp_path, caplog):
    archive = bgtools.Archive(tmp_path / "archive")
    archive.add(write(tmp_path / "a.mat", transcript(*OPENING)), depth="quick")
    analysis = bgtools.load(archive.path).analyze()
    for path in (archive.path / "originals").rglob("*"):
        if path.is_file():
            path.unlink()
    (match,) = report_data(analysis.report(tmp_path / "a.html"))["matches"]
    assert match["missing"] and match["players"][0]["decisions"] and "cannot be read" in caplog.text


def test_a_page_names_files_without_their_folders(tmp_path, caplog):
    folder = tmp_path / "private"
    folder.mkdir()
    write(folder / "empty.mat", "")
    for name in ("a.mat", "b.mat"):
        write(folder / name, (CLUB / "05-bo-ada.mat").read_text(encoding="utf-8"))
    page = bgtools.load(folder).report(tmp_path / "a.html")
    data = report_data(page)
    assert (data["duplicates"], data["remarks"]) == (1, []) and "b.mat is left out" in caplog.text
    assert "private" not in page.read_text(encoding="utf-8")


def test_the_report_of_an_analysis_without_the_cache_writes_none(tmp_path, empty_cache):
    bgtools.loads(BLUNDERS).analyze("quick", jobs=1, cache=False).report(tmp_path / "a.html")
    assert not any(path.is_file() for path in empty_cache.rglob("*"))
