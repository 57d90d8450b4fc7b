"""The review queue, the forms that correct an archive, and the history of corrections."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from threading import Lock
from typing import Any, NamedTuple

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bywhom.errors import CorrectionError
from bywhom.filters import StatementFilters
from bywhom.records import CAPACITY_FIELDS
from bywhom.results import TOPIC, Correction
from bywhom.web.filtering import Context, listing
from bywhom.web.links import way_back
from bywhom.web.lists import PAGE_SIZE, cut_page, download, page_number, wants_csv
from bywhom.web.served import archive

pages = Blueprint("corrections", __name__)

_WORDS_AROUND = 18


class _Naming(NamedTuple):
    title: str
    name: str
    excerpt: str


@pages.get("/review")
@listing(StatementFilters, "corrections/review.html")
def review(filters: StatementFilters) -> Context | Response:
    if wants_csv():
        return download(archive.review(**filters), "review")
    doubts = archive.review(limit=page_number() * PAGE_SIZE, **filters)
    page = cut_page(doubts, doubts.total)
    return {"page": page, "person": cache(archive.person), "first_naming": _first_naming}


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
    correction = _once(partial(archive.merge, request.form["person"], request.form["other"]))
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/separate")
def separate() -> ResponseReturnValue:
    correction = _once(partial(archive.separate, request.form["person"], request.form["other"]))
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/split")
def split() -> ResponseReturnValue:
    articles = request.form.getlist("article")
    correction = _once(partial(archive.split, request.form["person"], articles))
    return _done(correction, url_for("people.articles", person_id=correction.value))


@pages.post("/corrections/confirm")
def confirm() -> ResponseReturnValue:
    articles = request.form.getlist("article")
    correction = _once(partial(archive.confirm, request.form["person"], articles))
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/rename")
def rename() -> ResponseReturnValue:
    correction = _once(partial(archive.rename, request.form["person"], request.form["name"]))
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/reassign")
def reassign() -> ResponseReturnValue:
    correction = _once(partial(archive.reassign, request.form["statement"], _speaker()))
    return _done(correction, url_for("statements.statement", statement_id=correction.subject))


@pages.post("/corrections/add-statement")
def add_statement() -> ResponseReturnValue:
    if not (speaker := _speaker()):
        raise CorrectionError("Choose who said it.")
    article, words = request.form["article"], request.form["words"]
    near = request.form.get("near", 0, type=int)
    correction = _once(partial(archive.add_statement, article, words, speaker, near=near))
    return _done(correction, url_for("statements.statement", statement_id=correction.subject))


def _speaker() -> str | None:
    """A name that was typed counts for more than the list, in which something is always chosen."""
    return request.form.get("typed", "").strip() or request.form["person"] or None


@pages.post("/corrections/amend")
def amend() -> ResponseReturnValue:
    """Only what the form changes is corrected, so the rest goes on following its statement."""
    form = request.form
    topic = form.get("topic", "").strip()
    given = {name: form.get(name, "").strip() for name in ("holder", "target", "polarity")}
    given |= {"target": TOPIC + topic} if topic else {}
    changes: dict[str, Any] = {
        name: value for name, value in given.items() if value not in ("", form.get(f"was_{name}"))
    }
    changes = changes or {"polarity": given["polarity"] or None}  # which confirms it
    correction = _once(partial(archive.amend, form["opinion"], **changes))
    return _done(correction, url_for(".history"))


@pages.post("/corrections/recode")
def recode() -> ResponseReturnValue:
    form = request.form
    is_general = "everywhere" in form
    changes = {
        field: value
        for field in CAPACITY_FIELDS
        if (value := form[field].strip()) != form[f"was_{field}"] or (is_general and value)
    }
    articles = [] if is_general else [form["article"]]
    correction = _once(partial(archive.recode, form["person"], articles, **changes))
    return _done(correction, _person_url(correction.subject))


@pages.post("/corrections/merge-spellings")
def merge_spellings() -> ResponseReturnValue:
    given = (request.form[name] for name in ("field", "name", "other"))
    return _done(_once(partial(archive.merge_spellings, *given)), url_for(".history"))


@pages.post("/corrections/dismiss")
def dismiss() -> ResponseReturnValue:
    return _done(_once(partial(archive.dismiss, request.form["subject"])), url_for(".history"))


@pages.post("/corrections/merge-outlets")
def merge_outlets() -> ResponseReturnValue:
    kept, other = request.form["outlet"], request.form["other"]
    correction = _once(partial(archive.merge_outlets, kept, other))
    return _done(correction, url_for("overview.groups", field="outlet"))


@pages.post("/corrections/<int(max=1000000000):correction>/undo")
def undo(correction: int) -> ResponseReturnValue:
    return _done(_once(partial(archive.undo, correction)), url_for(".history"))


@dataclass
class _Latest:
    lock: Lock = field(default_factory=Lock)
    form: object = None  # with the history of corrections just after it
    correction: Correction | None = None


def _once(correct: Callable[[], Correction]) -> Correction:
    """A double click sends a form twice. The second gets the first's answer, and not a refusal."""

    def form() -> object:
        return request.path, list(request.form.lists()), list(archive.history())

    latest: _Latest = current_app.extensions.setdefault("latest correction", _Latest())
    with latest.lock:
        if not latest.correction or latest.form != form():
            latest.correction, latest.form = correct(), form()
        return latest.correction


def _person_url(person: str) -> str:
    return url_for("people.statements", person_id=person)


def _done(correction: Correction, usual_page: str) -> ResponseReturnValue:
    """On to a page that says what was done."""
    return redirect(way_back(usual_page, done=correction.id), 303)


@pages.app_template_global()
def correction_done() -> Correction | None:
    """The one that led to this page."""
    if (done := request.args.get("done", type=int)) is None:
        return None
    return next((each for each in archive.history() if each.id == done), None)
