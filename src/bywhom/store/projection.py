"""From the models' results and the corrections in force to what users see.

Nothing else writes the projected tables, and nothing here depends on what they held before. So a
correction is undone by marking it and projecting again. Only the rows that can have changed are
worked out: those that are marked as pending, and those that a correction in force bears on.
"""

from collections import defaultdict
from collections.abc import Collection
from sqlite3 import Connection, Row
from typing import Any

from bywhom.link.sightings import UNRESOLVED
from bywhom.results import TOPIC
from bywhom.store.added_statements import project_added_statements
from bywhom.store.capacities import project_capacities
from bywhom.store.identity import Entry, Identities
from bywhom.store.outlets import outlet_codes, rename_outlets
from bywhom.store.people import current_id, refresh_pending_people
from bywhom.store.totals import project_pair_totals, project_totals

_PEOPLE = "merge", "split", "separate", "confirm", "reassign", "rename", "dismiss person"
# A reprint whose speaker is not the first printing's counts as another statement, or opinion.
_BY_FIRST_PRINTING = """
    WITH reprints AS (SELECT * FROM {table} WHERE {key} IN pending_{key}s AND original != {key})
    UPDATE {table} SET original = first FROM (
        SELECT {key} AS printing, first_value({key}) OVER (
            PARTITION BY original, {same} ORDER BY {key} != original, {key}) AS first
        FROM {table}
        WHERE {key} IN (SELECT {key} FROM reprints UNION SELECT original FROM reprints))
    WHERE {key} = printing"""


def project(db: Connection) -> None:
    identities = project_rows(db)
    _project_codes(db, identities)
    rename_outlets(db)
    _replace(db, "outlet_codes", outlet_codes(db))
    project_capacities(db)
    refresh_pending_people(db, identities)


def project_rows(db: Connection) -> Identities:
    """Without the people's summaries, which cost too much to refresh after every few articles."""
    db.execute("PRAGMA temp.cache_size = -64000")  # or the scratch tables spill to disk
    _project_anchors(db)
    identities = _identities(db)
    _replace(db, "redirects", identities.redirects().items())
    _replace(db, "apart", identities.apart())
    _project_sightings(db, identities)
    project_added_statements(db)
    _project_statements(db)
    _project_opinions(db)
    project_pair_totals(db)
    for table in ("sightings", "statements", "opinions"):
        db.execute(f"DELETE FROM pending_{table}")
    return identities


def _replace(db: Connection, table: str, rows: Collection[tuple[Any, ...]]) -> None:
    """Writes only what differs."""
    cursor = db.execute(f"SELECT * FROM {table}")
    columns, present = [column[0] for column in cursor.description], set(map(tuple, cursor))
    marks = ", ".join("?" * len(columns))
    gone = present.difference(rows)
    db.executemany(f"DELETE FROM {table} WHERE ({', '.join(columns)}) = ({marks})", gone)
    db.executemany(f"INSERT INTO {table} VALUES ({marks})", sorted(set(rows) - present))


def _scratch(db: Connection, table: str, columns: str, rows: Collection[Any] = ()) -> None:
    db.execute(f"CREATE TEMP TABLE IF NOT EXISTS {table} ({columns})")
    db.execute(f"DELETE FROM {table}")
    db.executemany(f"INSERT INTO {table} VALUES (?{', ?' * columns.count(',')})", rows)


def _project_anchors(db: Connection) -> None:
    """Each sighting is held by the latest correction that is anchored to it."""
    db.execute(  # a name that the user confirms is no longer unresolved
        """INSERT OR IGNORE INTO pending_people SELECT person FROM sightings
           WHERE key IN pending_sightings AND confidence = ? AND person IS NOT NULL""",
        (UNRESOLVED,),
    )
    db.execute(
        """INSERT INTO identities (sighting, article, cluster, held, settled)
           SELECT key, article, cluster,
               (SELECT part FROM anchors_in_force WHERE sighting = key ORDER BY correction DESC),
               EXISTS (SELECT 1 FROM anchors_in_force WHERE sighting = key
                       AND (kind = 'confirm' OR kind = 'split' AND part = value))
           FROM found_sightings WHERE key IN pending_sightings
           ON CONFLICT (sighting) DO UPDATE
           SET (cluster, held, settled) = (excluded.cluster, excluded.held, excluded.settled)
           WHERE (cluster, held, settled) IS NOT (excluded.cluster, excluded.held, excluded.settled)
        """
    )


