"""Dates as databases, spreadsheets and people write them, in the languages of their interfaces."""

import re
import unicodedata
from datetime import date, timedelta
from functools import cache

from bywhom.language.wordlists import word_groups
from bywhom.read.options import DateOrder
from bywhom.wording import one_line

_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_GAP = r"[\s.,/-]*(?:(?:de|of|del)\s+)?"
_FULL_DATES = (
    rf"(?<!\d){_YEAR}\s*[-/.年년]\s*(?P<month>\d\d?)\s*[-/.月월]\s*(?P<day>\d\d?)(?!\d)",
    rf"(?<![\d:]){_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}(?!\d)",
    rf"\b{_MONTH}{_GAP}{_DAY}(?:\s*[-–]\s*\d\d?)?[\s.,/-]+{_YEAR}(?!\d)",
    rf"\b{_MONTH} +{_DAY} [\d:]+ (?:[a-z]+ |[+-]\d+ )?{_YEAR}",  # Wed Sep 7 10:02:44 2011
    rf"(?<!\d){_YEAR}[\s,/-]+{_MONTH}[\s./-]+{_DAY}(?!\d)",
    rf"^{_DAY}[ -]{_MONTH}[ -](?P<year>\d\d)(?!\d)",  # 31-Jan-24
    rf"^{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?:t?\d{{4,6}}z?)?$",
)
_PARTIAL_DATES = (
    rf"^{_YEAR}[-/](?P<month>\d\d?)$",
    rf"^(?P<month>\d\d?)[-/.]{_YEAR}$",
    rf"^{_MONTH}(?:\s*[-/]\s*[^\W\d_]+)?{_GAP}{_YEAR}\b",  # "May/June 2008", "Summer, 2008"
    rf"^{_YEAR}$",
)
_NUMERIC = r"^(?:[^\W\d_]+[.,]* +)?(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)"
_SEASON = "season"


def parse_date(text: str, order: DateOrder | None = None) -> str | None:
    """The ISO date that the text gives, as precise as the text. A time and zone are ignored.

    A date like 03/04/2021 needs an order, and is None without one.
    """
    text = _simplified(text)
    if readings := numeric_readings(text):
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        return readings[order] if order else None
    return _written_date(text) or _counted_date(text)


def numeric_readings(text: str) -> dict[DateOrder, str]:
    """What 03/04/2021 means in each order that makes a date of it."""
    if not (match := re.match(_NUMERIC, text.strip())):
        return {}
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    readings: dict[DateOrder, str | None] = {
        "dmy": _iso(year, second, first),
        "mdy": _iso(year, first, second),
    }
    return {order: iso for order, iso in readings.items() if iso}


def date_of_line(line: str) -> str | None:
    """The date of a line that starts with one, perhaps after a weekday. A headline has none."""
    text = _simplified(line)
    first, _, rest = text.partition(" ")
    if first.strip(",.") in word_groups("calendar")["weekday"]:
        text = rest
    return _written_date(text, at_start=True) or (
        parse_date(text) if numeric_readings(text) else None
    )


def _simplified(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:120].casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return one_line(unicodedata.normalize("NFC", plain))


def _written_date(text: str, at_start: bool = False) -> str | None:
    for pattern in _FULL_DATES + _PARTIAL_DATES:
        match = (re.match if at_start else re.search)(pattern, text)
        if not match:
            continue
        parts = match.groupdict()
        month = _months().get(parts["month"], parts["month"]) if "month" in parts else _SEASON
        if month == _SEASON:
            return parts["year"] if len(parts["year"]) == 4 else None
        if month.isdecimal():
            iso = _iso(int(parts["year"]), int(month), int(parts.get("day", 1)))
            return iso if iso is None or "day" in parts else iso[:7]
    return None


def _counted_date(text: str) -> str | None:
    """A spreadsheet's count of days, or Unix seconds or milliseconds."""
    if not (match := re.fullmatch(r"([1-6]\d{4}|\d{9,10}|\d{12,13})(?:[.,]\d+)?", text)):
        return None
    count = int(match[1])
    if len(match[1]) == 5:
        return (date(1899, 12, 30) + timedelta(days=count)).isoformat()
    seconds = count if len(match[1]) <= 10 else count // 1000
    day = date(1970, 1, 1) + timedelta(seconds=seconds)
    return day.isoformat() if day.year < 2100 else None


def _iso(year: int, month: int, day: int) -> str | None:
    if year < 100:
        year += 2000 if year < 50 else 1900
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None


@cache
def _months() -> dict[str, str]:
    groups = word_groups("calendar")
    return {name: key for key, names in groups.items() if key != "weekday" for name in names}
