"""The one look of every chart. The colours are Okabe and Ito's, which suit all common kinds of colour blindness."""

import textwrap
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.text import Text

from bgtools.base.printable import printable

BLUE, ORANGE, GREEN, SKY, GREY, INK = "#0072b2", "#d55e00", "#009e73", "#56b4e9", "#8a9099", "#22262b"
SIDES = (BLUE, ORANGE)
SIZE = (8.0, 4.2)
_LONGEST_NAME = 24
_TITLE_POINTS, _NOTE_POINTS = 12, 9
_TITLE_CHARACTERS_PER_INCH = 11.5
_OTHER_SCRIPTS = ("Noto Sans CJK JP", "Hiragino Sans", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS")


@cache
def font_families() -> list[str]:
    """matplotlib's font, then fonts for other scripts. Importing matplotlib_fontja would restyle every plot."""
    families = ["DejaVu Sans"]
    package = find_spec("matplotlib_fontja")
    for path in Path(package.origin).parent.glob("fonts/*.ttf") if package and package.origin else ():
        font_manager.fontManager.addfont(path)
        families.append(font_manager.FontProperties(fname=path).get_name())
    installed = set(font_manager.get_font_names())
    return families + [family for family in _OTHER_SCRIPTS if family in installed]


def short(name: str) -> str:
    return printable(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}\u2026")


def axes_or_new(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.figure(figsize=size, layout="constrained").add_subplot()


def keep_text_literal(ax: Axes) -> None:
    for text in ax.findobj(Text):
        text.set(parse_math=False, usetex=False, fontfamily=font_families())


def finish(ax: Axes, title: str, x: str = "", y: str = "", *, grid: str | None = "y", note: str = "") -> Axes:
    """Give a chart its title, labels and common look. `note` stands in small type under the title."""
    width = ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi
    characters = max(30, int(width * _TITLE_CHARACTERS_PER_INCH))
    note_lines = textwrap.wrap(note, characters * _TITLE_POINTS // _NOTE_POINTS)
    if note_lines:
        place: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points", "va": "bottom"}
        ax.annotate("\n".join(note_lines), (0, 1), (0, 4), size=_NOTE_POINTS, color=GREY, **place)
    pad = 6 + 1.4 * _NOTE_POINTS * len(note_lines)
    ax.set_title(textwrap.fill(title, characters), loc="left", fontsize=_TITLE_POINTS, color=INK, pad=pad)
    ax.set(xlabel=x, ylabel=y, axisbelow=True)
    for edge, spine in ax.spines.items():
        spine.set(visible=edge in ("left", "bottom"), color=GREY)
    ax.tick_params(color=GREY, labelsize=9)
    if grid:
        ax.grid(axis="x" if grid == "x" else "y", color="#e4e6e9", linewidth=0.8)
    keep_text_literal(ax)
    return ax


def legend_below(ax: Axes, columns: int) -> None:
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=columns, frameon=False, fontsize=9)


def nothing_to_show(ax: Axes, title: str, note: str = "") -> Axes:
    ax.set_axis_off()
    return finish(ax, title, grid=None, note=note)
