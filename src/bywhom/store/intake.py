"""Taking articles in, and bringing those that are there up to date.

Records are first laid out in a temporary file, and then go in sorted, so that ids do not depend on
the order of the inputs and memory does not grow with their size.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import count
from sqlite3 import Connection, Row
from typing import Any

from bywhom.link.reprints import reprint_keys
from bywhom.records import DETAILS, IN_MEMORY, Article
from bywhom.store import recognition
from bywhom.store.articles import text_of
from bywhom.store.database import now
from bywhom.store.ids import digest, text_digest
from bywhom.store.outlets import merged_outlet
from bywhom.store.places import move_places, set_aside
from bywhom.store.stories import leave_story

_KNOWN = ("id", "given_id", "digest", "fingerprint", "repeat", *DETAILS, "file")
_SCRATCH = f"""
    CREATE TABLE staged (
        n INTEGER PRIMARY KEY, {", ".join(_KNOWN)}, name, file_number, from_memory, english, record,
        article INTEGER, how, piece_of);
    CREATE INDEX staged_by_article ON staged (article, file_number);
    CREATE TABLE known (key INTEGER PRIMARY KEY, {", ".join(_KNOWN)}, name, reader);
    {"".join(f"CREATE INDEX known_by_{n} ON known ({n});" for n in _KNOWN[:4])}
    CREATE TABLE superseded (article INTEGER, digest, PRIMARY KEY (article, digest));
    CREATE TABLE changes (article INTEGER PRIMARY KEY, details, text_from, how);
    BEGIN"""

Details = dict[str, Any]  # the columns of an article that a record can change


class Intake:
    def __init__(self, reader: str) -> None:
        """`reader` is a digest of the code that reads files."""
        self._reader = reader
        self._db = sqlite3.connect("", isolation_level=None)
        self._db.row_factory = Row
        self._db.executescript(_SCRATCH)
        self._file_number = 0
        self._in_file: Counter[str] = Counter()
        self.records = 0

    def close(self) -> None:
        self._db.close()

    def start_file(self) -> None:
        self._file_number += 1
        self._in_file.clear()

    def stage(self, article: Article, file: str, english: bool) -> None:
        # Released archives hold these digests, so this list must never change.
        fingerprint = digest(
            article.id, article.text, article.title, article.date, article.outlet,
            article.author, article.url, article.section, article.fields, length=26,
        )  # fmt: skip
        values = (
            *(article.id or f"a-{fingerprint[:10]}", article.id or None, text_digest(article.text)),
            *(fingerprint, self._in_file[fingerprint], *(getattr(article, n) for n in DETAILS)),
            *(file, _name(file), self._file_number, file == IN_MEMORY, english),
            json.dumps(asdict(article)),
        )
        marks = "?, " * len(values)
        self._db.execute(f"INSERT INTO staged VALUES (NULL, {marks} NULL, NULL, NULL)", values)
        self._in_file[fingerprint] += 1
        self.records += 1

    def plan(self, db: Connection | None) -> None:
        """Work out what `store` will do to this archive, or to a new one. It only reads."""
        columns = ", ".join(_KNOWN)
        if db:
            stored = columns.replace("outlet", "given_outlet")
            rows = db.execute(f"SELECT key, {stored}, reader FROM articles")
            self._db.executemany(
                f"INSERT INTO known VALUES (?, {'?, ' * len(_KNOWN)} ?, ?)",
                ((*row[:-1], _name(row["file"]), row["reader"]) for row in rows),
            )
            earlier = map(tuple, db.execute("SELECT DISTINCT article, digest FROM superseded"))
            self._db.executemany("INSERT INTO superseded VALUES (?, ?)", earlier)
            recognition.recognise(self._db, db, self._reader)
        for record in recognition.unrecognised(self._db):
            if not recognition.recognise_repeat(self._db, record):
                for query in (
                    f"INSERT INTO known SELECT -n, {columns}, name, NULL FROM staged WHERE n = ?",
                    "UPDATE staged SET article = -n, how = 'new' WHERE n = ?",
                ):
                    self._db.execute(query, (record["n"],))
        claimed = "SELECT DISTINCT article FROM staged WHERE how != 'superseded'"
        for (article,) in self._db.execute(claimed).fetchall():
            self._plan_change(article, _stored_details(db, article) if db else None)

    def _plan_change(self, article: int, stored: Details | None) -> None:
        records = self._db.execute(
            """SELECT * FROM staged WHERE article = ? AND how != 'superseded'
               ORDER BY how = 'same', id, fingerprint, file""",
            (article,),
        ).fetchall()
        first, details = records[0], stored or _details(records[0])
        for record in records:
            if first["how"] == "revised" and record["digest"] != first["digest"]:
                continue
            is_reread = record["how"] == "reread" or record["name"] == _name(details["file"])
            is_reread &= not record["from_memory"]
            if is_reread and stored and stored["reader"] != self._reader:
                # What the earlier reader made of the file is void, but for a date that a flag gave.
                details = _details(record) | {"date": record["date"] or details["date"]}
                stored = stored | {"reader": self._reader}
            else:
                details = _merged(details, _details(record))
        is_same = stored and all(details[n] == stored[n] for n in (*DETAILS, "fields"))
        how = first["how"] if first["how"] != "same" else "unchanged" if is_same else "updated"
        if stored and how == "unchanged":
            details = stored
        elif stored:
            details = details | {"reader": self._reader}
        row = (article, json.dumps(details), first["n"], how)
        self._db.execute("INSERT INTO changes VALUES (?, ?, ?, ?)", row)

    def count(self, *kinds: str) -> int:
        """Of the articles that are new, revised, reread, updated or unchanged."""
        query = "SELECT count(*) FROM changes WHERE how IN (SELECT value FROM json_each(?))"
        return self._db.execute(query, (json.dumps(kinds),)).fetchone()[0]

    def not_english(self) -> list[tuple[str, str]]:
        """The file and id of each that is added."""
        query = """SELECT file, id FROM staged WHERE NOT english AND how IN ('new', 'revised')
                   ORDER BY file, id"""
        return [tuple(row) for row in self._db.execute(query)]

    def notes(self) -> list[str]:
        rows = self._db.execute(
            """SELECT s.file, k.id, iif(s.piece_of, 'piece', s.how) AS what, count(*) FROM staged s
               JOIN known k ON k.key = coalesce(s.piece_of, s.article)
               WHERE s.piece_of OR s.how IN ('revised', 'superseded')
               GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"""
        )
        wordings = {
            "revised": "a revised text supersedes that of the article {}, which is kept but no "
            "longer counted.",
            "superseded": "this text of the article {} was superseded earlier, and is not counted.",
            "piece": "the article {} was {} articles run together, which now take its place.",
        }
        return [f"{file}: {wordings[what].format(id, n)}" for file, id, what, n in rows]

    def store(self, db: Connection) -> Iterator[str | None]:
        """Write one article at each step, and yield a note if its id was another's."""
        pieces: dict[int, list[int]] = {}
        order = """SELECT c.article FROM changes c JOIN staged ON n = text_from
                   ORDER BY id, fingerprint, repeat, file"""
        for (planned,) in self._db.execute(order).fetchall():
            change = self._db.execute(
                """SELECT details, c.how AS change, s.* FROM changes c
                   JOIN staged s ON n = text_from WHERE c.article = ?""",
                (planned,),
            ).fetchone()
            details = json.loads(change["details"])
            if planned > 0:
                _update(db, planned, change, details)
                yield None
                continue
            article_id = _free_id(db, change)
            key = _insert(db, article_id, change, details | {"reader": self._reader})
            if change["piece_of"]:
                pieces.setdefault(change["piece_of"], []).append(key)
            clashed = article_id != change["id"] and not change["repeat"]
            yield (
                f"{change['file']}: another article has the id {change['id']}, "
                f"so this one is {article_id}."
                if clashed
                else None
            )
        for whole, keys in pieces.items():
            leave_story(db, whole)
            set_aside(db, whole)
            move_places(db, whole, text_of(db, whole), [(key, text_of(db, key)) for key in keys])
            db.execute("DELETE FROM articles WHERE key = ?", (whole,))


