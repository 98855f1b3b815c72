"""Cards as a page that asks them, on the viewer's board."""

from collections.abc import Sequence

from bgtools.analysis.hints import hint
from bgtools.coach.explaining.priced import why_of
from bgtools.coach.mistakes import board_after
from bgtools.render.cards.decks import TITLE
from bgtools.render.cards.faces import PlacedCard, question
from bgtools.render.viewer.bundle import page
from bgtools.render.viewer.packing import plain
from bgtools.render.viewer.shapes import Option, diagram_of, main_chances, paths_of_play

_MOST_CHOICES = 5


def _choices(placed: PlacedCard) -> list[Option]:
    """The best first. The two that the reasons compare keep the figures that the reasons give."""
    situation, explained = placed.card.situation, placed.card.explained
    equities = {explained.best: explained.best_equity, explained.played: explained.played_equity}
    chances = {}
    if situation.dice or situation.offered:
        after = board_after(situation.board, explained.played) if situation.dice else None
        options = hint(situation, placed.depth, after).options
        chances = {option.action: option.chances for option in options}
        for option in options:
            is_comparable = option.plies == options[0].plies and option.equity < explained.best_equity
            if is_comparable and len(equities) < _MOST_CHOICES:
                equities.setdefault(option.action, option.equity)
    played = explained.best if placed.card.was_right else explained.played
    return [
        Option(
            action,
            equity,
            paths_of_play(action) if situation.dice else (),
            explained.plies,
            main_chances(chances.get(action)),
            played=action == played,
        )
        for action, equity in sorted(equities.items(), key=lambda choice: -choice[1])
    ]


def quiz_page(cards: Sequence[PlacedCard]) -> bytes:
    asked = [
        {
            "diagram": diagram_of(placed.card.situation),
            "question": question(placed.card.situation),
            "options": _choices(placed),
            "rival": placed.card.explained.played,
            "why": why_of(placed.card.explained)._asdict(),
            "exact": placed.card.explained.exact,
            "origin": placed.origin,
        }
        for placed in cards
    ]
    return page(TITLE, "quiz.js", plain({"title": TITLE, "cards": asked})).encode()
