"""Each notebook runs as shipped in a real kernel, and in this process with its one line changed.

`bgtools lab` opens them on a folder's matches, and adds no match to it.
"""

import contextlib
import json
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

import bgtools
from tests.support import COMMAND, OPENING, ROOT, transcript, write

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
BLUNDERS = ["1) 31: 6/3 6/5 | 42: 6/2 6/4", "2) 61: 8/2 6/5 | 53: 8/3 8/5"]


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.fixture
def run(capsys):
    """Gives what a notebook prints about these matches."""

    def printed(path, matches):
        names = {"MATCHES": str(matches)}
        for cell in code_cells(nbformat.read(path, 4))[1:]:
            exec(cell.source, names)
        assert all(figure.axes[0].has_data() for figure in map(plt.figure, plt.get_fignums()))
        return capsys.readouterr().out

    yield printed
    plt.close("all")


@each_notebook
def test_notebooks_run_to_their_answer(path, club, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / path.name, path.read_bytes()).parent)
    monkeypatch.delenv("MPLBACKEND")
    notebook = NotebookClient(nbformat.read(path, 4), timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert notebook.cells[-1]["outputs"][0]["name"] == "stdout"
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []


@each_notebook
def test_notebooks_look_whole_before_they_are_run(path):
    cells = code_cells(nbformat.read(path, 4))
    assert all(cell.outputs for cell in (cells[1], cells[-1])), "run python -m scripts.run_notebooks"
    saved = json.dumps([cell.outputs for cell in cells])
    assert "image/png" in saved
    assert [text for text in ("<script", "widget-view", "Traceback", "sample_matches/") if text in saved] == []


def test_every_notebook_starts_with_the_same_single_line():
    (line,) = {code_cells(nbformat.read(path, 4))[0].source for path in NOTEBOOKS}
    assert line.startswith('MATCHES = r"."  # ')
    assert "\n" not in line


@each_notebook
@pytest.mark.parametrize(("name", "cause"), [("missing", "no such file or folder"), ("", "the folder is empty")])
def test_a_path_without_matches_stops_the_notebook_and_says_why(run, path, tmp_path, caplog, name, cause):
    with pytest.raises(bgtools.BgtoolsError, match="Correct the path in the MATCHES line"):
        run(path, tmp_path / name)
    assert cause in caplog.text


def test_a_kernel_shows_a_users_mistake_without_a_traceback(tmp_path):
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell("import bgtools; raise bgtools.BgtoolsError('Mend the path.')")]
    (output,) = NotebookClient(notebook, allow_errors=True).execute().cells[0].outputs
    assert output["traceback"] == ["BgtoolsError: Mend the path."]


@pytest.mark.parametrize(
    ("path", "sentence"),
    list(
        zip(
            NOTEBOOKS,
            ["has no date", "No fault was found", "chose", "only one match", "only one match", "should work on"],
            strict=True,
        )
    ),
    ids=[path.stem for path in NOTEBOOKS],
)
@pytest.mark.parametrize("length", [7, 0], ids=["match", "money"])
def test_one_undated_match_beside_an_unreadable_file_is_enough(run, tmp_path, path, sentence, length):
    write(tmp_path / "good.mat", transcript(*BLUNDERS, length=length))
    write(tmp_path / "bad.xg", "damaged")
    printed = run(path, tmp_path)
    assert "Matches read: 1. Files that could not be read: 1." in printed
    assert sentence in printed


@pytest.mark.parametrize("name", ["3-why-was-that-wrong", "6-what-should-i-work-on"])
def test_faultless_play_is_said_in_words(run, tmp_path, name):
    flawless = write(tmp_path / "a.mat", transcript(*OPENING))
    assert "found no error" in run(ROOT / "notebooks" / f"{name}.ipynb", flawless)


def test_a_match_without_moves_does_not_cost_the_others_their_answer(run, tmp_path):
    write(tmp_path / "a.mat", transcript(*BLUNDERS))
    write(tmp_path / "b.mat", transcript())
    printed = run(ROOT / "notebooks" / "4-luck-or-skill.ipynb", tmp_path)
    assert "left out because they have no rolls: 1." in printed
    assert "luck cannot be taken out" in printed


