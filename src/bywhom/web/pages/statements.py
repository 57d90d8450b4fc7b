"""Searching statements, and the evidence for one."""

from functools import partial

from flask import Blueprint, Response, render_template

from bywhom.errors import NotFoundError
from bywhom.filters import StatementFilters
from bywhom.web.filtering import Context, given, listing
from bywhom.web.lists import page_or_csv, wants_csv
from bywhom.web.pages.articles import people_in
from bywhom.web.pages.search import find_people
from bywhom.web.served import archive

pages = Blueprint("statements", __name__)


@pages.get("/statements")
@listing(StatementFilters, "statements/index.html")
def index(filters: StatementFilters) -> Context | Response:
    if not filters and not wants_csv():
        return {"page": None}
    return page_or_csv("statements", partial(archive.said, **filters))


@pages.get("/statements/<statement_id>")
def statement(statement_id: str) -> str:
    if not statement_id.startswith("s-"):  # `why` would take it for a person
        raise NotFoundError(f"No statement has the id {statement_id!r}.")
    why = archive.why(statement_id)
    article = archive.article(why.passages[0].article)
    return render_template(
        "statements/statement.html",
        id=statement_id,
        why=why,
        article=article,
        # A dismissed statement has evidence, but is no longer among its article's.
        statement=next((s for s in article["statements"] if s["id"] == statement_id), None),
        people=people_in(article),
        found=(name := given("name")) and find_people(name),
    )
