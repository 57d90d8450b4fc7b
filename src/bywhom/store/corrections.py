"""The user's corrections.

One about a person pins all their mentions, as offsets, to an id. The linker takes pinned mentions
as settled, so the correction binds later additions and new models alike.
"""

import json
from collections.abc import Collection, Sequence
from sqlite3 import Connection, Row

from bywhom.errors import CorrectionError, NotFoundError
from bywhom.results import Correction, Listing, Person
from bywhom.store.anchors import apply_corrections
from bywhom.store.articles import find_article
from bywhom.store.blocks import new_person_id
from bywhom.store.database import now
from bywhom.store.outlets import merged_outlet, rename_outlets
from bywhom.store.people import refresh_pending_people
from bywhom.store.redirects import current_id, redirect, revive
from bywhom.wording import one_line


def list_corrections(db: Connection) -> Listing[Correction]:
    rows = db.execute("SELECT * FROM corrections ORDER BY id")
    return Listing(Correction, [Correction(**dict(row)) for row in rows])


def merge(db: Connection, kept: Person, other: Person) -> Correction:
    if kept.id == other.id:
        raise CorrectionError(f"Both are {_called(kept)} already, so there is nothing to merge.")
    for earlier in _in_force(db, "split", "separate"):
        if {current_id(db, earlier[side]) for side in ("subject", "value")} == {kept.id, other.id}:
            raise _contradiction(earlier)
    summary = f"Merged {_called(other)} into {_called(kept)}."
    correction = _record(db, "merge", kept.id, other.id, summary)
    _pin(db, correction, _sightings(db, kept.id) + _sightings(db, other.id), kept.id)
    redirect(db, other.id, kept.id)
    return _apply(db, correction)


def _sightings_in(
    db: Connection, person: Person, article_ids: Sequence[str]
) -> tuple[list[Row], list[Row]]:
    """The person's sightings in these articles, and their others."""
    sightings = _sightings(db, person.id)
    articles = {find_article(db, article_id): article_id for article_id in article_ids}
    if absent := articles.keys() - {sighting["article"] for sighting in sightings}:
        raise CorrectionError(
            f"{_called(person)} is not in the article {articles[min(absent)]}. "
            f"To see their articles: bywhom articles ARCHIVE {person.id}"
        )
    inside = [sighting for sighting in sightings if sighting["article"] in articles]
    return inside, [sighting for sighting in sightings if sighting["article"] not in articles]


def confirm(db: Connection, person: Person, article_ids: Sequence[str]) -> Correction:
    confirmed, _ = _sightings_in(db, person, article_ids)
    if not confirmed:
        raise CorrectionError(f"Name the articles in which it is {_called(person)}.")
    summary = f"Confirmed that it is {_called(person)} in {', '.join(article_ids)}."
    correction = _record(db, "confirm", person.id, None, summary)
    _pin(db, correction, confirmed, person.id)
    return _apply(db, correction)


def split(db: Connection, person: Person, article_ids: Sequence[str]) -> Correction:
    moved, left = _sightings_in(db, person, article_ids)
    articles = {sighting["article"] for sighting in moved}
    if not moved or not left:
        raise CorrectionError(
            f"A split needs some of the articles of {_called(person)}, but not all of them."
        )
    _check_split_reverses_nothing(db, person.id, articles)
    new = new_person_id(db, moved[0]["fingerprint"], moved[0]["repeat"], moved[0]["start"])
    summary = f"Split {len(articles)} of the articles of {_called(person)} off as {new}."
    correction = _record(db, "split", person.id, new, summary)
    _pin(db, correction, moved, new)
    _pin(db, correction, left, person.id)
    return _apply(db, correction)


def _check_split_reverses_nothing(db: Connection, person: str, moved: Collection[int]) -> None:
    for earlier in _in_force(db, "confirm"):
        confirmed = db.execute("SELECT article FROM anchors WHERE correction = ?", (earlier["id"],))
        if current_id(db, earlier["subject"]) == person and any(a in moved for (a,) in confirmed):
            raise _contradiction(earlier)
    for earlier in _in_force(db, "merge"):
        if current_id(db, earlier["subject"]) == person:
            query = "SELECT was, article FROM anchors WHERE correction = ?"
            sides = {(was, at in moved) for was, at in db.execute(query, (earlier["id"],))}
            if len(sides) == len(dict(sides)) == len({goes for _, goes in sides}) == 2:
                raise _contradiction(earlier)


