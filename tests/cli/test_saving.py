import os
import resource
import stat
import sys
import zipfile
from email.message import EmailMessage
from pathlib import Path
from unicodedata import normalize

import pytest

import bgtools
from bgtools import BgtoolsError
from bgtools.base.resources import data_folder
from tests.support import OPENING, run, transcript, write

MATCH = transcript(*OPENING)
WRITERS = {
    "m.html": ["report", "--depth", "quick", "-j1"],
    "m.svg": ["show"],
    "m.mat": ["convert", "--force"],
    "m.txt": ["audit", "--fix", "--force", "-j1"],
}


def spelled(way, name, monkeypatch):
    """Makes the file `in/name`, and gives an input and an output that both lead to it."""
    path = write(Path("in", name), MATCH)
    match way:
        case "symlink" | "link":
            getattr(os, way)(path, name)
            return path, name
        case "zip" | "zip member":
            with zipfile.ZipFile(path, "w") as file:
                file.writestr("a.mat", MATCH)
            return path if way == "zip" else path / "a.mat", path
        case "e-mail":
            mail = EmailMessage()
            mail.add_attachment(MATCH.encode(), "application", "octet-stream", filename="a.mat")
            return write(path, mail.as_bytes()), path
        case "standard input":
            monkeypatch.setattr(sys, "stdin", path.open())
            return "-", path
        case "other case":
            real = os.stat
            monkeypatch.setattr(os, "stat", lambda p, **k: real(path if str(p).endswith(name.upper()) else p, **k))
            return path, f"in/{name.upper()}"
        case "not UTF-8":
            odd = Path(os.fsdecode(b"caf\xe9"))
            odd.symlink_to("in")
            return odd / name, path
    return {
        "absolute": (path, path.absolute()),
        "dots": (path, f"absent/../{path}"),
        "home input": (f"~/{path}", path),
        "home output": (path, f"~/{path}"),
        "folder": ("in", path),
        "glob": ("i*/m.*", path),
    }[way]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "way",
    [
        *("absolute", "dots", "symlink", "link", "other case", "home input", "home output", "not UTF-8"),
        *("folder", "glob", "zip", "zip member", "e-mail", "standard input"),
    ],
)
def test_no_command_overwrites_an_input(command, monkeypatch, name, way):
    source, out = spelled(way, name, monkeypatch)
    before = Path("in", name).read_bytes()
    assert "is an input" in command(*WRITERS[name], source, "-o", out)
    assert Path("in", name).read_bytes() == before


def test_no_command_overwrites_part_of_an_input_archive(command):
    bgtools.Archive("kept").add(write(Path("a.mat"), MATCH), jobs=1)
    for part in Path("kept").rglob("*.json"):
        assert "is an input" in command("convert", "kept", "--force", "-o", part)
    assert "Wrote" in command("convert", "kept", "--force", "-o", write(Path("kept/mine.json"), ""))
    assert bgtools.Archive("kept").check() == []


def test_no_call_overwrites_an_input_even_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path / "m.svg", MATCH)
    matches = bgtools.load("m.svg", jobs=1)
    monkeypatch.chdir(tmp_path.parent)
    position = matches.position(roll=1)
    analysis = matches.analyze("quick").match(1).with_aliases({"Bo": "Cy"})
    for save in (position.save, position.after("8/5 6/5").save, analysis.report):
        with pytest.raises(BgtoolsError, match="is an input"):
            save(path)
    assert path.read_text() == MATCH


def test_a_report_in_its_own_folder_can_be_made_again(command):
    write(Path("in/a.mat"), transcript("1) 31: 8/5 6/4 | 42: 8/4 6/4"))
    page = write(Path("in/page.html"), "<p>Any other page</p>")
    for _ in range(2):
        assert "Wrote in/page.html" in command(*WRITERS["m.html"], "in", "-o", page)


@pytest.mark.parametrize("name, mode", [("m.mat", 0o600), ("m.txt", 0o640), ("m.svg", 0o664)])
def test_a_replaced_file_keeps_its_permissions_from_the_start(command, monkeypatch, name, mode):
    out, real, created = write(Path(name), "old"), os.open, []
    out.chmod(mode)

    def watched(path, flags, *arguments, **options):
        descriptor = real(path, flags, *arguments, **options)
        if flags & os.O_CREAT:
            created.append(stat.S_IMODE(os.fstat(descriptor).st_mode))
        return descriptor

    monkeypatch.setattr(os, "open", watched)
    command(*WRITERS[name], write(Path("a.mat"), MATCH), "-o", out)
    assert (stat.S_IMODE(out.stat().st_mode), created) == (mode, [0o600])
    assert out.read_text() != "old"


def test_lab_on_a_full_disk_leaves_no_part_and_is_completed_later(command):
    whole = {path.name: path.read_bytes() for path in data_folder("notebooks").glob("*.ipynb")}
    done = run("lab", "lab", "--no-launch", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert (done.returncode, [path for path in Path("lab").rglob("*") if path.is_file()]) == (2, [])
    cut, edited = sorted(whole)[:2]
    write(Path("lab", cut), whole[cut][:500])
    write(Path("lab", edited), "my work")
    command("lab", "lab", "--no-launch")
    assert {path.name: path.read_bytes() for path in Path("lab").glob("*.ipynb")} == whole | {edited: b"my work"}


@pytest.mark.parametrize("writer", ["m.mat", "m.txt"])
def test_outputs_have_names_that_windows_and_macos_allow_and_tell_apart(command, writer):
    names = ["Zo\u00e9.mat", "Zoe\u0301.mat", "ZO\u00c9.mat", 'a?*"<>|.mat', "CON.mat", "nul/b.mat", "end./c\x1b.mat"]
    for name in names:
        write(Path("in", name), MATCH)
    command(*WRITERS[writer], "in", "-o", "out")
    written = {normalize("NFC", str(path.relative_to("out"))).lower() for path in Path("out").rglob("*.mat")}
    assert len(written) == len(names)
    assert {"a______.mat", "con_.mat", "nul_/b.mat", "end/c\ufffd.mat"} < written
