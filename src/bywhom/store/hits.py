"""Hit counts for the namesake model. Names are always quoted, so they can never be operators."""

import re
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from bywhom.link.sightings import HitQuery, Hits

_COMMON = 200  # articles; past this, matching a name again for each word is the slower way


def _phrase(words: str) -> str:
    return '"' + re.sub('["\0]', " ", words) + '"'


class HitCounter:
    """Which articles hold a name, in the archive and in a background archive."""

    def __init__(self, db: Connection, background: Connection | None = None) -> None:
        self._db = db
        self._background = background
        self._in_both: set[int] = set()
        if background:
            held = "SELECT 1 FROM articles WHERE fingerprint = ?"
            self._in_both = {
                key
                for key, fingerprint in background.execute("SELECT key, fingerprint FROM articles")
                if db.execute(held, (fingerprint,)).fetchone()
            }

    def answer(self, queries: Iterable[HitQuery]) -> Hits:
        words_of = defaultdict(list)
        for name, word in queries:
            words_of[name].append(word)
        hits = {}
        for name, words in words_of.items():
            named = self._matching(name)
            for word in words:
                if not word or not named:
                    hits[name, word] = named
                elif len(named) > _COMMON:
                    hits[name, word] = named & self._matching(word)
                else:
                    hits[name, word] = self._matching(name, word)
        return hits

    def _matching(self, *phrases: str) -> frozenset[int]:
        query = "SELECT rowid FROM text_index WHERE text_index MATCH ?"
        match = (" ".join(map(_phrase, phrases)),)
        found = [key for (key,) in self._db.execute(query, match)]
        if self._background:
            others = self._background.execute(query, match)
            found += [-key for (key,) in others if key not in self._in_both]
        return frozenset(found)