def test_one_finished_match_is_too_little_to_take_the_luck_out(run):
    printed = run(ROOT / "notebooks" / "4-luck-or-skill.ipynb", bgtools.sample_matches() / "01-bo-ada.mat")
    assert "luck cannot be taken out" in printed and "with even dice" not in printed


def test_only_matches_without_moves_stop_the_notebook_with_a_sentence(run, tmp_path):
    with pytest.raises(bgtools.BgtoolsError, match="no decision here"):
        run(ROOT / "notebooks" / "4-luck-or-skill.ipynb", write(tmp_path / "a.mat", transcript()))


def command(*arguments):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done


def players_opened(folder):
    """For each notebook in the folder, the players of the matches that it loads when it is run unchanged."""
    found = []
    for path in NOTEBOOKS:
        names = {}
        with contextlib.chdir(folder):
            for cell in code_cells(nbformat.read(path.name, 4))[:2]:
                exec(cell.source, names)
            found.append({player for match in names["matches"] for player in match.players})
    return found


def files_in(folder):
    return {path for path in Path(folder).rglob("*") if path.is_file()}


def audit_of(folder):
    tables = json.loads(command("audit", folder, "--format", "json").stdout)
    return tables["files"], tables["matches"], tables["findings"]


class TestLab:
    @pytest.fixture(autouse=True)
    def in_a_new_folder(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)

    @pytest.mark.parametrize("place", ["My Matches/a.mat", "My Matches/2025/May/a.txt", "bgtools-lab/a.txt", "archive"])
    def test_a_folder_of_matches_gains_only_notebooks_which_open_on_them(self, place):
        if place == "archive":
            bgtools.Archive(place).add(write(Path("a.mat"), transcript(*BLUNDERS)))
        else:
            write(Path(place), transcript(*BLUNDERS))
        folder = Path(place).parts[0]
        files, audit = files_in(folder), audit_of(folder)
        command("lab", folder, "--no-launch")
        assert players_opened(folder) == [{"Ada", "Bo"}] * 6
        assert files_in(folder) == files | {Path(folder, path.name) for path in NOTEBOOKS}
        assert audit_of(folder) == audit

    def test_notebooks_that_were_run_and_saved_change_no_audit(self, monkeypatch):
        monkeypatch.delenv("MPLBACKEND")
        folder = write(Path("mine", "a.mat"), transcript(*BLUNDERS)).parent
        audit = audit_of(folder)
        command("lab", folder, "--no-launch")
        files, path = files_in(folder), folder / "3-why-was-that-wrong.ipynb"
        client = NotebookClient(nbformat.read(path, 4), timeout=300, resources={"metadata": {"path": folder}})
        nbformat.write(client.execute(), path)
        assert "This is Ada against Bo" in path.read_text(encoding="utf-8")
        assert (files_in(folder), audit_of(folder)) == (files, audit)

    def test_a_new_folder_shows_the_samples_until_it_has_matches(self, capsys):
        command("lab", "new", "--no-launch")
        assert all("Bo Blot" in players for players in players_opened("new"))
        assert capsys.readouterr().out.count("fictional players") == 6
        write(Path("new", "a.mat"), transcript(*BLUNDERS))
        assert players_opened("new") == [{"Ada", "Bo"}] * 6
        assert len(bgtools.load("new")) == 1

    def test_the_default_folder_gets_the_samples_and_spares_the_users_edits(self):
        command("lab", "--no-launch")
        edited = write(Path("bgtools-lab/sample_matches/club/01-bo-ada.mat"), transcript(*OPENING))
        assert command("lab", "--no-launch").stderr == ""
        assert (len(files_in("bgtools-lab/sample_matches")), edited.read_text()) == (18, transcript(*OPENING))
        assert all("Bo Blot" in players and "Bo" not in players for players in players_opened("bgtools-lab"))

    def test_samples_among_the_users_matches_are_pointed_out(self):
        command("lab", "--no-launch")
        write(Path("bgtools-lab", "a.mat"), transcript(*OPENING))
        assert "sample_matches holds fictional matches" in command("lab", "--no-launch").stderr
