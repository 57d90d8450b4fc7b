"""Counts by one field or two, as a cross-table in which each cell leads to its statements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import Blueprint, Response, url_for

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.results import NOBODY, TOO_SMALL, Tally
from bywhom.web.filtering import Context, given, given_all, listing
from bywhom.web.lists import cut_page, download, wants_csv
from bywhom.web.served import archive

pages = Blueprint("tables", __name__)

_MOST_COLUMNS = 40


@dataclass(frozen=True)
class Cell:
    count: int
    share: float | None
    interval: tuple[float, float] | None
    url: str
    is_small: bool
    bounds: tuple[float, float] | None  # that the people for whom the field is unknown allow

    @property
    def reach(self) -> float:
        return self.interval[1] if self.interval else self.share or 0


@dataclass(frozen=True)
class Line:
    label: str
    cells: Sequence[Cell | None]


@pages.get("/table")
@listing(StatementFilters, "study/table.html")
def table(filters: StatementFilters) -> Context | Response:
    by = list(dict.fromkeys([given("rows") or "outlet", *given_all("columns")[:1]]))
    if (measure := given("measure") or "people") not in ("people", "statements"):
        raise InputError(f"--measure is people or statements, and not {measure!r}.")
    tallies = archive.count(by=by, ci=True, **filters)
    if wants_csv():
        return download(tallies, "table")
    rows: dict[str | None, dict[str | None, Tally]] = {}
    for tally in tallies:
        column = tally.group[by[1]] if by[1:] else measure
        rows.setdefault(tally.group[by[0]], {})[column] = tally
    columns = _columns(rows, measure)
    if len(columns) > _MOST_COLUMNS:
        raise InputError(
            f"--columns has {len(columns):,} values, and a table has room for {_MOST_COLUMNS}. "
            "Make that field the rows, or narrow it with a filter."
        )
    page = cut_page(list(rows), matched=tallies.matched)
    known = {field.casefold() for field in archive.fields()["person"]} - {"person"}
    of_people = [field for field in by if field.casefold() in known]
    lines = [
        Line(
            _label(by[0], value),
            [_cell(rows[value].get(column), measure, of_people) for column in columns],
        )
        for value in page.rows
    ]
    labels = [_label(by[1], column) for column in columns] if by[1:] else [measure.capitalize()]
    return {
        "page": page,
        "by": by,
        "measure": measure,
        "columns": labels,
        "lines": lines,
        "too_small": TOO_SMALL,
    }


def _columns(
    rows: Mapping[str | None, Mapping[str | None, Tally]], measure: str
) -> list[str | None]:
    """Dates and numbers in their order, others largest first, and the unknown last."""
    sizes: dict[str | None, int] = {}
    for cells in rows.values():
        for column, tally in cells.items():
            sizes[column] = sizes.get(column, 0) + getattr(tally, measure)
    known = [column for column in sizes if column and column != NOBODY]
    if all(column.replace("-", "").isdecimal() for column in known):
        known.sort(key=lambda column: [int(part or 0) for part in column.split("-")])
    else:
        known.sort(key=lambda column: -sizes[column])
    return [*known, *(column for column in (None, "", NOBODY) if sizes.get(column))]


def _label(field: str, value: str | None) -> str:
    if value and field.casefold() == "person":
        return archive.person(value).name
    return "No named person" if value == NOBODY else value or "Unknown"


def _cell(tally: Tally | None, measure: str, of_people: Sequence[str]) -> Cell | None:
    if tally is None:
        return None
    share, low, high = tally.statement_share, tally.statement_low, tally.statement_high
    bounds = None
    if measure == "people":
        share, low, high = tally.share, tally.low, tally.high
        if tally.at_least is not None and tally.at_most not in (None, tally.at_least):
            bounds = tally.at_least, tally.at_most or 0
    # Two values of one field would mean either, so the cell's own replaces those of the filters.
    own = tuple(f"{field.casefold()}=" for field in tally.group)
    where = [each for each in given_all("where") if not each.casefold().startswith(own)]
    where += [f"{field}={value or ''}" for field, value in tally.group.items()]
    where += [f"{field}!={NOBODY}" for field in of_people if tally.group[field] is None]
    interval = None if low is None or high is None else (low, high)
    url = url_for("statements.index", where=where)
    return Cell(getattr(tally, measure), share, interval, url, tally.small, bounds)
