import shutil

import pytest

import bgtools
from bgtools.editor.match_file import MatchFile
from tests.support import CLUB, run


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_looking_writes_nothing(user, tmp_path):
    shutil.copy(CLUB / "01-bo-ada.mat", tmp_path)
    user(MatchFile(tmp_path / "01-bo-ada.mat")).type("Home", "ArrowRight", "ArrowDown")
    user(MatchFile(tmp_path / "new.mat")).type("ArrowLeft")
    assert names(tmp_path) == ["01-bo-ada.mat"]


def test_another_format_is_saved_beside_its_file_and_resumed_from_there(user, tmp_path):
    path = tmp_path / shutil.copy(CLUB / "04-bo-dede.sgf", tmp_path)
    user(MatchFile(path)).do("comment", "Seen")
    assert user(MatchFile(path)).view["comment"] == "Seen"
    assert names(tmp_path) == ["04-bo-dede.edited.mat", "04-bo-dede.sgf"]
    assert path.read_bytes() == (CLUB / "04-bo-dede.sgf").read_bytes()


def test_one_of_several_matches_is_saved_apart(user, tmp_path):
    bgtools.convert([CLUB / "01-bo-ada.mat", CLUB / "03-ada-dede.mat"], tmp_path / "two.mat")
    ada = user(MatchFile(tmp_path / "two.mat", 2))
    ada.do("comment", "Seen")
    assert (ada.view["file"], len(bgtools.load(tmp_path / "two.mat"))) == ("two.2.edited.mat", 2)
    assert ada.match.fingerprint == bgtools.load(CLUB / "03-ada-dede.mat")[0].fingerprint


@pytest.mark.parametrize(("answer", "dice"), [("keep mine", (6, 1)), ("take theirs", (4, 2))])
def test_a_file_changed_elsewhere_is_never_overwritten_unseen(ada, user, answer, dice):
    ada.type("31", "Enter")
    path = ada.session.file.path
    user(MatchFile(path)).type("42", "Enter")
    theirs = path.read_bytes()
    assert ada.type("61", "Enter")["is_in_conflict"] and not ada.view["is_saved"] and path.read_bytes() == theirs
    assert ada.do(answer)["is_saved"] and ada.match.games[0].turns[1].dice == dice
    assert theirs in [kept.read_bytes() for kept in path.parent.iterdir()]


@pytest.mark.parametrize("name", ["new.sgf", "no/folder.mat", "notes.mat"])
def test_what_cannot_be_edited_is_refused_by_name(name, tmp_path):
    (tmp_path / "notes.mat").write_text("Buy milk")
    done = run("edit", name, "--no-launch", cwd=tmp_path)
    assert done.returncode == 2 and name in done.stderr and names(tmp_path) == ["notes.mat"]


def test_the_copy_of_a_private_file_is_private(user, tmp_path):
    path = tmp_path / shutil.copy(CLUB / "01-bo-ada.mat", tmp_path)
    path.chmod(0o600)
    user(MatchFile(path)).do("comment", "Seen")
    assert [kept.stat().st_mode & 0o777 for kept in tmp_path.iterdir()] == [0o600, 0o600]
