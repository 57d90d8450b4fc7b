"""The user's own codes for people and outlets, such as sector or leaning."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from sqlite3 import Connection

from bywhom.errors import AmbiguousError, InputError, NotFoundError
from bywhom.records import CAPACITY_FIELDS
from bywhom.results import Person, Tally, Uncoded
from bywhom.store.entries import Assignment, record
from bywhom.store.fields import FIELDS, PRONOUNS, Of, code_fields
from bywhom.store.people import find_person
from bywhom.store.sql import Sql
from bywhom.wording import counted

Cells = Mapping[str, str]

_NAMING = ("id", "person", "name")
_TABLES = {"person": "codes", "outlet": "outlet_codes"}
_BUILT_IN = {name for own in FIELDS.values() for name in own}
# A table that bywhom wrote can be filled in and read back: its own columns are not codes.
_OURS = {
    "person": {f.name for row in (Person, Uncoded) for f in fields(row)}.union(_NAMING)
    - {"pronoun"},
    "outlet": {f.name for row in (Tally, Uncoded) for f in fields(row)} - {"group"} | {"outlet"},
}
_RESERVED = {
    "person": _BUILT_IN - _OURS["person"] - {"pronoun", *CAPACITY_FIELDS},
    "outlet": _BUILT_IN - {"outlet"},
}


def code_values(db: Connection) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for field, value in db.execute("SELECT DISTINCT field, value FROM codes ORDER BY 1, 2"):
        values.setdefault(field, []).append(value)
    return values


def store_codes(db: Connection, rows: Iterable[Mapping[str, object]]) -> list[str]:
    """Returns what was wrong with each row that could not be used. An empty cell clears a code."""
    sheet = [
        {str(k).strip(): "" if v is None else str(v).strip() for k, v in row.items()}
        for row in rows
    ]
    sheet = [cells for cells in sheet if any(cells.values())]
    columns = {column.casefold() for cells in sheet for column in cells}
    about = "outlet" if "outlet" in columns and columns.isdisjoint(_NAMING) else "person"
    _check_names(db, about, columns - _OURS[about])
    spellings = {field.casefold(): field for field in code_fields(db, _TABLES[about])}
    read: Callable[[Connection, Cells], tuple[str, Cells]] = (
        _person if about == "person" else _outlet
    )
    problems = []
    codes: dict[tuple[str, str], str | None] = {}
    for cells in sheet:
        if about == "person" and {name.casefold() for name in cells}.isdisjoint(_NAMING):
            raise InputError(
                f"No column says who is meant: there are only {', '.join(cells)}. Call the column "
                "of people's ids or names `id` or `name`, or that of outlets `outlet`."
            )
        try:
            subject, given = read(db, cells)
        except (NotFoundError, AmbiguousError, InputError) as error:
            problems.append(str(error))
            continue
        for column, value in given.items():
            if column and column.casefold() not in _OURS[about]:
                field = spellings.setdefault(column.casefold(), column)  # the first one stays
                codes[subject, field] = value or None
    _record_changes(db, about, codes)
    return problems


def _check_names(db: Connection, about: str, columns: set[str]) -> None:
    if reserved := _RESERVED[about] & columns:
        raise InputError(f"{min(reserved)!r} is one of bywhom's own fields. Rename that column.")
    [other] = _TABLES.keys() - {about}
    if taken := columns.intersection(map(str.casefold, code_fields(db, _TABLES[other]))):
        raise InputError(
            f"Each {other} has a code {min(taken)!r} already, and --by could not tell the two "
            f"apart. Rename that column, perhaps to {about}_{min(taken)}."
        )


def _person(db: Connection, cells: Cells) -> tuple[str, Cells]:
    named = {name.casefold(): value for name, value in cells.items()}
    person = find_person(db, next((named[name] for name in _NAMING if named.get(name)), ""))
    given = {name: value for name, value in cells.items() if name.casefold() != "pronoun"}
    pronoun = named.get("pronoun", "").partition("/")[0].strip().casefold()
    if pronoun not in ("", *PRONOUNS):
        raise InputError(
            f"The pronoun of {person.name} is given as {named['pronoun']!r}. "
            "Write he, she or they, or give that column another name."
        )
    if "pronoun" in named and pronoun != person.pronoun:  # what the articles say needs no code
        given["pronoun"] = pronoun
    return person.id, given


def _outlet(db: Connection, cells: Cells) -> tuple[str, Cells]:
    name = next((value for column, value in cells.items() if column.casefold() == "outlet"), "")
    if not name:
        raise InputError("A row has no outlet. Fill it in, or take the row out.")
    outlets = set(FIELDS[Of.ARTICLE]["outlet"].read(Sql(db), "outlet", name))
    return name if name in outlets else min(outlets), cells


def _record_changes(
    db: Connection, about: str, codes: Mapping[tuple[str, str], str | None]
) -> None:
    rows = db.execute(f"SELECT * FROM {_TABLES[about]}")
    present = {(subject, field): value for subject, field, value in rows}
    if all(present.get(key) == value for key, value in codes.items()):
        return
    given = [
        Assignment(about, *key, value) for key, value in codes.items() if value or key in present
    ]
    names = ", ".join(sorted({each.field for each in given}))
    plural = "people" if about == "person" else None
    subjects = counted(len({each.subject for each in given}), about, plural)
    record(db, "codes", names, None, f"Set {names} for {subjects}.", assignments=given)
