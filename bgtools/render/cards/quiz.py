"""From decisions to a file of cards."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePath

from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS, Depth
from bgtools.analysis.hints import hint
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted, match_name, printable
from bgtools.base.saving import save_bytes
from bgtools.coach.cards import Card, asked, card_for
from bgtools.coach.explaining.priced import comparison_of
from bgtools.coach.mistakes import board_after
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.decisions import decisions_at
from bgtools.errors import BgtoolsError
from bgtools.model.priced import STORED, Priced, PricedMatch
from bgtools.model.verdicts import ERROR, Candidate
from bgtools.render.cards.decks import anki_deck
from bgtools.render.cards.faces import PlacedCard
from bgtools.render.cards.page import quiz_page
from bgtools.render.viewer.steps import comment_on
from bgtools.rules.stakes import Situation
from bgtools.tables.columns import Row

_WRITERS = {".apkg": anki_deck, ".html": quiz_page}
_log = logging.getLogger(__name__)


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise BgtoolsError(f"{path}: a quiz is written as {' or '.join(_WRITERS)}")


def _origin(priced: PricedMatch, decision: Priced) -> str:
    """Where a decision arose. It names the file without its folder, as decks get passed around."""
    match = priced.replayed
    place = f"{match_name(PurePath(match.file).name, match.number)}, game {decision.game.number}, roll {decision.roll}"
    return printable(f"{match.names[decision.side]} against {match.names[1 - decision.side]}: {place}")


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


def _stored_card(situation: Situation, decision: Priced) -> Card | None:
    """A card with the figures of the match's file. None unless they make every other choice an error."""
    comparison = comparison_of(decision)
    if not comparison or any(loss < ERROR for _, loss in decision.alternatives[1:]):
        return None
    return Card(situation, comparison._replace(situation=situation).in_words(), not decision.loss)


def _cards(dataset: Dataset, rows: Iterable[Row]) -> Iterator[PlacedCard]:
    """A card for each distinct position that has a clear answer, priced as its match was."""
    seen = set()
    for row, match, decision in decisions_at(dataset, rows):
        situation = decision.situation and asked(decision.situation)
        if situation is None or situation in seen:
            continue
        seen.add(situation)
        place = _origin(match, decision), comment_on(decision), match.engine
        depth = DEPTHS.get(match.depth or "", DEPTHS[DEFAULT_DEPTH])
        if match.depth == STORED:
            if card := _stored_card(situation, decision):
                candidates = [candidate for candidate, _ in decision.alternatives]
                yield PlacedCard(card, *place, f"as {printable(match.engine)} priced it", candidates.copy)
        elif card := card_for(situation, row["play"], row["best"], depth):
            how = "solved exactly" if card.explained.exact else f"as the engine estimates at {card.explained.plies}-ply"
            yield PlacedCard(card, *place, how, partial(_engines_candidates, card, depth))


def write_quiz(path: Path, dataset: Dataset, decisions: list[Row], count: int, *, progress: bool) -> None:
    """Write the cards of the first `count` decisions that make one."""
    cards = []
    with progress_bar("Writing cards", min(count, len(decisions)), wanted=progress) as advance:
        for card in islice(_cards(dataset, decisions), count):
            cards.append(card)
            advance(1)
    if not cards:
        raise BgtoolsError(
            f"there is nothing to ask: found {counted(len(decisions), 'decision')}, but none has an answer that is "
            f"clearly best, by {ERROR} or more"
            if decisions
            else "there is nothing to ask: no error passes the filters; a least loss of 0 takes in right decisions too"
        )
    save_bytes(path, _WRITERS[path.suffix.lower()](cards))
    _log.info("Wrote %s to %s", counted(len(cards), "card"), path)
