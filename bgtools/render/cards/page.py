"""Cards as a page that asks them, on the viewer's board."""

from collections.abc import Sequence

from bgtools.analysis.depths import Depth
from bgtools.analysis.hints import hint
from bgtools.coach.cards import Card
from bgtools.coach.explaining.priced import PlayComparison, explained, why_of
from bgtools.coach.mistakes import board_after
from bgtools.model.verdicts import Candidate
from bgtools.render.cards.decks import TITLE
from bgtools.render.cards.faces import PlacedCard
from bgtools.render.viewer.bundle import page
from bgtools.render.viewer.packing import plain
from bgtools.render.viewer.shapes import diagram_of, options_of, question


def _engines_candidates(card: Card, depth: Depth) -> list[Candidate]:
    """A card's choices, the best first. The two that its reasons compare keep the figures that the reasons give."""
    situation, why, was_right = card
    equities, chances = {why.best: why.best_equity, why.played: why.played_equity}, {}
    if situation.dice or situation.offered:
        options = hint(situation, depth, board_after(situation.board, why.played) if situation.dice else None).options
        chances = {option.action: option.chances for option in options}
        for option in options:
            if option.plies == options[0].plies and option.equity < why.best_equity:
                equities.setdefault(option.action, option.equity)
    played = why.best if was_right else why.played
    found = (Candidate(play, e, chances.get(play), why.plies, play == played) for play, e in equities.items())
    return sorted(found, key=lambda candidate: -candidate.equity)


def _asked(placed: PlacedCard) -> dict[str, object]:
    """A card with its choices, and for each wrong play the reasons against it."""
    situation, main, _ = placed.card
    candidates = placed.stored or _engines_candidates(placed.card, placed.depth)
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
