"""Dates as databases, spreadsheets and people write them, in the languages of their interfaces."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil.parser import parse, parserinfo

from bywhom.errors import InputError
from bywhom.language.wordlists import word_groups
from bywhom.read.options import DateOrder

_CALENDAR = word_groups("calendar")


def _any_of(*groups: str) -> str:
    words = sorted((word for group in groups for word in _CALENDAR[group]), key=len, reverse=True)
    return rf"(?<![^\W\d])(?:{'|'.join(words)})(?![^\W\d])"


class _AllLanguages(parserinfo):
    MONTHS = [_CALENDAR[str(month)] for month in range(1, 13)]  # noqa: RUF012


_LANGUAGES = _AllLanguages()
_MONTH = _any_of(*map(str, range(1, 13)))
_YEAR = r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)"
_PART = rf"(?:{_MONTH}|(?<![\d:])\d\d?(?![\d:]))"
_DATE = re.compile(
    rf"(?:{_PART}[\s.,/-]*){{1,2}}{_YEAR}|{_YEAR}(?:[\s.,/年月년월-]+{_PART}){{1,2}}"
    rf"|^{_any_of('season')}.{{0,12}}?{_YEAR}|^{_YEAR}$"
)
_NOISE = re.compile(
    rf"(?<=\d)(?:st|nd|rd|th|er|o)\b| (?:de|of|del)\b"
    rf"| \d\d?:[\d:]+ (?:[a-z]+ |[+-]\d+ )?(?={_YEAR})"  # Wed Sep 7 10:02:44 2011
    rf"|(?<=[a-z]) ?[-/] ?{_MONTH}|(?<=\d)[-–]\d\d?(?=, {_YEAR})"  # "May/June", "May 3-9, 2008"
)
_SHORT_YEAR = re.compile(rf"^(\d\d?[ -]{_MONTH}[ -])(\d\d)\b")  # 31-Jan-24
_WEEKDAY = re.compile(rf"^{_any_of('weekday')}[,. ]*")
_TIME_WORDS = re.compile(rf"(?:[\W\d]|{_any_of('weekday')}|[ap]\.?m|at|uhr|\w{{0,3}}[tc]\b)*")
_NUMERIC = re.compile(r"(?:[^\W\d_]+[.,]* +)?(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")


@lru_cache(maxsize=4096)
def parse_date(text: str) -> str | None:
    """The ISO date that the text gives, as precise as the text. A time and zone are ignored.

    A date like 03/04/2021 is None: see `settled_date`.
    """
    with suppress(ValueError):
        return date.fromisoformat(re.split(r"[T ]|(?<=^\d{8})(?=\d{4,6}$)", text)[0]).isoformat()
    if readings := set(numeric_readings(text).values()):
        return readings.pop() if len(readings) == 1 else None
    match = _DATE.search(text := _simplified(text))
    return _written_date(match[0]) if match else _counted_date(text)


def numeric_readings(text: str) -> dict[DateOrder, str]:
    """What 03/04/21 means in each order that makes a date of it."""
    if not (match := _NUMERIC.match(text.strip())):
        return {}
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    orders: dict[DateOrder, tuple[int, int, int]] = {
        "dmy": (_year(third), second, first),
        "mdy": (_year(third), first, second),
    }
    if len(match[1] + match[3] + match[4]) == 6 and (first > 31 or _year(first) >= 2000):
        orders["ymd"] = _year(first), second, third
    readings = {}
    for order, parts in orders.items():
        with suppress(ValueError):
            readings[order] = date(*parts).isoformat()
    return readings


def settled_date(written: str, orders: Collection[DateOrder]) -> tuple[str | None, str | None]:
    """The date in those orders that may be the file's, and a warning if custom had to decide."""
    readings = numeric_readings(written)
    if len(set(readings.values())) < 2:
        return parse_date(written), None
    possible = {order: iso for order, iso in readings.items() if order in orders}
    if len(set(possible.values())) == 1:
        return possible.popitem()[1], None
    if "dmy" in possible and re.search(r"\d\. ?\d\d?\.", written):
        return possible[
            "dmy"
        ], f"dates like {written} were read day first; if not, use --date-order"
    choices = " or ".join(f"--date-order {o} ({iso})" for o, iso in (possible or readings).items())
    raise InputError(f"the date {written} is ambiguous; add the file again with {choices}")


def date_of_line(line: str) -> str | None:
    """The date of a line that starts with one, perhaps after a weekday. A headline has none."""
    if numeric_readings(line):
        return parse_date(line)
    if not (match := _DATE.match(_WEEKDAY.sub("", _simplified(line)))):
        return None
    found, words_after = _written_date(match[0]), match.string[match.end() :].count(" ")
    return found if found and (len(found) == 10 or words_after < 3) else None


def is_only_a_date(line: str) -> bool:
    """With nothing else but a weekday, a time and a zone."""
    if len(line) >= 70 or not (numeric_readings(line) or date_of_line(line)):
        return False
    text = _WEEKDAY.sub("", _simplified(line))
    match = _NUMERIC.match(text) or _DATE.match(text)
    return bool(match and _TIME_WORDS.fullmatch(text, match.end()))


def _simplified(text: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:120].casefold()))
    plain = _NOISE.sub(lambda noise: " " * (":" in noise[0]), " ".join(plain.split()))
    plain = _SHORT_YEAR.sub(lambda date: f"{date[1]}{_year(int(date[2]))}", plain)
    return unicodedata.normalize("NFC", plain)


def _written_date(text: str) -> str | None:
    parts = re.findall(rf"{_MONTH}|\d+", text)
    if len(parts) == 3 and len(parts[2]) == 4 and "".join(parts).isdecimal():
        return None  # "on 3 4 2021", whose order the library would guess
    with suppress(ValueError):
        day = parse(" ".join(parts), _LANGUAGES, default=datetime(1, 1, 1))
        if day.year > 1 and (len(parts) == 3 or day.day == 1):
            return day.isoformat()[: 1 + 3 * len(parts)]
    return None


def _counted_date(text: str) -> str | None:
    """A spreadsheet's count of days, or Unix seconds or milliseconds."""
    if not (match := re.fullmatch(r"([1-6]\d{4}|\d{9,10}|\d{12,13})(?:[.,]\d+)?", text)):
        return None
    count = int(match[1])
    if len(match[1]) == 5:
        return (date(1899, 12, 30) + timedelta(days=count)).isoformat()
    day = date(1970, 1, 1) + timedelta(seconds=count if len(match[1]) <= 10 else count // 1000)
    return day.isoformat() if day.year < 2100 else None


def _year(written: int) -> int:
    """Two digits mean the last such year, since news does not come from the future."""
    latest = date.today().year + 1  # a magazine can be dated ahead
    return written if written > 99 else latest - (latest - written) % 100
