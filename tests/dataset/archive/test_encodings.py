"""An archive remembers each file's encoding, and the user can correct it."""

import pytest

import bgtools
from bgtools import Archive, formats
from bgtools.dataset import encodings
from tests.dataset.archive.format_1 import to_format_1
from tests.support import OPENING, transcript, write


@pytest.fixture
def polish(tmp_path):
    return write(tmp_path / "a.mat", transcript(*OPENING, names=("Łucja Łoś", "Bo")).encode("cp1250"))


def state_of(archive):
    matches = bgtools.load(archive.path, jobs=1)
    (file,) = matches.files.itertuples()
    notes = int(matches.findings["message"].str.contains("--encoding").sum())
    assert matches[0].players[0] == matches.matches["left"][0]
    return matches[0].players[0], file.encoding, file.encoding_assumed, notes


@pytest.mark.parametrize("is_old", [False, True])
def test_importing_again_with_an_encoding_corrects_the_names_and_keeps_the_analysis(tmp_path, polish, is_old):
    archive = Archive(tmp_path / "archive")
    archive.add(polish, depth="quick", jobs=1)
    if is_old:
        to_format_1(archive).refresh(jobs=1)
    misread, *assumed = state_of(archive)
    before = bgtools.load(archive.path).sql("FROM players")
    assert (misread != "Łucja Łoś", assumed[1:]) == (True, [True, 1])

    assert archive.add(polish, encoding="utf-8", jobs=1)["status"].tolist() == ["unreadable"]
    assert state_of(archive) == (misread, *assumed)

    for encoding in ("cp1250", None):
        assert archive.add(polish, encoding=encoding, jobs=1)["status"].tolist() == ["duplicate"]
        assert state_of(archive) == ("Łucja Łoś", "cp1250", False, 0)
    after = bgtools.load(archive.path).sql("FROM players")
    assert (after["player"][0], after["luck"].equals(before["luck"])) == ("Łucja Łoś", True)
    assert (archive.analyze("quick", jobs=1), archive.check()) == (0, [])


@pytest.mark.parametrize("victim", ["matches.parquet", "index*.json"])
def test_a_given_encoding_survives_a_repair(tmp_path, polish, victim):
    archive = Archive(tmp_path / "archive")
    archive.add(polish, encoding="cp1250", jobs=1)
    for path in archive.path.glob(f"segments/*/{victim}"):
        path.write_bytes(b"rot")
    archive.repair()
    assert state_of(archive) == ("Łucja Łoś", "cp1250", False, 0)


def test_damaged_unicode_that_the_first_release_took_in_is_still_replayed(tmp_path, monkeypatch):
    data = "\ufeff; Zo".encode() + b"\xeb\n" + transcript(*OPENING, names=("Zoë", "Bo")).encode()
    archive = Archive(tmp_path / "archive")
    with monkeypatch.context() as first_release:
        for module in (formats, encodings):
            first_release.setattr(module, "decode", lambda data, _: (data.decode(errors="replace"), "utf-8"))
        archive.add(write(tmp_path / "a.mat", data), jobs=1)
    to_format_1(archive).refresh(jobs=1)
    assert state_of(archive) == ("Zoë", "utf-8", False, 0)
