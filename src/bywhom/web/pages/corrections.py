"""The review queue, the forms that correct an archive, and the history of corrections."""

import re
from typing import Any, NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bywhom.results import Correction
from bywhom.web.answers import archive, remembered
from bywhom.web.lists import BATCH, PAGE_SIZE, cut_page, download, page_number, wants_csv

pages = Blueprint("corrections", __name__)

_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")  # a browser reads //host and /\host as another site
_WORDS_AROUND = 18


class _Naming(NamedTuple):
    title: str
    name: str
    excerpt: str


@pages.get("/review")
def review() -> ResponseReturnValue:
    if wants_csv():
        return download(archive.review(), "review")
    doubts = remembered(archive.review, limit=max(page_number() * PAGE_SIZE, BATCH))
    return render_template(
        "corrections/review.html",
        page=cut_page(doubts, doubts.total),
        person=lambda person: remembered(archive.person, person),
        why=lambda statement: remembered(archive.why, statement),
        first_naming=lambda article, person: remembered(_first_naming, article, person),
    )


def _first_naming(article_id: str, person: str) -> _Naming:
    article = archive.article(article_id)
    own = (each for each in article["mentions"] if each["entity"] == person)
    mention = min(own, key=lambda each: each["form"] != "name")
    text, start, end = article["text"], mention["start"], mention["end"]
    before, after = re.findall(r"\S+\s*", text[:start]), re.findall(r"\s*\S+", text[end:])
    excerpt = [
        "… " * (len(before) > _WORDS_AROUND),
        *before[-_WORDS_AROUND:],
        text[start:end],
        *after[:_WORDS_AROUND],
        " …" * (len(after) > _WORDS_AROUND),
    ]
    return _Naming(article["meta"].get("title", article_id), text[start:end], "".join(excerpt))


@pages.get("/corrections")
def history() -> ResponseReturnValue:
    corrections = archive.history()
    if wants_csv():
        return download(corrections, "corrections")
    return render_template("corrections/history.html", page=cut_page(corrections[::-1]))


@pages.post("/corrections/merge")
def merge() -> ResponseReturnValue:
    correction = archive.merge(request.form["person"], request.form["other"])
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/separate")
def separate() -> ResponseReturnValue:
    correction = archive.separate(request.form["person"], request.form["other"])
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/split")
def split() -> ResponseReturnValue:
    correction = archive.split(request.form["person"], request.form.getlist("article"))
    return _done(correction, url_for("people.articles", person_id=correction.value))


@pages.post("/corrections/confirm")
def confirm() -> ResponseReturnValue:
    correction = archive.confirm(request.form["person"], request.form.getlist("article"))
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/rename")
def rename() -> ResponseReturnValue:
    correction = archive.rename(request.form["person"], request.form["name"])
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/reassign")
def reassign() -> ResponseReturnValue:
    correction = archive.reassign(request.form["statement"], request.form["person"] or None)
    return _done(correction, url_for("statements.statement", statement_id=correction.subject))


@pages.post("/corrections/dismiss")
def dismiss() -> ResponseReturnValue:
    return _done(archive.dismiss(request.form["subject"]), url_for(".history"))


@pages.post("/corrections/amend")
def amend() -> ResponseReturnValue:
    names = ("holder", "target", "polarity")
    given: dict[str, Any] = {name: request.form.get(name, "").strip() or None for name in names}
    return _done(archive.amend(request.form["opinion"], **given), url_for(".history"))


@pages.post("/corrections/merge-outlets")
def merge_outlets() -> ResponseReturnValue:
    correction = archive.merge_outlets(request.form["outlet"], request.form["other"])
    return _done(correction, url_for("overview.groups", field="outlet"))


@pages.post("/corrections/<int(max=1000000000):correction>/undo")
def undo(correction: int) -> ResponseReturnValue:
    return _done(archive.undo(correction), url_for(".history"))


def _person_url(person: str) -> str:
    return url_for("people.statements", person_id=person)


def _done(correction: Correction, usual_page: str) -> ResponseReturnValue:
    """On to a page that says what was done: the form's own `back`, or else the usual one."""
    back = request.form.get("back", "")
    page = back if _OWN_PAGE.fullmatch(back) else usual_page
    return redirect(f"{page}{'&' if '?' in page else '?'}done={correction.id}", 303)


@pages.app_template_global()
def correction_done() -> Correction | None:
    """The one that led to this page."""
    if (done := request.args.get("done", type=int)) is None:
        return None
    return next((each for each in archive.history() if each.id == done), None)
