"""Cards as a page that asks them, on the viewer's board."""

from collections.abc import Sequence

from bgtools.coach.explaining.priced import PlayComparison, explained, why_of
from bgtools.render.cards.decks import TITLE
from bgtools.render.cards.faces import PlacedCard
from bgtools.render.viewer.bundle import page
from bgtools.render.viewer.packing import plain
from bgtools.render.viewer.shapes import diagram_of, options_of, question


def _asked(placed: PlacedCard) -> dict[str, object]:
    """A card with its choices, and for each wrong play the reasons against it."""
    (situation, main, _), candidates = placed.card, placed.candidates()
    options, whys = options_of(candidates, are_plays=bool(situation.dice)), {main.played: main}
    for other in candidates[1:] if situation.dice else ():
        if other.play not in whys and any(option.action == other.play for option in options):
            whys[other.play] = explained(PlayComparison(situation, other, candidates[0], main.exact), placed.analyser)
    return {
        "diagram": diagram_of(situation),
        "question": question(situation),
        "options": options,
        "rival": main.played,
        "whys": {action: why_of(reasons)._asdict() for action, reasons in whys.items()},
        "comment": placed.comment,
        "origin": f"From {placed.origin}; {placed.priced_by}.",
    }


def quiz_page(cards: Sequence[PlacedCard]) -> bytes:
    return page(TITLE, "quiz.js", plain({"title": TITLE, "cards": [*map(_asked, cards)]})).encode()
