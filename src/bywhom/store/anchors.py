"""Finding the places that corrections point at, and making the analysis obey them."""

import json
from collections.abc import Iterable
from sqlite3 import Connection, Row

from bywhom.records import Span
from bywhom.store.redirects import current_id

_IN_FORCE = "anchors n JOIN corrections c ON c.id = n.correction AND c.undone IS NULL"
_SHARED = "min(end, :end) - max(start, :start)"


def sighting_at(db: Connection, article: int, span: Span) -> int | None:
    row = db.execute(
        """SELECT g.key FROM mentions m JOIN sightings g USING (article, chain)
           WHERE m.article = :article AND m.start < :end AND :start < m.end
           ORDER BY abs(m.start - :start) + abs(m.end - :end) LIMIT 1""",
        {"article": article, **span._asdict()},
    ).fetchone()
    return row and row[0]


def _statement_at(db: Connection, anchor: Row) -> int | None:
    """The one that was corrected, or else a later model's that shares over half its length."""
    row = db.execute(
        f"""SELECT key FROM statements
            WHERE article = :article AND 2 * ({_SHARED}) > max(end, :end) - min(start, :start)
            ORDER BY id = :subject DESC, abs(start - :start) + abs(end - :end) LIMIT 1""",
        dict(anchor),
    ).fetchone()
    return row and row[0]


def apply_corrections(db: Connection, articles: Iterable[int]) -> None:
    """Work out afresh what the corrections in force mean for these articles."""
    listed = {"articles": json.dumps(sorted(set(articles)))}
    in_listed = "IN (SELECT value FROM json_each(:articles))"
    db.execute(f"UPDATE sightings SET pinned = 0 WHERE pinned AND article {in_listed}", listed)
    pins = f"SELECT n.* FROM {_IN_FORCE} WHERE role = 'mention' AND article {in_listed} ORDER BY id"
    for pin in db.execute(pins, listed).fetchall():
        sighting = sighting_at(db, pin["article"], Span(pin["start"], pin["end"]))
        db.execute(
            "UPDATE sightings SET pinned = 1, person = ? WHERE key = ?",
            (current_id(db, pin["person"]), sighting),
        )

    # A reassigned statement may have its speaker in another article.
    spoken_in = f"""SELECT article FROM anchors WHERE role = 'statement' AND correction IN (
                        SELECT correction FROM anchors WHERE role = 'speaker'
                        AND article {in_listed})
                    UNION SELECT value FROM json_each(:articles)"""
    for (article,) in db.execute(spoken_in, listed).fetchall():
        _correct_statements(db, article)


def correct_new_printings(db: Connection, story: str) -> None:
    """A correction of a statement also goes for the reprints that were added after it."""
    articles = db.execute(
        """INSERT INTO anchors (correction, role, article, start, end)
           SELECT correction, 'statement', article, start, end FROM (
               SELECT max(s.correction) OVER (PARTITION BY s.original) AS correction,
                   s.correction AS own, s.article, s.start, s.end
               FROM articles a JOIN statements s ON s.article = a.key WHERE a.story = ?)
           WHERE correction AND own IS NULL RETURNING article""",
        (story,),
    ).fetchall()
    if articles:
        apply_corrections(db, [row[0] for row in articles])


def _correct_statements(db: Connection, article: int) -> None:
    db.execute(
        """UPDATE statements AS s SET correction = NULL, dismissed = 0, sighting = (
               SELECT key FROM sightings
               WHERE article = s.article AND chain = s.chain AND s.model_speaker IS NOT NULL)
           WHERE article = ? AND correction IS NOT NULL""",
        (article,),
    )
    anchors = f"SELECT * FROM {_IN_FORCE} WHERE role = 'statement' AND article = ? ORDER BY id"
    for anchor in db.execute(anchors, (article,)).fetchall():
        dismissed = anchor["kind"] == "dismiss statement"
        db.execute(
            "UPDATE statements SET correction = ?, dismissed = ?, sighting = ? WHERE key = ?",
            (anchor["id"], dismissed, _speaker(db, anchor), _statement_at(db, anchor)),
        )
    # An opinion is held by whoever made its statement, and goes when that does.
    db.execute(
        """UPDATE opinions AS o SET holder_sighting = s.sighting FROM statements s
           WHERE o.article = ? AND s.article = o.article AND s.number = o.statement""",
        (article,),
    )
    db.execute(
        """UPDATE opinions AS o SET dismissed = EXISTS (
               SELECT 1 FROM statements s WHERE s.article = o.article AND s.number = o.statement
               AND (s.dismissed OR s.correction IS NOT NULL AND s.sighting IS NULL))
           WHERE article = ?""",
        (article,),
    )


def _speaker(db: Connection, correction: Row) -> int | None:
    if correction["value"] is None:
        return None
    anchors = db.execute(
        """SELECT article, start, end FROM anchors WHERE correction = ? AND role = 'speaker'
           ORDER BY article = ? DESC""",
        (correction["id"], correction["article"]),
    )
    for article, start, end in anchors.fetchall():
        if sighting := sighting_at(db, article, Span(start, end)):
            return sighting
    # The mention has been removed or is no longer found, so any of the person's will do.
    query = "SELECT min(key) FROM sightings WHERE person = ?"
    return db.execute(query, (current_id(db, correction["value"]),)).fetchone()[0]
