"""Taking articles in.

They are first laid out in a temporary file, and then go in sorted, so that ids do not depend on the
order of the inputs and memory does not grow with their size.
"""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from sqlite3 import Connection

from bywhom.link.reprints import reprint_keys
from bywhom.records import Article
from bywhom.store.ids import digest
from bywhom.store.outlets import merged_outlet


class Intake:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.row_factory = sqlite3.Row
        self._db.execute("""
            CREATE TABLE staged (
                id, fingerprint, repeat, file, english, last_file_number, times_in_file, record,
                UNIQUE (fingerprint, repeat))""")
        self._file_number = 0
        self.records = 0

    def close(self) -> None:
        self._db.close()

    def start_file(self) -> None:
        self._file_number += 1

    def stage(self, article: Article, file: str, english: bool) -> None:
        """A record that repeats inside one file is a reprint; in another file, it is the same."""
        record = asdict(article)
        # Released archives hold these digests, so this list must never change.
        fingerprint = digest(
            article.id, article.text, article.title, article.date, article.outlet,
            article.author, article.url, article.section, article.fields, length=26,
        )  # fmt: skip
        before = self._db.execute(
            """UPDATE staged SET last_file_number = :file,
                   times_in_file = iif(last_file_number = :file, times_in_file + 1, 1)
               WHERE fingerprint = :fingerprint AND repeat = 0 RETURNING times_in_file - 1""",
            {"file": self._file_number, "fingerprint": fingerprint},
        ).fetchone()
        self._db.execute(
            "INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, ?, 1, ?)",
            (
                article.id or f"a-{fingerprint[:10]}",
                fingerprint,
                before[0] if before else 0,
                file,
                english,
                self._file_number,
                json.dumps(record),
            ),
        )
        self.records += 1

    def drop_present(self, db: Connection) -> None:
        def is_present(fingerprint: str, repeat: int) -> bool:
            query = "SELECT 1 FROM articles WHERE fingerprint = ? AND repeat = ?"
            return db.execute(query, (fingerprint, repeat)).fetchone() is not None

        self._db.create_function("is_present", 2, is_present)
        self._db.execute("DELETE FROM staged WHERE is_present(fingerprint, repeat)")

    def count_new(self) -> int:
        return self._db.execute("SELECT count(*) FROM staged").fetchone()[0]

    def not_english(self) -> list[tuple[str, str]]:
        """The file and id of each."""
        query = "SELECT file, id FROM staged WHERE NOT english ORDER BY file, id"
        return [tuple(row) for row in self._db.execute(query)]

    def store(self, db: Connection) -> Iterator[str | None]:
        """Insert one article at each step, and yield a note if its id was another's."""
        self._db.execute("CREATE INDEX in_order ON staged (id, fingerprint, repeat)")
        for staged in self._db.execute("SELECT * FROM staged ORDER BY id, fingerprint, repeat"):
            article_id = _free_id(db, staged)
            _insert(db, article_id, staged)
            clashed = article_id != staged["id"] and not staged["repeat"]
            yield (
                f"{staged['file']}: another article has the id {staged['id']}, "
                f"so this one is {article_id}."
                if clashed
                else None
            )


def _free_id(db: Connection, staged: sqlite3.Row) -> str:
    def is_free(candidate: str) -> bool:
        return not db.execute("SELECT 1 FROM articles WHERE id = ?", (candidate,)).fetchone()

    if is_free(staged["id"]):
        return staged["id"]
    suffixes = (digest(staged["fingerprint"], staged["repeat"], n, length=5) for n in count())
    return next(filter(is_free, (f"{staged['id']}~{suffix}" for suffix in suffixes)))


def _insert(db: Connection, article_id: str, staged: sqlite3.Row) -> None:
    record = json.loads(staged["record"])
    values = record | dict(staged)
    values |= {
        "id": article_id,
        "fields": json.dumps(record["fields"], ensure_ascii=False),
        "merged_outlet": merged_outlet(db, record["outlet"]),
        "status": "waiting" if staged["english"] else "not English",
    }
    key = db.execute(
        """INSERT INTO articles (id, fingerprint, repeat, title, date, outlet, given_outlet,
                                 author, url, section, fields, file, status)
           VALUES (:id, :fingerprint, :repeat, :title, :date, :merged_outlet, :outlet,
                   :author, :url, :section, :fields, :file, :status)""",
        values,
    ).lastrowid
    db.execute(
        "INSERT INTO texts VALUES (?, ?, ?)",
        (key, json.dumps(record["given_mentions"]), record["text"]),
    )
    db.executemany(
        "INSERT OR IGNORE INTO reprint_keys VALUES (?, ?)",
        [(hashed, key) for hashed in reprint_keys(record["text"])],
    )
