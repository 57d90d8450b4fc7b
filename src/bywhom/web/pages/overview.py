"""The archive as a whole: its size, and who is quoted most, by outlet and by month."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from flask import Blueprint, copy_current_request_context, render_template
from flask.typing import ResponseReturnValue

from bywhom.filters import StatementFilters
from bywhom.results import Listing, Person, Tally
from bywhom.web.answers import archive, remembered
from bywhom.web.lists import cut_page, download, given_filters, wants_csv
from bywhom.web.timeline import timeline

pages = Blueprint("overview", __name__)

_MOST_QUOTED = 10
_MOST_QUOTED_PER_GROUP = 3


@dataclass(frozen=True, kw_only=True)
class _Coverage(Tally):
    """A row of the download by outlet or by month."""

    most_quoted: list[str]


@pages.app_template_global()
def outlet_names() -> list[str]:
    return remembered(archive.outlets)


@pages.app_template_global()
def subset_names() -> list[str]:
    return remembered(archive.subset_names)


@pages.get("/")
def summary() -> str:
    filters = given_filters(StatementFilters)
    with ThreadPoolExecutor() as pool:  # each goes through every statement, outside Python's lock
        info = pool.submit(copy_current_request_context(remembered), archive.info)
        months = pool.submit(copy_current_request_context(timeline), **filters)
        outlets = remembered(archive.count, None, by="outlet", **filters)
        [whole] = remembered(archive.count, **filters) or [Tally()]
    return render_template(
        "overview/summary.html",
        info=info.result(),
        whole=whole,
        unfinished=archive.unfinished,
        timeline=months.result(),
        people=remembered(archive.people, limit=_MOST_QUOTED, **filters),
        outlets=sorted(outlets, key=lambda tally: -tally.articles)[:_MOST_QUOTED],
    )


@pages.get("/outlets", defaults={"field": "outlet"})
@pages.get("/months", defaults={"field": "month"})
def groups(field: str) -> ResponseReturnValue:
    filters = given_filters(StatementFilters)
    tallies = remembered(archive.count, None, by=field, **filters)
    leaders: dict[str | None, list[Person]] = defaultdict(list)
    for person in remembered(archive.people, by=field, limit=_MOST_QUOTED_PER_GROUP, **filters):
        if person.statements:
            leaders[person.group[field]].append(person)
    if not wants_csv():
        page = cut_page(tallies, matched=tallies.matched)
        return render_template("overview/groups.html", field=field, page=page, leaders=leaders)
    rows = (
        _Coverage(
            **vars(tally),
            most_quoted=[f"{p.name} ({p.statements})" for p in leaders[tally.group[field]]],
        )
        for tally in tallies
    )
    return download(Listing(_Coverage, rows), f"{field}s")
