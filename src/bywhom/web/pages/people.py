"""The list of people, namesakes, and the pages of one person."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bywhom.errors import AmbiguousError
from bywhom.filters import StatementFilters
from bywhom.results import Person
from bywhom.web.answers import archive, remembered
from bywhom.web.links import query
from bywhom.web.lists import (
    cut_page,
    download,
    given,
    given_filters,
    show_list,
    wants_csv,
)
from bywhom.web.pages.opinions import show_opinions
from bywhom.web.timeline import timeline

pages = Blueprint("people", __name__)

MOST_CANDIDATES = 8


@pages.get("/people")
def index() -> ResponseReturnValue:
    sort = given("sort") or "statements"
    fetch = partial(archive.people, given("name"), sort=sort, **given_filters(StatementFilters))
    return show_list("people", fetch, "people/index.html", sort=sort)


@pages.get("/namesakes")
def namesakes() -> ResponseReturnValue:
    people = remembered(archive.people, namesakes=True, **given_filters(StatementFilters))
    if wants_csv():
        return download(people, "namesakes")
    return render_template("people/namesakes.html", page=cut_page(_by_shared_name(people)))


def _by_shared_name(people: Sequence[Person]) -> list[tuple[str, list[Person]]]:
    bearers = defaultdict(list)
    for person in people:
        for name in {name.casefold() for name in (person.name, *person.aliases)}:
            bearers[name].append(person)
    names = {person.name.casefold(): person.name for person in people}
    return [(name, bearers[key]) for key, name in names.items() if len(bearers[key]) > 1]


@pages.get("/people/<person_id>")
def statements(person_id: str) -> ResponseReturnValue:
    person, filters = _find(person_id), given_filters(StatementFilters)
    return show_list(
        f"{person.id}-statements",
        partial(archive.said, person.id, **filters),
        "people/statements.html",
        person=person,
        timeline=timeline(person.id, **filters),
    )


@pages.get("/people/<person_id>/opinions/<any(held, received):side>")
def opinions(person_id: str, side: str) -> ResponseReturnValue:
    person = _find(person_id)
    holder, target = (person.id, None) if side == "held" else (None, person.id)
    return show_opinions(holder, target, "people/opinions.html", person=person, side=side)


@pages.get("/people/<person_id>/articles")
def articles(person_id: str) -> ResponseReturnValue:
    person = _find(person_id)
    fetch = partial(archive.articles, person.id, **given_filters(StatementFilters))
    return show_list(f"{person.id}-articles", fetch, "people/articles.html", person=person)


@pages.get("/people/<person_id>/why")
def why(person_id: str) -> str:
    person = _find(person_id)
    return render_template("people/why.html", person=person, why=remembered(archive.why, person.id))


@pages.get("/people/<person_id>/why/<other_id>")
def pair(person_id: str, other_id: str) -> ResponseReturnValue:
    person, other = _find(person_id), remembered(archive.person, other_id)
    if person.id == other.id:
        return redirect(url_for(".why", person_id=person.id))
    why = remembered(archive.why, person.id, other.id)
    return render_template("people/pair.html", person=person, other=other, why=why)


@pages.get("/people/<person_id>/correct")
def correct(person_id: str) -> str:
    person = _find(person_id)
    name = given("name") or person.name.split()[-1]
    found = remembered(archive.people, name, limit=MOST_CANDIDATES + 1)
    others = [other for other in found if other.id != person.id][:MOST_CANDIDATES]
    return render_template("people/correct.html", person=person, name=name, others=others)


def _find(person_id: str) -> Person:
    """A name, or an id that was merged away, leads to the same page under the present id."""
    try:
        person = remembered(archive.person, person_id)
    except AmbiguousError:
        abort(redirect(url_for(".index", name=person_id)))
    if person.id != person_id:
        values = {**(request.view_args or {}), "person_id": person.id}
        page = url_for(str(request.endpoint), **values).partition("?")[0] + query(
            done=given("done")
        )
        abort(redirect(page))  # not for good, since a merge can be undone
    return person
