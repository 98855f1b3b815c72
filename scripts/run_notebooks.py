"""Runs the notebooks on the samples and saves their output, so that they look whole before they are run."""

import base64
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
# Jupyter runs no script of a notebook that it has not run itself, so a picture stands in for these.
_PICTURES = {"<Viewer": "viewer.png", "<MatchEditor": "editor.png"}


def _lasting(output: Any) -> Any:
    text = output.get("data", {}).get("text/plain", "")
    for start, name in _PICTURES.items():
        if text.startswith(start):
            picture = base64.b64encode((ROOT / "docs" / "images" / name).read_bytes()).decode()
            output["data"] = {"image/png": picture, "text/plain": text}
    return output


def run(path: Path) -> None:
    notebook = nbformat.read(path, 4)  # type: ignore[no-untyped-call]
    metadata = notebook.metadata.copy()
    NotebookClient(notebook, timeout=600, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            spent_progress_bar = {"text/plain": ""}
            cell.outputs = [_lasting(output) for output in cell.outputs if output.get("data") != spent_progress_bar]
    notebook.metadata = metadata
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    for notebook_path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        run(notebook_path)
