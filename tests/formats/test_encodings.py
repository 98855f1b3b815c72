"""Names come out right, or the user is told which encoding was assumed."""

import pytest
from click.testing import CliRunner

import bgtools
from bgtools import BgtoolsError
from bgtools.cli.app import app
from tests.support import DATA, OPENING, run, transcript, write

POLISH = DATA / "inputs" / "name-windows-1250.mat"


def named(name):
    return transcript(*OPENING, names=(name, "Bo"))


def encoding_notes(matches):
    return [message for message in matches.findings["message"] if "--encoding" in message]


def encoding_of(matches):
    return matches.files[["encoding", "encoding_assumed"]].iloc[0].tolist()


def test_an_assumed_encoding_is_named_with_the_names_as_read():
    matches = bgtools.load(DATA / "inputs" / "name-windows-1252.mat")
    (note,) = encoding_notes(matches)
    assert (matches[0].players[0], encoding_of(matches)) == ("Rémi Roll", ["cp1252", True])
    assert "Rémi Roll" in note and "cp1252" in note


@pytest.mark.parametrize("name, encoding", [("Łucja Łoś", "cp1250"), ("山田太郎", "shift_jis"), ("Иван", "koi8-r")])
def test_a_given_encoding_is_used_without_a_note(name, encoding):
    matches = bgtools.loads(named(name).encode(encoding), encoding=encoding.upper())
    assert (matches[0].players[0], encoding_of(matches), encoding_notes(matches)) == (name, [encoding, False], [])


@pytest.mark.parametrize("name", ["Ada", "Dédé Dice", "ÉÈ Ñ", "Łucja Łoś", "山田太郎", "Иван"])
@pytest.mark.parametrize("format_name", ["mat", "sgf", "json"])
def test_unicode_is_never_taken_for_another_encoding(name, format_name):
    text = bgtools.loads(named(name))[0].dumps(format_name)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        matches = bgtools.loads(text.encode(encoding))
        assert (matches[0].players[0], encoding_notes(matches)) == (name, []), encoding


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused_before_anything_is_written(tmp_path, encoding):
    with pytest.raises(BgtoolsError, match="there is no encoding"):
        bgtools.Archive(tmp_path / "archive").add(POLISH, encoding=encoding)
    assert not (tmp_path / "archive").exists()


def test_an_encoding_that_does_not_fit_names_the_line_and_costs_no_other_file(tmp_path):
    write(tmp_path / "a.mat", POLISH.read_bytes())
    write(tmp_path / "b.mat", named("Ada"))
    write(tmp_path / "c.png", bytes(range(256)) * 4)
    matches = bgtools.load(tmp_path, encoding="utf-8")
    assert matches.files["error"][0].startswith("line 4: the byte 0xA3 is not utf-8 text")
    assert (len(matches), len(matches.files), len(matches.skipped)) == (1, 2, 1)


def test_convert_takes_an_encoding(tmp_path):
    bgtools.convert(POLISH, tmp_path / "out.mat", encoding="cp1250")
    assert "Łucja Łoś" in (tmp_path / "out.mat").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_fix_keeps_the_byte_order_and_its_mark(encoding):
    text = "\ufeff" + transcript("1) 31: 8/5 6/5 | 43: 8/4 6/4", "2) 42: 8/4 6/4 | 21: 4/2 4/3", names=("Zoë", "Bo"))
    fixed = bgtools.loads(text.encode(encoding))[0].fixed()
    mark = fixed._file.source.data.decode(encoding).removeprefix("\ufeff").splitlines(keepends=True)[0]
    assert "bgtools mark" in mark
    expected = text.replace("43:", "42:").replace("\ufeff", f"\ufeff{mark}")
    assert fixed._file.source.data == expected.encode(encoding)


def test_audit_says_on_standard_error_that_an_encoding_is_assumed():
    assumed, given = run("audit", POLISH), run("audit", POLISH, "--encoding", "cp1250")
    assert (assumed.returncode, "cp1252 is assumed" in assumed.stderr, given.returncode, given.stderr) == (
        0,
        True,
        0,
        "",
    )


@pytest.mark.parametrize(
    "name", ["audit", "analyze", "players", "dice", "report", "convert", "show", "import", "search"]
)
def test_every_command_that_reads_text_takes_an_encoding(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    more = {"report": ["-o", "a.html"], "convert": ["-o", "a.sgf"], "import": ["--into", "archive"]}.get(name, [])
    result = CliRunner().invoke(app, [name, str(POLISH), "--encoding", "utf-8", *more])
    assert "line 4: the byte 0xA3 is not utf-8" in f"{result.output} {result.exception}"
