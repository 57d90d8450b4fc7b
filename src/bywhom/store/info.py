"""What an archive holds, and what made it."""

import json
from collections import Counter
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any

from bywhom.records import Skipped
from bywhom.store.fields import IS_REPORTED_SPEECH, code_fields, own_fields
from bywhom.store.ids import digest
from bywhom.store.opinions import OpinionQuery, count_opinions
from bywhom.store.people import IS_RESOLVED

_STATEMENTS = "count(DISTINCT original) FROM standing_statements s"
_COUNTS = {
    "articles": "count(*) FROM articles",
    "stories": "count(DISTINCT story) FROM articles",
    "not_english": "count(*) FROM articles WHERE status = 'not English'",
    "failed": "count(*) FROM articles WHERE status = 'failed'",
    "waiting": "count(*) FROM articles WHERE status = 'waiting'",
    "superseded": "count(*) FROM superseded",
    "first_date": "min(date) FROM articles",
    "last_date": "max(date) FROM articles",
    "outlets": "count(DISTINCT outlet) FROM articles",
    "people": f"count(*) FROM standing_people p WHERE {IS_RESOLVED}",
    "statements": f"{_STATEMENTS} WHERE {IS_REPORTED_SPEECH}",
    "named_statements": "coalesce(sum(statements), 0) FROM people WHERE NOT dismissed",
    "other_statements": f"{_STATEMENTS} WHERE NOT ({IS_REPORTED_SPEECH})",
    "corrections": "count(*) FROM corrections WHERE undone IS NULL",
    "format": "user_version FROM pragma_user_version",
}


def describe_archive(db: Connection) -> dict[str, Any]:
    return {
        **{name: db.execute(f"SELECT {query}").fetchone()[0] for name, query in _COUNTS.items()},
        "opinions": count_opinions(db, OpinionQuery(), {}),
        "fields": own_fields(db),
        "codes": code_fields(db),
        "outlet_codes": code_fields(db, "outlet_codes"),
        "analysed_by": [{"articles": n, **versions} for _, versions, n in model_sets(db)],
        "linked_by": setting(db, "namesakes model"),
        "model": setting(db, "model"),
        "background": setting(db, "background"),
    }


def remember_skipped(db: Connection, files: Iterable[str], skipped: Iterable[Skipped]) -> None:
    counts = Counter((each.file, each.failed) for each in skipped)
    db.executemany(
        "REPLACE INTO readings VALUES (?, ?, ?)",
        [
            (digest(file, length=16), counts[file, True], counts[file, False])
            for file in {*files, *(file for file, _ in counts)}
        ],
    )


def setting(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row and row[0]


def remember(db: Connection, name: str, value: str | None) -> None:
    db.execute("DELETE FROM settings WHERE name = ?", (name,))
    if value is not None:
        db.execute("INSERT INTO settings VALUES (?, ?)", (name, value))


def model_sets(db: Connection) -> list[tuple[int, dict[str, str], int]]:
    """The key and the versions of each, and how many articles it analysed."""
    rows = db.execute(
        """SELECT m.key, versions, count(*) FROM articles a JOIN model_sets m ON m.key = a.model_set
           GROUP BY m.key ORDER BY m.key"""
    )
    return [(key, json.loads(versions), articles) for key, versions, articles in rows]
