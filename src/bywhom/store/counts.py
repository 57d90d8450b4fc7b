"""Counts of articles, statements and quoted people, by group."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection

from bywhom.filters import StatementFilters
from bywhom.results import NOBODY, Listing, Tally
from bywhom.store.listings import select_statements
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import check_page

Key = tuple[str | None, ...]

_SOURCE_TYPES = {
    "named": "person",
    "organisations": "organisation",
    "unnamed": "unnamed",
    "no_source": "none",
}
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DATE = re.compile(r"\d{4}(-\d\d){0,2}")


def count_statements(
    db: Connection,
    person: str | None,
    by: Sequence[str],
    limit: int | None,
    filters: StatementFilters,
) -> Listing[Tally]:
    check_page(limit)
    selection = select_statements(db, person, filters, by)
    chosen = f"{STATEMENTS} WHERE {selection.statements(keep_nameless=True)}"
    tallies = _tallies(selection)
    if not selection.narrows_speakers:  # the articles in which nobody speaks count too
        chosen = f"articles a WHERE {selection.own_articles()}"
        tallies = _with_every_article(selection, chosen, tallies)
    rows = _with_shares(tallies)
    ordered = [rows[key] for key in _ordered(rows)]
    return Listing(Tally, ordered[:limit], len(rows), matched=selection.matched(chosen))


def _tallies(selection: Selection) -> dict[Key, Tally]:
    chosen, unique = selection.totals(keep_nameless=True)
    by_type = ", ".join(
        f"""count(DISTINCT iif(s.source_type = '{value}', s.original, NULL))
            + sum(iif(s.source_type = '{value}', {unique}, 0)) AS {name}"""
        for name, value in _SOURCE_TYPES.items()
    )
    rows = selection.run(f"""
        SELECT {selection.group_columns("s.person", "s.person IS NULL")} {by_type},
            count(DISTINCT a.key) AS articles, count(DISTINCT s.person) AS people,
            count(DISTINCT s.original) + sum({unique}) AS statements
        FROM {chosen} GROUP BY {selection.group_names} NULL""")
    names = (*_SOURCE_TYPES, "articles", "statements", "people")
    tallies = (
        Tally(**{name: row[name] for name in names}, group=selection.group_of(row)) for row in rows
    )
    return {tuple(tally.group.values()): tally for tally in tallies}


def _with_every_article(
    selection: Selection, chosen: str, tallies: dict[Key, Tally]
) -> dict[Key, Tally]:
    rows = selection.run(f"""SELECT {selection.group_columns("NULL")} count(*) AS articles
                             FROM {chosen} GROUP BY {selection.group_names} NULL""")
    completed = {}
    for row in rows:
        group = selection.group_of(row)
        key = tuple(group.values())
        completed[key] = replace(tallies.get(key, Tally(group=group)), articles=row["articles"])
    return completed


def _is_known(key: Key) -> bool:
    return not key or key[-1] not in (None, NOBODY)


def _with_shares(tallies: dict[Key, Tally]) -> dict[Key, Tally]:
    """Among the rows that differ only in the last field. Those where it is unknown have none."""
    known = {key: tally for key, tally in tallies.items() if _is_known(key)}
    people: Counter[Key] = Counter()
    statements: Counter[Key] = Counter()
    for key, tally in known.items():
        people[key[:-1]] += tally.people
        statements[key[:-1]] += tally.statements
    return tallies | {
        key: replace(
            tally,
            share=_share(tally.people, people[key[:-1]]),
            statement_share=_share(tally.statements, statements[key[:-1]]),
        )
        for key, tally in known.items()
    }


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None


def _ordered(tallies: dict[Key, Tally]) -> list[Key]:
    """Field by field: dates and numbers in their own order, others largest first, unknown last."""
    sizes: Counter[Key] = Counter()
    for key, tally in tallies.items():
        for depth in range(len(key)):
            sizes[key[: depth + 1]] += tally.statements
    columns = [{*column} - {None, NOBODY} for column in zip(*tallies, strict=True)]
    are_dates = [all(_DATE.fullmatch(str(value)) for value in column) for column in columns]
    are_numbers = [all(_NUMBER.fullmatch(str(value)) for value in column) for column in columns]

    def rank(key: Key, depth: int) -> tuple[int, float, str]:
        if (value := key[depth]) is None or value == NOBODY:
            return 1, 0, value or ""
        if are_dates[depth]:
            return 0, 0, value
        return 0, float(value) if are_numbers[depth] else -sizes[key[: depth + 1]], value

    return sorted(tallies, key=lambda key: [rank(key, depth) for depth in range(len(key))])
