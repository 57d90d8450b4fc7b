"""The user's own codes for people, such as party or sector."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from sqlite3 import Connection

from bywhom.errors import AmbiguousError, InputError, NotFoundError
from bywhom.results import Person
from bywhom.store.entries import Assignment, record
from bywhom.store.fields import FIELDS, code_fields
from bywhom.store.people import find_person
from bywhom.wording import counted

_NAMING = ("id", "person", "name")
# A table that bywhom wrote can be filled in and read back: its own columns are not codes.
_OURS = {field.name for field in fields(Person)}.union(_NAMING)
_RESERVED = {name for own in FIELDS.values() for name in own} - _OURS


def store_codes(db: Connection, rows: Iterable[Mapping[str, object]]) -> list[str]:
    """Returns what was wrong with each row that could not be used. An empty cell clears a code."""
    problems = []
    codes: dict[tuple[str, str], str | None] = {}
    spellings = {field.casefold(): field for field in code_fields(db)}  # the first one stays
    for row in rows:
        cells = {str(k).strip(): "" if v is None else str(v).strip() for k, v in row.items()}
        if not any(cells.values()):
            continue
        if reserved := _RESERVED.intersection(map(str.casefold, cells)):
            raise InputError(
                f"{min(reserved)!r} is one of bywhom's own fields. Rename that column."
            )
        try:
            person = find_person(db, _who(cells))
        except (NotFoundError, AmbiguousError) as error:
            problems.append(str(error))
            continue
        for column, value in cells.items():
            if column and column.casefold() not in _OURS:
                field = spellings.setdefault(column.casefold(), column)
                codes[person.id, field] = value or None
    _record_changes(db, codes)
    return problems


def _record_changes(db: Connection, codes: Mapping[tuple[str, str], str | None]) -> None:
    present = {(person, field): value for person, field, value in db.execute("SELECT * FROM codes")}
    if all(present.get(key) == value for key, value in codes.items()):
        return
    given = [
        Assignment("person", *key, value) for key, value in codes.items() if value or key in present
    ]
    names = ", ".join(sorted({each.field for each in given}))
    people = counted(len({each.subject for each in given}), "person", "people")
    record(db, "codes", names, None, f"Set {names} for {people}.", assignments=given)


def _who(cells: Mapping[str, str]) -> str:
    naming = {name.casefold(): value for name, value in cells.items()}
    if naming.keys().isdisjoint(_NAMING):
        raise InputError(
            f"No column says who is meant: there are only {', '.join(cells)}. "
            "Call the column of people's ids or names `id` or `name`."
        )
    return next((naming[name] for name in _NAMING if naming.get(name)), "")
