"""Listings of people, statements and articles."""

import json
from collections.abc import Sequence
from dataclasses import fields
from sqlite3 import Connection, Row
from typing import Any

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.language.terms import Term, matched_words
from bywhom.results import ArticleSummary, Listing, Person, Said
from bywhom.store.articles import FIRST_PRINTED, spans_from, text_of
from bywhom.store.capacities import capacity_columns
from bywhom.store.excerpts import excerpt
from bywhom.store.fields import Of
from bywhom.store.namesakes import HAS_SHARED_NAME, LIKELIEST_NAMESAKES, WITH_DOUBTS
from bywhom.store.people import IS_RESOLVED, MOST_QUOTED, ids_matching, person_from
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import all_of, check_page, page, page_and_total

# A statement's words with its denial, since "taking bribes" alone would be false of whoever denied
# it. For `s` and its article `a`.
DENIAL = excerpt("s.denial_")
TRUE_TEXT = f"""CASE WHEN s.denial_end <= s.start THEN {DENIAL} || ' ' || s.words
    WHEN s.denial_start IS NULL OR instr(s.words, {DENIAL}) THEN s.words
    ELSE {DENIAL} || ': ' || s.words END"""

_NAMED = "standing_namings g JOIN articles a ON a.key = g.article"

_PEOPLE_ORDERS = {
    "statements": MOST_QUOTED,
    "articles": f"p.articles DESC, {MOST_QUOTED}",
    "name": f"p.name COLLATE NOCASE, {MOST_QUOTED}",
}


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
    selection = Selection(db, filters, by)
    conditions = [HAS_SHARED_NAME] * namesakes
    if name is not None:
        conditions.append(f"p.id IN {selection.listed(ids_matching(db, name))}")
    chosen = f"FROM standing_people p WHERE {all_of([*conditions, IS_RESOLVED])}"
    if selection.is_default:  # each person's summary has these counts
        query = f"SELECT * {chosen} ORDER BY {order}"
        if namesakes:
            query = f"""{WITH_DOUBTS}
                SELECT p.* FROM standing_people p LEFT JOIN doubts USING (name)
                WHERE {all_of(conditions)} ORDER BY {LIKELIEST_NAMESAKES}, {order}"""
        found = selection.run(f"{query} {page(limit, offset)}").fetchall()
        total = selection.run(f"SELECT count(*) {chosen}").fetchone()[0]
    else:
        if conditions:
            selection.require(Of.PERSON, f"{{person}} IN (SELECT id {chosen})")
        found, total = _people_recounted(selection, order, limit, offset)
    people = [person_from(db, row, selection.group_of(row)) for row in found]
    counted = f"{_NAMED} WHERE {selection.people('g.person')}"
    if selection.narrows_statements:
        counted = f"{STATEMENTS} WHERE s.person IS NOT NULL AND {selection.statements()}"
    return Listing(Person, people, total, matched=selection.matched(counted))


def most_quoted(selection: Selection, limit: int) -> list[Person]:
    rows, _ = _people_recounted(selection, MOST_QUOTED, limit, 0)
    return [person_from(selection.db, row) for row in rows if row["statements"]]


def _people_recounted(
    selection: Selection, order: str, limit: int | None, offset: int
) -> tuple[list[Row], int]:
    """Count only what passes the filters. The limit applies within each group."""
    check_page(limit, offset)
    groups = selection.group_names
    article = "s.article" if selection.narrows_statements else "NULL"
    spoken, unique = selection.totals()
    found = f"""SELECT {selection.group_columns("s.person")}
                    s.person, {article} AS article, s.original, {unique} AS others
                FROM {spoken} AND s.person IS NOT NULL"""
    if not selection.narrows_statements:  # their articles are all those that name them
        found += f"""
            UNION ALL SELECT {selection.group_columns("g.person")} g.person, g.article, NULL, 0
            FROM {_NAMED} WHERE {selection.people("g.person")}"""
    rows = selection.run(f"""
        WITH counted AS (
            SELECT {groups} person AS id, count(DISTINCT article) AS articles,
                count(DISTINCT original) + sum(others) AS statements,
                (SELECT name FROM standing_people WHERE id = person) AS name
            FROM ({found}) GROUP BY {groups} person),
        ranked AS (
            SELECT *, count(*) OVER () AS total,
                row_number() OVER (PARTITION BY {groups} NULL ORDER BY {order})
                    - {selection.bind(offset)} AS place
            FROM counted p WHERE {IS_RESOLVED})
        SELECT ranked.*, aliases, descriptions, pronoun FROM ranked JOIN standing_people USING (id)
        WHERE place BETWEEN 1 AND coalesce({selection.bind(limit)}, place)
        ORDER BY {groups} place""").fetchall()
    if not rows and (offset or limit == 0):
        return [], _people_recounted(selection, order, 1, 0)[1]
    return rows, rows[0]["total"] if rows else 0


