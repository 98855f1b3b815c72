"""Dates as people and sites write them."""

import datetime
import re
from contextlib import suppress

from bgtools.errors import BgtoolsError

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th)?(?![\d:])"
_DATES_IN_WORDS = (
    rf"(?i){_DAY}[-. ]+(?:of )?{_MONTH}.*?(?P<year>\d{{4}})",
    rf"(?i){_MONTH} +{_DAY}.*?(?P<year>\d{{4}})",
)


def _years_months_days(text: str) -> list[tuple[int, int, int]]:
    if found := re.search(r"(?<!\d)(\d{4})(?:[-./_ \u5e74](\d\d?)[-./_ \u6708](\d\d?)|(\d\d)(\d\d))(?!\d)", text):
        return [(int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))]
    if found := re.search(r"(?<!\d)(\d\d?)([-./])(\d\d?)[-./](\d{4})(?!\d)", text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        return [(year, second, first)] + [(year, first, second)] * (found[2] != "." and first != second)
    for pattern in _DATES_IN_WORDS:
        if found := re.search(pattern, text[:100]):
            return [(int(found["year"]), _MONTHS.index(found["month"].casefold()) + 1, int(found["day"]))]
    return []


def possible_dates(text: str) -> list[datetime.date]:
    """The days that a date may mean. `01/02/2024` gives two: with the day first, and with the month first."""
    dates = []
    for year, month, day in _years_months_days(text):
        with suppress(ValueError):
            dates += [datetime.date(year, month, day)] if 1900 <= year <= 2200 else []
    return dates


def parse_date(text: str) -> datetime.date | None:
    """A date as sites write them; None unless it can mean only one day."""
    dates = possible_dates(text)
    return dates[0] if len(dates) == 1 else None


def as_date(value: str | datetime.date) -> datetime.date:
    """A date that a user gave. Raises BgtoolsError unless it means one day."""
    date = parse_date(value) if isinstance(value, str) else value
    if not isinstance(date, datetime.date):
        raise BgtoolsError(f"{value!r} is no date; write it like 2025-03-31")
    return date.date() if isinstance(date, datetime.datetime) else date
