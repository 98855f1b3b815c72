"""Opens the notebooks in JupyterLab."""

import contextlib
import logging
import os
from pathlib import Path

from bgtools.base.printable import printable
from bgtools.base.resources import data_folder
from bgtools.base.saving import PathLike, output_path, save_bytes
from bgtools.dataset.inputs import Source, find_sources
from bgtools.dataset.replaying import replay_file
from bgtools.errors import switch

_DEFAULT_FOLDER, _SAMPLES = "bgtools-lab", "sample_matches"
_FIRST_NOTEBOOK = "1-getting-started.ipynb"
_ON_THE_FOLDER, _ON_THE_SAMPLES = rb"MATCHES = r\".\"", rb"MATCHES = r\"\""  # as a notebook's JSON spells them

_log = logging.getLogger(__name__)


def _holds_own_matches(folder: Path) -> bool:
    """Whether a command would read any file in it, other than the samples."""
    found = find_sources([folder]) if folder.is_dir() and any(folder.iterdir()) else ()
    return any(
        not isinstance(file, Source) or not (file.inner_name.startswith(f"{_SAMPLES}/") or replay_file(file).skipped)
        for file in found
    )


def _save_if_missing(copy: Path, whole: bytes) -> None:
    """Write a copy unless a file is there, which may hold the user's work. A notebook cut short is replaced."""
    there = copy.read_bytes() if copy.exists() else None
    if there is None or (copy.suffix == ".ipynb" and there != whole and whole.startswith(there)):
        save_bytes(copy, whole)


def lab(folder: PathLike = _DEFAULT_FOLDER, *, launch: bool = True) -> Path:
    """Copy the notebooks to a folder and, with `launch`, run JupyterLab there until it is shut down.

    The notebooks open on the folder's matches, or on the samples while it has none. Only a folder called `bgtools-lab`
    without matches gets a copy of the samples. Files already there are left as they are. Returns the folder.
    """
    launch, target = switch(launch, "launch"), output_path(folder)
    is_for_samples = target.resolve().name == _DEFAULT_FOLDER and not _holds_own_matches(target)
    for file in data_folder("notebooks").glob("*.ipynb"):
        notebook = file.read_bytes().replace(_ON_THE_FOLDER, _ON_THE_SAMPLES if is_for_samples else _ON_THE_FOLDER)
        _save_if_missing(target / file.name, notebook)
    if is_for_samples:
        for file in filter(Path.is_file, data_folder(_SAMPLES).rglob("*")):
            _save_if_missing(target / _SAMPLES / file.relative_to(data_folder(_SAMPLES)), file.read_bytes())
    elif (target / _SAMPLES / "club").is_dir():
        _log.warning("%s holds fictional matches, which count as yours; move it out", printable(str(target / _SAMPLES)))
    _log.info("The notebooks %sare in %s", "and samples " * is_for_samples, target)
    if launch:
        from jupyterlab.labapp import main as run_jupyterlab

        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container, where Jupyter would refuse
        arguments = [f"--LabApp.default_url=/lab/tree/{_FIRST_NOTEBOOK}"]
        with contextlib.chdir(target):
            run_jupyterlab([*arguments, "--allow-root"] if is_root else arguments)
    return target
