"""A board's shapes as SVG."""

from html import escape
from itertools import groupby

from bgtools.base.printable import printable
from bgtools.render.boards.layout import HEIGHT, WIDTH, Box, Disc, Label, Polygon, Shape

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def _style(shape: Shape) -> str:
    if isinstance(shape, Label):
        return f'fill="{shape.fill}" font-size="{shape.size}" text-anchor="{_ANCHORS[shape.align]}"'
    return f'fill="{shape.fill}"' + (f' stroke="{shape.rim}"' if shape.rim else "")


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, _, _, rounding):
            return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{rounding:g}"/>'
        case Disc(x, y, radius):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'
        case Polygon(corners):
            return f'<path d="M{" ".join(f"{x:.4g} {y:.4g}" for x, y in corners)}z"/>'
        case Label(x, y, text, size):
            return f'<text x="{x:g}" y="{y + 0.35 * size:.4g}">{escape(printable(text))}</text>'


def to_svg(shapes: list[Shape], description: str) -> str:
    groups = "".join(f"<g {style}>{''.join(map(_element, alike))}</g>" for style, alike in groupby(shapes, _style))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'style="max-width:100%;height:auto" font-family="system-ui,sans-serif" role="img" '
        f'aria-label="{escape(printable(description))}">{groups}</svg>'
    )
