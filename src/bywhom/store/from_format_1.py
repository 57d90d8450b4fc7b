"""Format 1 wrote corrections into the models' rows. This takes the two apart again."""

from sqlite3 import Connection

from bywhom.records import Span
from bywhom.store.analyses import link_opinions_to_statements
from bywhom.store.ids import digest, text_digest
from bywhom.store.places import find_sightings
from bywhom.store.statement_ids import opinion_id, statement_id

RENAMED = {name: f"found_{name}" for name in ("sightings", "statements", "opinions")}
EMPTIED = ("anchors", "judgements")  # their rows mean something else now


def identify_articles(db: Connection) -> None:
    def given_id(id: str, fingerprint: str, repeat: int) -> str | None:
        own, _, suffix = id.rpartition("~")
        if any(suffix == digest(fingerprint, repeat, n, length=5) for n in range(3)):
            id = own
        return None if id == f"a-{fingerprint[:10]}" else id

    db.create_function("given_id", 3, given_id)
    db.create_function("text_digest", 1, text_digest)
    db.execute(
        """UPDATE articles SET given_id = given_id(id, fingerprint, repeat),
               digest = (SELECT text_digest(text) FROM texts WHERE article = key)"""
    )


def restore_opinions(db: Connection) -> None:
    # A reassigned statement gave its opinions another holder.
    db.execute(
        """UPDATE found_opinions AS o SET holder_sighting = g.key FROM found_statements s
           LEFT JOIN found_sightings g USING (article, chain)
           WHERE s.article = o.article AND s.number = o.statement"""
    )
    for article, article_id in db.execute("SELECT key, id FROM articles").fetchall():
        link_opinions_to_statements(db, article)
        query = "SELECT * FROM found_opinions WHERE article = ? ORDER BY key"
        taken: dict[str, int] = {}
        for o in db.execute(query, (article,)).fetchall():
            holder, target = (Span(o[f"{r}_start"], o[f"{r}_end"]) for r in ("holder", "target"))
            ids = (opinion_id(article_id, holder, target, n) for n in range(1, len(taken) + 2))
            taken[next(id for id in ids if id not in taken)] = o["key"]
        db.executemany("UPDATE found_opinions SET id = ? WHERE key = ?", taken.items())


def restore_clusters(db: Connection) -> None:
    """Take back the merges and splits, latest first, and then anchor each as it is made today."""
    db.execute(
        """UPDATE found_sightings AS g
           SET cluster = (SELECT person FROM old_sightings WHERE key = g.key)"""
    )
    # The id of a split that was undone could be given out again.
    db.execute(
        """UPDATE corrections SET value = NULL WHERE kind = 'split' AND undone IS NOT NULL
           AND value IN (SELECT cluster FROM found_sightings
                         UNION SELECT value FROM corrections WHERE undone IS NULL)"""
    )
    # A mention that a reassignment leant on in some other article says nothing about the speaker.
    db.execute(
        """INSERT INTO anchors (correction, part, article, start, end)
           SELECT correction, coalesce(was, c.value), article, start, end
           FROM old_anchors n JOIN corrections c ON c.id = correction
           WHERE undone IS NULL AND kind != 'rename' AND (role = 'mention' OR role = 'speaker'
               AND article IN (SELECT article FROM old_anchors
                               WHERE correction = n.correction AND role = 'statement'))"""
    )
    for (article,) in db.execute("SELECT DISTINCT article FROM anchors").fetchall():
        find_sightings(db, article)
    entries = list(map(dict, db.execute("SELECT * FROM corrections WHERE undone IS NULL")))
    split_off = {}
    for entry in reversed(entries):
        if entry["kind"] == "split":
            query = "SELECT key FROM found_sightings WHERE cluster = :value"
            split_off[entry["id"]] = db.execute(query, entry).fetchall()
            db.execute(
                "UPDATE found_sightings SET cluster = :subject WHERE cluster = :value", entry
            )
        elif entry["kind"] == "merge":
            _unmerge(db, entry)
    for entry in entries:
        db.execute(
            """UPDATE anchors AS n SET part = coalesce(
                   (SELECT part FROM anchors WHERE sighting = n.sighting AND correction < :id
                    ORDER BY correction DESC),
                   (SELECT cluster FROM found_sightings WHERE key = n.sighting), part)
               WHERE correction = :id""",
            entry,
        )
        for (key,) in split_off.get(entry["id"], ()):  # with those that have joined them since
            values = entry | {"key": key}
            db.execute("DELETE FROM anchors WHERE correction = :id AND sighting = :key", values)
            db.execute(
                """INSERT INTO anchors SELECT :id, :value, article, start, end, key, cluster
                   FROM found_sightings WHERE key = :key""",
                values,
            )
    db.execute(
        """INSERT INTO joined_clusters SELECT * FROM redirects WHERE old NOT IN (
               SELECT cluster FROM found_sightings WHERE cluster IS NOT NULL
               UNION SELECT value FROM corrections WHERE value IS NOT NULL
                   AND (kind = 'split' OR kind = 'merge' AND undone IS NULL))"""
    )


