"""An archive's tables are scanned where they lie, and give what its files would."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections import Counter

import duckdb
import pytest

import bgtools
from bgtools import Archive, BgtoolsError
from bgtools.dataset import queries
from bgtools.dataset.archive import importing
from tests.dataset.archive.later_release import add_column
from tests.support import DATA, OPENING, transcript, write, write_collection

ROLLS = "SELECT parse_filename(file) AS name, game, roll, player, xgid FROM rolls"


@pytest.fixture
def inputs(tmp_path):
    return write_collection(tmp_path / "in", range(3))


@pytest.fixture
def archive(tmp_path, inputs):
    archive = Archive(tmp_path / "archive")
    archive.add(inputs, jobs=1)
    return archive


def rolls(*paths):
    return bgtools.load(*paths, jobs=1).sql(ROLLS)


@pytest.mark.parametrize("name", ["it's", "a[r]chive", "arch*", "archiv?", "player=x", "a\\b", os.fsdecode(b"\xe9")])
def test_an_archives_path_is_neither_sql_nor_a_glob(archive, tmp_path, name):
    others = write_collection(tmp_path / "others", [7])
    try:
        (tmp_path / name).mkdir()
    except OSError:
        pytest.skip("this file system refuses the name")
    Archive(tmp_path / name).add(others, jobs=1)
    assert rolls(tmp_path / name).equals(rolls(others))


def test_archives_single_stored_files_and_plain_files_mix_in_their_order(archive, inputs, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "_ROLLS_PER_SEGMENT", 10)
    more = write_collection(tmp_path / "more", [4, 5])
    Archive(tmp_path / "second").add(more, jobs=1)
    mixed = rolls(archive.path / "0001.mat", inputs / "0002.mat", tmp_path / "second")
    assert mixed.equals(rolls(inputs / "0001.mat", inputs / "0002.mat", more))


def test_each_roll_of_a_partly_analysed_archive_comes_once(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path / "a.mat", transcript(*OPENING)), depth="quick", jobs=1)
    archive.add(write(tmp_path / "b.mat", transcript("1) 65: 24/13")), jobs=1)
    found = bgtools.load(archive.path).search(type="checker")
    assert found["luck"].notna().tolist() == [True, True, False]


def test_a_column_that_an_old_archive_lacks_is_empty(monkeypatch, tmp_path):
    add_column(monkeypatch, "cubes")
    old = bgtools.load(shutil.copytree(DATA / "archive-v1", tmp_path / "archive"))
    assert old.sql("SELECT count(later) AS later, count(*) > 0 AS has_rows FROM cubes").iloc[0].tolist() == [0, True]


def test_selections_and_aliases_reach_the_scanned_rows(archive, inputs):
    def chosen(path):
        matches = bgtools.load(path, jobs=1)
        left, right = matches.matches[["left", "right"]].iloc[-1]
        return matches.with_aliases({left: "O'Hara", right: left}).select(last=1).sql(ROLLS)

    assert chosen(archive.path).equals(chosen(inputs))
    assert ("O'Hara" in set(chosen(archive.path)["player"]), chosen(archive.path)["name"].nunique()) == (True, 1)


def test_a_revision_that_is_retired_just_before_the_scan_is_found_again(archive, inputs, tmp_path, monkeypatch):
    opened, connect = bgtools.load(archive.path), queries._table_query
    pending = [write_collection(tmp_path / "more", [7])]

    def connect_after_a_write(*arguments):
        query = connect(*arguments)
        if pending:
            archive.add(pending.pop(), jobs=1)
        return query

    monkeypatch.setattr(queries, "_table_query", connect_after_a_write)
    assert opened.sql(ROLLS).equals(rolls(inputs))
    archive.remove("0001.mat")
    with pytest.raises(BgtoolsError, match="load it again"):
        opened.sql(ROLLS)


def test_a_table_is_hashed_once_and_refused_if_it_is_damaged_later(archive, monkeypatch):
    hashed, digest = Counter(), hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda file, name: hashed.update([file.name]) or digest(file, name))
    opened = bgtools.load(archive.path)
    opened.search(dice="65")
    assert set(hashed.values()) == {1}
    next(archive.path.glob("segments/*/rolls.parquet")).write_bytes(b"rot")
    with pytest.raises(BgtoolsError, match="damaged"):
        opened.search(dice="65")


def test_a_query_reads_nothing_else_in_the_archive_and_lists_only_the_tables(archive):
    opened = bgtools.load(archive.path)
    with pytest.raises(BgtoolsError, match="cannot use files"):
        opened.sql(f"FROM rolls, read_text('{archive.path}/segments/000001-0001/index.json')")
    assert set(opened.sql("SHOW TABLES")["name"]) == {
        *("files", "skipped", "matches", "games", "findings", "rolls", "cubes", "players", "alternatives", "actions")
    }


@pytest.mark.skipif(duckdb.__version__.startswith("1."), reason="this DuckDB imports pandas itself")
def test_the_command_searches_an_archive_without_pandas(archive):
    command = [sys.executable, "-X", "importtime", "-m", "bgtools", "search", archive.path, "--last", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ("XGID=" in done.stdout, "duckdb" in done.stderr, "pandas" in done.stderr) == (True, True, False)
