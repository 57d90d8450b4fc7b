"""Handing blocks of names to the linker, and keeping people's ids steady as its answers change."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from sqlite3 import Connection, Row

from bywhom.link.sightings import Group, KnownPerson, Place, Sighting
from bywhom.store.ids import digest
from bywhom.store.redirects import redirect, revive

SMALL_BLOCK = 60  # sightings; up to here a block is always linked afresh
_EXEMPLARS = 12

_SIGHTINGS = "sightings g JOIN articles a ON a.key = g.article"


def load_sightings(db: Connection, keys: Iterable[int]) -> tuple[Sighting, ...]:
    rows = db.execute(
        f"""SELECT a.id, g.start, g.name, a.story, a.date, g.profile, n.context
            FROM {_SIGHTINGS} JOIN analyses n ON n.article = g.article
            WHERE g.key IN (SELECT value FROM json_each(?)) ORDER BY a.id, g.start""",
        (json.dumps(list(keys)),),
    )
    return tuple(Sighting(Place(article, start), *rest) for article, start, *rest in rows)


def exemplars(rows: Sequence[Row]) -> list[int]:
    """Those that the linker chose, topped up evenly after a correction or a removal."""
    chosen = [row["key"] for row in rows if row["exemplar"]]
    if not chosen or any(row["pinned"] for row in rows):
        others = sorted(row["key"] for row in rows if not row["exemplar"])
        if (wanted := _EXEMPLARS - len(chosen)) > 0:
            chosen += others[:: max(1, len(others) // wanted)][:wanted]
    return chosen


def load_block(
    db: Connection, block: str, afresh: bool
) -> tuple[tuple[Sighting, ...], tuple[KnownPerson, ...]]:
    """The sightings to place, and the people who are settled already."""
    query = "SELECT key, person, pinned, exemplar FROM sightings WHERE block = ?"
    rows = db.execute(query, (block,)).fetchall()
    afresh = afresh or len(rows) <= SMALL_BLOCK
    loose: list[int] = []
    settled: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row["pinned"] or (row["person"] and not afresh):
            settled[row["person"]].append(row)
        else:
            loose.append(row["key"])
    if not loose:
        return (), ()
    known = tuple(
        KnownPerson(
            person, len(own), load_sightings(db, exemplars(own)), any(r["pinned"] for r in own)
        )
        for person, own in sorted(settled.items())
    )
    return load_sightings(db, loose), known


def store_groups(db: Connection, block: str, groups: Sequence[Group]) -> None:
    places = {p for g in groups for p in (*g.members, *g.exemplars, *(g.rival or ())[:1])}
    rows = {place: _row_at(db, block, place) for place in places}
    earlier = [Counter(filter(None, (rows[p]["person"] for p in g.members))) for g in groups]
    inherited = _inherited_ids(db, block, groups, earlier)

    people: list[str] = []
    for group, person in zip(groups, inherited, strict=True):
        person = person or _new_id(db, rows[min(group.members)])
        people.append(person)
        for absorbed in set(group.known) - {person}:
            db.execute("UPDATE sightings SET person = ? WHERE person = ?", (person, absorbed))
            redirect(db, absorbed, person)
        _store_group(db, block, person, group, rows)

    before = {person for counts in earlier for person in counts}
    for gone in sorted(before.difference(people)):
        if not _has_sightings(db, gone):
            heir = max(range(len(groups)), key=lambda n: earlier[n][gone])
            redirect(db, gone, people[heir])

    changed = before.union(
        *({person, *g.known} for person, g in zip(people, groups, strict=True) if _is_news(g))
    )
    db.executemany("INSERT OR IGNORE INTO pending_people VALUES (?)", [(p,) for p in changed])
    db.execute("DELETE FROM pending_blocks WHERE block = ?", (block,))


def _is_news(group: Group) -> bool:
    return bool(group.members) or len(group.known) > 1


def _row_at(db: Connection, block: str, place: Place) -> Row:
    return db.execute(
        f"""SELECT g.key, g.person, g.start, a.fingerprint, a.repeat FROM {_SIGHTINGS}
            WHERE a.id = ? AND g.start = ? AND +g.block = ?""",
        (*place, block),
    ).fetchone()


def _store_group(
    db: Connection, block: str, person: str, group: Group, rows: dict[Place, Row]
) -> None:
    db.executemany(
        "UPDATE sightings SET person = ?, confidence = ? WHERE key = ?",
        [(person, sure, rows[place]["key"]) for place, sure in group.members.items()],
    )
    db.execute(
        "UPDATE sightings SET exemplar = 0 WHERE block = ? AND person = ? AND exemplar",
        (block, person),
    )
    db.executemany(
        "UPDATE sightings SET exemplar = 1 WHERE key = ?",
        [(rows[place]["key"],) for place in group.exemplars],
    )
    if group.rival:
        place, probability = group.rival
        values = (person, rows[place]["key"], probability)
        db.execute("INSERT OR REPLACE INTO rivals VALUES (?, ?, ?)", values)
    elif not group.known:
        db.execute("DELETE FROM rivals WHERE person = ?", (person,))


def _inherited_ids(
    db: Connection, block: str, groups: Sequence[Group], earlier: Sequence[Counter[str]]
) -> list[str | None]:
    """A known person keeps their id. Any other id goes to the group with most of its sightings."""
    ids = [_senior(db, group.known) if group.known else None for group in groups]
    taken = {person for group in groups for person in group.known}
    claims = [(-n, person, at) for at, counts in enumerate(earlier) for person, n in counts.items()]
    for _, person, at in sorted(claims):
        if ids[at] is None and person not in taken and _belongs_here(db, person, block):
            ids[at] = person
            taken.add(person)
    return ids


def _senior(db: Connection, people: Sequence[str]) -> str:
    """A corrected person outranks a larger one, since the correction holds their id."""
    query = "SELECT max(pinned), count(*) FROM sightings WHERE person = ?"
    if len(people) == 1:
        return people[0]
    return max(sorted(people), key=lambda person: tuple(db.execute(query, (person,)).fetchone()))


def _belongs_here(db: Connection, person: str, block: str) -> bool:
    """New models can move some of a person's sightings to another block. The id stays with most."""
    home = db.execute(
        """SELECT block FROM sightings WHERE person = ? GROUP BY block
           ORDER BY max(pinned) DESC, count(*) DESC, block LIMIT 1""",
        (person,),
    ).fetchone()
    return home[0] == block


def _has_sightings(db: Connection, person: str) -> bool:
    return db.execute("SELECT 1 FROM sightings WHERE person = ?", (person,)).fetchone() is not None


def _new_id(db: Connection, first: Row) -> str:
    return new_person_id(db, first["fingerprint"], first["repeat"], first["start"])


def new_person_id(db: Connection, fingerprint: str, repeat: int, start: int) -> str:
    """From their first mention. If that id was merged away, this is that person come back."""
    candidates = ("p-" + digest(fingerprint, repeat, start, n, length=8) for n in count())
    person = next(
        candidate
        for candidate in candidates
        if not _has_sightings(db, candidate) and not _is_held(db, candidate)
    )
    revive(db, person)
    return person


def _is_held(db: Connection, person: str) -> bool:
    query = "SELECT 1 FROM corrections WHERE undone IS NULL AND ? IN (subject, value)"
    return db.execute(query, (person,)).fetchone() is not None
