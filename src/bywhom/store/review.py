"""The doubtful decisions, with those that put the most statements at risk first."""

from sqlite3 import Connection

from bywhom.filters import StatementFilters
from bywhom.results import Doubt, Listing
from bywhom.store.listings import TRUE_TEXT
from bywhom.store.people import IS_RESOLVED
from bywhom.store.selection import SIGHTINGS, STATEMENTS, Selection
from bywhom.store.sql import page_and_total

_SURE = 0.85
_CONCEIVABLE = 0.1


def _doubts(selection: Selection) -> str:
    """A rival is a doubt about two of the linker's clusters, whoever they have become since."""
    passing = f"{STATEMENTS} WHERE {selection.statements()}"
    if selection.narrows_statements:
        places = f"SELECT s.person, s.article FROM {passing}"
    else:
        places = f"SELECT g.person, g.article FROM {SIGHTINGS} WHERE {selection.people('g.person')}"
    people = f"(SELECT person FROM ({places}))"
    everywhere = "1 OR" * selection.is_default
    return f"""
    SELECT 'same person' AS kind,
        printf('Are %s (%s) and %s (%s) one person?', p.name, p.id, q.name, q.id) AS question,
        min(p.id, q.id) AS person, max(p.id, q.id) AS other, max(r.probability) AS risk,
        min(p.statements, q.statements) AS statements
    FROM rivals r CROSS JOIN identities g USING (sighting)
    CROSS JOIN standing_people p
        ON p.id = coalesce((SELECT new FROM redirects WHERE old = r.person), r.person)
    CROSS JOIN standing_people q
        ON q.id = coalesce((SELECT new FROM redirects WHERE old = g.cluster), g.cluster)
    WHERE r.probability >= {_CONCEIVABLE} AND p.id != q.id
        AND NOT EXISTS (SELECT 1 FROM apart WHERE apart.person = p.id AND apart.other = q.id)
        AND ({everywhere} p.id IN {people} OR q.id IN {people})
    GROUP BY 3, 4
    UNION ALL
    SELECT 'article', printf('Is the %s of article %s this %s?', g.name, a.id, p.name),
        p.id, a.id, 1 - g.confidence,
        (SELECT count(*) FROM standing_statements s
         WHERE s.article = g.article AND +s.person = p.id AND {selection.statements()})
    FROM {SIGHTINGS} JOIN people p ON p.id = g.person
    WHERE g.confidence < {_SURE} AND NOT g.settled AND p.articles > 1 AND {IS_RESOLVED}
        AND ({everywhere} g.person || ' ' || g.article IN (
            SELECT person || ' ' || article FROM ({places})))
    UNION ALL
    SELECT 'speaker', printf('Is %s the source of: %s', s.speaker, {TRUE_TEXT}),
        s.person, min(s.id), 1 - s.model_confidence, count(*)
    FROM {passing} AND s.model_confidence < {_SURE} AND s.correction IS NULL AND +s.person NOT NULL
    GROUP BY s.original"""


def review_queue(db: Connection, limit: int | None, filters: StatementFilters) -> Listing[Doubt]:
    selection = Selection(db, filters)
    rows, total = page_and_total(
        selection.run,
        f"""SELECT kind, question, person, other, round(risk, 2) AS risk, statements,
                count(*) OVER () AS total
            FROM ({_doubts(selection)}) d
            ORDER BY d.risk * statements DESC, d.risk DESC, person, other""",
        limit,
    )
    doubts = [Doubt(**{k: v for k, v in dict(row).items() if k != "total"}) for row in rows]
    return Listing(Doubt, doubts, total)
