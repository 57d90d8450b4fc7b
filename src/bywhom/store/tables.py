"""The archive as tidy rows: one for each article, or each printing of a statement or opinion."""

from sqlite3 import Cursor

from bywhom.store.capacities import capacity_columns
from bywhom.store.excerpts import excerpt
from bywhom.store.extracts import Extract
from bywhom.store.listings import DENIAL, TRUE_TEXT
from bywhom.store.opinions import BEST_TELLING, ONE_OPINION
from bywhom.store.selection import OPINIONS, STATEMENTS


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
