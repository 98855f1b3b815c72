"""Each notebook runs as shipped in a real kernel, and in this process with its one line changed."""

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

import bgtools
from tests.support import OPENING, ROOT, transcript, write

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
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MPLBACKEND")
    notebook = NotebookClient(nbformat.read(path, 4), timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert notebook.cells[-1]["outputs"][0]["name"] == "stdout"
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []


def test_every_notebook_starts_with_the_same_single_line():
    (line,) = {code_cells(nbformat.read(path, 4))[0].source for path in NOTEBOOKS}
    assert line.startswith('MATCHES = r""  # CHANGE THIS LINE')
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
            ["has no date", "No fault was found", "chose", "only one match", "only one match", "no dates"],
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


def test_only_matches_without_moves_stop_the_notebook_with_a_sentence(run, tmp_path):
    with pytest.raises(bgtools.BgtoolsError, match="no decision here"):
        run(ROOT / "notebooks" / "4-luck-or-skill.ipynb", write(tmp_path / "a.mat", transcript()))
