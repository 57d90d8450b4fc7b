"""Reprints: articles as stories, and statements and opinions under their first printing."""

import json
from collections.abc import Hashable, Iterable
from itertools import groupby
from sqlite3 import Connection

from bywhom.link.reprints import are_reprints, same_wording
from bywhom.store.articles import FIRST_PRINTED, text_of
from bywhom.store.entries import extend_to_reprints
from bywhom.store.excerpts import excerpt
from bywhom.store.pending import mark_touched, mark_unprojected

# A key that boilerplate gives to thousands of articles must not make the search quadratic.
_CANDIDATES_PER_KEY = 12


def find_story(db: Connection, article: int) -> None:
    """Join the article to the stories of those that it reprints."""
    db.execute("UPDATE articles SET story = id WHERE key = ?", (article,))
    text = text_of(db, article)
    stories = set()
    for candidate in _candidates(db, article):
        story = _story_of(db, candidate)
        if story and story not in stories and are_reprints(text, text_of(db, candidate)):
            stories.add(story)
    if stories:
        _unite(db, sorted(stories | {_story_of(db, article)}))


def leave_story(db: Connection, article: int) -> None:
    """Have its story found again: it may be the first printing, or the link between two others."""
    query = "SELECT key FROM articles WHERE story = (SELECT story FROM articles WHERE key = ?)"
    for (printing,) in db.execute(query, (article,)).fetchall():
        mark_touched(db, printing)
        db.execute("UPDATE articles SET story = NULL WHERE key = ?", (printing,))
        for table in ("found_statements", "found_opinions"):
            db.execute(f"UPDATE {table} SET original = key WHERE article = ?", (printing,))


def _story_of(db: Connection, article: int) -> str:
    return db.execute("SELECT story FROM articles WHERE key = ?", (article,)).fetchone()[0]


def _candidates(db: Connection, article: int) -> list[int]:
    rows = db.execute(
        """SELECT DISTINCT other.article FROM reprint_keys own, reprint_keys other
           WHERE own.article = :article AND other.hash = own.hash AND other.article IN (
               SELECT article FROM reprint_keys WHERE hash = own.hash AND article < :article
               ORDER BY article DESC LIMIT :most)
           UNION SELECT other.article FROM reprint_keys own, reprint_keys other
           WHERE own.article = :article AND other.hash = own.hash AND other.article IN (
               SELECT article FROM reprint_keys WHERE hash = own.hash AND article > :article
               ORDER BY article LIMIT :most)
           ORDER BY 1""",
        {"article": article, "most": _CANDIDATES_PER_KEY},
    )
    return [row[0] for row in rows]


def _unite(db: Connection, stories: list[str]) -> None:
    values = {"stories": json.dumps(stories)}
    listed = "(SELECT value FROM json_each(:stories))"
    values["first"] = db.execute(
        f"SELECT min({FIRST_PRINTED}), id FROM articles a WHERE id IN {listed}", values
    ).fetchone()[1]
    db.execute(
        f"UPDATE articles SET story = :first WHERE story IN {listed} AND story != :first", values
    )
    db.execute("INSERT OR IGNORE INTO pending_stories VALUES (:first)", values)


def mark_originals(db: Connection, story: str) -> None:
    """Point each statement and opinion of a story at its first printing."""
    for table, wording in (
        ("found_statements", "f.words, NULL"),
        ("found_opinions", f"{excerpt('f.')}, f.polarity"),
    ):
        rows = db.execute(
            f"""SELECT f.key, f.article, {wording} FROM articles a
                JOIN {table} f ON f.article = a.key
                WHERE a.story = ? ORDER BY {FIRST_PRINTED}, f.key""",
            (story,),
        )
        db.executemany(f"UPDATE {table} SET original = ? WHERE key = ?", _originals(rows))
    extend_to_reprints(db, story)
    for (article,) in db.execute("SELECT key FROM articles WHERE story = ?", (story,)).fetchall():
        mark_unprojected(db, article)
    db.execute("DELETE FROM pending_stories WHERE story = ?", (story,))


def _originals(rows: Iterable[tuple[int, int, str, Hashable]]) -> list[tuple[int, int]]:
    """Rows are key, article, wording and what else must agree. No article reprints itself."""
    firsts: dict[int, tuple[str, Hashable]] = {}
    pairs = []
    for _, in_article in groupby(rows, key=lambda row: row[1]):
        unclaimed = dict(firsts)
        for key, _, words, tag in in_article:
            alike = [first for first, seen in unclaimed.items() if seen == (words, tag)] or (
                first
                for first, (other, other_tag) in unclaimed.items()
                if tag == other_tag and same_wording(words, other)
            )
            original = next(iter(alike), key)
            unclaimed.pop(original, None)
            firsts.setdefault(original, (words, tag))
            pairs.append((original, key))
    return pairs