def _unmerge(db: Connection, entry: dict[str, object]) -> None:
    """Mentions added since go back too, if their name is one that only the other person had."""
    anchored = """FROM anchors n JOIN found_sightings g ON g.key = n.sighting
                  WHERE n.correction = :id AND n.part ="""
    db.execute(
        f"""UPDATE found_sightings SET cluster = :value WHERE cluster = :subject AND (
                key IN (SELECT g.key {anchored} :value)
                OR name IN (SELECT g.name {anchored} :value
                            EXCEPT SELECT g.name {anchored} :subject))""",
        entry,
    )


def restore_assignments(db: Connection) -> None:
    db.execute("DROP INDEX corrections_by_subject")
    anchors = db.execute(
        """SELECT n.*, c.kind, c.subject, c.value, a.id AS article_id FROM old_anchors n
           JOIN corrections c ON c.id = correction JOIN articles a ON a.key = n.article
           WHERE role = 'statement' ORDER BY correction"""
    )
    for anchor in map(dict, anchors.fetchall()):
        found = db.execute(
            """SELECT id FROM (SELECT id, article, start, end FROM found_statements
                               UNION ALL SELECT id, article, start, end FROM former_places)
               WHERE article = :article AND 2 * (min(end, :end) - max(start, :start))
                   > max(end, :end) - min(start, :start)
               ORDER BY id = :subject DESC, abs(start - :start) + abs(end - :end)""",
            anchor,
        ).fetchone()
        place = (anchor["start"], anchor["end"])
        anchor["id"] = found[0] if found else statement_id(anchor["article_id"], place, 0)
        if not found:  # it waits for a model that finds the statement
            query = (
                "INSERT INTO former_places VALUES (:article, 'statement', :id, :start, :end, NULL)"
            )
            db.execute(query, anchor)
        db.execute(
            """INSERT INTO assignments VALUES (:correction, 'statement', :id,
                   iif(:kind = 'reassign', 'speaker', 'dismissed'), :value, :article)""",
            anchor,
        )
    # An id that was merged away gave copies of its codes to its heir, who may have cleared them.
    db.execute(
        """INSERT INTO assignments (about, subject, field, value)
           SELECT 'person', person, field, value FROM codes
           UNION ALL SELECT DISTINCT 'person', r.new, field, NULL
           FROM codes c JOIN redirects r ON r.old = c.person
           WHERE NOT EXISTS (SELECT 1 FROM codes WHERE person = r.new AND field = c.field)"""
    )
    db.execute("DELETE FROM assignments WHERE subject IN (SELECT old FROM joined_clusters)")


def restore_judgements(db: Connection) -> None:
    db.execute(
        """INSERT INTO judgements (item, claim, coder, correct, time)
           SELECT statement, speaker, '', correct, time FROM old_judgements"""
    )
