"""From decisions to a file of cards."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS
from bgtools.analysis.verdicts import ERROR
from bgtools.coach.cards import asked, card_for
from bgtools.collection.collection import MatchCollection
from bgtools.collection.decisions import game_of, situation_of
from bgtools.errors import BgtoolsError
from bgtools.parallel.progress import progress_bar
from bgtools.printable import counted, printable
from bgtools.render.cards.decks import anki_deck
from bgtools.render.cards.faces import PlacedCard
from bgtools.render.cards.page import quiz_page
from bgtools.saving import save_bytes
from bgtools.tables.matches import match_name

Decision = Mapping[str, Any]
_WRITERS = {".apkg": anki_deck, ".html": quiz_page}
_log = logging.getLogger(__name__)


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise BgtoolsError(f"{path}: a quiz is written as {' or '.join(_WRITERS)}")


def _origin(decision: Decision) -> str:
    """With the file's name alone, as decks get passed around."""
    match = match_name(PurePath(decision["file"]).name, decision["match"])
    place = f"{match}, game {decision['game']}, roll {decision['roll']}"
    return printable(f"{decision['player']} against {decision['opponent']}: {place}")


def _cards(collection: MatchCollection, decisions: Iterable[Decision]) -> Iterator[PlacedCard]:
    """One for each position, at the depth of its analysis."""
    seen, unreadable = set(), set()
    for decision in decisions:
        if decision["file"] in unreadable:
            continue
        try:
            situation = asked(situation_of(game_of(collection, decision), decision))
        except BgtoolsError as error:
            unreadable.add(decision["file"])
            _log.error("%s", printable(f"no cards come from {error}"))
            continue
        if situation is None or situation in seen:
            continue
        seen.add(situation)
        depth = DEPTHS.get(decision["depth"], DEPTHS[DEFAULT_DEPTH])  # another program's has no counterpart
        if card := card_for(situation, decision["play"], decision["best"], depth):
            yield PlacedCard(card, _origin(decision), depth)


def write_quiz(
    path: Path, collection: MatchCollection, decisions: list[dict[str, Any]], count: int, *, progress: bool
) -> int:
    """Of the first `count` decisions that make a card. Gives their number."""
    cards = []
    with progress_bar("Writing cards", min(count, len(decisions)), wanted=progress) as advance:
        for card in islice(_cards(collection, decisions), count):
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
    return len(cards)