def separate(db: Connection, one: Person, other: Person) -> Correction:
    if one.id == other.id:
        raise CorrectionError(
            f"Both are {_called(one)}. To make two people of them: "
            f"bywhom split ARCHIVE {one.id} ARTICLE..."
        )
    summary = f"Kept {_called(one)} apart from {_called(other)}."
    correction = _record(db, "separate", one.id, other.id, summary)
    for person in (one, other):
        _pin(db, correction, _sightings(db, person.id), person.id)
    return _apply(db, correction)


def rename(db: Connection, person: Person, name: str) -> Correction:
    if not (name := one_line(name)):
        raise CorrectionError("The new name is empty. Give the name to show.")
    correction = _record(db, "rename", person.id, name, f"Renamed {_called(person)} to {name}.")
    _pin(db, correction, _sightings(db, person.id), person.id)
    return _apply(db, correction)


def dismiss_person(db: Connection, person: Person) -> Correction:
    summary = f"Dismissed {_called(person)} as not a person."
    correction = _record(db, "dismiss person", person.id, None, summary)
    _pin(db, correction, _sightings(db, person.id), person.id)
    return _apply(db, correction)


def dismiss_statement(db: Connection, statement: Row) -> Correction:
    summary = f"Dismissed {statement['id']} as not a statement."
    correction = _record(db, "dismiss statement", statement["id"], None, summary)
    _anchor_printings(db, correction, statement)
    return _apply(db, correction)


def reassign(db: Connection, statement: Row, speaker: Person | None) -> Correction:
    summary = (
        f"Gave the statement {statement['id']} to {_called(speaker) if speaker else 'nobody'}."
    )
    correction = _record(db, "reassign", statement["id"], speaker.id if speaker else None, summary)
    articles = _anchor_printings(db, correction, statement)
    if speaker:
        sightings = _sightings(db, speaker.id)
        for g in [g for g in sightings if g["article"] in articles] or sightings[:1]:
            _anchor(db, correction, "speaker", g)
    return _apply(db, correction)


def _anchor_printings(db: Connection, correction: int, statement: Row) -> set[int]:
    """Listings show a reprinted statement once, so its correction goes for every printing."""
    printings = db.execute(
        """SELECT s.* FROM articles own JOIN articles a ON a.story = own.story
           JOIN statements s ON s.article = a.key WHERE own.key = ? AND s.original = ?""",
        (statement["article"], statement["original"]),
    ).fetchall()
    for printing in printings or [statement]:
        if printing["correction"]:
            raise _contradiction(_find(db, printing["correction"]))
        _anchor(db, correction, "statement", printing)
    return {printing["article"] for printing in printings}


def merge_outlets(db: Connection, kept: str, other: str) -> Correction:
    known = {row[0] for row in db.execute("SELECT DISTINCT outlet FROM articles")}
    if earlier := next((c for c in _in_force(db, "merge outlets") if c["subject"] == other), None):
        raise _contradiction(earlier)
    if other not in known:
        raise NotFoundError(
            f"No outlet is called {other!r}. To see the outlets: bywhom count ARCHIVE --by outlet"
        )
    if not kept.strip() or merged_outlet(db, kept) == other:
        raise CorrectionError(f"{kept!r} is empty or is {other!r} already. Give another outlet.")
    summary = f"Merged the outlet {other} into {kept}."
    correction = _record(db, "merge outlets", other, kept, summary)
    rename_outlets(db)
    return _apply(db, correction)


def undo(db: Connection, correction_id: int | None) -> Correction:
    if correction_id is None:
        [correction_id] = db.execute(
            "SELECT max(id) FROM corrections WHERE undone IS NULL"
        ).fetchone()
        if correction_id is None:
            raise CorrectionError("There is no correction to undo.")
    correction = _find(db, correction_id)
    if correction["undone"]:
        raise CorrectionError(f"Correction {correction_id} was undone at {correction['undone']}.")
    if correction["kind"] in ("merge", "split"):
        _check_nothing_builds_on(db, correction)
    db.execute("UPDATE corrections SET undone = ? WHERE id = ?", (now(), correction_id))
    kept, other = correction["subject"], correction["value"]
    if correction["kind"] == "merge":
        _unmerge(db, correction)
    elif correction["kind"] == "split":
        db.execute("UPDATE sightings SET person = ? WHERE person = ?", (kept, other))
        redirect(db, other, kept)
    elif correction["kind"] == "merge outlets":
        rename_outlets(db)
    return _apply(db, correction_id)