def select_statements(
    db: Connection, person: str | None, filters: StatementFilters, by: Sequence[str] = ()
) -> Selection:
    selection = Selection(db, filters, by)
    if person is not None:
        selection.require(Of.PERSON, f"{{person}} = {selection.bind(person)}")
    return selection


def list_statements(
    db: Connection, person: str | None, limit: int | None, offset: int, filters: StatementFilters
) -> Listing[Said]:
    selection = select_statements(db, person, filters)
    chosen = f"{STATEMENTS} WHERE {selection.statements()}"
    # An article's keys are in the order of its text. `count(*) OVER ()` would double the time.
    query = f"""
        WITH once AS (
            SELECT s.key, min({FIRST_PRINTED}) AS first, count(*) AS printed
            FROM {chosen} GROUP BY s.original)
        SELECT key, printed, (SELECT count(*) FROM once) AS total FROM once ORDER BY first, key"""
    rows, total = page_and_total(selection.run, query, limit, offset)
    statements = load_statements(db, {row["key"]: row["printed"] for row in rows}, selection.terms)
    return Listing(Said, statements, total, matched=selection.matched(chosen))


def load_statements(
    db: Connection,
    printed: dict[int, int],
    terms: Sequence[Term] = (),
    table: str = "standing_statements",
) -> list[Said]:
    """`printed` holds the keys, in the order wanted, and how often each was printed."""
    rows = db.execute(
        f"""SELECT s.key, s.id, a.date, a.outlet, s.speaker, s.person, s.confidence, s.source,
                s.source_type, s.kind, s.polarity, s.hearsay, {excerpt("s.cue_")} AS cue,
                {DENIAL} AS denial, {TRUE_TEXT} AS text, a.id AS article, a.title, a.url,
                s.content, {excerpt("s.sentence_", keep_offsets=True)} AS sentence,
                s.sentence_start,
                {capacity_columns("s.person")}
            FROM {table} s JOIN articles a ON a.key = s.article
            WHERE s.key IN (SELECT value FROM json_each(?))""",
        (json.dumps(list(printed)),),
    )
    loaded = {}
    for row in rows:
        values: dict[str, Any] = dict(
            row,
            content=spans_from(row["content"]),
            hearsay=bool(row["hearsay"]),
            printed=printed[row["key"]],
            matched=matched_words(terms, row["sentence"]),
        )
        loaded[values.pop("key")] = values
    return [Said(**loaded[key]) for key in printed]


def list_articles(
    db: Connection, person: str | None, limit: int | None, offset: int, filters: StatementFilters
) -> Listing[ArticleSummary]:
    selection = Selection(db, filters)
    if person:
        named_in = f"SELECT article FROM standing_sightings WHERE person = {selection.bind(person)}"
        selection.require(Of.ARTICLE, f"a.key IN ({named_in})")
    columns = [field.name for field in fields(ArticleSummary) if field.name != "matched"]
    chosen = f"articles a WHERE {selection.articles()}"
    rows = selection.run(
        f"""SELECT key, {", ".join(columns)} FROM {chosen}
            ORDER BY {FIRST_PRINTED} {page(limit, offset)}"""
    )
    terms = selection.terms

    def summary(row: Row) -> ArticleSummary:
        text = f"{row['title'] or ''}\n{text_of(db, row['key'])}" if terms else ""
        own = {name: row[name] for name in columns}
        return ArticleSummary(**own, matched=matched_words(terms, text))

    total = selection.run(f"SELECT count(*) FROM {chosen}").fetchone()[0]
    return Listing(ArticleSummary, map(summary, rows), total, matched=selection.matched(chosen))


def list_outlets(db: Connection) -> list[str]:
    rows = db.execute("SELECT DISTINCT outlet FROM articles WHERE outlet IS NOT NULL ORDER BY 1")
    return sorted((outlet for (outlet,) in rows), key=str.casefold)
