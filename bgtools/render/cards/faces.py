"""The two sides of a card, as HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS, Depth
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
    comment: str = ""  # the file's
    analyser: str = ""
    depth: Depth = DEPTHS[DEFAULT_DEPTH]
    stored: Sequence[Candidate] = ()  # the choices, where the figures are those saved in the file

    @property
    def priced_by(self) -> str:
        if self.stored:
            return f"as {self.analyser} priced it"
        why = self.card.explained
        return "solved exactly" if why.exact else f"as the engine estimates at {why.plies}-ply"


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
