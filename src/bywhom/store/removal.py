"""Taking articles out, so that neither their text nor their names are left in the file."""

import json
import re
from collections.abc import Iterable
from sqlite3 import Connection

from bywhom.errors import ArchiveError
from bywhom.store.articles import find_article
from bywhom.store.database import transaction
from bywhom.store.pending import mark_touched
from bywhom.store.people import current_id
from bywhom.store.projection import project
from bywhom.store.stories import leave_story


def remove_articles(db: Connection, ids: Iterable[str]) -> int:
    """Those that a stopped run took out count as found, so that running it again finishes it."""
    wanted = set(ids)
    query = "SELECT id FROM pending_removals WHERE id NOT IN (SELECT id FROM articles)"
    left = wanted.difference(id for (id,) in db.execute(query))
    for id, article in [(id, find_article(db, id)) for id in sorted(left)]:
        db.execute("REPLACE INTO pending_removals VALUES (?)", (id,))
        mark_touched(db, article)
        leave_story(db, article)
        db.execute(
            """DELETE FROM judgements WHERE item IN (
                   SELECT id FROM found_statements WHERE article = :key
                   UNION ALL SELECT id FROM found_opinions WHERE article = :key
                   UNION ALL SELECT id FROM former_places WHERE article = :key)""",
            {"key": article},
        )
        db.execute("DELETE FROM articles WHERE key = ?", (article,))
    project(db)
    return len(wanted)


def _forget_people(db: Connection) -> None:
    """Take what came from the removed articles out of the user's entries."""

    def names(id: str) -> list[str]:
        query = "SELECT name, aliases FROM people WHERE id = ?"
        row = db.execute(query, (current_id(db, id),)).fetchone()
        return [row["name"], *json.loads(row["aliases"])] if row else []

    coded = db.execute("SELECT DISTINCT subject FROM assignments WHERE about = 'person'").fetchall()
    db.executemany(
        "DELETE FROM assignments WHERE about = 'person' AND subject = ?",
        [(id,) for (id,) in coded if not names(id)],
    )
    entries = db.execute(
        """SELECT *, EXISTS (SELECT 1 FROM assignments WHERE correction = c.id) AS assigns
           FROM corrections c WHERE kind NOT IN ('merge outlets', 'codes')"""
    ).fetchall()
    typed = [entry["value"] for entry in entries if entry["kind"] == "rename"]
    for entry in entries:
        summary, is_person = entry["summary"], entry["subject"].startswith("p-")
        is_stale = not (is_person or entry["assigns"]) or any(
            not names(id) or not any(f"{name} ({id})" in summary for name in names(id) + typed)
            for id in re.findall(r"\((p-[a-z2-7]+)\)", summary)
        )
        if is_stale:
            is_lost = entry["kind"] == "rename" and not names(entry["subject"])
            value = None if is_lost else entry["value"]
            about = " and ".join(filter(None, (entry["subject"], value)))
            summary = (
                f"{entry['kind'].capitalize()}: {about}. Its words went with a removed article."
            )
            query = "UPDATE corrections SET value = ?, summary = ? WHERE id = ?"
            db.execute(query, (value, summary, entry["id"]))


def erase_removed(db: Connection) -> None:
    """SQLite leaves deleted words in its search indexes, in its pages' gaps and in its log."""
    if not db.execute("SELECT 1 FROM pending_removals").fetchone():
        return
    with transaction(db):
        _forget_people(db)
        project(db)
    indexes = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5 %'"
    for (index,) in db.execute(indexes).fetchall():
        db.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
    db.execute("VACUUM")
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise ArchiveError(
            "The articles are out, but their text is still in the file, because another program is "
            "in the middle of reading it. Close that program and run the same command again."
        )
    db.execute("PRAGMA secure_delete = ON")  # an id can say much, too
    db.execute("DELETE FROM pending_removals")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
