"""Searching statements, and the evidence for one."""

from functools import partial

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from bywhom.errors import NotFoundError
from bywhom.filters import StatementFilters
from bywhom.web.answers import archive, remembered
from bywhom.web.lists import given, given_filters, show_list, wants_csv
from bywhom.web.pages.articles import people_in
from bywhom.web.pages.people import MOST_CANDIDATES

pages = Blueprint("statements", __name__)


@pages.get("/statements")
def index() -> ResponseReturnValue:
    filters = given_filters(StatementFilters)
    if not filters and not wants_csv():
        return render_template("statements/index.html", page=None)
    return show_list("statements", partial(archive.said, **filters), "statements/index.html")


@pages.get("/statements/<statement_id>")
def statement(statement_id: str) -> str:
    if not statement_id.startswith("s-"):  # `why` would take it for a person
        raise NotFoundError(f"No statement has the id {statement_id!r}.")
    why = remembered(archive.why, statement_id)
    article = archive.article(why.passages[0].article)
    people = people_in(article)
    name = given("name")
    return render_template(
        "statements/statement.html",
        id=statement_id,
        why=why,
        article=article,
        # A dismissed statement has evidence, but is no longer among its article's.
        statement=next((s for s in article["statements"] if s["id"] == statement_id), None),
        people=people,
        candidates=archive.people(name, limit=MOST_CANDIDATES) if name else people.values(),
    )
