"""Draws the pictures in docs/images from the sample matches."""

from pathlib import Path

from matplotlib.figure import Figure

import bgtools
from bgtools import plots

FOLDER = Path(__file__).parent.parent / "docs" / "images"


def main() -> None:
    analysis = bgtools.load(bgtools.sample_matches() / "01-bo-ada.mat").analyze()
    figure = Figure(figsize=(7, 4.2), dpi=130, layout="constrained")
    plots.match_course(analysis, figure.add_subplot())
    figure.savefig(FOLDER / "course.png")
    mistake = analysis.study_list().query("type == 'checker'").iloc[0]
    bgtools.Position(mistake["xgid"], (mistake["player"], mistake["opponent"])).save(
        FOLDER / "board.svg", mistake["best"]
    )


if __name__ == "__main__":
    main()
