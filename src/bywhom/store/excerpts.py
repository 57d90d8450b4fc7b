"""Stretches of an article's text, as evidence: without page furniture.

SQLite's own `substr` loads the whole text and counts through it for every row, so a listing of one
long article would take quadratic time.
"""

import re
from functools import lru_cache
from sqlite3 import Connection

from bywhom.language.furniture import hide_furniture

_TEXTS_REMEMBERED = 16


def excerpt(prefix: str, keep_offsets: bool = False) -> str:
    """SQL for the part of the article `a` between the columns named so, plus start and end."""
    return f"excerpt(a.key, a.digest, {prefix}start, {prefix}end, {int(keep_offsets)})"


def define_excerpt(db: Connection) -> None:
    @lru_cache(maxsize=_TEXTS_REMEMBERED)
    def load(article: int, _digest: str) -> tuple[str, str]:  # a revised text has another digest
        [text] = db.execute("SELECT text FROM texts WHERE article = ?", (article,)).fetchone()
        return text, hide_furniture(text)

    def cut(article: int, digest: str, start: int | None, end: int, keep: bool) -> str | None:
        if start is None:
            return None
        written, shown = (text[start:end] for text in load(article, digest))
        return shown if keep or shown == written else re.sub(" {2,}", " ", shown)

    db.create_function("excerpt", 5, cut)
