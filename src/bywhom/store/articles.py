"""Finding and loading articles, and their sentences."""

import json
import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection

from bywhom.errors import NotFoundError
from bywhom.records import Article, Span

# Sorts the articles `a` by date, the undated last, and then by id.
FIRST_PRINTED = "coalesce(a.date, '~') || ' ' || a.id"
STORY = "coalesce(a.story, a.id)"  # an article is its own until reprints have been looked for


def find_article(db: Connection, article_id: str) -> int:
    row = db.execute("SELECT key FROM articles WHERE id = ?", (article_id,)).fetchone()
    if not row:
        raise NotFoundError(
            f"No article has the id {article_id!r}. To see the ids: bywhom articles ARCHIVE"
        )
    return row[0]


def text_of(db: Connection, article: int) -> str:
    return db.execute("SELECT text FROM texts WHERE article = ?", (article,)).fetchone()[0]


def spans_from(packed: str) -> tuple[Span, ...]:
    return tuple(Span(*span) for span in json.loads(packed))


def sentences_around(sentences: Sequence[Span], spans: Iterable[Span | None]) -> Span:
    starts, ends = zip(*filter(None, spans), strict=True)
    first, last = (
        sentences[max(bisect_right(sentences, at, key=lambda sentence: sentence.start) - 1, 0)]
        for at in (min(starts), max(ends) - 1)
    )
    return Span(first.start, max(last.end, *ends))


def load_article(db: Connection, article: int) -> Article:
    row = db.execute(
        "SELECT * FROM articles JOIN texts ON article = key WHERE key = ?", (article,)
    ).fetchone()
    return Article(
        **{name: row[name] for name in ("text", "id", "title", "date", "author", "url", "section")},
        outlet=row["given_outlet"],
        fields=json.loads(row["fields"]),
        given_mentions=spans_from(row["given_mentions"]),
    )


def source_files(db: Connection) -> Iterator[Path]:
    """The files that the articles came from, as they were named to `add`."""
    paths = (Path(row[0]) for row in db.execute("SELECT DISTINCT file FROM articles"))
    return (path for path in paths if not os.path.isdir(path))  # noqa: PTH112 (it never raises)
