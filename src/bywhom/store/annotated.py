"""An article with all that is known about it, as one record of the annotated format."""

import json
from sqlite3 import Connection, Row
from typing import Any

from bywhom.records import CAPACITY_FIELDS, DETAILS
from bywhom.store.articles import load_article

Record = dict[str, Any]

_TYPES = {"person": "PER", "organisation": "ORG", "place": "LOC", "other": "MISC"}


def corrected_article_keys(db: Connection) -> list[int]:
    query = """SELECT key FROM articles WHERE key IN (
                   SELECT article FROM anchors_in_force
                   WHERE kind IN ('merge', 'split', 'separate', 'confirm')
                   UNION SELECT article FROM assignments_in_force)
               ORDER BY id"""
    return [row[0] for row in db.execute(query)]


def annotated_record(db: Connection, key: int, only_corrected_people: bool = False) -> Record:
    article = load_article(db, key)
    [story] = db.execute("SELECT story FROM articles WHERE key = ?", (key,)).fetchone()
    meta = {name: value for name in DETAILS if (value := getattr(article, name)) is not None}
    chains = _Chains(db, key)
    return {
        "id": article.id,
        "text": article.text,
        "meta": {**article.fields, **meta, "story": story or article.id},
        "mentions": _mentions(db, key, chains, only_corrected_people),
        "statements": _statements(db, key, chains),
        "opinions": _opinions(db, key),
        "people": _people(db, key, chains),
    }


class _Chains:
    """A lone surname takes the chain and name of the same person's full name in the article."""

    def __init__(self, db: Connection, article: int) -> None:
        query = """SELECT chain, name, person FROM sightings
                   WHERE article = ? AND +person IS NOT NULL ORDER BY chain DESC"""
        rows = db.execute(query, (article,)).fetchall()
        whole = {person: (chain, name) for chain, name, person in rows if " " in name}
        lone = {chain: whole[id] for chain, name, id in rows if " " not in name and id in whole}
        self._numbers = {chain: full for chain, (full, _) in lone.items()}
        self.names: dict[int, str] = {chain: name for chain, (_, name) in lone.items()}

    def label(self, number: int | None) -> str | None:
        return None if number is None else f"c{self._numbers.get(number, number)}"


def _span(row: Row, name: str) -> list[int] | None:
    start, end = row[f"{name}_start"], row[f"{name}_end"]
    return None if start is None else [start, end]


def _mentions(
    db: Connection, article: int, chains: _Chains, only_corrected_people: bool
) -> list[Record]:
    rows = db.execute(
        """SELECT m.*, m.personhood / 100.0 AS chance, iif(p.dismissed, 'other', c.kind) AS kind,
               iif(p.dismissed OR ? AND g.held IS NULL, NULL, p.id) AS entity
           FROM mentions m JOIN chains c USING (article, chain)
           LEFT JOIN sightings g USING (article, chain) LEFT JOIN people p ON p.id = g.person
           WHERE m.article = ? ORDER BY m.start, m.end""",
        (only_corrected_people, article),
    )
    return [
        {
            "start": row["start"],
            "end": row["end"],
            "chain": chains.label(row["chain"]),
            "entity": row["entity"],
            "type": _TYPES[row["kind"]],
            "form": row["form"],
            "personhood": row["chance"],
        }
        for row in rows
    ]


def _statements(db: Connection, article: int, chains: _Chains) -> list[Record]:
    rows = db.execute(
        """SELECT s.*, s.person AS entity, iif(s.correction, g.chain, s.chain) AS own_chain,
               iif(s.person IS NULL, NULL, coalesce(g.name, s.speaker)) AS name
           FROM standing_statements s
           LEFT JOIN found_sightings g ON g.key = s.sighting AND g.article = s.article
           WHERE s.article = ? ORDER BY s.number""",
        (article,),
    ).fetchall()
    ids = {row["number"]: row["id"] for row in rows}
    return [
        {
            "id": row["id"],
            "source": _span(row, "source"),
            "chain": chains.label(row["own_chain"]),
            "speaker": row["name"] and chains.names.get(row["own_chain"], row["name"]),
            **{name: row[name] for name in ("entity", "confidence", "source_type")},
            "cue": _span(row, "cue"),
            "denial": _span(row, "denial"),
            "content": json.loads(row["content"]),
            "kind": row["kind"],
            "polarity": row["polarity"],
            "parent": ids.get(row["parent"]),
            "hearsay": bool(row["hearsay"]),
        }
        for row in rows
    ]


def _people(db: Connection, article: int, chains: _Chains) -> list[Record]:
    """With only what this article gives them, in its own words, after any corrections."""
    people: dict[str, Record] = {}
    query = "SELECT person, chain, name FROM standing_sightings WHERE article = ? ORDER BY start"
    for person, chain, name in db.execute(query, (article,)).fetchall():
        query = f"""SELECT * FROM capacities
                    WHERE person = ? AND field IN {CAPACITY_FIELDS} AND article = ?"""
        given = {row["field"]: row for row in db.execute(query, (person, article))}
        record = {
            "name": chains.names.get(chain, name),
            "entity": person,
            "chain": chains.label(chain),
            **{
                field: given[field]["words"] if field in given else None
                for field in CAPACITY_FIELDS
            },
            "evidence": {
                field: None if row["start"] is None else [row["start"], row["end"]]
                for field, row in given.items()
            },
            "confidence": {field: round(row["confidence"], 2) for field, row in given.items()},
        }
        if person not in people or len(record["name"]) > len(people[person]["name"]):
            people[person] = record
    return list(people.values())


def _opinions(db: Connection, article: int) -> list[Record]:
    rows = db.execute(
        """SELECT o.*, (SELECT id FROM found_statements WHERE key = o.statement) AS statement_id,
               (SELECT id FROM standing_statements WHERE key = o.reported_in) AS report_id
           FROM standing_opinions o WHERE o.article = ? ORDER BY o.key""",
        (article,),
    )
    return [
        {
            "id": row["id"],
            "holder": _span(row, "holder"),
            "target": _span(row, "target"),
            "polarity": row["polarity"],
            "confidence": row["confidence"],
            "evidence": [row["start"], row["end"]],
            "holder_id": row["holder_id"],
            "target_id": row["target_id"],
            "statement": row["statement_id"],
            "reported_in": row["report_id"],
            "hearsay": row["reported_in"] is not None,
        }
        for row in rows
    ]
