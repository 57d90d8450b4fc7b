"""Filters saved under a name. They are applied afresh each time, so later articles join in."""

import json
from collections.abc import Mapping
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from bywhom.errors import InputError
from bywhom.filters import FIELD_FILTERS, StatementFilters, as_flags, several
from bywhom.results import Listing, Subset
from bywhom.store.people import find_person
from bywhom.store.selection import STATEMENTS, Selection, saved_filters

_LONGEST_NAME = 100


def save_subset(db: Connection, name: str, filters: StatementFilters) -> Subset:
    name = name.strip()
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise InputError(f"A subset's name has 1 to {_LONGEST_NAME} characters, on one line.")
    Selection(db, filters)  # refuses what it could not honour
    # Those of a subset that it lies in are copied, so that changing that one leaves this as it is.
    parts = [
        part for outer in several(filters.get("subset")) for part in saved_filters(db, str(outer))
    ]
    own = _lasting(db, filters)
    if not own and not parts:
        raise InputError(f"The subset {name!r} has no filter. Give one, such as --matching.")
    db.execute("DELETE FROM subsets WHERE casefold(name) = ?", (name.casefold(),))
    db.execute(
        "INSERT INTO subsets VALUES (?, ?)", (name, json.dumps([*parts, *[own] * bool(own)]))
    )
    return describe_subset(db, name)


def _lasting(db: Connection, filters: Mapping[str, Any]) -> dict[str, Any]:
    """As JSON, and with ids for people, since a later article may bring a namesake."""

    def texts(field: str, values: object) -> list[str]:
        given = ["" if value is None else str(value) for value in several(values)]
        is_person = field.strip().casefold() in ("person", "mentions")
        return [find_person(db, each).id if each and is_person else each for each in given]

    lasting: dict[str, Any] = {}
    for name in StatementFilters.__annotations__:
        if not (given := filters.get(name)) or name == "subset":
            continue
        if name in FIELD_FILTERS:
            lasting[name] = {
                field: texts(field, [None] if values is None else values)
                for field, values in given.items()
            }
        elif name in ("since", "until"):
            lasting[name] = str(given).strip()[:10]
        else:
            lasting[name] = given if name in ("direct", "min_confidence") else texts(name, given)
    return lasting


def define_subset(db: Connection, name: str) -> Subset:
    """Without its size."""
    parts = saved_filters(db, name)
    query = "SELECT name FROM subsets WHERE casefold(name) = ?"
    [name] = db.execute(query, (name.strip().casefold(),)).fetchone()
    definition = " and ".join(map(as_flags, parts))
    return Subset(name=name, definition=definition, articles=None, statements=None)


def describe_subset(db: Connection, name: str) -> Subset:
    subset = define_subset(db, name)
    try:
        selection = Selection(db, StatementFilters(subset=name))
    except InputError:  # a field that it uses has gone, but it must still be listed
        return subset
    [articles] = selection.run(
        f"SELECT count(*) FROM articles a WHERE {selection.articles()}"
    ).fetchone()
    [statements] = selection.run(
        f"SELECT count(DISTINCT s.original) FROM {STATEMENTS} WHERE {selection.statements()}"
    ).fetchone()
    return replace(subset, articles=articles, statements=statements)


def subset_names(db: Connection) -> list[str]:
    return sorted((name for (name,) in db.execute("SELECT name FROM subsets")), key=str.casefold)


def list_subsets(db: Connection) -> Listing[Subset]:
    return Listing(Subset, [describe_subset(db, name) for name in subset_names(db)])


def delete_subset(db: Connection, name: str) -> None:
    saved_filters(db, name)
    db.execute("DELETE FROM subsets WHERE casefold(name) = ?", (name.strip().casefold(),))
