"""Days, months and years as users write them, and as bounds on the articles' dates."""

import re
from calendar import monthrange
from datetime import date
from typing import NamedTuple

from bywhom.errors import InputError


class Period(NamedTuple):
    text: str  # 2021, 2021-03 or 2021-03-04
    first: date
    last: date

    @property
    def widest_start(self) -> str:
        """The longest period that starts with this one: 2021 for 2021-01-01."""
        return re.sub("(-01)+$", "", self.first.isoformat())

    @property
    def widest_end(self) -> str:
        """The longest period that ends with this one: 2021-02 for 2021-02-28."""
        day = self.last
        if day.day < monthrange(day.year, day.month)[1]:
            return day.isoformat()
        return day.isoformat()[:7].removesuffix("-12")


def read_period(value: object) -> Period | None:
    text = value.isoformat()[:10] if isinstance(value, date) else str(value).strip()
    if not (found := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text)):
        return None
    parts = [int(part) for part in found.groups() if part]
    try:
        first = date(*(*parts, 1, 1)[:3])
    except ValueError:
        return None
    month = first.month if parts[1:] else 12
    last = first if parts[2:] else date(first.year, month, monthrange(first.year, month)[1])
    return Period(first.isoformat()[: 1 + 3 * len(parts)], first, last)


def bound(name: str, value: object) -> Period | None:
    if value is not None and read_period(value) is None:
        raise InputError(
            f"--{name} {str(value)!r} is not a date. Write it as 2021-03-04, 2021-03 or 2021."
        )
    return read_period(value)