def _check_nothing_builds_on(db: Connection, correction: Row) -> None:
    later = db.execute(
        """SELECT * FROM corrections WHERE id > :id AND undone IS NULL AND kind != 'reassign'
           AND (subject IN (:subject, :value) OR value IN (:subject, :value)) ORDER BY id DESC""",
        dict(correction),
    ).fetchone()
    if later:
        raise CorrectionError(
            f"Correction {later['id']} builds on this one: {later['summary']} "
            f"Undo that first: bywhom undo ARCHIVE {later['id']}"
        )


def _unmerge(db: Connection, merged: Row) -> None:
    """Mentions added since go back too, if their name is one that only the other person had."""
    revive(db, merged["value"])
    anchored = """FROM anchors n JOIN mentions m
                      ON m.article = n.article AND m.start < n.end AND n.start < m.end
                  JOIN sightings g ON g.article = m.article AND g.chain = m.chain
                  WHERE n.correction = :id AND n.was ="""
    db.execute(
        f"""UPDATE sightings SET person = :value WHERE person = :subject AND (
                key IN (SELECT g.key {anchored} :value)
                OR name IN (SELECT g.name {anchored} :value
                            EXCEPT SELECT g.name {anchored} :subject))
        """,
        dict(merged),
    )


def _called(person: Person) -> str:
    return f"{person.name} ({person.id})"


def _contradiction(earlier: Row) -> CorrectionError:
    return CorrectionError(
        f"That contradicts correction {earlier['id']}, of {earlier['time'][:10]}: "
        f"{earlier['summary']} Nothing was changed. "
        f"If that one was wrong: bywhom undo ARCHIVE {earlier['id']}"
    )


def _find(db: Connection, correction: int) -> Row:
    if row := db.execute("SELECT * FROM corrections WHERE id = ?", (correction,)).fetchone():
        return row
    raise NotFoundError(f"There is no correction {correction}. To see them: bywhom history ARCHIVE")


def _in_force(db: Connection, *kinds: str) -> list[Row]:
    return db.execute(
        """SELECT * FROM corrections
           WHERE undone IS NULL AND kind IN (SELECT value FROM json_each(?))""",
        (json.dumps(kinds),),
    ).fetchall()


def _sightings(db: Connection, person: str) -> list[Row]:
    return db.execute(
        """SELECT g.article, g.start, g.end, g.person, a.fingerprint, a.repeat
           FROM sightings g JOIN articles a ON a.key = g.article
           WHERE g.person = ? ORDER BY a.id, g.start""",
        (person,),
    ).fetchall()


def _record(db: Connection, kind: str, subject: str, value: str | None, summary: str) -> int:
    [[correction]] = db.execute(
        """INSERT INTO corrections (time, kind, subject, value, summary) VALUES (?, ?, ?, ?, ?)
           RETURNING id""",
        (now(), kind, subject, value, summary),
    )
    return correction


def _anchor(db: Connection, correction: int, role: str, place: Row) -> None:
    db.execute(
        "INSERT INTO anchors (correction, role, article, start, end) VALUES (?, ?, ?, ?, ?)",
        (correction, role, place["article"], place["start"], place["end"]),
    )


def _pin(db: Connection, correction: int, sightings: Sequence[Row], person: str) -> None:
    db.executemany(
        "INSERT INTO anchors VALUES (?, 'mention', ?, ?, ?, ?, ?)",
        [(correction, g["article"], g["start"], g["end"], person, g["person"]) for g in sightings],
    )


def _mark_people(db: Connection, correction: int) -> None:
    db.execute(
        """INSERT OR IGNORE INTO pending_people
           SELECT g.person FROM anchors n JOIN statements s ON s.article = n.article
           JOIN sightings g ON g.key = s.sighting
           WHERE n.correction = :id AND n.role = 'statement' AND s.start < n.end AND n.start < s.end
               AND g.person IS NOT NULL
           UNION SELECT subject FROM corrections WHERE id = :id
           UNION SELECT value FROM corrections WHERE id = :id AND value IS NOT NULL""",
        {"id": correction},
    )


def _apply(db: Connection, correction: int) -> Correction:
    articles = db.execute("SELECT article FROM anchors WHERE correction = ?", (correction,))
    _mark_people(db, correction)  # who had the statement,
    apply_corrections(db, [row[0] for row in articles.fetchall()])
    _mark_people(db, correction)  # and who has it now
    refresh_pending_people(db)
    return Correction(**dict(_find(db, correction)))
