"""Joins the script's modules into one, and wraps it in a page. There is no build step.

The modules share one scope in the result, so their top-level names must differ: a clash is a syntax error.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from html import escape
from pathlib import Path

from bgtools.base.printable import printable
from bgtools.base.version import __version__
from bgtools.render.viewer.packing import for_a_script_element, packed

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^ *(?:/\*(?s:.*?)\*/\n|//.*\n|\n)?", re.MULTILINE)


def _source(path: Path) -> str:
    return _COMMENT_OR_INDENT.sub("", path.read_text(encoding="utf-8"))


@cache
def script(entry: str) -> str:
    """The module `entry`, after all that it imports."""
    sources, waiting = {}, [entry]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _source(_FOLDER / "script" / name)
            waiting += _IMPORT.findall(sources[name])
    order = TopologicalSorter({name: _IMPORT.findall(source) for name, source in sources.items()}).static_order()
    return "".join(_NAMED_EXPORT.sub("", _IMPORT.sub("", sources[name])) for name in order)


@cache
def _packed_script(entry: str) -> str:
    return packed(script(entry))


@cache
def style() -> str:
    return _source(_FOLDER / "viewer.css")


def page(title: str, entry: str, data: object) -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="bgtools {__version__}">
<link rel="icon" href="data:,">
<title>{escape(printable(title))}</title>
<style>{style()}</style>
</head>
<body class="bg-page">
<main class="bg-viewer"><noscript>This page draws its boards with JavaScript. Open it in a browser.</noscript></main>
<script type="application/json" id="data">{for_a_script_element(data)}</script>
<script type="text/plain" id="program">{_packed_script(entry)}</script>
<script type="module">{script("loader.js")}</script>
</body>
</html>
"""


def forwarding_page(name: str) -> str:
    """A page that leads on to the page `name` beside it, at the same move."""
    return f"""<!doctype html>
<meta charset="utf-8">
<meta name="generator" content="bgtools {__version__}">
<title>This page has been replaced</title>
<a href="{escape(name)}">This page has been replaced.</a>
<script>location.replace(document.links[0].href + location.hash)</script>
"""
