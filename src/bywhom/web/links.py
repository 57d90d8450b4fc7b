"""The addresses that pages link to."""

import re
from urllib.parse import urlencode

from flask import request, url_for

from bywhom.results import TOPIC


def query(**changes: object) -> str:
    """The current address from its "?" on, with some parameters changed. None takes one away."""
    parameters = {**request.args, "done": None, **changes}
    encoded = urlencode({name: value for name, value in parameters.items() if value})
    return encoded and f"?{encoded}"


def this_page(**changes: object) -> str:
    return request.path + query(**changes)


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
        return f"{url_for('opinions.index')}?{urlencode({role: party})}"
    side = "held" if role == "holder" else "received"
    return url_for("people.opinions", person_id=party, side=side)


def web_address(url: object) -> str | None:
    """An article's own URL, if it is one that is safe to link to."""
    return url if isinstance(url, str) and re.match(r"https?://", url, re.IGNORECASE) else None
