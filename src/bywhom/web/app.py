"""The Flask application for one archive."""

from flask import Flask, request
from jinja2 import StrictUndefined

from bywhom.archive import Archive
from bywhom.filters import OPINION_CONFIDENCE
from bywhom.records import ROLES
from bywhom.version import VERSION
from bywhom.web import failures, filtering, guards, highlights, links, numbers_and_dates, served
from bywhom.web.pages import (
    adding,
    articles,
    audit,
    codes,
    corrections,
    cross_tables,
    exports,
    opinions,
    overview,
    people,
    search,
    statements,
    subsets,
)
from bywhom.wording import counted, forms_matched

_AREAS = (
    *(overview, search, people, statements, opinions, articles),
    *(cross_tables, subsets, exports, corrections, audit, codes, adding),
)


def create_app(archive: Archive, token: str | None = None) -> Flask:
    """With a `token`, only those who have given it get in. Without, the caller must see to that."""
    app = Flask(__name__)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    served.install(app, archive)
    guards.install(app, token)
    failures.install(app)
    app.url_defaults(filtering.keep_filters)
    for area in _AREAS:
        app.register_blueprint(area.pages)
    app.jinja_env.globals.update(
        archive=archive,
        version=VERSION,
        roles=ROLES,
        usual_confidence=OPINION_CONFIDENCE,
        request=request,  # so that imported macros have it too
        active_filters=filtering.active_filters,
        given_all=filtering.given_all,
        refusal=filtering.refusal,
        is_filtered=links.is_filtered,
        this_page=links.this_page,
        chosen_url=links.chosen_url,
        article_url=links.article_url,
        party_url=links.party_url,
    )
    app.jinja_env.filters.update(
        number=numbers_and_dates.number,
        counted=counted,
        forms_matched=forms_matched,
        percent=numbers_and_dates.percent,
        date=numbers_and_dates.date,
        time=numbers_and_dates.time,
        duration=numbers_and_dates.duration,
        for_pages=filtering.for_pages,
        web_address=links.web_address,
        marked_passage=highlights.marked_passage,
        marked_statement=highlights.marked_statement,
        marked_words=highlights.marked_words,
    )
    return app
