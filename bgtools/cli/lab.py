"""`bgtools lab`."""

import click

import bgtools


@click.command()
@click.argument("folder", default="bgtools-lab")
@click.option("--launch/--no-launch", default=True, help="Start JupyterLab there, or only copy.")
def lab(folder: str, launch: bool) -> None:
    """Open six notebooks on a folder's matches, in JupyterLab.

    The notebooks are copied to FOLDER, and use the samples while it has no matches. Without FOLDER, they go to
    bgtools-lab with a copy of the samples. Files already there are left as they are.
    """
    bgtools.lab(folder, launch=launch)
