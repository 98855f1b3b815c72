"""Cards as an Anki deck."""

import io
import itertools
import time
import zipfile
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from bgtools.errors import BgtoolsError
from bgtools.render.cards.faces import PlacedCard, faces
from bgtools.render.cards.templating import rendered

# Anki knows a deck, a type of note and a note by these. To change one, or the fields, would duplicate users' cards.
_DECK_ID, _MODEL_ID, _NOTE_PREFIX = 1_738_402_615, 1_738_402_616, "bgtools card 1"
_FIELDS = ("XGID", "Question", "Board", "Answer", "AnswerBoard")
_FRONT = '<p class="question">{{Question}}</p>{{Board}}'
_BACK = '<p class="question">{{Question}}</p>{{AnswerBoard}}<div id="answer">{{Answer}}</div>'
TITLE = "Backgammon practice"


def _collection(package: Any) -> bytes:
    """The deck's database, made in memory: genanki's own writer leaves it in the temporary folder."""
    import sqlite3

    with closing(sqlite3.connect(":memory:")) as database:
        if not hasattr(database, "serialize"):
            raise BgtoolsError(f"an .apkg needs a Python with SQLite 3.36 or later, not {sqlite3.sqlite_version}")
        now = time.time()
        package.write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        database.commit()
        return database.serialize()


def anki_deck(cards: Sequence[PlacedCard]) -> bytes:
    import genanki

    model = genanki.Model(
        _MODEL_ID,
        "bgtools position",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Decision", "qfmt": _FRONT, "afmt": _BACK}],
        css=rendered("card.css"),
    )
    deck = genanki.Deck(_DECK_ID, TITLE)
    for place, card in enumerate(map(faces, cards)):
        guid = genanki.guid_for(_NOTE_PREFIX, card.xgid)
        deck.add_note(genanki.Note(model, [str(field) for field in card], guid=guid, due=place))
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as members:
        members.writestr("collection.anki2", _collection(genanki.Package(deck)))
        members.writestr("media", "{}")
    return package.getvalue()
