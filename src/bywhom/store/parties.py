"""Finding the holders and targets of opinions by their names and labels."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from sqlite3 import Connection

from bywhom.errors import InputError, NotFoundError
from bywhom.language.query import parse_query
from bywhom.language.terms import Query, Term, folded, holds
from bywhom.link.topics import topic_key
from bywhom.results import TOPIC
from bywhom.store.people import ambiguity, candidates, find_person, introduce, name_key


def find_holders(db: Connection, wanted: str) -> set[str]:
    """The id of one person or organisation, or else of all the holders with these words."""
    if wanted.startswith(TOPIC):
        return _topic(db, "holder", wanted)
    key = topic_key(wanted)
    people = candidates(db, wanted)
    is_topic = _is_party(db, "holder", TOPIC + key)
    if people and is_topic and not any(" " in key == topic_key(p.name) for p in people):
        raise ambiguity(
            wanted, [f"{TOPIC}{key}  {wanted}, not as a person", *map(introduce, people)]
        )
    if people:
        return {find_person(db, wanted).id}
    return {TOPIC + key} if is_topic else find_parties(db, "holder", wanted)[0]


def find_parties(db: Connection, role: str, wanted: str) -> tuple[set[str], Query | None]:
    """The one with this id, or else every person and topic that fits under any of its labels."""
    if wanted.startswith(TOPIC):
        return _topic(db, role, wanted), None
    people = candidates(db, wanted)
    if wanted.strip().startswith("p-") and len(people) == 1:
        return {people[0].id}, None
    named = {person.id for person in people if name_key(person.name) == name_key(wanted)}
    named.update(filter(partial(_is_party, db, role), [TOPIC + topic_key(wanted)]))
    try:
        query = parse_query(wanted)
    except InputError:
        if wanted in {label for _, label in _labels(db, role)}:  # as in "Holm & Co., Inc."
            return named, None
        raise
    found = named | {
        party
        for party, label in _labels(db, role)
        if holds(query, partial(_is_in_label, party, folded(label)))
    }
    if not found and not people:
        raise _nobody(role, wanted)
    return found, query


def _is_in_label(party: str, label: str, term: Term) -> bool:
    return bool(term.pattern.search(label)) or party == _topic_of(term.text)


@lru_cache(maxsize=1000)
def _topic_of(words: str) -> str:
    return TOPIC + topic_key(words)


def _labels(db: Connection, role: str) -> Iterator[tuple[str, str]]:
    """Each id with each of its labels. A topic's key counts too, as its usual name."""
    labels = defaultdict(set)
    for party, label in db.execute(f"SELECT DISTINCT {role}_id, {role} FROM standing_opinions"):
        labels[party].add(label)
        if party.startswith(TOPIC):
            labels[party].add(party.removeprefix(TOPIC))
    for person, name in db.execute("SELECT person, folded FROM person_names"):
        if person in labels:
            labels[person].add(name)
    return ((party, label) for party, own in labels.items() for label in own)


def _is_party(db: Connection, role: str, party: str) -> bool:
    query = f"SELECT 1 FROM standing_opinions WHERE {role}_id = ?"
    return db.execute(query, (party,)).fetchone() is not None


def _topic(db: Connection, role: str, wanted: str) -> set[str]:
    for topic in (wanted, TOPIC + topic_key(wanted.removeprefix(TOPIC))):
        if _is_party(db, "holder", topic) or _is_party(db, "target", topic):
            return {topic}
    raise _nobody(role, wanted)


def _nobody(role: str, wanted: str) -> NotFoundError:
    return NotFoundError(
        f"No person, and no {role} of an opinion, is called {wanted!r}. "
        "To see who is there: bywhom people ARCHIVE, or bywhom opinions ARCHIVE"
    )


def party_label(db: Connection, party: str) -> str:
    """A person's name, or the commonest wording of a topic."""
    if not party.startswith(TOPIC):
        return db.execute("SELECT name FROM standing_people WHERE id = ?", (party,)).fetchone()[0]
    return db.execute(
        """SELECT label FROM (
               SELECT holder AS label FROM standing_opinions WHERE holder_id = :topic
               UNION ALL SELECT target FROM standing_opinions WHERE target_id = :topic)
           GROUP BY label ORDER BY count(*) DESC, length(label) DESC, label LIMIT 1""",
        {"topic": party},
    ).fetchone()[0]


def topics_meaning(group: str) -> set[str]:
    """The labels that stand for a whole group: "the Greens" and "the Green Party" for Green.

    "Younger Greens" are only some of them.
    """
    stem = group.removesuffix(" Party").removesuffix("s")
    stems = {stem, stem.removesuffix("ic"), f"{stem}ic"}  # Democrats, the Democratic Party
    names = {group, *(f"{each}{ending}" for each in stems for ending in ("s", " Party"))}
    return {TOPIC + topic_key(name) for name in names}
