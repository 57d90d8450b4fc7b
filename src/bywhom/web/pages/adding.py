"""Putting articles in and taking them out: uploads, their preview, and the long work."""

import re
from dataclasses import fields, replace

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.web.background import BusyError, Status, Task
from bywhom.web.filtering import Context, given_all, listing
from bywhom.web.served import archive, background

pages = Blueprint("adding", __name__)

_LONGEST_NAME = 200
_WRITING = ("corrections", "codes", "audit", "subsets")


@pages.before_app_request
def wait_for_the_archive() -> ResponseReturnValue | None:
    if request.blueprint in (None, "adding") and request.endpoint != "adding.removal":
        return None
    if not archive.exists:
        return redirect(url_for("adding.index"), 303)
    if request.method == "POST" and request.blueprint in _WRITING:
        status = background.status()
        if status and status.state == "running" and status.task.kind != "preview":
            return render_template("resend.html", busy=True), 409
    return None


@pages.app_template_global()
def work() -> Status | None:
    return background.status()


@pages.get("/add")
def index() -> ResponseReturnValue:
    status = background.status()
    is_running = status and status.state == "running"
    if "HX-Request" in request.headers and not is_running:
        return Response(headers={"HX-Refresh": "true"})
    if status and (status.task.kind, status.state) == ("preview", "done"):
        return render_template(
            "adding/preview.html",
            task=status.task,
            preview=status.result,
            columns={name: name for name in status.result["other_columns"]},
        )
    if status and status.state != "done":
        return render_template("adding/work.html", status=status)
    return render_template("adding/index.html", status=status)


@pages.post("/add/files")
def upload() -> ResponseReturnValue:
    if not (files := [file for file in request.files.getlist("files") if file.filename]):
        raise InputError("No file was chosen. Choose one or more exports, or a ZIP of them.")
    background.receive((upload_name(file), file.stream) for file in files)
    return _onward()


def upload_name(file: FileStorage) -> str:
    """Only ever a label, whose ending may tell the format."""
    name = re.split(r"[/\\]", file.filename or "")[-1]
    return "".join(filter(str.isprintable, name))[-_LONGEST_NAME:].lstrip(".") or "upload"


@pages.post("/add/start")
def start() -> ResponseReturnValue:
    """Adds the files, unless the answers have changed: what is added is what was last shown."""
    from bywhom.read import ReadOptions

    if not (status := background.status()) or not status.task.uploads:
        raise BusyError("No files are waiting any more. Choose them again.")
    if status.task.kind == "preview":
        names = (option.name for option in fields(ReadOptions))
        options = {name: value for name in names if (value := request.form.get(name))}
        ReadOptions(**options)  # type: ignore[arg-type]  # it refuses what it cannot use
        is_seen = status.state == "done" and options == status.task.options
        kind = "add" if is_seen and "add" in request.form else "preview"
        background.start(replace(status.task, kind=kind, options=options))  # type: ignore[arg-type]
    return _onward()


@pages.post("/work/reanalyse")
def reanalyse() -> ResponseReturnValue:
    background.start(Task("reanalyse", options={"everything": "everything" in request.form}))
    return _onward()


@pages.get("/remove")
@listing(StatementFilters, "adding/removal.html")
def removal(filters: StatementFilters) -> Context:
    if not (ids := given_all("id")):
        return {"articles": archive.articles(**filters) if filters else []}
    found = archive.articles(where={"article": ids})  # this ignores case
    return {"articles": [article for article in found if article.id in ids]}


@pages.post("/work/remove")
def remove() -> ResponseReturnValue:
    background.start(Task("remove", articles=request.form.getlist("article")))
    return _onward()


@pages.post("/work/<any(stop, resume, discard):action>")
def control(action: str) -> ResponseReturnValue:
    getattr(background, action)()
    return _onward()


def _onward() -> ResponseReturnValue:
    return redirect(url_for(".index"), 303)
