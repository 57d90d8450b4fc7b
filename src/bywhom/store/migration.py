"""Bringing an archive of an earlier format up to the present one.

The schema files say what the tables must be. Each table that differs is set aside as `old_NAME` and
made anew, with the columns that both have. The steps then fill in whatever cannot just be copied.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from sqlite3 import Connection

from bywhom.store import from_format_1
from bywhom.store.pending import mark_all_unprojected
from bywhom.store.projection import project

# The steps for an archive of this format or an earlier one, in order.
STEPS: dict[int, Sequence[Callable[[Connection], None]]] = {
    1: [
        from_format_1.identify_articles,
        from_format_1.restore_opinions,
        from_format_1.restore_clusters,
        from_format_1.restore_assignments,
        from_format_1.restore_judgements,
    ],
}


def migrate(db: Connection, format: int, schema: str) -> None:
    with closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(schema)
        wanted = {kind: _definitions(fresh, kind) for kind in ("table", "index", "view", "trigger")}
    for kind in ("trigger", "view", "index"):
        for name in _definitions(db, kind).keys() & wanted[kind]:  # the user may have added others
            db.execute(f"DROP {kind} {name}")
    old = _set_aside(db, wanted["table"])
    kept = _definitions(db, "table")
    new = {name: sql for name, sql in wanted["table"].items() if name not in kept}
    for sql in new.values():
        db.execute(sql)
    for name in set(old) - set(from_format_1.EMPTIED):
        _copy(db, f"old_{name}", from_format_1.RENAMED.get(name, name))
    for sql in (*wanted["index"].values(), *wanted["view"].values()):
        db.execute(sql)
    for name, sql in new.items():
        if _is_search_index(sql) and _has_content(db, name):
            db.execute(f"INSERT INTO {name} ({name}) VALUES ('rebuild')")
    for sql in wanted["trigger"].values():
        db.execute(sql)
    for step in (step for since, steps in STEPS.items() if since >= format for step in steps):
        step(db)
    for name in old:
        db.execute(f"DROP TABLE old_{name}")
    mark_all_unprojected(db)
    project(db)


def _definitions(db: Connection, kind: str) -> dict[str, str]:
    """Without the tables that SQLite keeps for itself and for each search index."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = ? AND name NOT GLOB 'sqlite_*'"
    found = dict(db.execute(query, (kind,)).fetchall())
    shadows = tuple(f"{name}_" for name, sql in found.items() if _is_search_index(sql))
    return {n: sql for n, sql in found.items() if "VIRTUAL" in sql or not n.startswith(shadows)}


def _is_search_index(sql: str) -> bool:
    return sql.startswith("CREATE VIRTUAL TABLE") and "USING fts5 " in sql


def _has_content(db: Connection, index: str) -> bool:
    return "content = ''" not in _definitions(db, "table")[index]


def _set_aside(db: Connection, wanted: dict[str, str]) -> list[str]:
    old = []
    db.execute("PRAGMA legacy_alter_table = ON")  # other tables must go on naming the new one
    for name, sql in _definitions(db, "table").items():
        if sql == wanted.get(from_format_1.RENAMED.get(name, name), sql):
            continue
        if sql.startswith("CREATE VIRTUAL TABLE"):
            db.execute(f"DROP TABLE {name}")
        else:
            db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
            old.append(name)
    db.execute("PRAGMA legacy_alter_table = OFF")
    return old


def _copy(db: Connection, source: str, target: str) -> None:
    query = "SELECT name FROM pragma_table_info(?) INTERSECT SELECT name FROM pragma_table_info(?)"
    columns = ", ".join(name for (name,) in db.execute(query, (source, target)))
    db.execute(f"INSERT INTO {target} ({columns}) SELECT {columns} FROM {source}")
