"""Wraps the bundles that `npm run build` writes in a page."""

from html import escape
from pathlib import Path

from bgtools.base.printable import printable
from bgtools.base.version import __version__
from bgtools.render.viewer.packing import for_a_script_element, packed

_BUILT = Path(__file__).parent / "built"


def script(entry: str) -> str:
    return (_BUILT / entry).read_text(encoding="utf-8")


def style(sheet: str = "viewer.css") -> str:
    return (_BUILT / sheet).read_text(encoding="utf-8")


def page(title: str, entry: str, data: object, sheet: str = "viewer.css") -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="bgtools {__version__}">
<link rel="icon" href="data:,">
<title>{escape(printable(title))}</title>
<style>{style(sheet)}</style>
</head>
<body class="bg-page">
<main class="bg-viewer"><noscript>This page draws its boards with JavaScript. Open it in a browser.</noscript></main>
<script type="application/json" id="data">{for_a_script_element(data)}</script>
<script type="text/plain" id="program">{packed(script(entry))}</script>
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
