"""From decisions to a file of cards."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath

from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted, match_name, printable
from bgtools.base.saving import save_bytes
from bgtools.coach.cards import Card, asked, card_for
from bgtools.coach.explaining.priced import comparison_of
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.decisions import decisions_at
from bgtools.errors import BgtoolsError
from bgtools.model.priced import STORED, Priced, PricedMatch
from bgtools.model.verdicts import ERROR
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
        depth = DEPTHS.get(match.depth or "", DEPTHS[DEFAULT_DEPTH])
        stored = [candidate for candidate, _ in decision.alternatives] if match.depth == STORED else []
        if (
            card := _stored_card(situation, decision)
            if match.depth == STORED
            else card_for(situation, row["play"], row["best"], depth)
        ):
            yield PlacedCard(card, _origin(match, decision), comment_on(decision), match.engine, depth, stored)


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
