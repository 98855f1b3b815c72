"""One editor: takes the page's messages, saves the match, and answers with what to show."""

from functools import partial
from typing import Any

from bgtools.api.draft import Draft
from bgtools.api.position import Position
from bgtools.editor.match_file import MatchFile
from bgtools.editor.setter import Setter
from bgtools.editor.transcriber import Transcriber
from bgtools.errors import BgtoolsError

Data = dict[str, Any]
_REQUESTS = {"key", "go", "choose", "click", "drag", "put", "comment", "correct", "describe", "set", "paste"}


class Session:
    """Edits a position, a draft or a file. The position editor can also open over a match, and close again."""

    def __init__(self, subject: Position | Draft | MatchFile) -> None:
        self.file = subject if isinstance(subject, MatchFile) else None
        draft = subject.read() if isinstance(subject, MatchFile) else subject
        self.setter = Setter(draft) if isinstance(draft, Position) else None
        self.transcriber = None if isinstance(draft, Position) else Transcriber(draft or Draft.of(None))
        self._blank = self.transcriber.draft if self.transcriber and not draft else None
        self._saved = self.transcriber and self.transcriber.draft

    def _poll(self) -> None:
        if self.setter:
            self.setter.hints.poll()
            self.setter.study.poll()
        elif self.transcriber:
            self.transcriber.audit.poll()
            self.transcriber.analysis.poll()

    def _do(self, request: str, arguments: list[Any]) -> None:
        transcriber, editor = self.transcriber, self.setter or self.transcriber
        if request == "switch" and transcriber:
            self.setter = None if self.setter else Setter(transcriber.position())
        elif request == "keep mine" and self.file and transcriber:
            self.file.save(transcriber.draft, force=True)
            self._saved = transcriber.draft
        elif request == "take theirs" and self.file and transcriber:
            transcriber.replace(self.file.read() or Draft.of(None))
            self._saved = transcriber.draft
        elif request in _REQUESTS and hasattr(editor, request):
            getattr(editor, request)(*arguments)

    def _save(self) -> None:
        if self.file and self.transcriber and self.transcriber.draft is not self._saved:
            self.file.save(self.transcriber.draft)
            self._saved = self._saved if self.file.is_in_conflict else self.transcriber.draft

    def handle(self, message: Data) -> Data:
        """A message names what to `do`, `with` which arguments, and at what `time` of the video."""
        if message["do"] == "poll":
            self._poll()
            return self.view()
        notice = ""
        if self.transcriber:
            self.transcriber.time = message.get("time")
        for work in (partial(self._do, message["do"], message.get("with", [])), self._save):
            try:
                work()
            except BgtoolsError as error:
                notice = str(error)
        return self.view() | {"notice": notice}

    def view(self) -> Data:
        editor, draft = self.setter or self.transcriber, self.transcriber and self.transcriber.draft
        assert editor
        return editor.view() | {
            "has_match": bool(draft),
            "is_new": bool(draft) and draft is self._blank,
            "file": self.file and self.file.path.name,
            "is_saved": draft is self._saved,
            "is_in_conflict": bool(self.file and self.file.is_in_conflict),
        }
