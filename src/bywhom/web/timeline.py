"""Statements over time, as the bars of a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Unpack

from bywhom.filters import StatementFilters
from bywhom.results import Tally
from bywhom.web.served import archive

_MOST_MONTHS = 180
_MOST_MONTHS_BY_DAY = 2
_MOST_LABELS = {"year": 8, "month": 5, "day": 4}  # as many as fit on a phone


@dataclass(frozen=True)
class Bar:
    period: str  # 2021, 2021-03 or 2021-03-04
    statements: int
    named: int
    labelled: bool


@dataclass(frozen=True)
class Timeline:
    unit: str
    bars: Sequence[Bar]
    left_out: int  # statements with no date, or one too vague for the unit

    @property
    def peak(self) -> int:
        return max((bar.statements for bar in self.bars), default=0)


def timeline(person: str | None = None, **filters: Unpack[StatementFilters]) -> Timeline:
    """By month, unless that would give too many bars or too few."""

    def by(field: str) -> dict[str, Tally]:
        tallies = archive.count(person, by=field, **filters)
        return {tally.group[field] or "": tally for tally in tallies}

    tallies = by("month")
    unit, periods = "month", _months([key for key in tallies if len(key) == len("2021-03")])
    if not periods or len(periods) > _MOST_MONTHS:
        tallies = by("year")
        unit, periods = "year", _years([key for key in tallies if key])
    elif len(periods) <= _MOST_MONTHS_BY_DAY:
        by_day = by("date")
        if days := _days([key for key in by_day if len(key) == len("2021-03-04")]):
            unit, periods, tallies = "day", days, by_day

    labelled = _labelled(periods, unit)
    bars = []
    for period in periods:
        tally = tallies.pop(period, None)
        counts = (tally.statements, tally.named) if tally else (0, 0)
        bars.append(Bar(period, *counts, labelled=period in labelled))
    return Timeline(unit, bars, left_out=sum(tally.statements for tally in tallies.values()))


def _labelled(periods: Sequence[str], unit: str) -> Sequence[str]:
    if unit == "month" and len(periods) > 36:
        periods = [period for period in periods if period.endswith("-01")]
    step = -(-len(periods) // _MOST_LABELS[unit]) or 1
    return periods[step // 2 :: step]


def _years(known: Sequence[str]) -> list[str]:
    years = range(int(min(known)), int(max(known)) + 1) if known else ()
    return [f"{year:04}" for year in years]


def _months(known: Sequence[str]) -> list[str]:
    years = _years([month[:4] for month in known])
    first, last = min(known, default=""), max(known, default="")
    months = (f"{year}-{month:02}" for year in years for month in range(1, 13))
    return [month for month in months if first <= month <= last]


def _days(known: Sequence[str]) -> list[str]:
    if not known:
        return []
    first, last = date.fromisoformat(min(known)), date.fromisoformat(max(known))
    return [(first + timedelta(days)).isoformat() for days in range((last - first).days + 1)]
