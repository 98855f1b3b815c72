"""The order in which matches were played."""

import datetime
import math
import re
from collections.abc import Mapping

from bgtools.model.replayed import MatchKey
from bgtools.tables.columns import Row

# By the players still in, in English, German and French. The first that fits counts.
_KNOCKOUT_ROUNDS = {
    r"eighth|achtel|huiti": 16,
    r"quart|viertel|\bqf": 8,
    r"semi|halb|demi|\bsf": 4,
    r"third place|3rd place|bronze": 3,
    r"final": 2,
}


def round_order(name: str | None) -> tuple[int, float]:
    """A key that sorts numbered rounds first, then those of unknown name, then the knockout up to its final."""
    name = (name or "").casefold()
    if found := re.search(r"(?:last|round of|top) ?([0-9]{1,4})|\b1/([0-9]{1,3})\b", name):
        return 1, -int(found[1]) if found[1] else -2 * int(found[2])
    for pattern, players in _KNOCKOUT_ROUNDS.items():
        if re.search(pattern, name):
            return 1, -players
    number = re.search(r"[0-9]{1,4}", name)
    return 0, int(number[0]) if number else math.inf


def in_order_played(matches: Mapping[MatchKey, Row]) -> list[MatchKey]:
    """The keys of these rows of `matches`, the undated first. Matches that nothing tells apart keep their order.

    Within an event the round counts before the time of day, which can be that of the transcription.
    """

    def by_the_clock(key: MatchKey) -> tuple[datetime.date, str]:
        return matches[key]["date"] or datetime.date.min, matches[key]["time"] or ""

    sittings: dict[object, list[MatchKey]] = {}
    for key in sorted(matches, key=by_the_clock):
        row = matches[key]
        is_in_a_round = row["round"] and round_order(row["round"]) != (0, 0)  # sites write "Round 0" for none
        sittings.setdefault((row["date"], row["event"]) if is_in_a_round else key, []).append(key)
    return [key for keys in sittings.values() for key in sorted(keys, key=lambda k: round_order(matches[k]["round"]))]
