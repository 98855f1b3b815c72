"""Which matches a question is about."""

import datetime
import logging
from collections.abc import Callable, Iterator, Mapping
from typing import TypedDict, Unpack

from bgtools.base.dates import as_date, possible_dates
from bgtools.base.names import canonical_name, known_name, known_names_containing
from bgtools.base.printable import counted, match_name, printable
from bgtools.dataset.chronology import in_order_played
from bgtools.dataset.copies import duplicates_among, version_of
from bgtools.dataset.dataset import Dataset
from bgtools.errors import BgtoolsError, UnknownNameError, whole_number
from bgtools.model.replayed import MatchKey
from bgtools.tables.columns import Row

Rows = dict[MatchKey, Row]
Dates = dict[MatchKey, datetime.date | None]

_log = logging.getLogger(__name__)


class Selection(TypedDict, total=False):
    """The conditions that select matches. All must hold."""

    since: str | datetime.date | None
    until: str | datetime.date | None
    last: int | None  # so many of the matches that pass the rest
    length: int | None  # 0 for money play
    player: str | None
    opponent: str | None
    event: str | None


def _player(name: str, everybody: list[str], aliases: Mapping[str, str]) -> str:
    if (old := canonical_name(str(name))) in aliases and old not in everybody:
        raise UnknownNameError(printable(f"the aliases rename {old!r}; select by the new name, {aliases[old]!r}"))
    return known_name(name, everybody)


def _conditions(dataset: Dataset, selection: Selection) -> Iterator[Callable[[Row], bool]]:
    given = (selection.get("player"), selection.get("opponent"))
    if names := [_player(name, dataset.players, dataset.aliases) for name in given if name is not None]:
        yield lambda match: all((match["left"], match["right"]).count(name) >= names.count(name) for name in names)
    if (event := selection.get("event")) is not None:
        events = known_names_containing(event, [m["event"] for m in dataset.match_rows.values() if m["event"]], "event")
        yield lambda match: match["event"] in events
    if selection.get("length") is not None:
        length = whole_number(selection["length"], "length", 0)
        yield lambda match: match["length"] == length


def _within_dates(dates: Dates, selection: Selection) -> Dates:
    since, until = selection.get("since"), selection.get("until")
    if since is None and until is None:
        return dates
    first = datetime.date.min if since is None else as_date(since)
    last = datetime.date.max if until is None else as_date(until)
    if first > last:
        raise BgtoolsError(f"no day is both since {first} and until {last}; since takes the earlier date")
    return {key: date for key, date in dates.items() if date and first <= date <= last}


def _latest(matches: Rows, dates: Dates, count: int) -> set[MatchKey]:
    """The latest `count` matches in the order played, with their copies."""
    by_date = in_order_played({key: {**matches[key], "date": date} for key, date in dates.items()})
    counted_as = {key: key for key in dates}
    counted_as |= {
        copy.left_out.key: copy.chosen.key for copy in duplicates_among(version_of(matches[k]) for k in dates)
    }
    wanted = set(list(dict.fromkeys(counted_as[key] for key in reversed(by_date)))[:count])
    return {key for key in dates if counted_as[key] in wanted}


def _in_time(matches: Rows, selection: Selection, reading: int) -> set[MatchKey]:
    """The matches that pass since, until and last, with ambiguous dates read day first (0) or month first (1)."""
    dates = {
        k: possible_dates(m["ambiguous_date"])[reading] if m["ambiguous_date"] else m["date"]
        for k, m in matches.items()
    }
    dates, last = _within_dates(dates, selection), selection.get("last")
    return set(dates) if last is None else _latest(matches, dates, whole_number(last, "last", 1))


def _by_date(matches: Rows, selection: Selection) -> set[MatchKey]:
    """The matches that pass since, until and last. One whose ambiguous date decides is reported and left out."""
    passing, ambiguous = _in_time(matches, selection, 0), {key for key, m in matches.items() if m["ambiguous_date"]}
    if doubtful := ambiguous and ambiguous & (passing ^ _in_time(matches, selection, 1)):
        for key in sorted(doubtful):
            written = matches[key]["ambiguous_date"]
            cause = f'its date "{written}" could be {" or ".join(map(str, possible_dates(written)))}'
            _log.error("%s", printable(f"{match_name(*key)} is left out: {cause}; write it like 2025-03-31"))
        return _by_date({key: match for key, match in matches.items() if key not in doubtful}, selection)
    if undated := sum(not matches[key]["date"] for key in matches.keys() - passing - ambiguous):
        _log.warning("%s without a date left out", counted(undated, "match"))
    return passing


def selected(dataset: Dataset, /, **selection: Unpack[Selection]) -> Dataset:
    if unknown := selection.keys() - Selection.__annotations__.keys():
        raise TypeError(f"matches are selected by {', '.join(Selection.__annotations__)}, not by {min(unknown)!r}")
    if all(value is None for value in selection.values()):
        return dataset
    conditions = list(_conditions(dataset, selection))
    passing = _by_date(
        {k: m for k, m in dataset.match_rows.items() if all(holds(m) for holds in conditions)}, selection
    )
    return dataset.only(key for key in dataset.keys if key in passing)
