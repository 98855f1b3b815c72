import resource
import shutil
import subprocess
import sys

import pytest

import bgtools
from bgtools import Archive
from bgtools.dataset.archive import importing
from tests.dataset.archive.format_1 import format_of, to_format_1
from tests.support import (
    COMMAND,
    OPENING,
    contents,
    run,
    transcript,
    write,
    write_collection,
)


@pytest.fixture
def analysed(tmp_path):
    archive = Archive(tmp_path / "analysed")
    texts = {"a.mat": transcript(*OPENING), "b.mat": transcript("1) 65: 24/13")}
    archive.add([write(tmp_path / name, text) for name, text in texts.items()], depth="quick", jobs=1)
    return archive


def stored_depths(archive):
    assert archive.check() == []
    rows = bgtools.load(archive.path).sql("SELECT DISTINCT parse_filename(file), depth FROM rolls")
    return dict(rows.itertuples(index=False))


@pytest.mark.parametrize(
    "victim", ["segments/*/rolls.parquet", "segments/*/players.parquet", "segments/*/index*.json", "*.json"]
)
@pytest.mark.parametrize(
    "harm", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-20] + b"x" * 20)]
)
def test_damage_is_found_and_rebuilt_from_the_originals(archive, inputs, victim, harm):
    for path in list(archive.path.glob(victim)):
        harm(path)
    assert len(archive.check()) == 1
    assert archive.repair()
    assert archive.check() == []
    assert contents(archive.path).sort_values(["file", "roll"], ignore_index=True).equals(contents(inputs))


def test_a_lost_segment_is_neither_overlooked_nor_gone_for_good(archive):
    shutil.rmtree(next(archive.path.glob("segments/*")))
    assert "--repair" in bgtools.load(archive.path).files["error"][0]
    assert (len(archive.check()), len(archive.repair()), len(bgtools.load(archive.path).matches)) == (1, 1, 6)


def test_a_damaged_table_is_an_error_that_spares_other_inputs(archive, inputs):
    next(archive.path.glob("segments/*/games.parquet")).write_bytes(b"")
    done = run("audit", archive.path, inputs)
    assert (done.returncode, "--repair" in done.stderr, "6 matches" in done.stdout) == (2, True, True)


def test_a_damaged_analysis_spares_other_inputs(analysed, tmp_path):
    next(analysed.path.glob("segments/*/cubes.parquet")).write_bytes(b"")
    done = run("analyze", analysed.path, tmp_path / "a.mat", "--depth", "quick")
    assert (done.returncode, "--repair" in done.stderr, "Ada" in done.stdout) == (2, True, True)


def test_an_archive_without_its_manifest_is_not_taken_for_a_folder(archive):
    (archive.path / "bgtools-archive.json").unlink()
    assert "--repair" in bgtools.load(archive.path).files["error"].item()


def test_a_damaged_original_is_mended_by_importing_it_again(archive, inputs):
    next(archive.path.glob("originals/*/*")).write_bytes(b"rot")
    assert run("archive", "check", archive.path).returncode == 2
    archive.add(inputs)
    assert archive.check() == []


KILLED = """
import os, pathlib, signal, sys
import bgtools
from bgtools.dataset.archive import importing
importing._ROLLS_PER_SEGMENT = 250
steps = int(sys.argv[3])
def dying(function):
    def step(*arguments, **options):
        global steps
        if (steps := steps - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments, **options)
    return step
for owner, name in ((pathlib.Path, "replace"), (pathlib.Path, "rename"), (os, "rmdir"), (os, "fsync")):
    setattr(owner, name, dying(getattr(owner, name)))
archive = bgtools.Archive(sys.argv[2])
exec(sys.argv[1])
"""


# Step 30 publishes the first segment, and step 50 the second.
@pytest.mark.parametrize("step", [2, 4, 7, 17, 30, 31, 33, 34, 36, 50, 51])
def test_a_kill_at_any_step_loses_and_duplicates_nothing(tmp_path, inputs, step):
    path = tmp_path / "archive"
    assert (
        subprocess.run(
            [sys.executable, "-c", KILLED, f"archive.add({str(inputs)!r}, jobs=1)", path, str(step)]
        ).returncode
        == -9
    )
    if (path / "bgtools-archive.json").exists():
        assert Archive(path).check() == []
    Archive(path).add(inputs)
    assert contents(path).equals(contents(inputs))


def test_a_superseded_revision_left_by_a_kill_is_not_read_twice(archive, inputs):
    (revision,) = archive.path.glob("segments/*")
    shutil.copytree(revision, revision.with_name("000001-0002"))
    assert contents(archive.path).equals(contents(inputs))


