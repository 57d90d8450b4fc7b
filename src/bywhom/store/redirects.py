"""Ids that were merged away, and where they lead."""

from sqlite3 import Connection


def current_id(db: Connection, person: str) -> str:
    while row := db.execute("SELECT new FROM redirects WHERE old = ?", (person,)).fetchone():
        person = row[0]
    return person


def redirect(db: Connection, old: str, new: str) -> None:
    """The old id keeps its own codes, so that undoing a merge gives them back."""
    db.execute("INSERT OR REPLACE INTO redirects VALUES (?, ?)", (old, new))
    db.execute(
        "INSERT OR IGNORE INTO codes SELECT ?, field, value FROM codes WHERE person = ?", (new, old)
    )
    db.execute("DELETE FROM rivals WHERE person = ?", (old,))


def revive(db: Connection, person: str) -> None:
    db.execute("DELETE FROM redirects WHERE old = ?", (person,))
