"""What a killed removal or a damaged original leaves behind."""

import os
import shutil
import subprocess
import sys

import pytest

import bgtools
from tests.support import CLUB, run

FILES = [CLUB / "05-bo-ada.mat", CLUB / "08-bo-dede.sgf"]
KILLED_AFTER_PUBLISHING = """
import os, pathlib, sys, bgtools
rename = pathlib.Path.rename
pathlib.Path.rename = lambda *paths: (rename(*paths), os._exit(9))
bgtools.Archive(sys.argv[1]).remove("05-bo-ada.mat")
"""


@pytest.fixture
def archive(tmp_path, club):
    archive = bgtools.Archive(tmp_path / "archive")
    archive.add(FILES, depth="quick", jobs=1)
    return archive


def original_of(archive, file):
    originals = (path for path in (archive.path / "originals").rglob("*") if path.is_file())
    return next((path for path in originals if path.read_bytes() == file.read_bytes()), None)


@pytest.mark.parametrize("finish", [bgtools.Archive.refresh, bgtools.Archive.repair])
def test_a_killed_removal_is_seen_and_finished_by_the_next_writer(archive, finish):
    assert subprocess.run([sys.executable, "-c", KILLED_AFTER_PUBLISHING, archive.path]).returncode == 9
    assert ["left over" in problem for problem in archive.check()] == [True]
    finish(archive)
    assert (original_of(archive, FILES[0]), archive.check(), len(bgtools.load(archive.path))) == (None, [], 1)


def test_an_original_of_unknown_cause_goes_only_by_a_repair(archive, tmp_path):
    original = original_of(archive, FILES[0])
    archive.remove(FILES[0].name)
    shutil.copy(FILES[0], original)
    archive.refresh()
    assert len(archive.check()) == 1
    archive.repair()
    assert (original.exists(), archive.check()) == (False, [])


@pytest.mark.parametrize(
    "command", [("quiz", "--min-loss", 0, "--count", 500), ("report",), ("report", "--audit-only")]
)
def test_a_damaged_original_costs_only_its_own_match(archive, tmp_path, command):
    os.truncate(original_of(archive, FILES[0]), 10)
    done = run(*command, archive.path, "-o", tmp_path / "page.html")
    assert (done.returncode, FILES[0].name in done.stderr, (tmp_path / "page.html").exists()) == (2, True, True)


def test_no_query_can_write_a_table(archive):
    (table,) = archive.path.glob("segments/*/rolls.parquet")
    for target in archive.path.glob("segments/*/*.parquet"):
        query = f"WITH c AS (COPY (FROM rolls LIMIT 1) TO '{target}' (USE_TMP_FILE false)) FROM c"
        with pytest.raises(bgtools.BgtoolsError):
            bgtools.load(archive.path).sql(query)
    with pytest.raises(bgtools.BgtoolsError, match="cannot use files"):
        bgtools.load(archive.path).sql(f"FROM rolls, read_blob('{table}')")
    assert archive.check() == []
