"""The doubtful decisions, with those that put the most statements at risk first."""

from sqlite3 import Connection

from bywhom.results import Doubt, Listing
from bywhom.store.sql import page_and_total

_SURE = 0.85
_CONCEIVABLE = 0.1

# A rival is a doubt about two of the linker's clusters, whoever they have become since.
_DOUBTS = """
    SELECT 'same person' AS kind,
        printf('Are %s (%s) and %s (%s) one person?', p.name, p.id, q.name, q.id) AS question,
        min(p.id, q.id) AS person, max(p.id, q.id) AS other, max(r.probability) AS risk,
        min(p.statements, q.statements) AS statements
    FROM rivals r CROSS JOIN identities g USING (sighting)
    CROSS JOIN standing_people p
        ON p.id = coalesce((SELECT new FROM redirects WHERE old = r.person), r.person)
    CROSS JOIN standing_people q
        ON q.id = coalesce((SELECT new FROM redirects WHERE old = g.cluster), g.cluster)
    WHERE r.probability >= :conceivable AND p.id != q.id
        AND NOT EXISTS (SELECT 1 FROM apart WHERE apart.person = p.id AND apart.other = q.id)
    GROUP BY 3, 4
    UNION ALL
    SELECT 'article', printf('Is the %s of article %s this %s?', g.name, a.id, p.name),
        p.id, a.id, 1 - g.confidence,
        (SELECT count(*) FROM standing_statements WHERE article = g.article AND +person = p.id)
    FROM standing_sightings g JOIN people p ON p.id = g.person JOIN articles a ON a.key = g.article
    WHERE g.confidence < :sure AND NOT g.settled AND p.articles > 1
    UNION ALL
    SELECT 'speaker', printf('Is %s the source of: %s', speaker, words), person, min(id),
        1 - model_confidence, count(*)
    FROM standing_statements
    WHERE model_confidence < :sure AND correction IS NULL AND +person NOT NULL
    GROUP BY original"""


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
