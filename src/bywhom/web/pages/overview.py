"""The archive as a whole: its size, and who is quoted most, by outlet and by month."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from flask import Blueprint, copy_current_request_context, render_template
from flask.typing import ResponseReturnValue

from bywhom.results import Listing, Person
from bywhom.web.answers import archive, remembered
from bywhom.web.lists import cut_page, download, wants_csv
from bywhom.web.timeline import timeline

pages = Blueprint("overview", __name__)

_MOST_QUOTED = 10
_MOST_QUOTED_PER_GROUP = 3


@dataclass(frozen=True, kw_only=True)
class _Coverage:
    """A row of the download by outlet or by month."""

    articles: int
    statements: int
    unnamed: int
    people: int
    most_quoted: list[str]
    group: dict[str, str | None]


@pages.app_template_global()
def outlet_names() -> list[str]:
    return remembered(archive.outlets)


@pages.get("/")
def summary() -> str:
    with ThreadPoolExecutor() as pool:  # each goes through every statement, outside Python's lock
        info = pool.submit(copy_current_request_context(remembered), archive.info)
        months = pool.submit(copy_current_request_context(timeline))
        outlets = remembered(archive.count, None, by="outlet")
    return render_template(
        "overview/summary.html",
        info=info.result(),
        unfinished=archive.unfinished,
        timeline=months.result(),
        people=remembered(archive.people, limit=_MOST_QUOTED),
        outlets=sorted(outlets, key=lambda tally: -tally.articles)[:_MOST_QUOTED],
    )


@pages.get("/outlets", defaults={"field": "outlet"})
@pages.get("/months", defaults={"field": "month"})
def groups(field: str) -> ResponseReturnValue:
    tallies = list(remembered(archive.count, None, by=field))
    if field == "outlet":
        tallies.sort(key=lambda tally: -tally.articles)
    leaders: dict[str | None, list[Person]] = defaultdict(list)
    for person in remembered(archive.people, by=field, limit=_MOST_QUOTED_PER_GROUP):
        if person.statements:
            leaders[person.group[field]].append(person)
    if not wants_csv():
        page = cut_page(tallies)
        return render_template("overview/groups.html", field=field, page=page, leaders=leaders)
    rows = (
        _Coverage(
            articles=tally.articles,
            statements=tally.statements,
            unnamed=tally.unnamed,
            people=tally.people,
            most_quoted=[f"{p.name} ({p.statements})" for p in leaders[tally.group[field]]],
            group=dict(tally.group),
        )
        for tally in tallies
    )
    return download(Listing(_Coverage, rows), f"{field}s")
