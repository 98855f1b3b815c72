"""Which of a match's copies counts, in pooled figures and in the dice tests."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bgtools.formats import RICHNESS
from bgtools.model.fingerprints import OPENING_CHARACTERS
from bgtools.model.replayed import MatchKey
from bgtools.tables.columns import Row

_FRAGMENT = 0.8  # of the longest copy's rolls; slips and unwritten dances take away far fewer
_HOLDS_MORE = "holds more of the match"


class Version(NamedTuple):
    """One record of a match."""

    key: MatchKey
    fingerprint: str
    sketch: str
    defects: int  # faults and guessed corrections, apart from plays that stood
    rolls: int
    extent: tuple[int, bool, int]  # its finished games, whether the match is won, and the rolls played since
    priced: float  # in an analysis, the share of its rolls that have a price
    details: int  # how many of these it has: real names, a date, an event

    @property
    def hashes(self) -> list[str]:
        """The hashes by which copies are found: the sketch, or without one the fingerprint's opening."""
        return [self.fingerprint[:OPENING_CHARACTERS], *self.sketch.split()]


def version_of(match: Row, priced_rolls: int = 0) -> Version:
    """The record that a row of `matches` describes."""
    return Version(
        key=(match["file"], match["match"]),
        fingerprint=match["fingerprint"],
        sketch=match["sketch"] or "",
        defects=match["faults"] + match["guesses"] - match["stood"],
        rolls=match["rolls"],
        extent=(match["finished_games"], match["winner"] is not None, match["open_rolls"]),
        priced=priced_rolls / max(match["rolls"], 1),
        details=sum(map(bool, (match["date"], match["event"], not re.fullmatch(r"Player\d+|Left", match["left"])))),
    )


class Duplicate(NamedTuple):
    left_out: Version
    chosen: Version
    reason: str


def _merits(version: Version, most_rolls: int) -> list[tuple[object, str]]:
    """What speaks for a copy, the weightiest first, each with its words. A higher value is better."""
    return [
        (version.priced > 0, "is analysed"),
        (version.rolls >= _FRAGMENT * most_rolls, _HOLDS_MORE),
        (version.extent, _HOLDS_MORE),
        (-version.defects, "has fewer faults or guessed corrections"),
        (round(version.priced, 1), "is analysed more fully"),
        (version.details, "says more of the players and the occasion"),
        (RICHNESS.get(Path(version.key[0]).suffix.lower(), 0) if version.priced else 0, "is in a richer format"),
        (version.rolls, "is fuller"),
    ]


def duplicates_among(versions: Iterable[Version]) -> list[Duplicate]:
    """Each version that shares a hash with a better one that counts.

    Those left out join nothing, so two parts of a session never become copies of each other through a third.
    """
    versions, most_rolls = list(versions), Counter[str]()
    for version in versions:
        for shared in version.hashes:
            most_rolls[shared] = max(most_rolls[shared], version.rolls)

    def merits(version: Version) -> list[tuple[object, str]]:
        return _merits(version, max(most_rolls[shared] for shared in version.hashes))

    counting: dict[str, Version] = {}
    duplicates = []
    for version in sorted(versions, key=merits, reverse=True):
        if chosen := next((counting[shared] for shared in version.hashes if shared in counting), None):
            reasons = (better[1] for better, own in zip(merits(chosen), merits(version), strict=True) if better != own)
            duplicates.append(Duplicate(version, chosen, next(reasons, "comes first")))
        else:
            counting |= dict.fromkeys(version.hashes, version)
    return sorted(duplicates)