def _name(file: str) -> str:
    return re.split(r"[/\\]", file)[-1]


def _details(record: Row) -> Details:
    fields = json.loads(record["record"])["fields"]
    return {name: record[name] for name in (*DETAILS, "file")} | {"fields": fields}


def _stored_details(db: Connection, article: int) -> Details | None:
    if row := db.execute("SELECT * FROM articles WHERE key = ?", (article,)).fetchone():
        own = {"outlet": row["given_outlet"], "fields": json.loads(row["fields"])}
        return {name: row[name] for name in (*DETAILS, "file", "reader")} | own
    return None


def _merged(old: Details, new: Details) -> Details:
    """What the new record lacks is kept."""

    def fields(own: Details, other: Details) -> Details:
        """A date that could not be read is kept as `original_date`, until it can be."""
        is_read = any(own[name] is None and other[name] for name in DETAILS)
        return {
            name: value
            for name, value in own["fields"].items()
            if not (is_read and name.startswith("original_") and name not in other["fields"])
        }

    merged = {name: new[name] or old[name] for name in DETAILS}
    merged["fields"] = dict(sorted((fields(old, new) | fields(new, old)).items()))
    return old if merged.items() <= old.items() else old | merged | {"file": new["file"]}


def _free_id(db: Connection, record: Row) -> str:
    def is_free(candidate: str) -> bool:
        return not db.execute("SELECT 1 FROM articles WHERE id = ?", (candidate,)).fetchone()

    if is_free(record["id"]):
        return record["id"]
    suffixes = (digest(record["fingerprint"], record["repeat"], n, length=5) for n in count())
    return next(filter(is_free, (f"{record['id']}~{suffix}" for suffix in suffixes)))


