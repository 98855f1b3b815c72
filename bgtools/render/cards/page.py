"""Cards as a page that asks them, on the viewer's board."""

from collections.abc import Sequence

from bgtools.coach.cards import Card
from bgtools.render.cards.decks import TITLE
from bgtools.render.viewer.bundle import page
from bgtools.render.viewer.packing import plain
from bgtools.render.viewer.shapes import diagram_of, options_of, question
from bgtools.render.viewer.steps import comment_on


def _asked(card: Card) -> dict[str, object]:
    """A card with its choices, and the reasons against each wrong one."""
    options = options_of(card.choices, are_plays=bool(card.situation.dice))
    wrong = [choice for choice in card.choices[1:] if any(option.action == choice.play for option in options)]
    return {
        "diagram": diagram_of(card.situation),
        "question": question(card.situation),
        "options": options,
        "rival": card.rival.play,
        "whys": {choice.play: card.why_not(choice)._asdict() for choice in wrong},
        "comment": comment_on(card.decision),
        "origin": f"From {card.origin}; {card.priced_by}.",
    }


def quiz_page(cards: Sequence[Card]) -> bytes:
    return page(TITLE, "quiz.js", plain({"title": TITLE, "cards": [*map(_asked, cards)]})).encode()