@pytest.mark.parametrize("missing", ["*", "priced_rolls.parquet"])
def test_a_half_copied_revision_does_not_cost_the_whole_one(analysed, missing):
    (revision,) = analysed.path.glob("segments/*")
    shutil.copytree(revision, revision.with_name("000001-0003"), ignore=shutil.ignore_patterns(missing))
    assert analysed.repair() == ["segment 1: gone back to its last whole revision"]
    assert stored_depths(analysed) == {"a.mat": "quick", "b.mat": "quick"}


@pytest.mark.parametrize("victim", ["index.json", "rolls.parquet"])
def test_a_repair_keeps_sound_analysis(analysed, victim):
    next(analysed.path.glob(f"segments/*/{victim}")).write_bytes(b"rot")
    assert (len(analysed.repair()), stored_depths(analysed)) == (1, {"a.mat": "quick", "b.mat": "quick"})


@pytest.mark.parametrize(
    "change, publishing", [("archive.remove('b.mat')", 14), ("archive.analyze('standard', jobs=1)", 17)]
)
@pytest.mark.parametrize("offset", [-10, 0, 1, 2])
def test_a_kill_while_removing_or_deepening_keeps_the_analysis(analysed, change, publishing, offset, empty_cache):
    step = publishing + offset
    assert subprocess.run([sys.executable, "-c", KILLED, change, analysed.path, str(step)]).returncode == -9
    analysed.refresh(jobs=1)
    assert stored_depths(analysed)["a.mat"] in ("quick", "standard")


def test_a_full_disk_is_reported_and_a_rerun_finishes(archive, inputs):
    before, limit = contents(archive.path), (12_000, 12_000)
    write_collection(inputs, range(6, 10))
    done = run(
        "import", inputs, "--into", archive.path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert (done.returncode, "cannot write to" in done.stderr) == (2, True)
    assert contents(archive.path).equals(before)
    assert (archive.add(inputs)["added"].sum(), archive.check()) == (4, [])


@pytest.fixture
def outdated(tmp_path, monkeypatch):
    """Two analysed segments of format 1."""
    monkeypatch.setattr(importing, "_ROLLS_PER_SEGMENT", 1)
    archive = Archive(tmp_path / "outdated")
    texts = {"a.mat": transcript(*OPENING), "b.mat": transcript("1) 65: 24/13")}
    archive.add([write(tmp_path / name, text) for name, text in texts.items()], depth="quick", jobs=1)
    return to_format_1(archive)


def assert_that_a_refresh_finishes(archive, before):
    assert format_of(archive) == 3 or not any(
        b"stamps" in p.read_bytes() for p in archive.path.glob("segments/*/*.json")
    )
    for _ in ("as it was left", "after a rerun"):
        assert stored_depths(archive) == {"a.mat": "quick", "b.mat": "quick"}
        assert contents(archive.path).equals(before)
        archive.refresh(jobs=1)
    assert (archive.refresh(), len(list(archive.path.glob("segments/*")))) == ([], 2)


# Step 15 raises the format, step 17 publishes the first segment, and step 34 the second.
@pytest.mark.parametrize("step", [5, 15, 17, 18, 19, 33, 34])
def test_a_kill_while_refreshing_loses_and_duplicates_nothing(outdated, step):
    before, command = contents(outdated.path), [sys.executable, "-c", KILLED, "archive.refresh(jobs=1)"]
    assert subprocess.run([*command, outdated.path, str(step)]).returncode == -9
    assert (format_of(outdated), len(list(outdated.path.glob("segments/*-0003")))) == (
        3 if step > 15 else 1,
        (step > 17) + (step > 33),
    )
    assert_that_a_refresh_finishes(outdated, before)


def test_a_full_disk_while_refreshing_is_reported_and_leaves_the_old_format(outdated):
    before, limit = contents(outdated.path), (5_000, 5_000)
    done = run("archive", "refresh", outdated.path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert (done.returncode, "cannot write to" in done.stderr, format_of(outdated)) == (2, True, 1)
    assert_that_a_refresh_finishes(outdated, before)


def test_two_imports_at_once_while_a_reader_sees_only_whole_matches(archive, tmp_path):
    folders = [write_collection(tmp_path / name, seeds) for name, seeds in (("a", range(60)), ("b", range(30, 90)))]
    imports = [subprocess.Popen([*COMMAND, "import", folder, "--into", archive.path, "-j", "1"]) for folder in folders]
    while any(process.poll() is None for process in imports):
        seen = bgtools.load(archive.path, jobs=1)
        assert len(seen.rolls) == seen.matches["rolls"].sum() == seen.games["rolls"].sum() > 0
    assert [process.returncode for process in imports] == [0, 0]
    assert bgtools.load(archive.path).matches["fingerprint"].value_counts().tolist() == [1] * 90
