"""One quotation across the stories of an archive, whether or not it was found as a statement."""

from collections.abc import Iterator
from sqlite3 import Connection, Row
from typing import Any

from bywhom.errors import NotFoundError
from bywhom.filters import Filters
from bywhom.language.furniture import hide_furniture
from bywhom.link.quotations import Quotation, Telling
from bywhom.records import Span
from bywhom.results import Listing, Version
from bywhom.store.articles import FIRST_PRINTED, STORY, sentences_around, spans_from
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import check_page
from bywhom.store.statement_ids import is_statement_id
from bywhom.wording import one_line


def trace_quotation(
    db: Connection, words: str, limit: int | None, offset: int, filters: Filters
) -> Listing[Version]:
    check_page(limit, offset)
    selection = Selection(db, filters, allowed=Filters)
    quotation = Quotation(_words_of(db, words) if is_statement_id(words) else words)
    stories: dict[str, list[tuple[Row, Telling, Row | None]]] = {}
    for article in _candidates(selection, quotation):
        tellings = (
            (article, telling, _statement_at(db, article["key"], telling.span))
            for telling in quotation.tellings(article["text"])
        )
        passing = [each for each in tellings if _passes(selection, each[2])]
        if passing:  # the fullest, and then one that has a speaker
            best = max(
                passing, key=lambda each: (each[1].overlap, bool(each[2] and each[2]["person"]))
            )
            stories.setdefault(article["story"], []).append(best)
    shown = list(stories.values())[offset:][:limit]
    return Listing(Version, [_version(*each[0], len(each)) for each in shown], len(stories))


def _words_of(db: Connection, statement: str) -> str:
    query = "SELECT words FROM standing_statements WHERE id = ?"
    if row := db.execute(query, (statement.strip(),)).fetchone():
        return row[0]
    raise NotFoundError(
        f"No statement has the id {statement!r}. To see the ids: bywhom said ARCHIVE PERSON"
    )


def _candidates(selection: Selection, quotation: Quotation) -> Iterator[Row]:
    phrases = selection.bind(" OR ".join(f'"{phrase}"' for phrase in quotation.phrases))
    keys = selection.run(f"""
        SELECT a.key FROM articles a WHERE a.key IN (SELECT rowid FROM text_index({phrases}))
        AND {selection.own_articles()} ORDER BY {FIRST_PRINTED}""")
    for (key,) in keys.fetchall():
        yield selection.db.execute(
            f"""SELECT a.key, a.id, a.date, a.outlet, a.title, a.url, t.text, n.sentences,
                   {STORY} AS story
               FROM articles a JOIN texts t ON t.article = a.key
               LEFT JOIN analyses n ON n.article = a.key WHERE a.key = ?""",
            (key,),
        ).fetchone()


def _statement_at(db: Connection, article: int, span: Span) -> Row | None:
    """The innermost that holds most of the words, as one speaker may quote another."""
    return db.execute(
        """SELECT key, id, person, speaker, source FROM standing_statements
           WHERE article = :article AND 2 * (min(end, :end) - max(start, :start)) >= :end - :start
           ORDER BY end - start, number LIMIT 1""",
        {"article": article, **span._asdict()},
    ).fetchone()


def _passes(selection: Selection, statement: Row | None) -> bool:
    """Words that are in no statement cannot pass a filter on statements or their speakers."""
    if not selection.narrows_speakers or statement is None:
        return not selection.narrows_speakers
    query = (
        f"SELECT 1 FROM {STATEMENTS} WHERE s.key = {statement['key']} AND {selection.statements()}"
    )
    return selection.run(query).fetchone() is not None


def _version(article: Row, telling: Telling, statement: Row | None, printed: int) -> Version:
    sentences = spans_from(article["sentences"] or "[]") or [telling.span]
    said: dict[str, Any] = dict(statement or {})
    return Version(
        **{name: article[name] for name in ("date", "outlet", "story", "title", "url")},
        speaker=said.get("speaker"),
        person=said.get("person"),
        source=said.get("source"),
        wording=one_line(telling.span.of(article["text"])),
        overlap=round(telling.overlap, 2),
        sentence=sentences_around(sentences, [telling.span]).of(hide_furniture(article["text"])),
        statement=said.get("id"),
        printed=printed,
        article=article["id"],
        span=telling.span,
    )
