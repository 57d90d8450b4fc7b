"""The ways to narrow a listing. Commands, pages and saved subsets all come down to these."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from bywhom.errors import InputError

# Below this, an opinion is wrong about as often as it is right.
OPINION_CONFIDENCE = 0.6
SPEECH = ("direct", "indirect", "mixed")  # the kinds that count as being quoted

FIELD_FILTERS = {"where": "=", "where_not": "!="}
_FLAGS = {"subset": "in", "kinds": "kind", "where_not": "where"}

Values = str | Sequence[str] | None


class Filters(TypedDict, total=False):
    """Keyword arguments that every listing takes. All must hold. None means no restriction."""

    subset: Values  # the names of saved filters
    matching: Values  # queries that the article's title or text fits
    since: str | None  # 2021, 2021-03 or 2021-03-04
    until: str | None  # inclusive
    outlet: Values  # any of them
    where: Mapping[str, object] | None  # a field's value, or a list of values
    where_not: Mapping[str, object] | None  # those to leave out


class PassageFilters(Filters, total=False):
    """Those that go for statements and opinions alike."""

    near: Values  # queries that the paragraph fits
    kinds: Values  # direct, indirect, mixed, belief, intention, question; speech; or all


class StatementFilters(PassageFilters, total=False):
    """Those that listings of statements, and counts of them, take as well."""

    about: Values  # queries that the statement fits
    mentions: Values  # people whom it refers to
    direct: bool
    min_confidence: float | None


def several(values: object) -> list[object]:
    """A filter's values, whether it was given none, one or many."""
    if values is None:
        return []
    return list(values) if isinstance(values, list | tuple | set | frozenset) else [values]


def conditions(written: Iterable[str]) -> dict[str, dict[str, list[str]]]:
    """FIELD=VALUE and FIELD!=VALUE, as the filters `where` and `where_not`."""
    filters: dict[str, dict[str, list[str]]] = {}
    for condition in written:
        field, equals, value = condition.partition("=")
        if not equals or field.endswith(("<", ">")):
            raise InputError(f"write FIELD=VALUE or FIELD!=VALUE, not {condition!r}")
        wanted = filters.setdefault("where_not" if field.endswith("!") else "where", {})
        wanted.setdefault(field.removesuffix("!").strip(), []).append(value.strip())
    return filters


def as_flags(filters: Mapping[str, Any]) -> str:
    """The filters as on a command line."""
    words = []
    for name, given in filters.items():
        flag = "--" + _FLAGS.get(name, name.replace("_", "-"))
        if name in FIELD_FILTERS and given:
            given = [
                f"{field}{FIELD_FILTERS[name]}{'' if value is None else value}"
                for field, values in given.items()
                for value in several(values) or [None]
            ]
        for value in several(given or None):
            words += [flag] if value is True else [flag, str(value)]
    return shlex.join(words)
