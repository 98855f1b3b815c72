"""Cards as an Anki deck."""

import io
import itertools
import time
import zipfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import jinja2

from bgtools.base.printable import printable_lines
from bgtools.coach.cards import Card
from bgtools.errors import BgtoolsError
from bgtools.notation.plays import parse_play
from bgtools.notation.xgid import to_xgid
from bgtools.render.boards.layout import BEST, shapes
from bgtools.render.boards.svg import to_svg
from bgtools.render.viewer.shapes import question
from bgtools.render.viewer.steps import comment_on

# Anki knows a deck, a type of note and a note by these. To change one, or the fields, would duplicate users' cards.
_DECK_ID, _MODEL_ID, _NOTE_PREFIX = 1_738_402_615, 1_738_402_616, "bgtools card 1"
_FIELDS = ("XGID", "Question", "Board", "Answer", "AnswerBoard")
_FRONT = '<p class="question">{{Question}}</p>{{Board}}'
_BACK = '<p class="question">{{Question}}</p>{{AnswerBoard}}<div id="answer">{{Answer}}</div>'
_TEMPLATES = Path(__file__).parent / "templates"
_NAMES = ("You", "Opponent")
TITLE = "Backgammon practice"


def _fields(card: Card, template: jinja2.Template) -> list[str]:
    """The HTML of each of `_FIELDS`. The answer's board has arrows for the best play."""
    situation, xgid = card.situation, to_xgid(card.situation)
    best_hops = parse_play(card.choices[0].play) if situation.dice else ()
    board, answer_board = (to_svg(shapes(situation, _NAMES, hops, BEST), xgid) for hops in ((), best_hops))
    answer = printable_lines(template.render(card=card, comment=comment_on(card.decision), xgid=xgid))
    # Anki obeys tags in square brackets, such as [sound:...], wherever they stand in a field.
    return [xgid, question(situation), board, answer.replace("[", "&#91;"), answer_board]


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


def anki_deck(cards: Sequence[Card]) -> bytes:
    import genanki

    model = genanki.Model(
        _MODEL_ID,
        "bgtools position",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Decision", "qfmt": _FRONT, "afmt": _BACK}],
        css=(_TEMPLATES / "card.css").read_text(encoding="utf-8"),
    )
    deck = genanki.Deck(_DECK_ID, TITLE)
    source = (_TEMPLATES / "card.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    for place, card in enumerate(cards):
        fields = _fields(card, template)
        deck.add_note(genanki.Note(model, fields, guid=genanki.guid_for(_NOTE_PREFIX, fields[0]), due=place))
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as members:
        members.writestr("collection.anki2", _collection(genanki.Package(deck)))
        members.writestr("media", "{}")
    return package.getvalue()
