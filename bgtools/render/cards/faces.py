"""The two sides of a card, as HTML."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from bgtools.coach.cards import Card
from bgtools.model.verdicts import Candidate
from bgtools.notation.plays import parse_play
from bgtools.notation.xgid import to_xgid
from bgtools.render.boards.layout import BEST, shapes
from bgtools.render.boards.svg import to_svg
from bgtools.render.cards.templating import rendered
from bgtools.render.viewer.shapes import question
from bgtools.rules.plays import Hops

_NAMES = ("You", "Opponent")


class PlacedCard(NamedTuple):
    card: Card
    origin: str  # where the decision arose
    comment: str  # the file's
    analyser: str
    priced_by: str  # in words
    candidates: Callable[[], list[Candidate]]  # the best first; only a page needs them


class Faces(NamedTuple):
    xgid: str
    question: str
    board: Markup
    answer: Markup
    answer_board: Markup  # with arrows for the best play


def faces(placed: PlacedCard) -> Faces:
    card = placed.card
    situation, xgid = card.situation, to_xgid(card.situation)

    def board(hops: Hops = ()) -> Markup:
        return Markup(to_svg(shapes(situation, _NAMES, hops, BEST), xgid))

    # Anki obeys tags in square brackets, such as [sound:...], wherever they stand in a field.
    answer = rendered("card.html", card=card, placed=placed, xgid=xgid).replace("[", "&#91;")
    best_hops = parse_play(card.explained.best) if situation.dice else ()
    return Faces(xgid, question(situation), board(), Markup(answer), board(best_hops))
