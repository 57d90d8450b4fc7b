"""Those whose value of a field is unknown, for the user to fill in and import."""

import json
from sqlite3 import Connection

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.records import CAPACITY_FIELDS
from bywhom.results import Listing, Uncoded
from bywhom.store.counts import count_statements
from bywhom.store.fields import Of, code_fields, field_names, find_field
from bywhom.store.listings import load_statements
from bywhom.store.people import MOST_QUOTED
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import check_page, page_and_total
from bywhom.wording import one_line


def list_uncoded(
    db: Connection, field: str, outlets: bool, limit: int | None, filters: StatementFilters
) -> Listing[Uncoded]:
    """Those with the most statements first. A field that is new is unknown for all."""
    check_page(limit)
    name = field.strip().casefold()
    if not name:
        raise InputError("The field has no name. Give one, such as pronoun.")
    if name in map(str.casefold, code_fields(db, "outlet_codes")):
        return _outlets(db, [field, "outlet"], limit, filters)
    known = {each.casefold(): of for of, names in field_names(db).items() for each in names}
    if name in known and (outlets or known[name] != "person" or name == "person"):
        raise InputError(
            f"{field!r} is a field of the {known[name]}, so it cannot be filled in for "
            f"{'outlets' if outlets else 'people'}. Give another name."
        )
    if outlets:
        return _outlets(db, ["outlet"], limit, filters)
    selection = Selection(db, filters)
    if name in known:
        found = find_field(
            selection, f"speaker_{name}" if name in CAPACITY_FIELDS else name, Of.STATEMENT
        )
        selection.require(Of.PERSON, f"{found.sql} IS NULL")
    rows, total = page_and_total(
        selection.run,
        f"""SELECT *, count(*) OVER () AS total FROM (
                SELECT p.id, p.name, p.aliases, p.descriptions, p.pronoun, min(s.key) AS first,
                    count(DISTINCT s.article) AS articles, count(DISTINCT s.original) AS statements
                FROM {STATEMENTS} JOIN standing_people p ON p.id = s.person
                WHERE {selection.statements()} GROUP BY p.id) p
            ORDER BY {MOST_QUOTED}""",
        limit,
    )
    examples = load_statements(db, {row["first"]: 1 for row in rows})
    uncoded = [
        Uncoded(
            **{name: row[name] for name in ("id", "name", "articles", "statements")},
            descriptions=tuple(json.loads(row["descriptions"])),
            example_sentence=one_line(example.sentence),
        )
        for row, example in zip(rows, examples, strict=True)
    ]
    return Listing(Uncoded, uncoded, total)


def _outlets(
    db: Connection, by: list[str], limit: int | None, filters: StatementFilters
) -> Listing[Uncoded]:
    uncoded = [
        Uncoded(id=None, name=outlet, articles=tally.articles, statements=tally.statements)
        for tally in count_statements(db, None, by, None, filters)
        for *code, outlet in [tally.group.values()]
        if outlet and tally.articles and not any(code)
    ]
    return Listing(Uncoded, uncoded[:limit], len(uncoded))
