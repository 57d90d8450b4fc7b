"""Outlets that the user has merged under one name."""

from sqlite3 import Connection


def merged_outlet(db: Connection, outlet: str | None) -> str | None:
    """Follow the corrections in force. None of them can make a circle."""
    query = """SELECT value FROM corrections
               WHERE subject = ? AND kind = 'merge outlets' AND undone IS NULL"""
    while merged := db.execute(query, (outlet,)).fetchone():
        outlet = merged[0]
    return outlet


def rename_outlets(db: Connection) -> None:
    if not db.execute("SELECT 1 FROM corrections WHERE kind = 'merge outlets'").fetchone():
        return
    given = [row[0] for row in db.execute("SELECT DISTINCT given_outlet FROM articles")]
    db.create_function("merged", 1, {name: merged_outlet(db, name) for name in given}.get)
    db.execute(
        "UPDATE articles SET outlet = merged(given_outlet) WHERE outlet IS NOT merged(given_outlet)"
    )
