"""A board's shapes as a picture file."""

import io
from pathlib import Path

from bgtools.base.saving import save_bytes, save_text
from bgtools.errors import BgtoolsError
from bgtools.render.boards.layout import Shape
from bgtools.render.boards.svg import to_svg


def save_board(path: Path, shapes: list[Shape], title: str) -> Path:
    suffix = path.suffix.lower()
    if suffix == ".svg":
        return save_text(path, to_svg(shapes, title))
    if suffix != ".png":
        raise BgtoolsError(f"{path}: a board is written as .svg or .png")
    from bgtools.render.boards.figure import board_figure  # it loads matplotlib

    picture = io.BytesIO()
    board_figure(shapes).savefig(picture, format="png")
    return save_bytes(path, picture.getvalue())
