"""The better record of a match takes the other's place, and no file is lost."""

import shutil

import pytest

import bgtools
from tests.support import CLUB, DATA, FAULTY, write

XG = DATA / "inputs" / "analysed.xg"


def held(archive):
    return [file.rpartition("/")[2] for file in bgtools.load(archive.path).matches["file"]]


def exported(archive, folder):
    archive.export(folder)
    return {path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("order", [("x.mat", "x.xg"), ("x.xg", "x.mat")])
def test_the_richer_file_counts_whatever_the_order_and_both_are_kept(tmp_path, order):
    bgtools.convert(shutil.copy(XG, tmp_path / "x.xg"), tmp_path / "x.mat")
    archive = bgtools.Archive(tmp_path / "archive")
    archive.add(tmp_path / order[0], depth="quick")
    before = bgtools.load(archive.path).sql("SELECT loss, luck FROM rolls")
    for _ in range(2):
        assert archive.add(tmp_path / order[1])["added"].tolist() == [0]
    stored = bgtools.load(archive.path)
    assert (held(archive), archive.check()) == (["x.xg"], [])
    assert stored.analyze(stored=True).players["pr"].equals(bgtools.load(XG).analyze(stored=True).players["pr"])
    assert before["loss"].notna().any() and stored.sql("SELECT loss, luck FROM rolls").equals(before)
    assert exported(archive, tmp_path / "out") == {(tmp_path / name).read_bytes() for name in order}
    archive.remove("x.xg")
    assert not [path for path in (archive.path / "originals").rglob("*") if path.is_file()]


def test_analysis_passes_to_a_real_twin_with_other_seats(tmp_path, twins):
    archive, name = bgtools.Archive(tmp_path / "archive"), twins / "B4_SrGcsKAQmoTyHlgJCbM"
    archive.add(name.with_suffix(".mat"), depth="quick")
    query = "SELECT player, pr FROM players ORDER BY player"
    before = bgtools.load(archive.path).sql(query)
    archive.add(name.with_suffix(".gvab"))
    assert held(archive) == [f"{name.name}.gvab"]
    assert bgtools.load(archive.path).sql(query).equals(before)


def test_each_new_edition_of_a_file_supersedes_the_last_unless_it_is_worse(tmp_path):
    clean, archive = (CLUB / "01-bo-ada.mat").read_text(), bgtools.Archive(tmp_path / "archive")
    draft = clean[: clean.index(" Game 3")]
    editions = [
        draft,
        (FAULTY / "wrong-die.mat").read_text(),
        clean,
        clean.replace("Bo Blot", "Bo Blott"),
        draft + "\n",
    ]
    for text in editions:
        archive.add(write(tmp_path / "x.mat", text))
    match = bgtools.load(archive.path)[0]
    assert (match.players[0], match.faults, match.winner) == ("Bo Blott", (), "Ada Anchor")
    assert (len(held(archive)), archive.check()) == (1, [])
    assert exported(archive, tmp_path / "out") == {text.encode() for text in editions}


def test_another_match_of_the_same_file_name_supersedes_nothing(tmp_path):
    archive = bgtools.Archive(tmp_path / "archive")
    for name in ("05-bo-ada.mat", "09-bo-ada.mat"):
        archive.add(shutil.copy(CLUB / name, tmp_path / "x.mat"))
    assert held(archive) == ["x.mat", "x (2).mat"]
