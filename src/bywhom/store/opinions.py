"""Opinion summaries: for each holder and target, the counts for and against, and the evidence."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from sqlite3 import Connection, Row

from bywhom.errors import NotFoundError
from bywhom.filters import OPINION_CONFIDENCE, Filters
from bywhom.link.topics import topic_key
from bywhom.records import Span
from bywhom.results import TOPIC, Listing, OpinionEvidence, OpinionSummary
from bywhom.store.articles import FIRST_PRINTED
from bywhom.store.people import ambiguity, candidates, find_person, introduce
from bywhom.store.selection import ARTICLE_FIELDS, PERSON_FIELDS, Selection, excerpt, page_and_total

OPINIONS = """opinions o JOIN articles a ON a.key = o.article
    LEFT JOIN sightings hg ON hg.key = o.holder_sighting
    LEFT JOIN people p ON p.id = hg.person AND NOT p.dismissed
    LEFT JOIN sightings tg ON tg.key = o.target_sighting
    LEFT JOIN people q ON q.id = tg.person AND NOT q.dismissed"""
HOLDER_ID = f"coalesce(p.id, '{TOPIC}' || o.holder_topic)"
TARGET_ID = f"coalesce(q.id, '{TOPIC}' || o.target_topic)"
STANDING = f"NOT o.dismissed AND {HOLDER_ID} != {TARGET_ID}"  # false too if either is unknown
_FIELDS = {"polarity": "o.polarity", "holder_id": HOLDER_ID, "target_id": TARGET_ID}


@dataclass(frozen=True)
class OpinionQuery:
    holder: str | None = None
    target: str | None = None
    by: Sequence[str] = ()
    min_confidence: float | None = OPINION_CONFIDENCE
    limit: int | None = None
    offset: int = 0
    evidence: int | None = None  # the most passages for each row


def summarise_opinions(
    db: Connection, query: OpinionQuery, filters: Filters
) -> Listing[OpinionSummary]:
    selection = Selection(db, ARTICLE_FIELDS | PERSON_FIELDS | _FIELDS)
    selection.filter(filters)
    selection.group_by(query.by)
    selection.require(STANDING)
    selection.require_confidence("round(o.confidence, 2)", query.min_confidence)
    for role, wanted in (("holder", query.holder), ("target", query.target)):
        if wanted is not None:
            selection.require(_is_party(selection, role, _find_party(db, role, wanted)))
    groups = selection.group_names
    pairs = f"""
        WITH once AS (
            SELECT {selection.group_columns} {HOLDER_ID} AS holder, {TARGET_ID} AS target,
                o.key, o.polarity, o.confidence, o.start, min({FIRST_PRINTED}) AS first
            FROM {OPINIONS} WHERE {selection.where} GROUP BY {groups} holder, target, o.original)
        SELECT {groups} holder, target, count(*) OVER () AS total,
            sum(polarity = 'positive') AS positive, sum(polarity = 'negative') AS negative,
            json_group_array(json_array(-confidence, first, start, key, polarity)) AS evidence
        FROM once GROUP BY {groups} holder, target
        ORDER BY {groups} count(*) DESC, sum(confidence) DESC, holder, target"""
    rows, total = page_and_total(selection.run, pairs, query.limit, query.offset)
    label = cache(partial(_label, db))
    summaries = [
        OpinionSummary(
            holder=label(row["holder"]),
            holder_id=row["holder"],
            target=label(row["target"]),
            target_id=row["target"],
            positive=row["positive"],
            negative=row["negative"],
            stance="mixed" if row["positive"] and row["negative"]
            else "for" if row["positive"] else "against",
            evidence=tuple(_evidence(db, key) for key in _surest(row, query.evidence)),
            group=selection.group_of(row),
        )
        for row in rows
    ]  # fmt: skip
    return Listing(OpinionSummary, summaries, total)


def _surest(row: Row, most: int | None) -> list[int]:
    """When only a few are wanted, the surest of each side comes before the second of either."""
    seen: Counter[str] = Counter()
    ranked = []
    for place, (*_, key, polarity) in enumerate(sorted(json.loads(row["evidence"]))):
        seen[polarity] += 1
        ranked.append((seen[polarity] > 1, place, key))
    return [key for _, _, key in sorted(sorted(ranked)[:most], key=lambda item: item[1])]


def _evidence(db: Connection, opinion: int) -> OpinionEvidence:
    row = db.execute(
        f"""SELECT o.polarity, round(o.confidence, 2) AS confidence, o.start, o.end,
               {excerpt("o.")} AS words,
               {excerpt("o.sentence_")} AS sentence,
               coalesce(g.name, c.label) AS reported_by, a.id AS article, a.date, a.outlet
           FROM opinions o JOIN articles a ON a.key = o.article JOIN texts t ON t.article = a.key
           LEFT JOIN statements s ON s.article = o.article AND s.number = o.reported_in
           LEFT JOIN sightings g ON g.key = s.sighting
           LEFT JOIN chains c ON c.article = s.article AND c.chain = s.chain
           WHERE o.key = ?""",
        (opinion,),
    ).fetchone()
    values = dict(row)
    return OpinionEvidence(span=Span(values.pop("start"), values.pop("end")), **values)


def _label(db: Connection, party: str) -> str:
    """A person's name, or the commonest wording of a topic."""
    if not party.startswith(TOPIC):
        return db.execute("SELECT name FROM people WHERE id = ?", (party,)).fetchone()[0]
    return db.execute(
        """SELECT label FROM (
               SELECT holder_label AS label FROM opinions WHERE holder_topic = :topic
               UNION ALL SELECT target_label FROM opinions WHERE target_topic = :topic)
           GROUP BY label ORDER BY count(*) DESC, length(label) DESC, label LIMIT 1""",
        {"topic": party.removeprefix(TOPIC)},
    ).fetchone()[0]


def _is_party(selection: Selection, role: str, parties: list[str]) -> str:
    if parties[0].startswith(TOPIC):
        topics = json.dumps([party.removeprefix(TOPIC) for party in parties])
        return f"o.{role}_topic IN (SELECT value FROM json_each({selection.bind(topics)}))"
    own = f"SELECT key FROM sightings WHERE person = {selection.bind(parties[0])}"
    return f"o.{role}_sighting IN ({own})"


def _find_party(db: Connection, role: str, wanted: str) -> list[str]:
    """The id of one person, or of one topic, or of all the topics that hold these words."""
    if wanted.startswith(TOPIC):
        return [wanted]
    key = topic_key(wanted)
    people = candidates(db, wanted)
    is_topic = db.execute(f"SELECT 1 FROM opinions WHERE {role}_topic = ?", (key,)).fetchone()
    if people and is_topic and not any(" " in key == topic_key(p.name) for p in people):
        raise ambiguity(wanted, [f"{TOPIC}{key}  not a person", *map(introduce, people)])
    if people:
        return [find_person(db, wanted).id]
    if is_topic:
        return [TOPIC + key]
    wider = db.execute(
        f"SELECT DISTINCT {role}_topic FROM opinions WHERE instr(' ' || {role}_topic || ' ', ?)",
        (f" {key} ",),
    )
    if topics := [TOPIC + row[0] for row in wider]:
        return topics
    raise NotFoundError(
        f"No person, and no {role} of an opinion, is called {wanted!r}. "
        "To see who is there: bywhom people ARCHIVE, or bywhom opinions ARCHIVE"
    )