def _identities(db: Connection) -> Identities:
    parts = defaultdict(list)
    query = "SELECT DISTINCT correction, part FROM anchors WHERE sighting NOT NULL ORDER BY 1, 2"
    for entry, part in db.execute(query):
        parts[entry].append(part)
    rows = db.execute(f"SELECT * FROM corrections WHERE kind IN {_PEOPLE} ORDER BY id").fetchall()
    unmade = {row["value"] for row in rows if row["kind"] == "split" and row["undone"]}
    entries = [
        Entry(
            **{name: row[name] for name in ("id", "kind", "subject", "value")},
            undone=bool(row["undone"]),
            parts=[part for part in parts[row["id"]] if part not in unmade],
            taken_from=_taken_from(db, row) if row["kind"] == "split" else [],
        )
        for row in rows
    ]
    homes: dict[str, str] = {}
    for entry in entries:  # the first to cover a whole part, so that no later one can move it
        if not entry.undone and entry.kind not in ("confirm", "reassign"):
            homes |= {part: _home(db, entry.id, part) for part in entry.parts if part not in homes}
    return Identities(entries, homes, dict(db.execute("SELECT * FROM joined_clusters").fetchall()))


def _taken_from(db: Connection, split: Row) -> list[str]:
    query = "SELECT DISTINCT cluster FROM anchors WHERE correction = ? AND part = ?"
    return [cluster for (cluster,) in db.execute(query, (split["id"], split["value"]))]


def _home(db: Connection, correction: int, part: str) -> str:
    anchored = """FROM anchors n CROSS JOIN identities i USING (sighting)
                  WHERE n.correction = :correction AND n.part = :part"""
    return db.execute(
        f"""SELECT coalesce(
                (SELECT i.cluster {anchored} AND +i.cluster = :part),
                (SELECT i.cluster {anchored} GROUP BY 1 ORDER BY count(*) DESC, 1))""",
        {"correction": correction, "part": part},
    ).fetchone()[0]


def _project_sightings(db: Connection, identities: Identities) -> None:
    _scratch(db, "heirs", "cluster TEXT PRIMARY KEY, part TEXT", identities.heirs.items())
    _scratch(db, "non_people", "id TEXT PRIMARY KEY", [(p,) for p in identities.dismissed()])
    _scratch(db, "moved", "sighting INTEGER PRIMARY KEY, part, person, dismissed, was")
    db.execute(
        """INSERT INTO moved
           SELECT sighting, new_part, new_person, coalesce(new_person IN non_people, 0), person
           FROM (SELECT *, coalesce((SELECT new FROM redirects WHERE old = new_part), new_part)
                     AS new_person
                 FROM (SELECT i.*, coalesce(
                           i.held,
                           (SELECT held FROM likenesses l JOIN identities ON identities.sighting
                                = l.nearest WHERE l.sighting = i.sighting AND cluster = i.cluster),
                           (SELECT part FROM heirs WHERE cluster = i.cluster),
                           i.cluster) AS new_part
                       FROM identities i WHERE i.sighting IN (
                           SELECT key FROM pending_sightings
                           UNION ALL SELECT sighting FROM likenesses
                           UNION ALL SELECT sighting FROM identities WHERE cluster IN (
                               SELECT cluster FROM heirs UNION ALL SELECT old FROM redirects)
                           UNION ALL SELECT sighting FROM identities INDEXED BY identities_corrected
                           WHERE held IS NOT NULL OR part != cluster OR person != cluster
                               OR dismissed)
                       LIMIT -1)  -- keeps SQLite from running the subqueries once for each use
                 LIMIT -1)
           WHERE (part, person, dismissed)
               IS NOT (new_part, new_person, coalesce(new_person IN non_people, 0))"""
    )
    for query in (
        """UPDATE identities SET (part, person, dismissed) = (
               SELECT part, person, dismissed FROM moved WHERE sighting = identities.sighting)
           WHERE sighting IN (SELECT sighting FROM moved)""",
        """INSERT OR IGNORE INTO pending_people SELECT person FROM moved WHERE person IS NOT NULL
           UNION SELECT was FROM moved WHERE was IS NOT NULL""",
        """INSERT OR IGNORE INTO pending_statements
           SELECT statement FROM attributions WHERE sighting IN (SELECT sighting FROM moved)""",
        """INSERT OR IGNORE INTO pending_opinions SELECT key FROM found_opinions
           WHERE holder_sighting IN (SELECT sighting FROM moved)
               OR target_sighting IN (SELECT sighting FROM moved)""",
    ):
        db.execute(query)


