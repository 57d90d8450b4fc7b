"""Listings of people, statements and articles, and counts of them."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from sqlite3 import Connection, Row
from typing import Any

from bywhom.errors import InputError
from bywhom.filters import Filters, StatementFilters
from bywhom.results import ArticleSummary, Listing, Person, Said, Tally
from bywhom.store.articles import FIRST_PRINTED, spans_from
from bywhom.store.namesakes import HAS_SHARED_NAME, LIKELIEST_NAMESAKES, WITH_SECOND_ROLES
from bywhom.store.people import MOST_QUOTED, ids_matching, person_from
from bywhom.store.selection import (
    ARTICLE_FIELDS,
    CONFIDENCE,
    PERSON_FIELDS,
    STATEMENT_FIELDS,
    Selection,
    excerpt,
    page,
    page_and_total,
)

_CHAIN = "LEFT JOIN chains c ON c.article = s.article AND c.chain = s.chain"
_SPEAKER = """LEFT JOIN sightings g ON g.key = s.sighting
    LEFT JOIN people p ON p.id = g.person AND NOT p.dismissed"""
STATEMENTS = f"statements s JOIN articles a ON a.key = s.article {_CHAIN} {_SPEAKER}"
_PEOPLE_ORDERS = {
    "statements": MOST_QUOTED,
    "articles": f"p.articles DESC, {MOST_QUOTED}",
    "name": f"p.name COLLATE NOCASE, {MOST_QUOTED}",
}


def _select_statements(db: Connection, filters: StatementFilters) -> Selection:
    selection = Selection(db, ARTICLE_FIELDS | PERSON_FIELDS | STATEMENT_FIELDS)
    selection.filter_statements(filters)
    return selection


def _chain_if_used(selection: Selection) -> str:
    """SQLite would look up each statement's chain even for a count that makes no use of it."""
    return _CHAIN if selection.uses("c") else ""


def _from_articles(selection: Selection) -> str:
    """Left to itself, SQLite tests a condition on the article once for every statement."""
    return "articles a CROSS JOIN" if selection.uses("a") else "articles a JOIN"


def _standing_statements(selection: Selection, person: str | None) -> str:
    """The tables of the statements that were not dismissed: all of them, or one person's."""
    chain = _chain_if_used(selection)
    if person is None:
        return f"""{_from_articles(selection)} statements s
            ON s.article = a.key AND NOT s.dismissed {chain} {_SPEAKER}"""
    # They speak where they are named, and where a correction has given them a statement.
    speaker = selection.bind(person)
    corrected = f"""statements
        WHERE article IN (SELECT article FROM anchors WHERE role = 'statement')
        AND (SELECT person FROM sightings WHERE key = sighting) = {speaker}"""
    places = f"""SELECT key AS sighting, article FROM sightings WHERE person = {speaker}
        UNION SELECT sighting, article FROM {corrected}"""
    # Any other sighting has statements in its own article only, so the index is all that is read.
    is_here = f"place.sighting NOT IN (SELECT sighting FROM {corrected}) OR +s.article = a.key"
    return f"""people p CROSS JOIN ({places}) place ON p.id = {speaker}
        CROSS JOIN articles a ON a.key = place.article
        CROSS JOIN statements s
            ON s.sighting = place.sighting AND s.dismissed = 0 AND ({is_here}) {chain}"""


def list_people(
    db: Connection,
    name: str | None,
    namesakes: bool,
    by: Sequence[str],
    limit: int | None,
    filters: StatementFilters,
    sort: str = "statements",
    offset: int = 0,
) -> Listing[Person]:
    if (order := _PEOPLE_ORDERS.get(sort)) is None:
        raise InputError(
            f"People cannot be sorted by {sort!r}. Sort by: {', '.join(_PEOPLE_ORDERS)}."
        )
    selection = _select_statements(db, filters)
    selection.group_by(by)
    summarised = selection.is_everything
    selection.require("NOT p.dismissed")
    if name is not None:
        ids = selection.bind(json.dumps(ids_matching(db, name)))
        selection.require(f"p.id IN (SELECT value FROM json_each({ids}))")
    if namesakes:
        selection.require(HAS_SHARED_NAME)
    if summarised:
        rows = f"FROM people p WHERE {selection.where}"
        query = f"SELECT * {rows} ORDER BY {order}"
        if namesakes:
            query = f"""{WITH_SECOND_ROLES}
                SELECT p.* FROM people p LEFT JOIN second_roles USING (name)
                WHERE {selection.where} ORDER BY {LIKELIEST_NAMESAKES}, {order}"""
        found = selection.run(f"{query} {page(limit, offset)}").fetchall()
        total = selection.run(f"SELECT count(*) {rows}").fetchone()[0]
    else:
        found, total = _people_recounted(selection, order, limit, offset)
    return Listing(Person, [person_from(db, row, selection.group_of(row)) for row in found], total)


