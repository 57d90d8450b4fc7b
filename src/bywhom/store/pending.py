"""Work left to do. It is marked in the transaction that causes it, so any run can resume."""

from sqlite3 import Connection


def mark_touched(db: Connection, article: int) -> None:
    """Leave its names, its people and its story to be looked at again."""
    for query in (
        "pending_blocks SELECT block, 0 FROM sightings WHERE article = ?",
        "pending_people SELECT person FROM sightings WHERE article = ? AND person IS NOT NULL",
        # A correction can give a statement to someone whom the article does not name.
        """pending_people SELECT person FROM statements s JOIN sightings g ON g.key = s.sighting
           WHERE s.article = ? AND s.correction AND person IS NOT NULL""",
        """pending_stories SELECT story FROM articles a WHERE key = ?
           AND EXISTS (SELECT 1 FROM articles WHERE story = a.story AND key != a.key)""",
    ):
        db.execute(f"INSERT OR IGNORE INTO {query}", (article,))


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


def mark_for_reanalysis(db: Connection, keep: int | None) -> None:
    """All articles but those that the model set `keep` analysed, and every name."""
    db.execute(
        """UPDATE articles SET status = 'waiting'
           WHERE status = 'failed' OR status = 'analysed' AND model_set IS NOT ?""",
        (keep,),
    )
    db.execute("INSERT OR REPLACE INTO pending_blocks SELECT DISTINCT block, 1 FROM sightings")


def is_unfinished(db: Connection) -> bool:
    query = """SELECT 1 FROM articles WHERE status = 'waiting'
               UNION ALL SELECT 1 FROM pending_blocks UNION ALL SELECT 1 FROM pending_people"""
    return db.execute(query).fetchone() is not None
