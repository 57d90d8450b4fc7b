"""The Flask application for one archive."""

from flask import Flask, request
from jinja2 import StrictUndefined

from bywhom.archive import Archive
from bywhom.version import VERSION
from bywhom.web import answers, failures, guards, highlights, links, lists, wording
from bywhom.web.pages import articles, corrections, opinions, overview, people, statements
from bywhom.wording import counted, forms_matched


def create_app(archive: Archive, token: str | None = None) -> Flask:
    """With a `token`, only those who have given it get in. Without, the caller must see to that."""
    app = Flask(__name__)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    answers.install(app, archive)
    guards.install(app, token)
    failures.install(app)
    app.url_defaults(links.keep_subset)
    for area in (overview, people, statements, opinions, articles, corrections):
        app.register_blueprint(area.pages)
    app.jinja_env.globals.update(
        archive_name=archive.path.name,
        version=VERSION,
        request=request,  # so that imported macros have it too
        is_filtered=lists.is_filtered,
        query=links.query,
        this_page=links.this_page,
        filtered_url=links.filtered_url,
        given_all=lists.given_all,
        article_url=links.article_url,
        party_url=links.party_url,
    )
    app.jinja_env.filters.update(
        number=wording.number,
        counted=counted,
        forms_matched=forms_matched,
        percent=wording.percent,
        date=wording.date,
        time=wording.time,
        web_address=links.web_address,
        marked_passage=highlights.marked_passage,
        marked_statement=highlights.marked_statement,
        marked_words=highlights.marked_words,
    )
    return app
