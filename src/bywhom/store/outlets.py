"""The name that each outlet is listed under: after the user's merges, and in one spelling."""

from collections import Counter
from sqlite3 import Connection


def merged_outlet(db: Connection, outlet: str | None) -> str | None:
    """Follow the corrections in force. Capitals do not make another outlet."""
    query = "SELECT subject, value FROM corrections WHERE kind = 'merge outlets' AND undone IS NULL"
    merges = {subject.casefold(): value for subject, value in db.execute(f"{query} ORDER BY id")}
    while outlet and outlet.casefold() in merges:
        outlet = merges.pop(outlet.casefold())
    return outlet


def rename_outlets(db: Connection) -> None:
    query = """SELECT given_outlet, outlet, count(*) FROM articles
               WHERE given_outlet IS NOT NULL GROUP BY 1, 2"""
    rows = db.execute(query).fetchall()
    merged = {given: merged_outlet(db, given) or given for given, *_ in rows}
    uses: Counter[str] = Counter()
    for given, _, articles in rows:
        uses[merged[given]] += articles
    typed = {name for given, name in merged.items() if name != given}

    def preference(name: str) -> tuple[bool, bool, int, str]:
        return name in typed, not name.isupper() and not name.islower(), uses[name], name

    spellings = {name.casefold(): name for name in sorted(uses, key=preference)}
    for given, outlet, _ in rows:
        if outlet != (listed := spellings[merged[given].casefold()]):
            db.execute("UPDATE articles SET outlet = ? WHERE given_outlet = ?", (listed, given))


def outlet_codes(db: Connection) -> list[tuple[str, str, str]]:
    """After a merge the kept outlet's codes hold, and the other's fill the gaps."""
    query = "SELECT subject, field, value FROM assignments_in_force WHERE about = 'outlet'"
    if not (given := db.execute(f"{query} ORDER BY correction").fetchall()):
        return []
    names = db.execute("SELECT DISTINCT outlet FROM articles WHERE outlet IS NOT NULL")
    listed = {name.casefold(): name for (name,) in names}
    codes = {
        (listed.get((merged_outlet(db, outlet) or "").casefold()), field): value
        for outlet, field, value in sorted(given, key=lambda row: row[0].casefold() in listed)
    }
    return [(outlet, field, value) for (outlet, field), value in codes.items() if outlet and value]
