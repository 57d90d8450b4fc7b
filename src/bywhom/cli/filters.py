"""The filters as flags, defined once for all the commands that take them."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, get_type_hints

from typer import BadParameter, Option

from bywhom.cli.options import MinConfidence, listed
from bywhom.errors import InputError
from bywhom.filters import conditions


def _repeated(flag: str, metavar: str, help: str) -> Any:
    return Annotated[list[str] | None, Option(flag, metavar=metavar, help=help)]


In = Annotated[
    list[str] | None, Option("--in", metavar="NAME", help="Only what is in this saved subset.")
]

# By the names of `bywhom.filters`, in the order of the help. `--where` fills `where_not` too.
_FLAGS = {
    "subset": In,
    "matching": _repeated("--matching", "QUERY", "Only articles whose title or text fits."),
    "near": _repeated("--near", "QUERY", "Only what is said in a paragraph that fits."),
    "about": _repeated(
        "--about", "QUERY", 'Only statements that fit: words, "phrases", prefix*, OR, NOT, ( ).'
    ),
    "mentions": _repeated("--mentions", "PERSON", "Only statements that refer to this person."),
    "since": Annotated[
        str | None, Option(metavar="DATE", help="From 2021, 2021-03 or 2021-03-04 on.")
    ],
    "until": Annotated[str | None, Option(metavar="DATE", help="Up to and including this date.")],
    "outlet": _repeated("--outlet", "NAME", "Only this outlet. Repeat it for any of several."),
    "where": _repeated(
        "--where", "FIELD=VALUE", "Only where a field has this value; with != where it has not."
    ),
    "direct": Annotated[bool, Option("--direct", help="Only direct quotations.")],
    "kinds": _repeated(
        "--kind",
        "KIND",
        "direct, indirect, mixed, belief, intention or question (an interviewer's). The default is "
        "speech, the first three, without hearsay; all is everything.",
    ),
    "min_confidence": MinConfidence,
}


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's parameter `filters` into a flag for each filter that its type has.

    The command gets only those that were given.
    """
    signature = inspect.signature(command)
    taken = get_type_hints(command)["filters"].__annotations__
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            annotation=flag,
            default=False if name == "direct" else None,
        )
        for name, flag in _FLAGS.items()
        if name in taken
    ]

    @wraps(command)
    def run(**arguments: Any) -> None:
        given = {flag.name: arguments.pop(flag.name) for flag in flags}
        command(**arguments, filters=_filters(given))

    parameters = [
        each
        for own in signature.parameters.values()
        for each in (flags if own.name == "filters" else [own])
    ]
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _filters(given: dict[str, Any]) -> dict[str, Any]:
    filters = {name: value for name, value in given.items() if value not in (None, False, [])}
    if "kinds" in filters:
        filters["kinds"] = listed(filters["kinds"])
    where = filters.pop("where", ())
    try:
        return filters | conditions(where)
    except InputError as error:
        raise BadParameter(str(error), param_hint="--where") from None
