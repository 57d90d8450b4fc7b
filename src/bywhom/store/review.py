"""The doubtful decisions, with those that put the most statements at risk first."""

from sqlite3 import Connection

from bywhom.results import Doubt, Listing
from bywhom.store.sql import page_and_total

_SURE = 0.85
_CONCEIVABLE = 0.1

_DOUBTS = """
    SELECT 'same person' AS kind,
        printf('Are %s (%s) and %s (%s) one person?', p.name, p.id, q.name, q.id) AS question,
        min(p.id, q.id) AS person, max(p.id, q.id) AS other, max(r.probability) AS risk,
        min(p.statements, q.statements) AS statements
    FROM rivals r JOIN sightings g ON g.key = r.sighting
    JOIN people p ON p.id = r.person JOIN people q ON q.id = g.person
    WHERE r.probability >= :conceivable AND p.id != q.id AND NOT p.dismissed AND NOT q.dismissed
        AND NOT (g.pinned AND EXISTS (SELECT 1 FROM sightings WHERE person = p.id AND pinned))
    GROUP BY 3, 4
    UNION ALL
    SELECT 'article', printf('Is the %s of article %s this %s?', g.name, a.id, p.name),
        p.id, a.id, 1 - g.confidence,
        (SELECT count(*) FROM statements WHERE sighting = g.key AND dismissed = 0)
    FROM sightings g JOIN people p ON p.id = g.person JOIN articles a ON a.key = g.article
    WHERE g.confidence < :sure AND NOT g.pinned AND NOT p.dismissed AND p.articles > 1
    UNION ALL
    SELECT 'speaker', printf('Is %s the source of: %s', p.name, s.words), p.id, min(s.id),
        1 - s.model_confidence, count(*)
    FROM statements s JOIN sightings g ON g.key = s.sighting JOIN people p ON p.id = g.person
    WHERE s.model_confidence < :sure AND s.correction IS NULL AND NOT p.dismissed
    GROUP BY s.original, p.id"""


def review_queue(db: Connection, limit: int | None) -> Listing[Doubt]:
    rows, total = page_and_total(
        lambda query: db.execute(query, {"sure": _SURE, "conceivable": _CONCEIVABLE}),
        f"""SELECT kind, question, person, other, round(risk, 2) AS risk, statements,
                count(*) OVER () AS total
            FROM ({_DOUBTS}) d ORDER BY d.risk * statements DESC, d.risk DESC, person, other""",
        limit,
    )
    doubts = [Doubt(**{k: v for k, v in dict(row).items() if k != "total"}) for row in rows]
    return Listing(Doubt, doubts, total)
