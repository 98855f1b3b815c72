"""Fills the templates of a card."""

from functools import cache
from typing import Any

import jinja2

from bgtools.base.printable import printable_lines


def _number(value: float, style: str) -> str:
    return format(value, style).replace("-", "\u2212")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("bgtools.render.cards"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = _number
    return environment


def rendered(template: str, **values: Any) -> str:
    return printable_lines(_templates().get_template(template).render(values))
