"""A board's shapes on a matplotlib Axes."""

from matplotlib import patches
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bgtools.base.printable import printable
from bgtools.render.boards.layout import HEIGHT, WIDTH, Box, Disc, Label, Polygon, Shape
from bgtools.render.look import axes_or_new, keep_text_literal

_POINTS_PER_INCH = 72
_SIZE = (WIDTH / _POINTS_PER_INCH, HEIGHT / _POINTS_PER_INCH)


def _patch(shape: Box | Disc | Polygon) -> patches.Patch:
    match shape:
        case Box(x, y, width, height, _, _, rounding):
            return patches.FancyBboxPatch((x, y), width, height, f"round,pad=0,rounding_size={rounding}")
        case Disc(x, y, radius):
            return patches.Circle((x, y), radius)
        case Polygon(corners):
            return patches.Polygon(corners)


def draw_shapes(shapes: list[Shape], ax: Axes | None) -> Axes:
    ax = axes_or_new(ax, _SIZE)
    ax.set(xlim=(0, WIDTH), ylim=(HEIGHT, 0), aspect="equal")
    ax.set_axis_off()
    ax.apply_aspect()
    scale = ax.bbox.width / ax.figure.dpi / _SIZE[0]
    for order, shape in enumerate(shapes):
        if isinstance(shape, Label):
            style = {"ha": shape.align, "va": "center_baseline", "color": shape.fill, "size": 0.92 * shape.size * scale}
            ax.text(shape.x, shape.y, printable(shape.text), zorder=order).update(style)
        else:
            ax.add_patch(_patch(shape)).set(
                facecolor=shape.fill, edgecolor=shape.rim or "none", linewidth=scale, zorder=order
            )
    keep_text_literal(ax)
    return ax


def board_figure(shapes: list[Shape]) -> Figure:
    figure = Figure(figsize=_SIZE, dpi=2 * _POINTS_PER_INCH)
    draw_shapes(shapes, figure.add_axes((0, 0, 1, 1)))
    return figure
