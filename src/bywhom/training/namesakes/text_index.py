"""A full-text index in memory, which answers hit queries as an archive does."""

import sqlite3
from collections.abc import Iterable

from bywhom.link.sightings import HitQuery, Hits


class TextIndex:
    def __init__(self, texts: Iterable[str]) -> None:
        self._db = sqlite3.connect(":memory:")
        self._db.execute(
            "CREATE VIRTUAL TABLE texts USING"
            " fts5(text, content='', tokenize='unicode61 remove_diacritics 2')"
        )
        self._db.executemany("INSERT INTO texts (text) VALUES (?)", ((text,) for text in texts))

    def articles(self, *phrases: str) -> frozenset[int]:
        """The numbers of the texts that hold all of the phrases."""
        quoted = ['"{}"'.format(phrase.replace('"', " ")) for phrase in phrases if phrase]
        query = " AND ".join(quoted) or '""'
        rows = self._db.execute("SELECT rowid FROM texts WHERE texts MATCH ?", (query,))
        return frozenset(number for (number,) in rows)

    def hits(self, queries: Iterable[HitQuery]) -> Hits:
        return {query: self.articles(*query) for query in queries}