def _columns(db: Connection, details: Details) -> Details:
    return details | {
        "fields": json.dumps(details["fields"], ensure_ascii=False),
        "given_outlet": details["outlet"],
        "outlet": merged_outlet(db, details["outlet"]),
    }


def _identity(record: Row) -> Details:
    own = {name: record[name] for name in ("digest", "fingerprint", "repeat")}
    return own | {"status": "waiting" if record["english"] else "not English"}


def _insert(db: Connection, article_id: str, record: Row, details: Details) -> int:
    values = _columns(db, details) | _identity(record)
    values |= {"id": article_id, "given_id": record["given_id"]}
    query = f"INSERT INTO articles ({', '.join(values)}) VALUES (:{', :'.join(values)})"
    key = db.execute(query, values).lastrowid or 0
    _insert_text(db, key, json.loads(record["record"]))
    return key


def _insert_text(db: Connection, key: int, record: Mapping[str, Any]) -> None:
    db.execute(
        "INSERT INTO texts VALUES (?, ?, ?)",
        (key, json.dumps(record["given_mentions"]), record["text"]),
    )
    db.executemany(
        "INSERT OR IGNORE INTO reprint_keys VALUES (?, ?)",
        [(hashed, key) for hashed in reprint_keys(record["text"])],
    )


def _update(db: Connection, key: int, record: Row, details: Details) -> None:
    old = db.execute("SELECT * FROM articles WHERE key = ?", (key,)).fetchone()
    values = _columns(db, details)
    if record["change"] in ("revised", "reread"):
        values |= _identity(record)
        if record["given_id"] not in (None, old["id"]) and old["given_id"] is None:
            values |= {"id": _free_id(db, record), "given_id": record["given_id"]}
    changed = {name for name, value in values.items() if old[name] != value}
    if changed & {"id", "digest", "date"}:
        leave_story(db, key)
    if "digest" in changed:
        _replace_text(db, old, json.loads(record["record"]))
        values |= {"problem": None, "model_set": None}
    elif old["status"] != "not English":  # a person's profile holds the date and the outlet
        values["status"] = "waiting" if changed & {"date", "given_outlet"} else old["status"]
    if changed:
        settings = ", ".join(f"{name} = :{name}" for name in values)
        db.execute(f"UPDATE articles SET {settings} WHERE key = :key", values | {"key": key})


def _replace_text(db: Connection, old: Row, record: Mapping[str, Any]) -> None:
    key, text = old["key"], text_of(db, old["key"])
    db.execute(
        "INSERT INTO superseded VALUES (?, ?, ?, ?, ?, ?, ?)",
        (key, now(), old["digest"], old["title"], old["date"], old["file"], text),
    )
    set_aside(db, key)
    move_places(db, key, text, [(key, record["text"])])
    for table in ("texts", "reprint_keys"):
        db.execute(f"DELETE FROM {table} WHERE article = ?", (key,))
    _insert_text(db, key, record)
