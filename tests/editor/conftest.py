import time

import pytest

import bgtools
from bgtools.editor.match_file import MatchFile
from bgtools.editor.session import Session

DETAILS = {"names": ["Ada", "Bo"], "length": 5, "variant": "backgammon", "crawford": True}
DETAILS |= {"jacoby": False, "beavers": False, "event": "", "date": ""}


class User:
    """Sends a session what the page would."""

    def __init__(self, subject):
        self.session = Session(subject)
        self.view = self.session.view()

    def do(self, request, *arguments, time=None):
        self.view = self.session.handle({"do": request, "with": [*arguments], "time": time})
        return self.view

    def type(self, *keys, time=None):
        """A capitalised word names one key, and any other text is typed."""
        for key in (key for word in keys for key in ([word] if word[0].isupper() else word)):
            self.do("key", key, time=time)
        return self.view

    def awaited(self, errand):
        deadline = time.monotonic() + 120
        while self.do("poll")[errand]["is_busy"]:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return self.view[errand]

    @property
    def sheet(self):
        return [f"{step['dice']} {step['action']}".strip() for step in self.view["sheet"]["steps"]]

    @property
    def misfits(self):
        return self.view["games"][self.view["at"]["game"]]["misfits"]

    @property
    def match(self):
        return bgtools.load(self.session.file.path, jobs=1)[0]


@pytest.fixture
def user():
    return User


@pytest.fixture
def begin(tmp_path):
    def begin(**details):
        ada = User(MatchFile(tmp_path / "match.mat"))
        ada.do("describe", DETAILS | details)
        return ada

    return begin


@pytest.fixture
def ada(begin):
    return begin()
