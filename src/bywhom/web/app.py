"""The Flask application for one archive."""

from flask import Flask, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from bywhom.archive import Archive
from bywhom.errors import ArchiveError, BywhomError, CorrectionError, ModelError, NotFoundError
from bywhom.version import VERSION
from bywhom.web import answers, guards, highlights, links, lists, wording
from bywhom.web.pages import articles, corrections, opinions, overview, people, statements

_FAILURES: dict[type[BywhomError], tuple[int, str]] = {
    NotFoundError: (404, "Not in this archive"),
    CorrectionError: (409, "The correction was not made"),
    ArchiveError: (503, "The archive cannot be used just now"),
    ModelError: (503, "The model cannot be used"),
}


def create_app(archive: Archive) -> Flask:
    app = Flask(__name__)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    answers.install(app, archive)
    guards.install(app)
    for area in (overview, people, statements, opinions, articles, corrections):
        app.register_blueprint(area.pages)
    app.register_error_handler(BywhomError, _explain_failure)
    app.register_error_handler(HTTPException, _explain_status)
    app.jinja_env.globals.update(
        archive_name=archive.path.name,
        version=VERSION,
        request=request,  # so that imported macros have it too
        is_filtered=lists.is_filtered,
        query=links.query,
        this_page=links.this_page,
        article_url=links.article_url,
        party_url=links.party_url,
    )
    app.jinja_env.filters.update(
        number=wording.number,
        counted=wording.counted,
        percent=wording.percent,
        date=wording.date,
        time=wording.time,
        web_address=links.web_address,
        marked_passage=highlights.marked_passage,
        marked_statement=highlights.marked_statement,
        marked_words=highlights.marked_words,
    )
    return app


def _explain_failure(error: BywhomError) -> tuple[str, int]:
    status, heading = _FAILURES.get(type(error), (400, "That did not work"))
    message = str(error).removeprefix("--")  # here `since` is a field, and not a flag
    return render_template("error.html", heading=heading, message=message, status=status), status


def _explain_status(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    page = render_template(
        "error.html", heading=error.name, message=error.description, status=status
    )
    return page, status
