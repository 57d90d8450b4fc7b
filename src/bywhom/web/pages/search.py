"""The box on every page: people, statements and articles at once. And tracing a quotation."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from flask import Blueprint, Response

from bywhom.errors import InputError
from bywhom.filters import Filters
from bywhom.results import Listing, Person
from bywhom.web.filtering import Context, SubsetFilter, given, listing
from bywhom.web.lists import page_or_csv
from bywhom.web.served import archive

pages = Blueprint("search", __name__)

_FIRST = 6
_MOST_SUGGESTED = 12


@dataclass(frozen=True)
class Found:
    name: str
    people: Listing[Person]
    are_similar: bool  # nobody has the name as it was typed


def find_people(name: str, limit: int | None = None, offset: int = 0) -> Found:
    if (people := archive.people(name, limit=limit, offset=offset)).total:
        return Found(name, people, are_similar=False)
    similar = archive.similar_people(name, limit=min(limit or _MOST_SUGGESTED, _MOST_SUGGESTED))
    return Found(name, similar, are_similar=True)


@pages.get("/search")
@listing(SubsetFilter, "search.html")
def index(filters: SubsetFilter) -> Context:
    if not (words := given("q")):
        return {"words": None}
    found = find_people(words, _FIRST)
    if filters and not found.are_similar:
        found = Found(words, archive.people(words, limit=_FIRST, **filters), are_similar=False)
    said = articles = None
    with suppress(*[InputError] * bool(found.people)):  # a name need not be a valid query
        said = archive.said(about=words, limit=_FIRST, **filters)
        articles = archive.articles(limit=_FIRST, **Filters(**filters, matching=words))
    return {"words": words, "found": found, "said": said, "articles": articles}


@pages.get("/trace")
@listing(Filters, "study/trace.html")
def trace(filters: Filters) -> Context | Response:
    if not (words := given("words")):
        return {"page": None}
    return page_or_csv("trace", partial(archive.trace, words, **filters))
