"""The addresses that pages link to."""

import re
from typing import Any, cast
from urllib.parse import urlencode

from flask import has_request_context, request, url_for

from bywhom.filters import several
from bywhom.results import TOPIC


def query(**changes: object) -> str:
    """The current address from its "?" on, with some parameters changed. None takes one away."""
    parameters = {**request.args.to_dict(flat=False), "done": None, **changes}
    pairs = [(name, value) for name, values in parameters.items() for value in several(values)]
    encoded = urlencode([pair for pair in pairs if pair[1]])
    return encoded and f"?{encoded}"


def this_page(**changes: object) -> str:
    return request.path + query(**changes)


def filtered_url(endpoint: str, **changes: object) -> str:
    """Another page, with the filters of this one."""
    return url_for(endpoint).partition("?")[0] + query(page=None, **changes)


def keep_subset(endpoint: str, values: dict[str, Any]) -> None:
    """Every link stays in the subset that the visitor has chosen."""
    if endpoint != "static" and has_request_context():
        values.setdefault("in", [name for name in request.args.getlist("in") if name] or None)


def article_url(article: str, at: tuple[int, int] | None = None, person: str | None = None) -> str:
    """The id is a parameter because it is the user's own: browsers rewrite "a/../b" in a path."""
    return url_for(
        "articles.article",
        id=article,
        at=f"{at[0]}-{at[1]}" if at else None,
        person=person,
        _anchor="here" if at or person else None,
    )


def party_url(party: str, role: str) -> str:
    """The opinions that someone or something holds, or is the target of."""
    if party.startswith(TOPIC):
        return url_for("opinions.index", **cast(dict[str, Any], {role: party}))
    side = "held" if role == "holder" else "received"
    return url_for("people.opinions", person_id=party, side=side)


def web_address(url: object) -> str | None:
    """An article's own URL, if it is one that is safe to link to."""
    return url if isinstance(url, str) and re.match(r"https?://", url, re.IGNORECASE) else None