def _assigned(db: Connection, about: str) -> dict[int, dict[str, Any]]:
    """For the key of each corrected statement or opinion, its fields and its latest correction."""
    assigned: dict[int, dict[str, Any]] = defaultdict(dict)
    for key, article, field, value, correction in db.execute(
        f"""SELECT f.key, f.article, field, value, correction FROM assignments_in_force v
            CROSS JOIN found_{about}s f ON f.id = v.subject WHERE about = ? ORDER BY correction""",
        (about,),
    ):
        assigned[key] |= {field: value, "correction": correction, "article": article}
    return assigned


def _standing(db: Connection, party: str | None) -> str | None:
    if party is None or party.startswith(TOPIC):
        return party
    query = "SELECT person FROM identities WHERE person = ? AND dismissed = 0"
    return (db.execute(query, (current_id(db, party),)).fetchone() or [None])[0]


def _widen_to_reprints(db: Connection, things: str) -> None:
    for query in (
        f"SELECT key FROM corrected_{things}",
        f"SELECT original FROM found_{things} WHERE key IN pending_{things} AND original != key",
        f"SELECT key FROM found_{things} WHERE original IN pending_{things} AND original != key",
    ):
        db.execute(f"INSERT OR IGNORE INTO pending_{things} {query}")


def _speaker(db: Connection, given: dict[str, Any]) -> tuple[str | None, int | None]:
    """Where the article names whom it was given to, it goes with that mention if that is split."""
    if "dismissed" in given or given["speaker"] is None:
        return None, None
    named = db.execute(
        """SELECT i.person FROM anchors n JOIN identities i USING (sighting)
           WHERE n.correction = :correction ORDER BY n.article != :article, n.article, n.start""",
        given,
    ).fetchone()
    person = _standing(db, named[0] if named else given["speaker"])
    query = "SELECT min(sighting) FROM identities WHERE (person, dismissed, article) = (?, 0, ?)"
    return person, db.execute(query, (person, given["article"])).fetchone()[0]


