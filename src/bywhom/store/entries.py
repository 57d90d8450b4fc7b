"""The list of corrections: writing an entry, and taking one back. Neither touches a result."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from sqlite3 import Connection, Row
from typing import NamedTuple

from bywhom.errors import CorrectionError, NotFoundError
from bywhom.results import Correction, Listing, Person
from bywhom.store.database import now
from bywhom.store.people import current_id
from bywhom.store.projection import project

_ANCHOR = itemgetter("article", "start", "end", "key", "cluster")


class Assignment(NamedTuple):
    about: str  # person, outlet, statement, opinion, capacity or spelling
    subject: str
    field: str
    value: str | None
    article: int | None = None


def record(
    db: Connection,
    kind: str,
    subject: str,
    value: str | None,
    summary: str,
    *,
    anchors: Iterable[tuple[str, Row]] = (),
    assignments: Sequence[Assignment] = (),
) -> Correction:
    """`anchors` are sightings, each with the part that it is to be held in."""
    query = "INSERT INTO corrections (time, kind, subject, value, summary) VALUES (?, ?, ?, ?, ?)"
    correction = db.execute(query, (now(), kind, subject, value, summary)).lastrowid or 0
    db.executemany(
        "INSERT INTO anchors VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(correction, part, *_ANCHOR(g)) for part, g in anchors],
    )
    db.executemany(
        "INSERT INTO assignments VALUES (?, ?, ?, ?, ?, ?)", [(correction, *a) for a in assignments]
    )
    return _apply(db, correction)


def undo(db: Connection, correction: int | None) -> Correction:
    if correction is None:
        [correction] = db.execute("SELECT max(id) FROM corrections WHERE undone IS NULL").fetchone()
        if correction is None:
            raise CorrectionError("There is no correction to undo.")
    if undone := find_correction(db, correction).undone:
        raise CorrectionError(f"Correction {correction} was undone at {undone}.")
    db.execute("UPDATE corrections SET undone = ? WHERE id = ?", (now(), correction))
    return _apply(db, correction)


def _apply(db: Connection, correction: int) -> Correction:
    """Mark whatever it names, and project."""
    entry = find_correction(db, correction)
    marks = ["sightings SELECT sighting FROM anchors WHERE correction = :id AND sighting NOT NULL"]
    marks += [
        f"""{about}s SELECT key FROM found_{about}s WHERE id IN (
                SELECT subject FROM assignments WHERE correction = :id)"""
        for about in ("statement", "opinion")
    ]
    if entry.kind == "split":  # later corrections may have anchored more mentions to its person
        marks.append("sightings SELECT sighting FROM identities WHERE person = :person")
    if entry.kind == "recode":  # whoever the mention has become since
        marks.append("""people SELECT person FROM assignments v
                        JOIN standing_sightings g ON g.article = v.article WHERE correction = :id
                        AND (person = :subject OR name = json_extract(v.subject, '$[2]'))""")
    for query in marks:
        values = {
            "id": correction,
            "subject": current_id(db, entry.subject),
            "person": current_id(db, entry.value or ""),
        }
        db.execute(f"INSERT OR IGNORE INTO pending_{query}", values)
    if entry.kind in ("rename", "merge"):  # a name can change though no mention moves
        db.execute("REPLACE INTO pending_people VALUES (?)", (current_id(db, entry.subject),))
    if entry.undone:  # thousands of them, perhaps, which every later correction would have to skip
        db.execute("DELETE FROM anchors WHERE correction = ?", (correction,))
    project(db)
    return entry


def find_correction(db: Connection, correction: int) -> Correction:
    if row := db.execute("SELECT * FROM corrections WHERE id = ?", (correction,)).fetchone():
        return Correction(**dict(row))
    raise NotFoundError(f"There is no correction {correction}. To see them: bywhom history ARCHIVE")


def list_corrections(db: Connection) -> Listing[Correction]:
    rows = db.execute("SELECT * FROM corrections ORDER BY id")
    return Listing(Correction, [Correction(**dict(row)) for row in rows])


def in_force(db: Connection, kind: str) -> list[Correction]:
    query = "SELECT * FROM corrections WHERE undone IS NULL AND kind = ? ORDER BY id"
    return [Correction(**dict(row)) for row in db.execute(query, (kind,))]


def already_said(db: Connection, assignments: Iterable[Assignment]) -> Correction | None:
    """The latest of the corrections that set these very values, if they are all in force."""
    query = """SELECT correction FROM assignments_in_force
               WHERE (about, subject, field) = (?, ?, ?) AND value IS ?"""
    rows = [db.execute(query, assignment[:4]).fetchone() for assignment in assignments]
    return find_correction(db, max(row[0] for row in rows)) if all(rows) else None


def contradiction(earlier: Correction) -> CorrectionError:
    return CorrectionError(
        f"That contradicts correction {earlier.id}, of {earlier.time[:10]}: "
        f"{earlier.summary} Nothing was changed. "
        f"If that one was wrong: bywhom undo ARCHIVE {earlier.id}"
    )


def called(person: Person) -> str:
    """As summaries name someone. `removal.py` finds the ids in them by this form."""
    return f"{person.name} ({person.id})"


def not_in_article(person: Person, article_id: str) -> CorrectionError:
    return CorrectionError(
        f"{called(person)} is not in the article {article_id}. "
        f"To see their articles: bywhom articles ARCHIVE {person.id}"
    )


def extend_to_reprints(db: Connection, story: str) -> None:
    """A correction of a statement or opinion also goes for the printings that came after it."""
    for about in ("statement", "opinion"):
        db.execute(
            f"""WITH printings AS (
                    SELECT f.id, f.article, f.original FROM articles a
                    JOIN found_{about}s f ON f.article = a.key WHERE a.story = :story)
                INSERT INTO assignments
                SELECT v.correction, v.about, other.id, v.field, v.value, other.article
                FROM printings own CROSS JOIN assignments v ON (about, subject) = (:about, own.id)
                JOIN printings other ON other.original = own.original
                EXCEPT SELECT v.* FROM printings own
                CROSS JOIN assignments v ON (about, subject) = (:about, own.id)""",
            {"story": story, "about": about},
        )
