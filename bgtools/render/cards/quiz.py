"""From decisions to a file of cards."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted
from bgtools.base.saving import save_bytes
from bgtools.coach.cards import Card, asked, card_for
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.decisions import decisions_at
from bgtools.errors import BgtoolsError
from bgtools.model.verdicts import ERROR
from bgtools.render.cards.decks import anki_deck
from bgtools.render.cards.page import quiz_page
from bgtools.tables.columns import Row

_WRITERS = {".apkg": anki_deck, ".html": quiz_page}
_log = logging.getLogger(__name__)


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise BgtoolsError(f"{path}: a quiz is written as {' or '.join(_WRITERS)}")


def _cards(dataset: Dataset, rows: Iterable[Row]) -> Iterator[Card]:
    """A card for each distinct position that has a clear answer."""
    seen = set()
    for _, match, decision in decisions_at(dataset, rows):
        situation = decision.situation and asked(decision.situation)
        if situation and situation not in seen and (card := card_for(match, decision, situation)):
            yield card
        seen.add(situation)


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
    if len(cards) < min(count, len(decisions)):
        _log.info("Left out %d that repeat a position or have no one clearly best answer", len(decisions) - len(cards))
