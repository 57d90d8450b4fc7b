"""What all lists share: their filters, their pages and their CSV download."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from flask import abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from bywhom.export.spreadsheet import ENCODING, write_csv
from bywhom.filters import Filters, StatementFilters
from bywhom.results import Listing
from bywhom.web.answers import remembered
from bywhom.web.links import this_page

PAGE_SIZE = 25
BATCH = 8 * PAGE_SIZE  # finding the rows costs more than loading them, so load some ahead
_LAST_PAGE = 10**9


@dataclass(frozen=True)
class Page:
    rows: Sequence[Any]
    number: int
    total: int  # rows on all the pages

    @property
    def first(self) -> int:
        return (self.number - 1) * PAGE_SIZE + 1

    @property
    def last(self) -> int:
        return self.first + len(self.rows) - 1

    @property
    def pages(self) -> int:
        return -(-self.total // PAGE_SIZE)


def given(name: str) -> str | None:
    return request.args.get(name, "").strip() or None


def given_filters() -> Filters:
    filters: Filters = {}
    for name in ("since", "until", "outlet"):
        if value := given(name):
            filters[name] = value
    return filters


def given_statement_filters() -> StatementFilters:
    filters = cast(StatementFilters, given_filters())
    if about := given("about"):
        filters["about"] = about
    if kind := given("kind"):
        filters["kinds"] = [kind]
    return filters


def is_filtered() -> bool:
    return any(given(name) for name in request.args if name not in ("page", "sort", "done"))


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def fetch_page(fetch: Callable[..., Listing[Any]]) -> Page:
    """The requested page of a listing that takes `limit` and `offset`."""
    batch, start = divmod((page_number() - 1) * PAGE_SIZE, BATCH)
    rows = remembered(fetch, limit=BATCH, offset=batch * BATCH)
    return _page(rows[start : start + PAGE_SIZE], rows.total)


def cut_page(rows: Sequence[Any], total: int | None = None) -> Page:
    """The requested page of rows that are at hand."""
    start = (page_number() - 1) * PAGE_SIZE
    return _page(rows[start : start + PAGE_SIZE], total or len(rows))


def _page(rows: Sequence[Any], total: int) -> Page:
    if not rows and page_number() > 1:  # a correction can shorten a list
        abort(redirect(this_page(page=None, done=given("done"))))
    return Page(rows, page_number(), total)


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
