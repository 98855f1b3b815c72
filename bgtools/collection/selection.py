"""Which matches a question is about."""

import datetime
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict, Unpack

from bgtools.copies.choosing import duplicates_among
from bgtools.errors import BgtoolsError, UnknownNameError, whole_number
from bgtools.formats.tags import parse_date, possible_dates
from bgtools.names import canonical_name, known_name, known_names_containing
from bgtools.printable import counted, printable
from bgtools.tables.matches import MatchRow, match_name

Dates = dict[MatchRow, datetime.date | None]

_log = logging.getLogger(__name__)


class Selection(TypedDict, total=False):
    """All must hold."""

    since: str | datetime.date | None
    until: str | datetime.date | None
    last: int | None  # so many of the matches that pass the rest
    length: int | None  # 0 for money play
    player: str | None
    opponent: str | None
    event: str | None


def as_date(value: str | datetime.date) -> datetime.date:
    date = parse_date(value) if isinstance(value, str) else value
    if not isinstance(date, datetime.date):
        raise BgtoolsError(f"{value!r} is no date; write it like 2025-03-31")
    return date.date() if isinstance(date, datetime.datetime) else date


def _player(name: str, everybody: list[str], aliases: Mapping[str, str]) -> str:
    if (old := canonical_name(str(name))) in aliases and old not in everybody:
        raise UnknownNameError(printable(f"the aliases rename {old!r}; select by the new name, {aliases[old]!r}"))
    return known_name(name, everybody)


def _conditions(
    matches: Sequence[MatchRow], aliases: Mapping[str, str], selection: Selection
) -> list[Callable[[MatchRow], bool]]:
    conditions: list[Callable[[MatchRow], bool]] = []
    everybody = [name for match in matches for name in (match.left, match.right)]
    given = (selection.get("player"), selection.get("opponent"))
    if names := [_player(name, everybody, aliases) for name in given if name is not None]:
        conditions.append(lambda match: all((match.left, match.right).count(n) >= names.count(n) for n in names))
    if (event := selection.get("event")) is not None:
        events = known_names_containing(event, [match.event for match in matches if match.event], "event")
        conditions.append(lambda match: match.event in events)
    if selection.get("length") is not None:
        length = whole_number(selection["length"], "length", 0)
        conditions.append(lambda match: match.length == length)
    return conditions


def _within_dates(dates: Dates, selection: Selection) -> Dates:
    since, until = selection.get("since"), selection.get("until")
    if since is None and until is None:
        return dates
    first = datetime.date.min if since is None else as_date(since)
    last = datetime.date.max if until is None else as_date(until)
    if first > last:
        raise BgtoolsError(f"no day is both since {first} and until {last}; since takes the earlier date")
    return {match: date for match, date in dates.items() if date and first <= date <= last}


def _latest(dates: Dates, count: int) -> set[MatchRow]:
    """Matches of one day stay in the order of their files, and copies of a match count once."""
    by_date = sorted(dates, key=lambda match: dates[match] or datetime.date.min)
    counted_as = {match.version.key: match.version.key for match in dates}
    counted_as |= {copy.left_out.key: copy.chosen.key for copy in duplicates_among(match.version for match in dates)}
    wanted = set(list(dict.fromkeys(counted_as[match.version.key] for match in reversed(by_date)))[:count])
    return {match for match in dates if counted_as[match.version.key] in wanted}


def _in_time(matches: list[MatchRow], selection: Selection, reading: int) -> set[MatchRow]:
    """Those that pass since, until and last, if ambiguous dates have the day first (`reading` 0) or the month (1)."""
    dates = {m: possible_dates(m.ambiguous_date)[reading] if m.ambiguous_date else m.date for m in matches}
    dates, last = _within_dates(dates, selection), selection.get("last")
    return set(dates) if last is None else _latest(dates, whole_number(last, "last", 1))


def _by_date(matches: list[MatchRow], selection: Selection) -> list[MatchRow]:
    """A match is reported and left out if the reading of its ambiguous date decides whether it passes."""
    passing = _in_time(matches, selection, 0)
    unsure = passing ^ _in_time(matches, selection, 1) if any(match.ambiguous_date for match in matches) else set()
    if doubtful := [match for match in matches if match in unsure and match.ambiguous_date]:
        for match in doubtful:
            days = " or ".join(map(str, possible_dates(match.ambiguous_date or "")))
            cause = f'its date "{match.ambiguous_date}" could be {days}; write it like 2025-03-31'
            _log.error("%s", printable(f"{match_name(match.file, match.match)} is left out: {cause}"))
        return _by_date([match for match in matches if match not in doubtful], selection)
    if undated := sum(not (match.date or match.ambiguous_date or match in passing) for match in matches):
        _log.warning("%s without a date left out", counted(undated, "match"))
    return [match for match in matches if match in passing]


def selected(
    matches: Sequence[MatchRow], aliases: Mapping[str, str], /, **selection: Unpack[Selection]
) -> list[MatchRow]:
    if unknown := selection.keys() - Selection.__annotations__.keys():
        raise TypeError(f"matches are selected by {', '.join(Selection.__annotations__)}, not by {min(unknown)!r}")
    conditions = _conditions(matches, aliases, selection)
    return _by_date([match for match in matches if all(holds(match) for holds in conditions)], selection)
