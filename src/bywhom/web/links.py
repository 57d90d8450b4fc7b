"""The addresses that pages link to."""

import re
from typing import Any, cast
from urllib.parse import quote, urlencode

from flask import request, url_for

from bywhom.filters import several
from bywhom.results import TOPIC

_NO_FILTERS = {
    *("page", "sort", "done", "ticked", "code", "rows", "columns", "measure", "between"),
    *("size", "seed", "right", "wrong", "of", "coder", "format", "title"),
}
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")  # a browser reads //host and /\host as another site


def query(**changes: object) -> str:
    """The current address from its "?" on, with some parameters changed. None takes one away."""
    parameters = {**request.args.to_dict(flat=False), "done": None, **changes}
    pairs = [(name, value) for name, values in parameters.items() for value in several(values)]
    encoded = urlencode([pair for pair in pairs if pair[1]])
    return encoded and f"?{encoded}"


def this_page(**changes: object) -> str:
    return quote(request.path) + query(**changes)


def is_filtered() -> bool:
    return any(
        value.strip() for name, value in request.args.items(multi=True) if name not in _NO_FILTERS
    )


def chosen_url(name: str, id: str) -> str:
    """This page, with an id wherever a name that fits several was given."""
    changed = {
        parameter: [
            re.sub(rf"(^|=)\s*{re.escape(name)}\s*$", lambda m: m[1] + id, v) for v in values
        ]
        for parameter, values in request.args.lists()
    }
    return this_page(**changed | {"done": None})


def way_back(usual: str, **added: object) -> str:
    """After a form: the page that it names in `back`, if that is one of ours, or the usual one."""
    back = request.form.get("back", "")
    page, mark, place = (back if _OWN_PAGE.fullmatch(back) else usual).partition("#")
    extra = urlencode({name: value for name, value in added.items() if value is not None})
    return f"{page}{('&' if '?' in page else '?') * bool(extra)}{extra}{mark}{place}"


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
