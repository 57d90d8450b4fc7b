"""What all lists share: their filters, their pages and their CSV download."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from flask import abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from bywhom.errors import InputError
from bywhom.export.spreadsheet import ENCODING, write_csv
from bywhom.filters import Filters, conditions
from bywhom.results import Listing, Matches
from bywhom.web.answers import remembered
from bywhom.web.links import this_page

PAGE_SIZE = 25
BATCH = 8 * PAGE_SIZE  # finding the rows costs more than loading them, so load some ahead
_LAST_PAGE = 10**9
_FILTERS = {
    **{name: name for name in ("matching", "near", "about", "mentions", "since", "until")},
    **{name: name for name in ("outlet", "where", "direct", "min_confidence")},
    "in": "subset",
    "kind": "kinds",
}

Taken = TypeVar("Taken", bound=Filters)


@dataclass(frozen=True)
class Page:
    rows: Sequence[Any]
    number: int
    total: int  # rows on all the pages
    matched: Matches

    @property
    def first(self) -> int:
        return (self.number - 1) * PAGE_SIZE + 1

    @property
    def last(self) -> int:
        return self.first + len(self.rows) - 1

    @property
    def pages(self) -> int:
        return -(-self.total // PAGE_SIZE)


def given_all(name: str) -> list[str]:
    """A form sends its empty fields too, and those ask for nothing."""
    return [value.strip() for value in request.args.getlist(name) if value.strip()]


def given(name: str) -> str | None:
    if len(values := given_all(name)) > 1:
        raise InputError(f"{name} takes one value, and was given {len(values)}.")
    return next(iter(values), None)


def given_filters(taken: type[Taken]) -> Taken:
    """The filters in the address, which go by the names of their flags."""
    filters: dict[str, object] = {}
    for parameter, name in _FILTERS.items():
        if not (values := given_all(parameter)):
            continue
        if name not in taken.__annotations__:
            raise InputError(f"This page cannot be filtered by {parameter}. Leave it out.")
        if name == "where":
            filters |= conditions(values)
        elif name in ("direct", "min_confidence"):
            filters[name] = given_number(parameter)
        else:
            filters[name] = given(parameter) if name in ("since", "until") else values
    return cast(Taken, filters)


def given_number(name: str) -> float | None:
    try:
        return None if (value := given(name)) is None else float(value)
    except ValueError:
        raise InputError(f"{name} takes a number, and not {given(name)!r}.") from None


def is_filtered() -> bool:
    return any(given_all(name) for name in request.args if name not in ("page", "sort", "done"))


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def fetch_page(fetch: Callable[..., Listing[Any]]) -> Page:
    """The requested page of a listing that takes `limit` and `offset`."""
    batch, start = divmod((page_number() - 1) * PAGE_SIZE, BATCH)
    rows = remembered(fetch, limit=BATCH, offset=batch * BATCH)
    return _page(rows[start : start + PAGE_SIZE], rows.total, rows.matched)


def cut_page(rows: Sequence[Any], total: int | None = None, matched: Matches | None = None) -> Page:
    """The requested page of rows that are at hand."""
    start = (page_number() - 1) * PAGE_SIZE
    return _page(rows[start : start + PAGE_SIZE], total or len(rows), matched or {})


def _page(rows: Sequence[Any], total: int, matched: Matches) -> Page:
    if not rows and page_number() > 1:  # a correction can shorten a list
        abort(redirect(this_page(page=None, done=given("done"))))
    return Page(rows, page_number(), total, matched)


def wants_csv() -> bool:
    return given("format") == "csv"


def download(rows: Listing[Any], name: str) -> ResponseReturnValue:
    write_csv(text := io.StringIO(newline=""), rows.columns, rows.to_dicts())
    data = io.BytesIO(text.getvalue().encode(ENCODING, errors="replace"))
    return send_file(data, "text/csv", as_attachment=True, download_name=f"{name}.csv")


def show_list(
    name: str, fetch: Callable[..., Listing[Any]], template: str, **context: object
) -> ResponseReturnValue:
    """One page of a listing, or all of it as CSV."""
    if wants_csv():
        return download(fetch(), name)
    return render_template(template, page=fetch_page(fetch), **context)
