"""The archive as tidy rows: one for each article, or each printing of a statement or opinion."""

from sqlite3 import Connection, Cursor

from bywhom.store.listings import STATEMENTS
from bywhom.store.opinions import HOLDER_ID, OPINIONS, STANDING, TARGET_ID
from bywhom.store.selection import CONFIDENCE, STATEMENT_FIELDS, excerpt


def article_rows(db: Connection) -> Cursor:
    return db.execute(
        """SELECT id, title, date, outlet, given_outlet, author, url, section, story, status,
               fields, text
           FROM articles JOIN texts ON article = key ORDER BY id"""
    )


def statement_rows(db: Connection) -> Cursor:
    return db.execute(
        f"""SELECT s.id, a.id AS article, a.date, a.outlet, p.id AS person, p.name AS speaker,
                {CONFIDENCE} AS confidence, {STATEMENT_FIELDS["source"]} AS source,
                {STATEMENT_FIELDS["source_type"]} AS source_type, s.kind, s.polarity,
                s.parent IS NOT NULL AS hearsay, first.id AS first_printing, s.start, s.end,
                {excerpt("s.cue_")} AS cue, s.words AS text,
                {excerpt("s.sentence_")} AS sentence
            FROM {STATEMENTS} JOIN texts t ON t.article = a.key
            LEFT JOIN statements first ON first.key = s.original
            WHERE NOT s.dismissed ORDER BY a.id, s.number"""
    )


def opinion_rows(db: Connection) -> Cursor:
    return db.execute(
        f"""SELECT a.id AS article, a.date, a.outlet,
                {HOLDER_ID} AS holder_id, coalesce(p.name, o.holder_label) AS holder,
                {TARGET_ID} AS target_id, coalesce(q.name, o.target_label) AS target,
                o.polarity, round(o.confidence, 2) AS confidence, o.original != o.key AS reprint,
                s.id AS statement, o.start, o.end, {excerpt("o.")} AS text,
                {excerpt("o.sentence_")} AS sentence
            FROM {OPINIONS} JOIN texts t ON t.article = a.key
            LEFT JOIN statements s ON s.article = o.article AND s.number = o.statement
            WHERE {STANDING} ORDER BY a.id, o.key"""
    )
