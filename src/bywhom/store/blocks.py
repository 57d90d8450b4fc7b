"""Handing blocks of names to the linker, and keeping its ids steady as its answers change.

The linker never sees a correction, so what it finds is the same with or without them.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from sqlite3 import Connection, Row

from bywhom.link.sightings import MOST_EXEMPLARS, UNRESOLVED, Group, KnownPerson, Place, Sighting
from bywhom.store.ids import digest
from bywhom.store.people import current_id

SMALL_BLOCK = 24  # sightings; up to here a block is always linked afresh

# The sightings to place, and the people who are settled already.
ToLink = tuple[tuple[Sighting, ...], tuple[KnownPerson, ...]]

_SIGHTINGS = "found_sightings g JOIN articles a ON a.key = g.article"


def load_sightings(db: Connection, keys: Iterable[int]) -> tuple[Sighting, ...]:
    rows = db.execute(
        f"""SELECT a.id, g.start, g.name, a.story, a.date, g.profile, n.context
            FROM {_SIGHTINGS} JOIN analyses n ON n.article = g.article
            WHERE g.key IN (SELECT value FROM json_each(?)) ORDER BY a.id, g.start""",
        (json.dumps(list(keys)),),
    )
    return tuple(Sighting(Place(article, start), *rest) for article, start, *rest in rows)


def exemplars(rows: Sequence[Row], top_up: bool = False) -> list[int]:
    """Those that the linker chose, topped up evenly after a removal."""
    chosen = [row["key"] for row in rows if row["exemplar"]]
    if not chosen or top_up:
        others = sorted(row["key"] for row in rows if not row["exemplar"])
        if (wanted := MOST_EXEMPLARS - len(chosen)) > 0:
            chosen += others[:: max(1, len(others) // wanted)][:wanted]
    return chosen


def load_block(db: Connection, block: str, afresh: bool) -> ToLink:
    """In a large block, only the newcomers and the people whom their names fit."""
    from bywhom.link.variants import could_be_one

    query = "SELECT key, name, cluster, confidence, exemplar FROM found_sightings WHERE block = ?"
    rows = db.execute(query, (block,)).fetchall()
    if afresh or len(rows) <= SMALL_BLOCK:
        return _to_link(db, [(None, row) for row in rows], fixed=False)
    new = {row["name"] for row in rows if not row["cluster"]}
    names = defaultdict(set)
    for row in rows:
        if row["confidence"] != UNRESOLVED:
            names[row["cluster"]].add(row["name"])
    wanted = {None}
    for cluster, own in names.items():  # their surname alone would fit the whole block
        full = [name for name in own if " " in name] or own
        if any(could_be_one(name, newcomer) for name in full for newcomer in new):
            wanted.add(cluster)
    kept = [(row["cluster"], row) for row in rows if row["cluster"] in wanted]
    return _to_link(db, kept, fixed=False)


def move_given_names(db: Connection) -> None:
    """Put each given name that stands alone in the block of the person whom it mostly means."""
    from bywhom.link.blocks import blocks_of_lone_names

    rows = db.execute("SELECT name, block, count(*) FROM found_sightings GROUP BY 1, 2").fetchall()
    blocks = blocks_of_lone_names(rows)
    moves = [(name, old, blocks[name]) for name, old, _ in rows if blocks.get(name, old) != old]
    for move in moves:
        db.execute(
            """UPDATE found_sightings SET (block, exemplar) = (?3, 0)
               WHERE (name, block) = (?1, ?2)""",
            move,
        )
        db.executemany("INSERT OR IGNORE INTO pending_blocks VALUES (?, 0)", zip(move[1:]))


def _to_link(db: Connection, rows: Sequence[tuple[str | None, Row]], fixed: bool) -> ToLink:
    """Each row comes with the id that it is settled under, if any."""
    if not (loose := [row["key"] for person, row in rows if not person]):
        return (), ()
    settled = defaultdict(list)
    for person, row in rows:
        if person:
            settled[person].append(row)
    known = tuple(
        KnownPerson(person, len(own), load_sightings(db, exemplars(own, fixed)), fixed)
        for person, own in sorted(settled.items())
    )
    return load_sightings(db, loose), known


def divided_clusters(db: Connection) -> list[str]:
    """Those that corrections have divided, and that have newcomers."""
    rows = db.execute(
        """SELECT cluster FROM identities i INDEXED BY identities_corrected
           WHERE held IS NOT NULL GROUP BY cluster HAVING count(DISTINCT person) > 1 AND EXISTS (
               SELECT 1 FROM identities WHERE cluster = i.cluster AND held IS NULL
               AND sighting NOT IN (SELECT sighting FROM likenesses))"""
    )
    return [row[0] for row in rows]


def load_divided(db: Connection, cluster: str) -> ToLink:
    rows = db.execute(
        """SELECT key, held, exemplar FROM sightings WHERE cluster = ?
           AND (held IS NOT NULL OR key NOT IN (SELECT sighting FROM likenesses))""",
        (cluster,),
    )
    return _to_link(db, [(row["held"], row) for row in rows], fixed=True)


def store_likenesses(db: Connection, cluster: str, groups: Sequence[Group]) -> None:
    for group in groups:
        query = "SELECT min(sighting) FROM identities WHERE cluster = ? AND held = ?"
        [nearest] = db.execute(query, (cluster, min(group.known, default=None))).fetchone()
        rows = [(_row_at(db, place)["key"], nearest) for place in group.members]
        db.executemany("REPLACE INTO likenesses VALUES (?, ?)", rows)


def store_groups(db: Connection, block: str, groups: Sequence[Group]) -> None:
    places = {p for g in groups for p in (*g.members, *g.exemplars, *(g.rival or ())[:1])}
    rows = {place: _row_at(db, place) for place in places}
    earlier = [Counter(filter(None, (rows[p]["cluster"] for p in g.members))) for g in groups]
    inherited = _inherited_ids(db, block, groups, earlier)

    clusters: list[str] = []
    for group, cluster in zip(groups, inherited, strict=True):
        clusters.append(cluster := cluster or _new_id(db, rows[min(group.members)]))
        for absorbed in set(group.known) - {cluster}:
            _join(db, absorbed, cluster)
        _store_group(db, block, cluster, group, rows)

    before = {cluster for counts in earlier for cluster in counts}
    for gone in sorted(before.difference(clusters)):
        if not _size(db, gone):
            _join(db, gone, clusters[max(range(len(groups)), key=lambda n: earlier[n][gone])])
    db.execute("DELETE FROM pending_blocks WHERE block = ?", (block,))


def _row_at(db: Connection, place: Place) -> Row:
    return db.execute(
        f"""SELECT g.key, g.cluster, g.confidence, g.start, a.fingerprint, a.repeat
            FROM {_SIGHTINGS} WHERE a.id = ? AND g.start = ?""",
        place,
    ).fetchone()


def _join(db: Connection, old: str, new: str) -> None:
    for query in (
        "REPLACE INTO pending_sightings SELECT key FROM found_sightings WHERE cluster = :old",
        "UPDATE found_sightings SET cluster = :new WHERE cluster = :old",
        "REPLACE INTO joined_clusters VALUES (:old, :new)",
        "REPLACE INTO pending_people VALUES (:new)",  # a name that the user gave may come along
        "DELETE FROM rivals WHERE person = :old",
    ):
        db.execute(query, {"old": old, "new": new})


def _store_group(
    db: Connection, block: str, cluster: str, group: Group, rows: dict[Place, Row]
) -> None:
    db.execute("DELETE FROM joined_clusters WHERE old = ?", (cluster,))  # if so, it has come back
    db.executemany(
        "UPDATE found_sightings SET cluster = ?, confidence = ? WHERE key = ?",
        [(cluster, sure, rows[place]["key"]) for place, sure in group.members.items()],
    )
    moved = [(rows[p]["key"],) for p in group.members if rows[p]["cluster"] != cluster]
    db.executemany("REPLACE INTO pending_sightings VALUES (?)", moved)
    was = {rows[place]["confidence"] == UNRESOLVED for place in group.members}
    if was - {UNRESOLVED in group.members.values()}:
        db.execute("REPLACE INTO pending_people VALUES (?)", (current_id(db, cluster),))
    db.execute(
        "UPDATE found_sightings SET exemplar = 0 WHERE block = ? AND cluster = ? AND exemplar",
        (block, cluster),
    )
    db.executemany(
        "UPDATE found_sightings SET exemplar = 1 WHERE key = ?",
        [(rows[place]["key"],) for place in group.exemplars],
    )
    if group.rival:
        place, probability = group.rival
        db.execute(
            "REPLACE INTO rivals VALUES (?, ?, ?)", (cluster, rows[place]["key"], probability)
        )
    elif not group.known:
        db.execute("DELETE FROM rivals WHERE person = ?", (cluster,))


def _inherited_ids(
    db: Connection, block: str, groups: Sequence[Group], earlier: Sequence[Counter[str]]
) -> list[str | None]:
    """The largest known person keeps their id. Any other goes with most of its sightings."""
    ids = [max(sorted(g.known), key=lambda id: _size(db, id), default=None) for g in groups]
    taken = {person for group in groups for person in group.known}
    claims = [(-n, person, at) for at, counts in enumerate(earlier) for person, n in counts.items()]
    for _, person, at in sorted(claims):
        if ids[at] is None and person not in taken and _belongs_here(db, person, block):
            ids[at] = person
            taken.add(person)
    return ids


def _belongs_here(db: Connection, cluster: str, block: str) -> bool:
    """New models can move some of a person's sightings to another block. The id stays with most."""
    home = db.execute(
        """SELECT block FROM found_sightings WHERE cluster = ? GROUP BY +block
           ORDER BY count(*) DESC, block LIMIT 1""",
        (cluster,),
    ).fetchone()
    return home[0] == block


def _size(db: Connection, cluster: str) -> int:
    query = "SELECT count(*) FROM found_sightings WHERE cluster = ?"
    return db.execute(query, (cluster,)).fetchone()[0]


def _new_id(db: Connection, first: Row) -> str:
    """From their first mention. Format 1 made the ids of splits in the same way."""
    place = (first["fingerprint"], first["repeat"], first["start"])
    ids = ("p-" + digest(*place, n, length=8) for n in count())
    split = "SELECT 1 FROM corrections WHERE kind = 'split' AND value = ?"
    return next(id for id in ids if not _size(db, id) and not db.execute(split, (id,)).fetchone())
