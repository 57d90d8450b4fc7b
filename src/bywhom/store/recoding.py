"""Corrections of roles, organisations and parties."""

import json
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from bywhom.errors import CorrectionError, InputError
from bywhom.records import CAPACITY_FIELDS, ROLES
from bywhom.results import Correction, Person
from bywhom.store.articles import find_article
from bywhom.store.entries import Assignment, already_said, called, not_in_article, record
from bywhom.store.fields import FIELDS, Of, code_fields
from bywhom.store.sql import Sql
from bywhom.wording import one_line


def recode(
    db: Connection, person: Person, articles: Sequence[str], given: Mapping[str, str | None]
) -> Correction:
    values = {field: one_line(value) for field, value in given.items() if value is not None}
    if not values:
        raise CorrectionError("Give the right role, organisation or party.")
    if role := values.get("role"):
        values["role"] = _known_role(db, role)
    if articles:
        assignments = _in_articles(db, person, articles, values)
    else:
        spellings = {field.casefold(): field for field in code_fields(db)}
        assignments = [
            Assignment("person", person.id, spellings.get(field, field), value or None)
            for field, value in values.items()
        ]
    blank = "not given" if articles else "as the articles have it"
    said = " and ".join(f"the {field} is {value or blank}" for field, value in values.items())
    where = ", ".join(articles) or "every article"
    summary = f"Recoded {called(person)} in {where}: {said}."
    return already_said(db, assignments) or record(
        db, "recode", person.id, None, summary, assignments=assignments
    )


def _known_role(db: Connection, role: str) -> str:
    own = db.execute("SELECT DISTINCT value FROM codes WHERE lower(field) = 'role' ORDER BY 1")
    roles = {each.casefold(): each for each in (*ROLES, *(value for (value,) in own))}
    if role.casefold() not in roles:
        raise InputError(
            f"There is no role {role!r}. The roles are: {', '.join(roles.values())}. "
            "To bring in roles of your own, use import-codes."
        )
    return roles[role.casefold()]


def _in_articles(
    db: Connection, person: Person, articles: Sequence[str], values: Mapping[str, str]
) -> list[Assignment]:
    for field, code in person.codes.items():
        if field.casefold() in values:
            raise CorrectionError(
                f"Your code makes the {field} of {person.name} {code} in every article. To take it "
                f"away first: bywhom recode ARCHIVE {person.id} --{field.casefold()} ''"
            )
    assignments = []
    for id in articles:
        printings = db.execute(
            """SELECT a.id, a.key, min(g.name) FROM articles own
               JOIN articles a ON a.key = own.key OR a.story = own.story
               JOIN standing_sightings g ON g.article = a.key
               WHERE own.key = ? AND g.person = ? GROUP BY a.key""",
            (find_article(db, id), person.id),
        ).fetchall()
        if not printings:
            raise not_in_article(person, id)
        assignments += [
            Assignment("capacity", json.dumps([own, person.id, name]), field, value or None, key)
            for own, key, name in printings
            for field, value in values.items()
        ]
    return assignments


def merge_spellings(db: Connection, field: str, kept: str, other: str) -> Correction:
    if field not in CAPACITY_FIELDS[1:]:
        raise InputError(f"Spellings are merged for an organisation or a party, not for {field!r}.")
    if not (kept := one_line(kept)) or not one_line(other):
        raise CorrectionError(f"A name is empty. Give the {field} to keep, and then the other.")
    if earlier := already_said(db, [Assignment("spelling", one_line(other), field, kept)]):
        return earlier
    other = min(FIELDS[Of.PERSON][field].read(Sql(db), field, other))
    if db.execute(
        "SELECT 1 FROM codes WHERE (lower(field), value) = (?, ?)", (field, other)
    ).fetchone():
        raise CorrectionError(
            f"{other!r} is one of your own codes, which stay as you typed them. Keep that name and "
            "merge the other into it, or change it with import-codes."
        )
    return record(
        db, "merge spellings", other, kept, f"Merged the {field} {other} into {kept}.",
        assignments=[Assignment("spelling", other, field, kept)],
    )  # fmt: skip
