import errno
import shutil

import pytest

import bgtools
from bgtools import Archive, BgtoolsError
from bgtools.dataset.archive import importing, writer
from bgtools.dataset.archive.disk import ArchiveDisk
from bgtools.dataset.archive.strays import spent_folders
from tests.dataset.archive.format_1 import everything_in
from tests.support import contents, random_transcript, run, write, write_collection


@pytest.mark.parametrize("copy", ["000001-0001 2", "000001-0001 (conflicted copy)", "000001-0009.bak", "0000001-0009"])
def test_a_copy_of_a_segment_is_left_alone_and_costs_nothing(archive, inputs, copy):
    folder = shutil.copytree(archive.path / "segments" / "000001-0001", archive.path / "segments" / copy)
    before = everything_in(folder)
    assert (archive.repair(), archive.add(write_collection(inputs, [6]))["added"].sum(), archive.check()) == ([], 1, [])
    assert contents(archive.path).equals(contents(inputs))
    assert everything_in(folder) == before


def test_strays_anywhere_outlive_every_write_and_are_named_by_check(archive, inputs):
    original = next(archive.path.glob("originals/*/*")).relative_to(archive.path).as_posix()
    names = ["notes.txt", "staging/mine.mat", "staging/000001-0002 2", "segments/000001-0001/index 2.json"]
    names += [f"{original} 2", "originals/mine.mat", "segments/list.txt"]
    paths = [write(archive.path / name, random_transcript(9, 1)) for name in [*names, "segments/.DS_Store"]]
    archive.remove("0001.mat")
    for index in archive.path.glob("segments/000001-0002/index*"):
        index.unlink()
    archive.repair()
    archive.add(inputs)
    assert all(path.read_text() == random_transcript(9, 1) for path in paths)
    assert (archive.check(), len(contents(archive.path))) == ([], len(contents(inputs)))
    done = run("archive", "check", archive.path)
    named = [f"{name} is not part of the archive, and is left alone" for name in names]
    named.append("segments/000001-0001 is superseded and holds nothing of the archive's, so it is safe to delete")
    assert (done.returncode, sorted(done.stdout.splitlines())) == (0, sorted([*named, "The archive is sound"]))


def test_going_back_to_a_whole_revision_spares_a_stray_in_the_broken_one(archive, inputs):
    stray = write(archive.path / "segments" / "000001-0002" / "notes.txt", "mine")
    assert (archive.repair(), archive.check()) == (["segment 1: gone back to its last whole revision"], [])
    assert (stray.read_text(), contents(archive.path).equals(contents(inputs))) == ("mine", True)


@pytest.mark.parametrize("name", [".DS_Store", "Thumbs.db", "Desktop.ini", "._archive", ".localized"])
def test_a_folder_with_only_a_file_managers_clutter_is_a_fine_new_archive(tmp_path, name):
    clutter, match = write(tmp_path / "new" / name, "view"), write(tmp_path / "a.mat", random_transcript(1, 1))
    assert (Archive(clutter.parent).add(match)["added"].sum(), clutter.read_text()) == (1, "view")


def test_export_gives_each_stored_name_a_file_that_any_system_takes(tmp_path, monkeypatch):
    names, archive = ["a.mat", "A.mat", "who?.mat", "who_.mat", "CON.mat"], Archive(tmp_path / "archive")
    monkeypatch.setattr(importing, "storable_name", lambda name: names.pop(0))
    monkeypatch.setattr(importing, "unused_name", lambda name, taken: name)
    archive.add(write_collection(tmp_path / "in", range(5)))
    assert archive.export(tmp_path / "out") == 5
    written = {path.name.casefold(): path.read_text() for path in (tmp_path / "out").iterdir()}
    assert sorted(written.values()) == sorted(random_transcript(seed, 1) for seed in range(5))
    assert (written["who_.mat"], written.keys() & {"who?.mat", "con.mat"}) == (random_transcript(3, 1), set())


def test_a_superseded_revision_with_only_strays_is_spent(archive):
    write(archive.path / "segments" / "000001-0001" / "notes.txt", "mine")
    assert spent_folders(ArchiveDisk(archive.path)) == []
    archive.remove("0001.mat")
    assert spent_folders(ArchiveDisk(archive.path)) == ["segments/000001-0001"]


@pytest.mark.parametrize("part", ["originals", "segments/000001-0001", "segments/new"])
def test_nothing_is_written_into_the_archive_that_is_read(archive, part):
    before = everything_in(archive.path)
    with pytest.raises(BgtoolsError, match="inside an input"):
        archive.export(archive.path / part)
    with pytest.raises(BgtoolsError, match="inside an input"):
        bgtools.convert(archive.path, archive.path / part / "all.json")
    assert everything_in(archive.path) == before


def test_a_read_only_archive_is_not_told_to_try_again(archive, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(writer, "write_durably", refuse)
    with pytest.raises(BgtoolsError, match="make it writable"):
        archive.remove("0001.mat")