def _people_recounted(
    selection: Selection, order: str, limit: int | None, offset: int
) -> tuple[list[Row], int]:
    """Count only what passes the filters. The limit applies within each group."""
    groups = selection.group_names
    columns = f"{selection.group_columns} p.id, p.name, g.article"
    found = f"""SELECT {columns}, s.original FROM {_standing_statements(selection, None)}
                WHERE {selection.where}"""
    if not selection.uses("s") and not selection.uses("c"):  # the named but unquoted count too
        found += f"""
            UNION ALL SELECT {columns}, NULL
            FROM {_from_articles(selection)} sightings g ON g.article = a.key
            JOIN people p ON p.id = g.person WHERE {selection.where}
            AND NOT EXISTS (SELECT 1 FROM statements WHERE sighting = g.key AND dismissed = 0)"""
    rows = selection.run(f"""
        WITH counted AS (
            SELECT {groups} id, name, count(DISTINCT article) AS articles,
                count(DISTINCT original) AS statements
            FROM ({found}) GROUP BY {groups} id),
        ranked AS (
            SELECT *, count(*) OVER () AS total,
                row_number() OVER (PARTITION BY {groups} NULL ORDER BY {order})
                    - {selection.bind(offset)} AS place
            FROM counted p)
        SELECT ranked.*, aliases, descriptions, pronoun FROM ranked JOIN people USING (id)
        WHERE place BETWEEN 1 AND coalesce({selection.bind(limit)}, place)
        ORDER BY {groups} place""").fetchall()
    if not rows and (offset or limit == 0):
        return [], _people_recounted(selection, order, 1, 0)[1]
    return rows, rows[0]["total"] if rows else 0


def list_statements(
    db: Connection, person: str | None, limit: int | None, offset: int, filters: StatementFilters
) -> Listing[Said]:
    selection = _select_statements(db, filters)
    # An article's keys are in the order of its text. `count(*) OVER ()` would double the time.
    query = f"""
        WITH once AS MATERIALIZED (
            SELECT s.key, min({FIRST_PRINTED}) AS first, count(*) AS printed
            FROM {_standing_statements(selection, person)} WHERE {selection.where}
            GROUP BY s.original, p.id)
        SELECT key, printed, (SELECT count(*) FROM once) AS total FROM once ORDER BY first, key"""
    rows, total = page_and_total(selection.run, query, limit, offset)
    statements = load_statements(db, {row["key"]: row["printed"] for row in rows})
    return Listing(Said, statements, total)


def load_statements(db: Connection, printed: dict[int, int]) -> list[Said]:
    """`printed` holds the keys, in the order wanted, and how often each was printed."""
    rows = db.execute(
        f"""SELECT s.key, s.id, a.date, a.outlet, p.name AS speaker, p.id AS person,
                {CONFIDENCE} AS confidence, {STATEMENT_FIELDS["source"]} AS source,
                {STATEMENT_FIELDS["source_type"]} AS source_type, s.kind, s.polarity,
                s.parent IS NOT NULL AS hearsay, {excerpt("s.cue_")} AS cue,
                s.words AS text, a.id AS article, a.title, a.url, s.content,
                {excerpt("s.sentence_")} AS sentence
            FROM {STATEMENTS} JOIN texts t ON t.article = a.key
            WHERE s.key IN (SELECT value FROM json_each(?))""",
        (json.dumps(list(printed)),),
    )
    loaded: dict[int, dict[str, Any]] = {}
    for row in rows:
        values = dict(
            row,
            content=spans_from(row["content"]),
            hearsay=bool(row["hearsay"]),
            printed=printed[row["key"]],
        )
        del values["key"]
        loaded[row["key"]] = values
    return [Said(**loaded[key]) for key in printed]


def list_articles(
    db: Connection, person: str | None, limit: int | None, offset: int, filters: Filters
) -> Listing[ArticleSummary]:
    selection = Selection(db, ARTICLE_FIELDS)
    selection.filter(filters)
    if person:
        named_in = f"SELECT article FROM sightings WHERE person = {selection.bind(person)}"
        selection.require(f"a.key IN ({named_in})")
    columns = ", ".join(field.name for field in fields(ArticleSummary))
    articles = f"FROM articles a WHERE {selection.where}"
    rows = selection.run(
        f"SELECT {columns} {articles} ORDER BY {FIRST_PRINTED} {page(limit, offset)}"
    )
    found = [ArticleSummary(**dict(row)) for row in rows]
    return Listing(
        ArticleSummary, found, selection.run(f"SELECT count(*) {articles}").fetchone()[0]
    )


def list_outlets(db: Connection) -> list[str]:
    rows = db.execute("SELECT DISTINCT outlet FROM articles WHERE outlet IS NOT NULL ORDER BY 1")
    return sorted((outlet for (outlet,) in rows), key=str.casefold)


def count_statements(
    db: Connection, person: str | None, by: Sequence[str], filters: StatementFilters
) -> Listing[Tally]:
    selection = _select_statements(db, filters)
    selection.group_by(by)
    if person or any(map(selection.uses, "scp")):
        tables = _standing_statements(selection, person)
    else:  # the articles in which nobody speaks count too
        tables = f"""articles a
            LEFT JOIN statements s ON s.article = a.key AND NOT s.dismissed {_SPEAKER}"""
    groups = selection.group_names
    rows = selection.run(f"""
        SELECT {selection.group_columns} count(DISTINCT a.key) AS articles,
            count(DISTINCT s.original) AS statements, count(DISTINCT p.id) AS people,
            count(DISTINCT iif(p.id IS NULL, NULL, s.original)) AS named
        FROM {tables} WHERE {selection.where}
        GROUP BY {groups} NULL ORDER BY {groups} NULL""").fetchall()

    def outer_group(row: Row) -> tuple[str | None, ...]:
        return tuple(selection.group_of(row).values())[:-1]

    people: Counter[tuple[str | None, ...]] = Counter()
    for row in rows:
        people[outer_group(row)] += row["people"]
    tallies = [
        Tally(
            articles=row["articles"],
            statements=row["statements"],
            unnamed=row["statements"] - row["named"],
            people=row["people"],
            share=round(row["people"] / whole, 3) if (whole := people[outer_group(row)]) else None,
            group=selection.group_of(row),
        )
        for row in rows
    ]
    return Listing(Tally, tallies)
