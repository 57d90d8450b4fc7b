"""Listings of people, statements and articles, and counts of them."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from sqlite3 import Connection, Row
from typing import Any

from bywhom.filters import Filters, StatementFilters
from bywhom.results import ArticleSummary, Listing, Person, Said, Tally
from bywhom.store.articles import FIRST_PRINTED, spans_from
from bywhom.store.people import MOST_QUOTED, ids_matching, person_from
from bywhom.store.selection import (
    ARTICLE_FIELDS,
    CONFIDENCE,
    PERSON_FIELDS,
    STATEMENT_FIELDS,
    Selection,
    excerpt,
    page,
)

_CHAIN = "LEFT JOIN chains c ON c.article = s.article AND c.chain = s.chain"
_SPEAKER = f"""{_CHAIN} LEFT JOIN sightings g ON g.key = s.sighting
    LEFT JOIN people p ON p.id = g.person AND NOT p.dismissed"""
STATEMENTS = f"statements s JOIN articles a ON a.key = s.article {_SPEAKER}"


def _select_statements(db: Connection, filters: StatementFilters) -> Selection:
    selection = Selection(db, ARTICLE_FIELDS | PERSON_FIELDS | STATEMENT_FIELDS)
    selection.filter_statements(filters)
    return selection


def _spoken_by(selection: Selection, person: str | None) -> None:
    selection.require("NOT s.dismissed")
    if person:
        own = f"SELECT key FROM sightings WHERE person = {selection.bind(person)}"
        selection.require(f"s.sighting IN ({own})")


def list_people(
    db: Connection,
    name: str | None,
    namesakes: bool,
    by: Sequence[str],
    limit: int | None,
    filters: StatementFilters,
) -> Listing[Person]:
    selection = _select_statements(db, filters)
    selection.group_by(by)
    summarised = selection.is_everything
    selection.require("NOT p.dismissed")
    if name is not None:
        ids = selection.bind(json.dumps(ids_matching(db, name)))
        selection.require(f"p.id IN (SELECT value FROM json_each({ids}))")
    if namesakes:
        selection.require("""p.id IN (
            SELECT person FROM person_names WHERE usual AND folded IN (
                SELECT folded FROM person_names JOIN people ON id = person
                WHERE usual AND NOT dismissed AND instr(folded, ' ')
                GROUP BY folded HAVING count(*) > 1))""")
    if summarised:
        rows = f"FROM people p WHERE {selection.where}"
        order = MOST_QUOTED
        if namesakes:  # side by side
            order = f"sum(p.articles) OVER (PARTITION BY p.name) DESC, p.name, {order}"
        found = selection.run(f"SELECT * {rows} ORDER BY {order} {page(limit)}").fetchall()
        total = selection.run(f"SELECT count(*) {rows}").fetchone()[0]
    else:
        found, total = _people_recounted(selection, limit)
    return Listing(Person, [person_from(db, row, selection.group_of(row)) for row in found], total)


def _people_recounted(selection: Selection, limit: int | None) -> tuple[list[Row], int]:
    """Count only what passes the filters. The limit applies within each group."""
    groups = selection.group_names
    chain = _CHAIN if selection.uses("c") else ""
    if selection.uses("s") or chain:
        selection.require("s.key IS NOT NULL")
    rows = selection.run(f"""
        WITH counted AS (
            SELECT {selection.group_columns} p.id, p.name, p.aliases, p.descriptions, p.pronoun,
                count(DISTINCT g.article) AS articles, count(DISTINCT s.original) AS statements
            FROM people p JOIN sightings g ON g.person = p.id
            LEFT JOIN statements s ON s.sighting = g.key AND s.dismissed = 0 {chain}
            JOIN articles a ON a.key = coalesce(s.article, g.article)
            WHERE {selection.where} GROUP BY {groups} p.id),
        ranked AS (
            SELECT *, count(*) OVER () AS total,
                row_number() OVER (PARTITION BY {groups} NULL ORDER BY {MOST_QUOTED}) AS place
            FROM counted p)
        SELECT * FROM ranked WHERE place <= coalesce({selection.bind(limit)}, place)
        ORDER BY {groups} place""").fetchall()
    return rows, rows[0]["total"] if rows else 0


def list_statements(
    db: Connection, person: str | None, limit: int | None, offset: int, filters: StatementFilters
) -> Listing[Said]:
    selection = _select_statements(db, filters)
    _spoken_by(selection, person)
    rows = selection.run(f"""
        SELECT s.key, min({FIRST_PRINTED}) AS first, count(*) AS printed, count(*) OVER () AS total
        FROM {STATEMENTS} WHERE {selection.where}
        GROUP BY s.original, p.id ORDER BY first, s.number {page(limit, offset)}""").fetchall()
    statements = load_statements(db, {row["key"]: row["printed"] for row in rows})
    return Listing(Said, statements, rows[0]["total"] if rows else 0)


def load_statements(db: Connection, printed: dict[int, int]) -> list[Said]:
    """`printed` holds the keys, in the order wanted, and how often each was printed."""
    rows = db.execute(
        f"""SELECT s.key, s.id, a.date, a.outlet, p.name AS speaker, p.id AS person,
                {CONFIDENCE} AS confidence, {STATEMENT_FIELDS["source"]} AS source,
                {STATEMENT_FIELDS["source_type"]} AS source_type, s.kind, s.polarity,
                s.words AS text, a.id AS article, a.title, a.url, s.content,
                {excerpt("s.sentence_")} AS sentence
            FROM {STATEMENTS} JOIN texts t ON t.article = a.key
            WHERE s.key IN (SELECT value FROM json_each(?))""",
        (json.dumps(list(printed)),),
    )
    loaded: dict[int, dict[str, Any]] = {}
    for row in rows:
        values = dict(row, content=spans_from(row["content"]), printed=printed[row["key"]])
        loaded[values.pop("key")] = values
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


def count_statements(
    db: Connection, person: str | None, by: Sequence[str], filters: StatementFilters
) -> Listing[Tally]:
    selection = _select_statements(db, filters)
    selection.group_by(by)
    if person or any(map(selection.uses, "scp")):
        _spoken_by(selection, person)
        tables = STATEMENTS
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
