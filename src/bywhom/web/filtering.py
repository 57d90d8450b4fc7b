"""The filters in a page's address: reading them, refusing them, and taking them along."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from flask import current_app, g, has_request_context, render_template, request
from flask.typing import ResponseReturnValue

from bywhom.errors import AmbiguousError, BywhomError, InputError, NotFoundError
from bywhom.filters import Filters, PassageFilters, conditions

# Each parameter is named as its flag is. Here are its keyword in the library, and its label.
FILTERS = {
    "in": ("subset", "Subset"),
    "since": ("since", "From"),
    "until": ("until", "To"),
    "outlet": ("outlet", "Outlet"),
    "matching": ("matching", "Article has"),
    "near": ("near", "Paragraph has"),
    "about": ("about", "Statement has"),
    "mentions": ("mentions", "Statement refers to"),
    "where": ("where", "Where"),
    "kind": ("kinds", "Kind"),
    "direct": ("direct", "Only direct quotations"),
    "min_confidence": ("min_confidence", "Least confidence"),
}

Taken = TypeVar("Taken", bound=Filters)
Context = dict[str, Any]


class OpinionFilters(PassageFilters, total=False):
    min_confidence: float | None  # of the opinion, and not of its speaker


class SubsetFilter(Filters):
    """For the pages that take a subset and no other filter."""


def given_all(name: str) -> list[str]:
    """A form sends its empty fields too, and those ask for nothing."""
    return [value.strip() for value in request.args.getlist(name) if value.strip()]


def given(name: str) -> str | None:
    if len(values := given_all(name)) > 1:
        raise InputError(f"--{name} takes one value, and was given {len(values)}.")
    return next(iter(values), None)


def given_number(name: str) -> float | None:
    try:
        return None if (value := given(name)) is None else float(value)
    except ValueError:
        raise InputError(f"--{name} takes a number, and not {given(name)!r}.") from None


def _takes(taken: type[Filters], keyword: str) -> bool:
    return keyword == "subset" or (taken is not SubsetFilter and keyword in taken.__annotations__)


def given_filters(taken: type[Taken]) -> Taken:
    filters: dict[str, object] = {}
    for parameter, (name, _) in FILTERS.items():
        if not (values := given_all(parameter)):
            continue
        if not _takes(taken, name):
            raise InputError(f"This page cannot be filtered by --{parameter}. Leave it out.")
        if name == "where":
            filters |= conditions(values)
        elif name in ("direct", "min_confidence"):
            filters[name] = given_number(parameter)
        else:
            filters[name] = given(parameter) if name in ("since", "until") else values
    return cast(Taken, filters)


def active_filters() -> list[tuple[str, str, str]]:
    """The parameter, label and value of each."""
    return [
        (name, label, value) for name, (_, label) in FILTERS.items() for value in given_all(name)
    ]


def listing(
    taken: type[Filters], template: str
) -> Callable[[Callable[..., Context | ResponseReturnValue]], Callable[..., ResponseReturnValue]]:
    """For a view that takes the filters and gives its template's values, or else a download.

    If the library refuses what was asked, the page still shows its form, with the cause.
    """

    def decorate(view: Callable[..., Any]) -> Callable[..., ResponseReturnValue]:
        @wraps(view)
        def page(**arguments: str) -> ResponseReturnValue:
            try:
                answer = view(given_filters(taken), **arguments)
            except (InputError, NotFoundError, AmbiguousError) as error:
                g.refusal = Refusal.of(error)
                return render_template(template), 200 if g.refusal.choices else 400
            return render_template(template, **answer) if isinstance(answer, dict) else answer

        vars(page)["taken"] = taken
        return page

    return decorate


def _taken_by(endpoint: str | None) -> type[Filters]:
    return getattr(current_app.view_functions.get(endpoint or ""), "taken", SubsetFilter)


def keep_filters(endpoint: str, values: dict[str, Any]) -> None:
    """Every link takes along the filters that its page can apply, so a number stays the same."""
    if not has_request_context() or not request.args or endpoint == "static":
        return
    here, there = _taken_by(request.endpoint), _taken_by(endpoint)
    for parameter, (name, _) in FILTERS.items():
        is_alike = name != "min_confidence" or here is there
        if parameter in request.args and _takes(there, name) and is_alike:
            values.setdefault(parameter, given_all(parameter) or None)


@dataclass
class Refusal:
    message: str
    parameter: str | None  # the one at fault, if that is plain
    name: str  # one that fits several
    choices: Mapping[str, str]
    is_shown: bool = False

    @classmethod
    def of(cls, error: BywhomError) -> "Refusal":
        if isinstance(error, AmbiguousError):
            parameter = _blamed(repr(error.name))
            return cls(f"Which “{error.name}” do you mean?", parameter, error.name, error.choices)
        return cls(for_pages(str(error)), _blamed(str(error)), "", {})


def _blamed(message: str) -> str | None:
    """The parameter whose flag begins the message, or else the one that it quotes most of."""
    if (flag := re.match(r"--([\w-]+)", message)) and flag[1].replace("-", "_") in request.args:
        return flag[1].replace("-", "_")
    quoted = [
        (len(part), name)
        for name, value in request.args.items(multi=True)
        for part in map(str.strip, (value, *re.split("!?=", value)))
        if part and re.search(rf"(?<!\w){re.escape(part)}(?!\w)", message, re.IGNORECASE)
    ]
    return max(quoted)[1] if quoted else None


def refusal(parameter: str | None = None) -> Refusal | None:
    """For a template to show, once: beside this field, or else wherever it has room."""
    found: Refusal | None = g.get("refusal")
    if not found or found.is_shown or parameter not in (None, found.parameter):
        return None
    found.is_shown = True
    return found


_COMMAND = re.compile(r"\s(?:To|If) [\w ]+: bywhom \w+ ARCHIVE.*$")
_LABELS = {name: label for name, (_, label) in FILTERS.items()} | {
    **{name: name.capitalize() for name in ("rows", "columns", "seed")},
    "size": "Sample size",
    "date_order": "Order of dates",
    "encoding": "Encoding",
    **{f"{role}_column": f"{role.capitalize()} column" for role in ("text", "title", "date")},
    **{f"{role}_column": f"{role.capitalize()} column" for role in ("outlet", "author", "id")},
}


def for_pages(message: str) -> str:
    """The library's advice is for the command line. Here a flag is a field, and has a label."""

    def label(flag: re.Match[str]) -> str:
        return f"“{_LABELS[name]}”" if (name := flag[1].replace("-", "_")) in _LABELS else flag[1]

    return re.sub(r"(?<![\w-])--([a-z][\w-]*)", label, _COMMAND.sub("", message))
