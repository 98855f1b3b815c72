import doctest
import re
import shlex
import subprocess
import sys
import zipfile
from importlib import import_module
from pkgutil import iter_modules

import pytest

import bgtools
from bgtools.tables.columns import InGame
from scripts import make_tables_page
from tests.support import ROOT, audited, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def pages_with(marker):
    pages = [page for page in PAGES if marker in text_of(page)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture
def checkout(tmp_path, monkeypatch, club):
    (tmp_path / "sample_matches").symlink_to(ROOT / "sample_matches")
    monkeypatch.chdir(tmp_path)


def reads_as(quoted, line):
    """Spacing may differ, and so may a decimal's last digit, as the engine rounds differently on another processor."""
    quoted, line = (re.split(r"(\d+\.\d+)", " ".join(text.split())) for text in (quoted, line))
    return quoted[::2] == line[::2] and all(
        abs(int(a.replace(".", "")) - int(b.replace(".", ""))) <= 2
        for a, b in zip(quoted[1::2], line[1::2], strict=True)
    )


@pages_with("$ bgtools")
def test_documented_commands_print_what_is_quoted(page, checkout):
    for command, quoted in re.findall(r"^\$ bgtools (.*)\n((?:(?!\$ |```).*\n)*)", text_of(page), re.M):
        done, is_faulty = run(*shlex.split(command)), command.startswith("audit") and "faulty" in command
        assert (done.returncode, bool(done.stdout)) == (int(is_faulty), True), (command, done.stderr)
        printed = iter(done.stdout.splitlines())
        for line in quoted.splitlines():
            assert line == "..." or any(reads_as(line, other) for other in printed), (line, done.stdout)


@pages_with(">>>")
def test_documented_python_runs(page, checkout):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_documented_json_is_read():
    assert audited(re.search(r"```json\n(.*?)```", text_of("docs/formats.md"), re.S)[1]).score == (1, 0)


@pages_with("](")
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text_of(page)):
        assert (page.parent / target).exists(), target
        headings = re.findall(r"^#+ (.*)", text_of(page.parent / target), re.M) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], target


def test_the_page_of_tables_is_what_the_row_classes_say():
    assert text_of("docs/tables.md") == make_tables_page.page(), "run python -m scripts.make_tables_page"


def test_every_row_class_is_on_the_page_of_tables():
    listed = {cls for tables in make_tables_page.SECTIONS.values() for cls in tables.values()}
    modules = [import_module(f"bgtools.tables.{module.name}") for module in iter_modules(bgtools.tables.__path__)]
    assert {cls for module in modules for name, cls in vars(module).items() if re.fullmatch(r"\w+Row", name)} <= listed


def test_a_column_without_a_definition_stops_the_page(monkeypatch):
    class Undefined(InGame):
        swing: float

    monkeypatch.setitem(make_tables_page.SECTIONS, "More", {"undefined": Undefined})
    with pytest.raises(ValueError, match="swing needs a definition"):
        make_tables_page.page()


def own_names(cls):
    """With its fields, and without what it inherits from str."""
    names = {*dir(cls), *getattr(cls, "__dataclass_fields__", ())}
    return names - {name for base in (str, list, tuple) if issubclass(cls, base) for name in dir(base)}


def test_every_public_name_is_documented():
    public = [getattr(bgtools, name) for name in bgtools.__all__]
    classes = [cls for cls in public if isinstance(cls, type) and cls not in (bgtools.BgtoolsError, bgtools.Finding)]
    page = text_of("docs/python.md")
    names = {*bgtools.__all__, *bgtools.plots.__all__, *(name for cls in classes for name in own_names(cls))}
    assert [name for name in names if not name.startswith("_") and not re.search(rf"[`.]{name}[`(]", page)] == []


def test_the_wheel_carries_everything_it_needs(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = "import bgtools; print(bgtools.load(bgtools.sample_matches()).matches['file'][0])"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith(str(tmp_path / "bgtools" / "sample_matches"))
    carried = (
        "py.typed",
        "notebooks/1-getting-started.ipynb",
        "render/cards/templates/card.html",
        "analysis/engines/ranker.npz",
        "grammars/line.lark",
        "render/viewer/built/editor.js",
        "render/viewer/built/loader.js",
        "render/viewer/built/page.js",
        "render/viewer/built/quiz.js",
        "render/viewer/built/viewer.css",
        "render/viewer/built/widget.js",
        "rules/kazaross_xg2.txt",
    )
    assert all((tmp_path / "bgtools" / name).exists() for name in carried)
