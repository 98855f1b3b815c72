"""The viewer in a notebook."""

import base64
from html import escape
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from bgtools.render.viewer.bundle import script, style
from bgtools.render.viewer.packing import for_a_script_element


class Viewer(anywidget.AnyWidget):
    """The viewer of one match. Set `address`, which is what follows the # in a page's address, to go to a move."""

    _esm = script("widget.js")
    _css = style()
    report = traitlets.Dict().tag(sync=True)
    address = traitlets.Unicode().tag(sync=True)
    channel = traitlets.Unicode().tag(sync=True)  # on which the browser passes `address` to and from a cell's output

    @traitlets.default("channel")
    def _own_channel(self) -> str:
        return f"bgtools-{uuid4()}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, str]]:
        """Plain HTML, which a saved notebook keeps. A widget's own output would not outlast the kernel."""
        program = base64.b64encode(self._esm.encode()).decode()
        state = for_a_script_element({"report": self.report, "address": self.address, "channel": self.channel})
        output = f"""<style>{self._css}</style>
<div>{escape(self.report["title"])}: to see the viewer, run this cell or trust the notebook.</div>
<script>((place) => import("data:text/javascript;base64,{program}").then((module) => module.showIn(place, {state})))
(document.currentScript.previousElementSibling)</script>"""
        return {"text/html": output, "text/plain": repr(self)}, {}

    def __repr__(self) -> str:
        return f"<Viewer: {self.report['title']}>"
