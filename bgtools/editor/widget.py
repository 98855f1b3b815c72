"""The editor in a notebook."""

import anywidget

from bgtools.api.draft import Draft, script, style
from bgtools.api.match import Match
from bgtools.api.matches import loads
from bgtools.api.position import Position
from bgtools.editor.session import Session


class _Editor(anywidget.AnyWidget):
    _esm = script("editor.js")
    _css = style("editor.css")

    def __init__(self, subject: Draft | Position) -> None:
        super().__init__()
        self._session = Session(subject)
        self.on_msg(lambda _widget, message, _buffers: self.send(self._session.handle(message)))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class MatchEditor(_Editor):
    def __init__(self, match: Match) -> None:
        super().__init__(Draft.of(match))

    @property
    def match(self) -> Match:
        """The match as edited so far."""
        assert self._session.transcriber
        return loads(self._session.transcriber.draft.text)[0]


class PositionEditor(_Editor):
    @property
    def position(self) -> Position:
        """The position on the board now. An impossible one raises, saying what is wrong."""
        assert self._session.setter
        return self._session.setter.position()