def _project_statements(db: Connection) -> None:
    corrected = [
        (key, given["correction"], "dismissed" in given, *_speaker(db, given))
        for key, given in _assigned(db, "statement").items()
    ]
    columns = "key INTEGER PRIMARY KEY, correction, dismissed, person, sighting"
    _scratch(db, "corrected_statements", columns, corrected)
    _widen_to_reprints(db, "statements")
    columns = "statement INTEGER PRIMARY KEY, sighting, person, source_type, correction, dismissed"
    _scratch(db, "attributed", f"{columns}, original, article")
    columns = "article INTEGER, person TEXT, PRIMARY KEY (article, person)"
    db.execute(f"CREATE TEMP TABLE IF NOT EXISTS recounted ({columns}) WITHOUT ROWID")
    db.execute("DELETE FROM recounted")
    for query in (
        """INSERT INTO attributed
           SELECT key, sighting, person,
               CASE WHEN person IS NOT NULL THEN 'person'
                    WHEN kind IN ('organisation', 'place') THEN 'organisation'
                    WHEN kind IS NULL AND source_start IS NULL THEN 'none' ELSE 'unnamed' END,
               correction, dismissed, original, article
           FROM (SELECT s.key, s.article, s.original, s.source_start, c.kind, u.correction,
                     coalesce(u.dismissed, 0) AS dismissed,
                     iif(u.key, u.sighting, g.key) AS sighting,
                     iif(u.key, u.person, iif(i.dismissed, NULL, i.person)) AS person
                 FROM found_statements s LEFT JOIN corrected_statements u ON u.key = s.key
                 LEFT JOIN chains c ON c.article = s.article AND c.chain = s.chain
                 LEFT JOIN found_sightings g
                     ON g.article = s.article AND g.chain = s.chain AND s.model_speaker IS NOT NULL
                 LEFT JOIN identities i ON i.sighting = g.key
                 WHERE s.key IN pending_statements)""",
        _BY_FIRST_PRINTING.format(table="attributed", key="statement", same="person, dismissed"),
        """INSERT OR IGNORE INTO recounted SELECT article, ifnull(person, '') FROM attributed
           UNION ALL SELECT article, ifnull(t.person, '')
           FROM attributed CROSS JOIN attributions t USING (statement)""",
        "INSERT OR IGNORE INTO pending_people SELECT person FROM recounted WHERE person != ''",
        """INSERT OR IGNORE INTO pending_opinions SELECT o.key FROM attributed new
           CROSS JOIN found_statements s ON s.key = new.statement
           CROSS JOIN found_opinions o ON o.article = s.article AND o.statement = s.number
           WHERE coalesce(new.correction,
               (SELECT correction FROM attributions WHERE statement = new.statement))""",
        """INSERT INTO attributions
           SELECT statement, sighting, person, source_type, correction, dismissed, original
           FROM attributed WHERE true ON CONFLICT (statement) DO UPDATE
           SET (sighting, person, source_type, correction, dismissed, original) = (
               excluded.sighting, excluded.person, excluded.source_type, excluded.correction,
               excluded.dismissed, excluded.original)""",
    ):
        db.execute(query)
    project_totals(db)


def _project_opinions(db: Connection) -> None:
    corrected = []
    for key, given in _assigned(db, "opinion").items():
        # An empty id stands for somebody who is no longer there.
        parties = (
            (_standing(db, given[role]) or "") if role in given else None
            for role in ("holder", "target")
        )
        corrected.append(
            (key, given["correction"], "dismissed" in given, *parties, given.get("polarity"))
        )
    columns = "key INTEGER PRIMARY KEY, correction, dismissed, holder, target, polarity"
    _scratch(db, "corrected_opinions", columns, corrected)
    _widen_to_reprints(db, "opinions")
    db.execute("DELETE FROM stances WHERE opinion IN pending_opinions")
    # An opinion is held by whoever made its statement, and goes when that does.
    db.execute(
        f"""INSERT INTO stances
            SELECT key, holder, target, polarity, correction, original
            FROM (SELECT o.key, o.original, u.correction,
                      coalesce(u.polarity, o.polarity) AS polarity,
                      coalesce(u.holder, iif(t.correction, t.person, coalesce(
                          iif(h.dismissed, NULL, h.person), '{TOPIC}' || o.holder_topic)
                      )) AS holder,
                      coalesce(u.target,
                          iif(g.dismissed, NULL, g.person), '{TOPIC}' || o.target_topic) AS target
                  FROM found_opinions o LEFT JOIN corrected_opinions u ON u.key = o.key
                  LEFT JOIN found_statements s ON s.article = o.article AND s.number = o.statement
                  LEFT JOIN attributions t ON t.statement = s.key
                  LEFT JOIN identities h ON h.sighting = o.holder_sighting
                  LEFT JOIN identities g ON g.sighting = o.target_sighting
                  WHERE o.key IN pending_opinions AND u.dismissed IS NOT 1)
            WHERE holder NOT IN (target, '') AND target != ''"""
    )
    same = "holder_id, target_id, polarity"
    db.execute(_BY_FIRST_PRINTING.format(table="stances", key="opinion", same=same))


def _project_codes(db: Connection, identities: Identities) -> None:
    by_field = defaultdict(list)
    query = "SELECT field, subject, correction, value FROM assignments_in_force WHERE about = ?"
    for field, subject, correction, value in db.execute(query, ("person",)):
        by_field[field].append((subject, correction, value))
    codes = {
        (person, field, value)
        for field, values in by_field.items()
        for person, value in dict(identities.by_precedence(values)).items()
        if value
    }
    _replace(db, "codes", codes)
