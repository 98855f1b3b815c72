"""From decisions to a file of cards."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath

from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted, match_name, printable
from bgtools.base.saving import save_bytes
from bgtools.coach.cards import asked, card_for
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.decisions import decisions_at
from bgtools.errors import BgtoolsError
from bgtools.model.priced import Priced, PricedMatch
from bgtools.model.verdicts import ERROR
from bgtools.render.cards.decks import anki_deck
from bgtools.render.cards.faces import PlacedCard
from bgtools.render.cards.page import quiz_page
from bgtools.tables.columns import Row

_WRITERS = {".apkg": anki_deck, ".html": quiz_page}
_log = logging.getLogger(__name__)


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise BgtoolsError(f"{path}: a quiz is written as {' or '.join(_WRITERS)}")


def _origin(priced: PricedMatch, decision: Priced) -> str:
    """With the file's name alone, as decks get passed around."""
    match = priced.replayed
    place = f"{match_name(PurePath(match.file).name, match.number)}, game {decision.game.number}, roll {decision.roll}"
    return printable(f"{match.names[decision.side]} against {match.names[1 - decision.side]}: {place}")


def _cards(dataset: Dataset, rows: Iterable[Row]) -> Iterator[PlacedCard]:
    """One for each position, at the depth of its analysis."""
    seen = set()
    for row, match, decision in decisions_at(dataset, rows):
        situation = decision.situation and asked(decision.situation)
        if situation is None or situation in seen:
            continue
        seen.add(situation)
        depth = DEPTHS.get(match.depth or "", DEPTHS[DEFAULT_DEPTH])  # another program's has no counterpart
        if card := card_for(situation, row["play"], row["best"], depth):
            yield PlacedCard(card, _origin(match, decision), depth)


def write_quiz(path: Path, dataset: Dataset, decisions: list[Row], count: int, *, progress: bool) -> None:
    """Of the first `count` decisions that make a card."""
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
