"""What writing an Anki deck leaves on the disk."""

import resource
import zipfile

import pytest

from tests.support import run, transcript, write


@pytest.fixture
def quiz(tmp_path):
    """Runs the command with a temporary folder of its own, and room for so many bytes in any file."""
    match = write(tmp_path / "a.mat", transcript("1) 31: 6/3 6/5 |"))
    (tmp_path / "temporary").mkdir()

    def quiz(room=resource.RLIM_INFINITY):
        return run(
            *("quiz", match, "--depth", "quick", "-j1", "-o", tmp_path / "a.apkg"),
            env={"TMPDIR": str(tmp_path / "temporary")},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )

    return quiz


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_deck_leaves_nothing_in_the_temporary_folder(quiz, tmp_path):
    assert (quiz().returncode, files_in(tmp_path)) == (0, ["a.apkg", "a.mat"])
    with zipfile.ZipFile(tmp_path / "a.apkg") as deck:
        assert (deck.namelist(), deck.read("media")) == (["collection.anki2", "media"], b"{}")


@pytest.mark.parametrize("room", [0, 20_000])
def test_a_full_disk_is_said_in_words_and_spares_the_earlier_deck(quiz, tmp_path, room):
    earlier = write(tmp_path / "a.apkg", "earlier")
    done = quiz(room)
    assert (done.returncode, files_in(tmp_path), earlier.read_text()) == (2, ["a.apkg", "a.mat"], "earlier")
    assert "a.apkg: cannot be written: file too large" in done.stderr
