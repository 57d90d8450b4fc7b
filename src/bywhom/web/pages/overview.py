"""The archive as a whole: its size, and who is quoted most, by outlet and by month."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from flask import Blueprint, Response, copy_current_request_context

from bywhom.errors import InputError
from bywhom.filters import PassageFilters, StatementFilters
from bywhom.results import Listing, Person, Tally
from bywhom.web.filtering import Context, listing
from bywhom.web.lists import cut_page, download, wants_csv
from bywhom.web.served import archive
from bywhom.web.timeline import timeline

pages = Blueprint("overview", __name__)

_MOST_QUOTED = 10
_MOST_QUOTED_PER_GROUP = 3


@dataclass(frozen=True, kw_only=True)
class _Coverage(Tally):
    """A row of the download by outlet or by month."""

    most_quoted: list[str]


@pages.get("/")
@listing(StatementFilters, "overview/summary.html")
def summary(filters: StatementFilters) -> Context:
    with ThreadPoolExecutor() as pool:  # SQLite counts outside Python's lock
        ask = partial(_submit, pool)
        tallies, months = ask(archive.count, **filters), ask(timeline, **filters)
        opinions = ask(_count_opinions, filters)
        people = ask(archive.people, limit=_MOST_QUOTED, **filters)
        outlets = [tally for tally in archive.count(by="outlet", **filters) if tally.articles]
    unread = archive.articles(where={"status": ["failed", "not English"]}, limit=0)
    return {
        "whole": (tallies.result() or [Tally()])[0],
        "opinions": opinions.result(),
        "not_analysed": unread.total,
        "timeline": months.result(),
        "people": people.result(),
        "outlets": sorted(outlets, key=lambda tally: -tally.articles)[:_MOST_QUOTED],
    }


def _submit(pool: Executor, call: Callable[..., Any], *args: Any, **kwargs: Any) -> Future[Any]:
    return pool.submit(copy_current_request_context(call), *args, **kwargs)


def _count_opinions(filters: StatementFilters) -> int | None:
    """As the list of opinions does. None if a filter is one that only statements take."""
    if set(filters) - set(PassageFilters.__annotations__):
        return None
    try:
        return archive.count_opinions(**cast(PassageFilters, filters))
    except InputError:
        return None


@pages.get("/outlets", defaults={"field": "outlet"})
@pages.get("/months", defaults={"field": "month"})
@listing(StatementFilters, "overview/groups.html")
def groups(filters: StatementFilters, field: str) -> Context | Response:
    with ThreadPoolExecutor() as pool:
        people = _submit(pool, archive.people, by=field, limit=_MOST_QUOTED_PER_GROUP, **filters)
        tallies = archive.count(by=field, **filters)
    page = cut_page(tallies, matched=tallies.matched)
    leaders: dict[str | None, list[Person]] = defaultdict(list)
    for person in people.result():
        if person.statements:
            leaders[person.group[field]].append(person)
    if not wants_csv():
        return {"page": page, "leaders": leaders}
    rows = (
        _Coverage(
            **vars(tally),
            most_quoted=[f"{p.name} ({p.statements})" for p in leaders[tally.group[field]]],
        )
        for tally in tallies
    )
    return download(Listing(_Coverage, rows), f"{field}s")
