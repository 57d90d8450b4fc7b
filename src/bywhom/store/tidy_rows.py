"""The archive as tidy rows: one for each article, or each printing of a statement or opinion."""

from collections.abc import Iterator
from functools import cache, partial
from sqlite3 import Cursor
from typing import Any

from bywhom.filters import OPINION_CONFIDENCE
from bywhom.results import TOPIC
from bywhom.store.articles import FIRST_PRINTED
from bywhom.store.capacities import capacity_columns
from bywhom.store.excerpts import excerpt
from bywhom.store.extracts import Extract
from bywhom.store.fields import Of
from bywhom.store.listings import DENIAL, TRUE_TEXT
from bywhom.store.opinions import BEST_TELLING, ONE_OPINION
from bywhom.store.parties import party_label
from bywhom.store.selection import OPINIONS, STATEMENTS, Selection


def article_rows(extract: Extract) -> Cursor:
    codes = "SELECT json_group_object(field, value) FROM outlet_codes WHERE outlet = a.outlet"
    return extract.run(
        f"""SELECT id, title, date, outlet, given_outlet, author, url, section, story, status,
                json_patch(fields, ({codes})) AS fields, text
            FROM articles a JOIN texts ON article = key WHERE {extract.articles()} ORDER BY id"""
    )


def statement_rows(extract: Extract) -> Cursor:
    return extract.run(
        f"""SELECT s.id, a.id AS article, a.date, a.outlet, s.person, s.speaker, s.confidence,
                s.source, s.source_type, s.kind, s.polarity, s.hearsay,
                (SELECT id FROM standing_statements WHERE key = s.original) AS first_printing,
                s.start, s.end, {excerpt("s.cue_")} AS cue, {TRUE_TEXT} AS text,
                {excerpt("s.sentence_")} AS sentence,
                s.denial_start IS NOT NULL AS denied, {DENIAL} AS denial,
                {capacity_columns("s.person")}
            FROM {STATEMENTS}
            WHERE {extract.statements()} ORDER BY a.id, s.number"""
    )


def opinion_rows(extract: Extract) -> Cursor:
    return extract.run(
        f"""WITH counted AS (
                SELECT o.key, min({BEST_TELLING}) FROM {OPINIONS}
                WHERE {extract.opinions()} GROUP BY {ONE_OPINION})
            SELECT a.id AS article, a.date, a.outlet, o.holder_id, o.holder, o.target_id, o.target,
                o.polarity, o.confidence, o.key NOT IN (SELECT key FROM counted) AS reprint,
                (SELECT id FROM standing_statements WHERE key = o.statement) AS statement,
                o.start, o.end, {excerpt("o.")} AS text, {excerpt("o.sentence_")} AS sentence,
                o.id, o.reported_in IS NOT NULL AS hearsay, o.reported_by,
                {capacity_columns("o.holder_id")}
            FROM {OPINIONS}
            WHERE {extract.opinions()} ORDER BY a.id, o.key"""
    )


def discourse_rows(extract: Extract) -> Iterator[dict[str, Any]]:
    """Only the opinions that the listings count, and each topic under one name."""
    db = extract.db
    label = cache(partial(party_label, db))
    selection = Selection(db, {"subset": extract.subset}, rows=Of.OPINION)
    for row in selection.run(
        f"""WITH counted AS (
                SELECT o.key, min({BEST_TELLING}) FROM {OPINIONS}
                WHERE {selection.opinions()} AND o.confidence >= {OPINION_CONFIDENCE}
                GROUP BY {ONE_OPINION})
            SELECT o.id, o.holder_id, o.target_id, o.polarity = 'positive' AS agreement,
                o.confidence, a.date, a.outlet, a.id AS article,
                {excerpt("o.sentence_")} AS sentence, {capacity_columns("o.holder_id")}
            FROM {OPINIONS} WHERE o.key IN (SELECT key FROM counted)
            ORDER BY {FIRST_PRINTED}, o.start, o.id"""
    ):
        holder = "organisation" if row["holder_id"].startswith(TOPIC) else "person"
        yield {**row, holder: label(row["holder_id"]), "target": label(row["target_id"])}
