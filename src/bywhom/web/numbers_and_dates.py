"""Numbers and dates as the pages write them."""

import re

from bywhom.wording import counted

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def number(value: int) -> str:
    return f"{value:,}"


def percent(part: float, whole: float = 1) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def date(iso: str | None) -> str:
    """As precise as it is known: 4 Mar 2021, Mar 2021 or 2021."""
    if not iso:
        return "No date"
    if not re.fullmatch(r"\d{4}(-(0[1-9]|1[0-2])(-\d\d)?)?", str(iso)):
        return iso  # an article's own field, kept because it could not be read as a date
    year, *rest = iso.split("-")
    month = [_MONTHS[int(part) - 1] for part in rest[:1]]
    day = [part.lstrip("0") for part in rest[1:]]
    return " ".join([*day, *month, year])


def time(iso: str) -> str:
    return f"{date(iso[:10])}, {iso[11:16]} UTC"


def duration(seconds: float) -> str:
    """Roughly, since it is a forecast."""
    if seconds < 60:
        return "under a minute"
    if seconds < 90 * 60:
        return f"about {counted(round(seconds / 60), 'minute')}"
    return f"about {seconds / 3600:.1f} hours"
