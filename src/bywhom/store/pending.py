"""Work left to do. It is marked in the transaction that causes it, so any run can resume."""

from collections.abc import Iterable
from sqlite3 import Connection


def mark_touched(db: Connection, article: int) -> None:
    """Leave its names, its story and all that is projected from it to be looked at again."""
    mark_unprojected(db, article)
    for query in (
        "pending_blocks SELECT block, 0 FROM found_sightings WHERE article = ?",
        """pending_stories SELECT story FROM articles a WHERE key = ?
           AND EXISTS (SELECT 1 FROM articles WHERE story = a.story AND key != a.key)""",
    ):
        db.execute(f"INSERT OR IGNORE INTO {query}", (article,))


def mark_unprojected(db: Connection, article: int) -> None:
    for things in ("sightings", "statements", "opinions"):
        query = f"INSERT OR IGNORE INTO pending_{things} SELECT key FROM found_{things}"
        db.execute(f"{query} WHERE article = ?", (article,))
    for view in ("sightings", "statements"):
        query = f"INSERT OR IGNORE INTO pending_people SELECT person FROM {view}"
        db.execute(f"{query} WHERE article = ? AND person IS NOT NULL", (article,))


def mark_all_unprojected(db: Connection) -> None:
    for things in ("sightings", "statements", "opinions"):
        db.execute(f"INSERT OR IGNORE INTO pending_{things} SELECT key FROM found_{things}")
    db.execute("INSERT OR IGNORE INTO pending_people SELECT id FROM people")


def pending_blocks(db: Connection) -> list[tuple[str, bool]]:
    """Each with whether it must be linked afresh, however large it is."""
    return [(key, bool(afresh)) for key, afresh in db.execute("SELECT * FROM pending_blocks")]


def pending_stories(db: Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT story FROM pending_stories")]


def articles_without_story(db: Connection) -> list[int]:
    return [row[0] for row in db.execute("SELECT key FROM articles WHERE story IS NULL ORDER BY 1")]


def waiting_articles(db: Connection) -> list[int]:
    query = "SELECT key FROM articles WHERE status = 'waiting' ORDER BY key"
    return [row[0] for row in db.execute(query)]


def mark_for_reanalysis(db: Connection, model_sets: Iterable[int]) -> None:
    """The articles that these analysed, those that failed, and every name."""
    analysed = "UPDATE articles SET status = 'waiting' WHERE status = 'analysed' AND model_set = ?"
    db.executemany(analysed, [(key,) for key in model_sets])
    db.execute("UPDATE articles SET status = 'waiting' WHERE status = 'failed'")
    db.execute("REPLACE INTO pending_blocks SELECT DISTINCT block, 1 FROM found_sightings")


def is_unfinished(db: Connection) -> bool:
    marks = ("blocks", "stories", "people", "sightings", "statements", "opinions")
    query = "SELECT 1 FROM articles WHERE status = 'waiting' OR story IS NULL"
    query += "".join(f" UNION ALL SELECT 1 FROM pending_{name}" for name in marks)
    return db.execute(query).fetchone() is not None
