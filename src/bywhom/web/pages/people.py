"""The list of people, namesakes, and the pages of one person."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bywhom.errors import AmbiguousError
from bywhom.filters import Filters, StatementFilters
from bywhom.language.names import fold, parse_name
from bywhom.results import Person
from bywhom.store.people import name_key
from bywhom.web.filtering import Context, OpinionFilters, given, listing
from bywhom.web.links import query
from bywhom.web.lists import cut_page, download, fetch_page, page_or_csv, wants_csv
from bywhom.web.pages.opinions import opinion_pairs
from bywhom.web.pages.search import find_people
from bywhom.web.served import archive
from bywhom.web.timeline import timeline

pages = Blueprint("people", __name__)

_DOSSIER_ROWS = 6


@pages.record_once
def load_the_namesake_model(_: object) -> None:
    """At the start, or else the first page of evidence would wait for SciPy."""
    import_module("bywhom.pipeline.explaining")


@pages.get("/people")
@listing(StatementFilters, "people/index.html")
def index(filters: StatementFilters) -> Context | Response:
    name, sort = given("name"), given("sort") or "statements"
    fetch = partial(archive.people, name, sort=sort, **filters)
    if wants_csv():
        return download(fetch(), "people")
    page = fetch_page(fetch)
    return {"page": page, "sort": sort, "found": name and not page.rows and find_people(name, 12)}


@pages.get("/namesakes")
@listing(StatementFilters, "people/namesakes.html")
def namesakes(filters: StatementFilters) -> Context | Response:
    people = archive.people(namesakes=True, **filters)
    if wants_csv():
        return download(people, "namesakes")
    return {"page": cut_page(_by_shared_name(people)), "total": len(people)}


def _by_shared_name(people: Sequence[Person]) -> list[tuple[str, list[Person]]]:
    """Everybody once: under their own name if another has it, or else under an alias."""
    bearers = defaultdict(set)
    for person in people:
        for name in (person.name, *person.aliases):
            bearers[name_key(name)].add(person.id)
    groups: dict[str, tuple[str, list[Person]]] = {}
    for person in people:
        names = (person.name, *person.aliases)
        shared = [
            name for name in names if " " in (key := name_key(name)) and len(bearers[key]) > 1
        ]
        begun = [name for name in shared if name_key(name) in groups]
        name = next(iter(begun + shared), person.name)
        groups.setdefault(name_key(name), (name, []))[1].append(person)
    return list(groups.values())


@pages.before_request
def find_the_person() -> None:
    """A name, or an id that was merged away, leads to the same page under the present id."""
    if not (asked := (request.view_args or {}).get("person_id")):
        return
    try:
        g.person = archive.person(asked)
    except AmbiguousError:
        abort(redirect(url_for(".index", name=asked)))
    if g.person.id != asked:
        values = {**(request.view_args or {}), "person_id": g.person.id}
        path = url_for(str(request.endpoint), **values).partition("?")[0]
        abort(redirect(path + query(done=given("done"))))  # not for good: a merge can be undone


@pages.context_processor
def the_person() -> Context:
    return {"person": g.get("person"), "counted_here": g.get("counted_here")}


def _count(filters: StatementFilters) -> None:
    """As the list of people does, under the same filters."""
    if filters:
        rows = archive.people(g.person.id, **filters)
        g.counted_here = rows[0] if rows else {"statements": 0, "articles": 0}


@pages.get("/people/<person_id>")
@listing(StatementFilters, "people/statements.html")
def statements(filters: StatementFilters, person_id: str) -> Context | Response:
    fetch = partial(archive.said, person_id, **filters)
    if wants_csv():
        return download(fetch(), f"{person_id}-statements")
    _count(filters)
    return {"page": fetch_page(fetch), "timeline": timeline(person_id, **filters)}


@pages.get("/people/<person_id>/dossier")
@listing(Filters, "people/dossier.html")
def dossier(filters: Filters, person_id: str) -> Context:
    compiled = archive.dossier(person_id, limit=_DOSSIER_ROWS, **filters)
    g.counted_here = filters and compiled.person
    return {"dossier": compiled}


@pages.get("/people/<person_id>/opinions/<any(held, received):side>")
@listing(OpinionFilters, "people/opinions.html")
def opinions(filters: OpinionFilters, person_id: str, side: str) -> Context | Response:
    holder, target = (person_id, None) if side == "held" else (None, person_id)
    return opinion_pairs(holder, target, filters)


@pages.get("/people/<person_id>/articles")
@listing(StatementFilters, "people/articles.html")
def articles(filters: StatementFilters, person_id: str) -> Context | Response:
    _count(filters)
    return page_or_csv(f"{person_id}-articles", partial(archive.articles, person_id, **filters))


@pages.post("/people/<person_id>/articles")
def turn_page(person_id: str) -> ResponseReturnValue:
    """The ticks go along in the address."""
    ticked = request.form.getlist("article")
    return redirect(request.path + query(page=request.form["page"], ticked=ticked), 303)


@pages.get("/people/<person_id>/why")
@listing(StatementFilters, "people/why.html")
def why(filters: StatementFilters, person_id: str) -> Context:
    _count(filters)
    return {"why": archive.why(person_id)}


@pages.get("/people/<person_id>/why/<other_id>")
def pair(person_id: str, other_id: str) -> ResponseReturnValue:
    if (other := archive.person(other_id)).id == person_id:
        return redirect(url_for(".why", person_id=person_id))
    return render_template("people/pair.html", other=other, why=archive.why(person_id, other.id))


@pages.get("/people/<person_id>/correct")
@listing(StatementFilters, "people/correct.html")
def correct(filters: StatementFilters, person_id: str) -> Context:
    _count(filters)
    found = find_people(given("name") or _surname(g.person.name))
    others = [other for other in found.people if other.id != person_id]
    return {"found": found, "page": cut_page(others)}


def _surname(name: str) -> str:
    """As it is written, and not "Jr."."""
    last = parse_name(name).words[-1:]
    words = name.replace(",", " ").replace("-", " ").split()
    return next((word for word in words[::-1] if (fold(word),) == last), "".join(last) or name)
