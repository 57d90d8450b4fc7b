"""The list of articles, and one article with what was found in it."""

import re
from functools import partial

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from bywhom.filters import StatementFilters
from bywhom.records import Span
from bywhom.results import Person
from bywhom.web.article_layout import Record, lay_out
from bywhom.web.filtering import Context, given, listing
from bywhom.web.lists import download, page_or_csv, wants_csv
from bywhom.web.served import archive

pages = Blueprint("articles", __name__)


@pages.get("/articles")
@listing(StatementFilters, "articles/index.html")
def index(filters: StatementFilters) -> Context | Response:
    return page_or_csv("articles", partial(archive.articles, **filters))


@pages.get("/article")
def article() -> ResponseReturnValue:
    record = archive.article(request.args.get("id", ""))
    if wants_csv():
        found = archive.said(where={"article": record["id"]}, kinds="all")  # as the page marks
        return download(found, "statements")
    record["statements"].sort(key=lambda statement: statement["content"][0][0])
    return render_template(
        "articles/article.html",
        article=record,
        status="analysed" if record["mentions"] else _status(record),
        people=people_in(record),
        paragraphs=lay_out(record, _focus(record)),
        editing=given("edit"),
    )


def people_in(article: Record) -> dict[str, Person]:
    """By id: those who speak in it, and then the others that it names or has opinions of."""
    ids = [each["entity"] for each in (*article["statements"], *article["mentions"])]
    ids += [each[role] for each in article["opinions"] for role in ("holder_id", "target_id")]
    return {id: archive.person(id) for id in dict.fromkeys(ids) if id and id.startswith("p-")}


def _status(article: Record) -> str:
    found = archive.articles(where={"article": article["id"]})  # this ignores case
    return next(each.status for each in found if each.id == article["id"])


def _focus(article: Record) -> list[Span]:
    if at := re.fullmatch(r"(\d{1,9})-(\d{1,9})", given("at") or ""):
        return [Span(int(at[1]), int(at[2]))]
    person = given("person")
    return [
        Span(m["start"], m["end"]) for m in article["mentions"] if person and m["entity"] == person
    ]
