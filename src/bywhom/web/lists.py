"""What all lists share: their pages and their CSV download."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Response, abort, redirect, request, send_file

from bywhom.export.spreadsheet import ENCODING, write_csv
from bywhom.results import Listing, Matches
from bywhom.web.filtering import Context, given
from bywhom.web.links import this_page

PAGE_SIZE = 25
_LAST_PAGE = 10**9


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


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)


def fetch_page(fetch: Callable[..., Listing[Any]]) -> Page:
    """The requested page of a listing that takes `limit` and `offset`."""
    rows = fetch(limit=PAGE_SIZE, offset=(page_number() - 1) * PAGE_SIZE)
    return _page(rows, rows.total, rows.matched)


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


def download(rows: Listing[Any], name: str) -> Response:
    return download_table(rows.columns, rows.to_dicts(), name)


def download_table(
    columns: Sequence[str], rows: Iterable[Mapping[str, Any]], name: str
) -> Response:
    write_csv(text := io.StringIO(newline=""), columns, rows)
    data = io.BytesIO(text.getvalue().encode(ENCODING, errors="replace"))
    return send_file(data, "text/csv", as_attachment=True, download_name=f"{name}.csv")


def page_or_csv(name: str, fetch: Callable[..., Listing[Any]]) -> Context | Response:
    return download(fetch(), name) if wants_csv() else {"page": fetch_page(fetch)}
