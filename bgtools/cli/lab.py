"""`bgtools lab`."""

import os
import shutil
from pathlib import Path

import click

from bgtools.printable import printable
from bgtools.resources import data_folder

_FIRST_NOTEBOOK = "1-getting-started.ipynb"


def _copy_missing(source: Path, target: Path) -> None:
    """A file that is there already may hold the user's work."""
    for file in source.rglob("*"):
        copy = target / file.relative_to(source)
        if file.is_file() and not copy.exists() and ".ipynb_checkpoints" not in file.parts:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


@click.command()
@click.argument("folder", type=Path, default="bgtools-lab")
@click.option("--launch/--no-launch", default=True, help="Start JupyterLab there, or only copy.")
def lab(folder: Path, launch: bool) -> None:
    """Copy the notebooks and samples out, and start JupyterLab. Files already there are left as they are."""
    _copy_missing(data_folder("notebooks"), folder)
    _copy_missing(data_folder("sample_matches"), folder / "sample_matches")
    print(printable(f"The notebooks and samples are in {folder}"), flush=True)
    if launch:
        from jupyterlab.labapp import main as run_jupyterlab

        os.chdir(folder)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container, where Jupyter would refuse
        run_jupyterlab([f"--LabApp.default_url=/lab/tree/{_FIRST_NOTEBOOK}", *["--allow-root"] * is_root])
