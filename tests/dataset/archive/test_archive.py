import shutil
from dataclasses import replace

import duckdb
import pytest

import bgtools
from bgtools import Archive, BgtoolsError
from bgtools.analysis import pricing as analysing
from bgtools.audit.match import audit_match
from bgtools.audit.search import Budget
from bgtools.dataset.archive import importing
from bgtools.formats import read_document
from bgtools.formats.transcript.writer import write_mat
from bgtools.model.fingerprints import fingerprint
from scripts.simulation import random_match
from tests.dataset.archive.later_release import add_column
from tests.support import (
    CLUB,
    DATA,
    FAULTY,
    OPENING,
    audited,
    contents,
    random_transcript,
    run,
    run_json,
    transcript,
    write,
    write_collection,
)

SEGMENTS = "segments/??????-[0-9][0-9][0-9][0-9]"  # as the manual has it


def test_an_archive_gives_the_tables_of_its_files(archive, inputs):
    assert contents(archive.path).equals(contents(inputs))
    assert bgtools.load(archive.path).dice().tests.equals(bgtools.load(inputs).dice().tests)
    shutil.copytree(archive.path / "segments" / "000001-0001", archive.path / "segments" / "000001-0001 2")
    assert duckdb.sql(f"SELECT count(*) FROM '{archive.path}/{SEGMENTS}/matches.parquet'").fetchall() == [(6,)]
    assert run("show", archive.path / "0001.mat", "--roll", 1).returncode == 0


def test_a_match_is_stored_once_whatever_its_name_format_or_seats(archive, inputs, tmp_path):
    match = random_match(1, 1)
    games = [replace(g, entries=[e._replace(side=1 - e.side) for e in g.entries]) for g in match.games]
    write(tmp_path / "more" / "swapped.mat", write_mat([replace(match, names=match.names[::-1], games=games)]))
    bgtools.convert(inputs / "0002.mat", tmp_path / "more" / "converted.sgf")
    write(tmp_path / "more" / "0000.mat", random_transcript(3, 1) + random_transcript(9, 1))
    write(tmp_path / "more" / "empty.mat", "")
    files = run_json("import", tmp_path / "more", inputs / "0004.mat", "--into", archive.path)["files"]
    assert [(file["status"], file["stored_as"], file["added"]) for file in files] == [
        ("added", "0000 (2).mat", 1),
        ("duplicate", "0002.mat", 0),
        ("unreadable", None, 0),
        ("duplicate", "0001.mat", 0),
        ("duplicate", "0004.mat", 0),
    ]
    assert len(bgtools.load(archive.path).matches) == 7


def test_originals_come_back_byte_for_byte(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.add(CLUB)
    assert archive.export(tmp_path / "out") == 12
    assert all((tmp_path / "out" / path.name).read_bytes() == path.read_bytes() for path in CLUB.iterdir())
    write(tmp_path / "out" / "01-bo-ada.mat", "edited")
    with pytest.raises(BgtoolsError, match="--force"):
        archive.export(tmp_path / "out")


def test_a_removed_match_is_gone_and_can_return(archive, inputs):
    assert archive.remove("0002.mat") == 1
    assert "0002.mat" not in set(contents(archive.path)["file"])
    assert (len(list(archive.path.glob("originals/*/*"))), archive.check()) == (5, [])
    assert archive.add(inputs)["added"].sum() == 1
    with pytest.raises(BgtoolsError, match="no such match"):
        archive.remove("other.mat")


def test_analysis_is_stored_used_and_deepened_but_never_made_shallower(tmp_path, empty_cache, monkeypatch):
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path / "a.mat", transcript(*OPENING)))
    for depth in ("quick", "standard", "quick"):
        archive.analyze(depth, jobs=1)
    shutil.rmtree(empty_cache)
    monkeypatch.setattr(analysing, "answer", None)
    players = bgtools.load(archive.path, jobs=1).analyze().players
    assert (list(players["depth"]), players["engine"][0][:7]) == (["standard"] * 2, "bgsage ")


def test_a_newer_archive_and_a_foreign_folder_are_refused(archive, inputs):
    write(archive.path / "bgtools-archive.json", '{"version": 4}')
    for command in (
        ["audit", archive.path],
        ["import", inputs, "--into", archive.path],
        ["archive", "check", archive.path, "--repair"],
    ):
        done = run(*command)
        assert (done.returncode, "newer bgtools" in done.stderr) == (2, True)
    with pytest.raises(BgtoolsError, match="holds other files"):
        Archive(inputs).add(CLUB)


def test_a_version_1_archive_opens_whole(tmp_path):
    archive = Archive(shutil.copytree(DATA / "archive-v1", tmp_path / "archive"))
    players = bgtools.load(archive.path).analyze().players
    assert (archive.check(), list(players["player"]), set(players["depth"])) == ([], ["Ada", "Bo"], {"quick"})
    assert players["decisions"].min() > 0
    assert archive.add(DATA / "cases" / "gammon.mat", CLUB / "01-bo-ada.mat")["added"].tolist() == [0, 1]


def test_an_open_archive_ignores_additions_and_notices_replacements(archive, inputs, tmp_path):
    before_adding, before_replacing = bgtools.load(archive.path), bgtools.load(archive.path)
    archive.add(write_collection(tmp_path / "more", [7]))
    assert len(before_adding.rolls) == len(contents(inputs))
    archive.remove("0001.mat")
    archive.add(write(tmp_path / "0001.mat", random_transcript(8, 1)))
    with pytest.raises(BgtoolsError, match="load it again"):
        len(before_replacing.rolls)


def test_a_column_added_in_a_later_release_is_missing_in_old_rows(archive, monkeypatch):
    add_column(monkeypatch, "games")
    assert bgtools.load(archive.path).games["later"].isna().tolist() == [True] * 6


def test_segments_fill_up_and_small_imports_share_one(tmp_path, inputs, monkeypatch):
    archive = Archive(tmp_path / "archive")
    for path in sorted(inputs.iterdir())[:3]:
        archive.add(path)
    assert len(list(archive.path.glob("segments/*"))) == 1
    monkeypatch.setattr(importing, "_ROLLS_PER_SEGMENT", 10)
    archive.add(inputs)
    assert len(list(archive.path.glob("segments/*"))) == 4


def test_of_one_match_in_several_formats_the_richest_is_kept(tmp_path, inputs):
    bgtools.convert(inputs / "0001.mat", inputs / "0001.sgf")
    report = Archive(tmp_path / "archive").add(inputs)
    assert list(report.query("file.str.contains('0001')")["stored_as"]) == ["0001.sgf"] * 2


@pytest.mark.parametrize("name", ["blank-play", "wrong-points", "wrong-score"])
def test_a_corrected_transcript_is_another_match(tmp_path, name):
    assert Archive(tmp_path / "archive").add(FAULTY / f"{name}.mat", CLUB / "01-bo-ada.mat")["added"].sum() == 2


def test_fingerprints_never_change_nor_depend_on_how_a_slip_is_read():
    record = read_document((DATA / "cases" / "blank.mat").read_bytes()).matches[0]
    assert (
        fingerprint(audit_match(record))
        == fingerprint(audit_match(record, Budget(0)))
        == "83dbecb0116183dbecb01161042b"
    )
    assert fingerprint(audited((DATA / "cases" / "gammon.mat").read_bytes())) == "3a32ebe5c834dbc98fcdad30d93f"


def test_one_stored_file_can_be_named_as_a_path(archive, inputs):
    assert contents(archive.path / "0003.mat").equals(contents(inputs / "0003.mat"))
    assert "holds no file" in bgtools.load(archive.path / "other.mat").files["error"].item()
