import os
import zipfile
from email.message import EmailMessage

import pytest

import bgtools
from bgtools.audit.match import audit_match
from bgtools.base import limits
from bgtools.dataset import replaying as auditing
from bgtools.tables.audit import ROW_CLASSES
from bgtools.tables.frames import to_frame
from tests.support import OPENING, transcript, write

MATCH = transcript(*OPENING)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.mat": MATCH, "deep/b.txt": MATCH, "notes.txt": "hello", ".git/c.mat": MATCH}.items():
        write(tmp_path / "club" / name, text)
    return tmp_path / "club"


def test_a_folder_is_searched_and_other_files_are_skipped(folder):
    (folder / "deep" / "loop").symlink_to(folder)
    matches = bgtools.load("club/")
    assert (list(matches.files["file"]), list(matches.skipped["file"])) == (
        ["club/a.mat", "club/deep/b.txt"],
        ["club/notes.txt"],
    )


def test_globs_lists_and_repeats(folder):
    assert list(bgtools.load(["club/**/b.*", "club/a.mat"], "./club/a.mat").files["file"]) == [
        "club/deep/b.txt",
        "club/a.mat",
    ]


def test_a_name_with_brackets_is_no_pattern(folder):
    assert len(bgtools.load(write(folder / "final [1].mat", MATCH)).matches) == 1


def test_a_broken_match_in_a_folder_is_an_error_not_a_skip(folder):
    write(folder / "empty.mat", "")
    assert bgtools.load(folder).files["error"].dropna().tolist() == ["the file is empty"]


def test_a_bug_in_one_file_costs_only_that_file(folder, monkeypatch):
    write(folder / "odd.mat", transcript(*OPENING, length=9))
    monkeypatch.setattr(
        auditing, "audit_match", lambda match, budget: audit_match(match, budget) if match.rules.length == 7 else [][0]
    )
    matches = bgtools.load(folder, jobs=1)
    assert (len(matches.matches), "IndexError" in matches.files["error"].iloc[-1]) == (2, True)


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_a_zip_is_read_like_a_folder(folder):
    zipped(folder / "more.zip", {"x/é.mat": MATCH, "__MACOSX/._é.mat": "\0\5\26\7\0\2\0\0"})
    matches = bgtools.load("club/more.zip")
    assert (list(matches.files["file"]), len(matches.skipped)) == (["club/more.zip/x/é.mat"], 1)


def test_a_zip_past_the_limit_or_damaged_is_refused(folder, monkeypatch):
    large = zipped(folder / "large.zip", {"a.mat": MATCH * 100})
    damaged = write(folder / "cut.zip", large.read_bytes()[:-30])
    monkeypatch.setattr(limits, "UNPACKED_ZIP_BYTES", 1000)
    errors = bgtools.load(large, damaged).files["error"]
    assert (errors[0][:20], errors[1][:13]) == ("unpacks to more than", "a damaged zip")


def test_empty_tables_have_the_declared_types(folder):
    for matches in (bgtools.load("missing.mat"), bgtools.load(folder)):
        analysis = matches.analyze("quick")
        tables = {name: getattr(matches, name) for name in ("files", "matches", "games", "findings", "rolls")}
        tables |= {"priced_rolls": analysis.rolls, "cubes": analysis.cubes, "players": analysis.players}
        for name, table in tables.items():
            assert table.dtypes.to_dict() == to_frame(ROW_CLASSES[name], []).dtypes.to_dict()


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable"])
def test_a_saved_mail_is_read_like_a_folder(tmp_path, encoding):
    mail, text = EmailMessage(), transcript(*OPENING, "2) Doubles => 2 | Takes")
    mail["Subject"] = "Last night"
    mail.set_content(text, cte=encoding)
    mail.add_attachment(text.encode(), "application", "octet-stream", filename="final.mat")
    matches = bgtools.load(write(tmp_path / "a.eml", mail.as_bytes()))
    assert [file.rpartition("a.eml/")[2] for file in matches.files["file"]] == ["message.txt", "final.mat"]
    assert list(matches.matches["faults"]) == [0, 0]
    assert len(bgtools.load(tmp_path / "a.eml" / "final.mat").matches) == 1


def test_names_that_are_not_unicode_stay_distinct(tmp_path):
    for name in (b"Ren\xe9.mat", b"Ren\xe8.mat"):
        write(tmp_path / os.fsdecode(name), MATCH)
    assert bgtools.load(tmp_path).files["file"].nunique() == 2


def test_an_archive_inside_a_folder_is_not_read_beside_its_sources(folder):
    bgtools.Archive(folder / "kept").add(folder)
    matches = bgtools.load("club")
    assert (len(matches.matches), "club/kept" in set(matches.skipped["file"])) == (2, True)


def test_text_given_as_a_path_points_to_loads():
    ((name, error),) = bgtools.load(MATCH + "*").files[["file", "error"]].values
    assert name == "<text>" and "loads" in error


def test_a_file_named_like_any_format_is_reported_not_skipped(tmp_path):
    write(tmp_path / "empty.bgf", "")
    assert list(bgtools.load(tmp_path).files["error"]) == ["the file is empty"]


def test_the_editors_copy_is_read_only_when_it_is_named(tmp_path):
    write(tmp_path / "final.mat", MATCH)
    copy = write(tmp_path / "final.mat.orig2", MATCH)
    folder = bgtools.load(tmp_path)
    assert (len(folder), list(folder.skipped["file"]), len(bgtools.load(copy))) == (1, [str(copy)], 1)
