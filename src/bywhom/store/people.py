"""The summary of each person, and finding people by id or name."""

import json
import math
import re
from collections import Counter
from sqlite3 import Connection, Row

from bywhom.errors import AmbiguousError, NotFoundError
from bywhom.filters import SPEECH
from bywhom.link.sightings import UNRESOLVED
from bywhom.records import CAPACITY_FIELDS
from bywhom.results import Group, Person
from bywhom.store.identity import Identities
from bywhom.wording import spelled_alike, without_accents

MOST_QUOTED = "p.statements DESC, p.articles DESC, p.name, p.id"
# An unresolved name has a record, so that its statements can be shown and it can be merged. But it
# is nobody's usual name, and is not listed among the people.
IS_RESOLVED = "EXISTS (SELECT 1 FROM person_names WHERE person = p.id AND usual)"
_USUAL_SHARE = 0.2
_PRONOUN_SHARE = 0.75
_LONGEST_NAME = 30  # words
_CANDIDATES_SHOWN = 10


def name_key(name: str) -> str:
    """Its words, as `person_names` holds them."""
    return " ".join(re.findall(r"[^\W_]+", without_accents(name.casefold())))


def current_id(db: Connection, person: str) -> str:
    row = db.execute("SELECT new FROM redirects WHERE old = ?", (person,)).fetchone()
    return row[0] if row else person


def refresh_pending_people(db: Connection, identities: Identities) -> None:
    names, aliases = identities.typed_names()
    for (person,) in db.execute("SELECT person FROM pending_people").fetchall():
        db.execute("DELETE FROM person_names WHERE person = ?", (person,))
        db.execute("DELETE FROM people WHERE id = ?", (person,))
        _summarise(db, person, identities, names.get(person), aliases.get(person, []))
    db.execute("DELETE FROM pending_people")


def _summarise(
    db: Connection, person: str, identities: Identities, typed: str | None, others: list[str]
) -> None:
    from bywhom.link.descriptions import leading_descriptions
    from bywhom.link.naming import display_name, with_reigning_title

    names, own, pronouns = Counter[str](), Counter[str](), Counter[str]()
    for name, pronoun, part, sightings in db.execute(
        """SELECT name, pronoun, part, count(*) FROM identities
           JOIN found_sightings ON key = sighting WHERE person = ? GROUP BY 1, 2, 3 ORDER BY 1""",
        (person,),
    ):
        names[name] += sightings
        own.update({} if identities.is_merged_in(part) else {name: sightings})
        pronouns.update({pronoun: sightings} if pronoun else {})
    if not names:
        return
    query = "SELECT count(DISTINCT article), max(dismissed) FROM identities WHERE person = ?"
    articles, dismissed = db.execute(query, (person,)).fetchone()
    described = db.execute(
        """SELECT d.words, d.head, count(DISTINCT a.story) FROM identities g
           JOIN descriptions d USING (sighting) JOIN articles a ON a.key = g.article
           WHERE g.person = ? GROUP BY 1, 2""",
        (person,),
    )
    stories = Counter({(words, head): n for words, head, n in described})
    descriptions = leading_descriptions(stories, articles)
    # After a merge they go by the kept person's name, unless that is only a surname.
    usual = display_name(own if any(" " in name for name in own) else names)
    name = typed or with_reigning_title(usual, descriptions)
    aliases = dict.fromkeys([*(alias for alias, _ in names.most_common()), *others])
    db.execute(
        f"""INSERT INTO people SELECT :id, :name, :aliases, :descriptions, :pronoun, :articles,
               count(DISTINCT s.original), :dismissed
           FROM standing_statements s
           WHERE s.person = :id AND s.kind IN {SPEECH} AND NOT s.hearsay""",
        {
            "id": person,
            "name": name,
            "aliases": json.dumps([alias for alias in aliases if alias != name]),
            "descriptions": json.dumps(descriptions),
            "pronoun": _usual_pronoun(pronouns),
            "articles": articles,
            "dismissed": dismissed,
        },
    )
    folded = Counter({name_key(name): names.total()})
    for alias in aliases:
        folded[name_key(alias)] += names[alias]
    least = _USUAL_SHARE * names.total() if typed or is_resolved(db, person) else math.inf
    db.executemany(
        "INSERT INTO person_names VALUES (?, ?, ?)",
        [(person, form, n >= least) for form, n in folded.items()],
    )


def is_resolved(db: Connection, person: str) -> bool:
    """By the linker, or by the user, who has confirmed the name or merged it with another."""
    query = """SELECT 1 FROM sightings
               WHERE person = ? AND (confidence IS NOT ? OR settled OR part != person)"""
    return db.execute(query, (person, UNRESOLVED)).fetchone() is not None


def _usual_pronoun(pronouns: Counter[str]) -> str | None:
    return next((p for p, n in pronouns.items() if n >= _PRONOUN_SHARE * pronouns.total()), None)


def person_from(db: Connection, row: Row, group: Group | None = None) -> Person:
    codes = dict(db.execute("SELECT field, value FROM codes WHERE person = ?", (row["id"],)))
    coded = {field.casefold(): (value,) for field, value in codes.items()}
    given = db.execute(
        """SELECT field, value FROM capacities WHERE person = ?
           GROUP BY 1, 2 ORDER BY count(*) DESC, 2""",
        (row["id"],),
    ).fetchall()
    roles, organisations, parties = (
        coded.get(field) or tuple(value for own, value in given if own == field)
        for field in CAPACITY_FIELDS
    )
    return Person(
        **{name: row[name] for name in ("id", "name", "articles", "statements")},
        pronoun=codes.get("pronoun", row["pronoun"]),
        aliases=tuple(json.loads(row["aliases"])),
        descriptions=tuple(json.loads(row["descriptions"])),
        roles=roles,
        organisations=organisations,
        parties=parties,
        codes=codes,
        group=group or {},
    )


def ids_matching(db: Connection, query: str) -> list[str]:
    """The person with this id, or else all those with every word of it in one of their names."""
    person = current_id(db, query.strip())
    if db.execute("SELECT 1 FROM people WHERE id = ?", (person,)).fetchone():
        return [person]
    if not 0 < len(words := name_key(query).split()) <= _LONGEST_NAME:
        return []
    has_word = " AND ".join(["instr(' ' || folded || ' ', ?)"] * len(words))
    rows = db.execute(
        f"SELECT DISTINCT person FROM person_names WHERE instr(folded, ?) AND {has_word}",
        [words[-1], *(f" {word} " for word in words)],
    )
    return [row[0] for row in rows]


def candidates(db: Connection, query: str) -> list[Person]:
    """Whom the user may mean. A full name means those who usually go by just that name."""
    ids = []
    if " " in (folded := name_key(query)):
        exact = db.execute(
            """SELECT person FROM person_names JOIN people ON id = person
               WHERE folded = ? AND usual AND NOT dismissed""",
            (folded,),
        )
        ids = [row[0] for row in exact]
    rows = db.execute(
        f"""SELECT *, {IS_RESOLVED} AS resolved FROM standing_people p
            WHERE id IN (SELECT value FROM json_each(?)) ORDER BY {MOST_QUOTED}""",
        (json.dumps(ids or ids_matching(db, query)),),
    ).fetchall()
    return [person_from(db, row) for row in [row for row in rows if row["resolved"]] or rows]


def find_person(db: Connection, query: str) -> Person:
    match candidates(db, query):
        case [person]:
            return person
        case []:
            raise NotFoundError(_nobody(db, query))
        case several:
            raise ambiguity(query, [introduce(person) for person in several])


def introduce(person: Person) -> str:
    described = f", {person.descriptions[0]}" if person.descriptions else ""
    return (
        f"{person.id}  {person.name}{described} "
        f"(articles: {person.articles}, statements: {person.statements})"
    )


def ambiguity(query: str, choices: list[str]) -> AmbiguousError:
    """Each choice is an id, two spaces and what to call them."""
    lines = choices[:_CANDIDATES_SHOWN]
    if more := len(choices) - len(lines):
        lines.append(f"and {more} more")
    return AmbiguousError(
        f"{query!r} could mean {len(choices)} records. Give one of these ids instead:\n  "
        + "\n  ".join(lines),
        query,
        dict(choice.split("  ", 1) for choice in choices),
    )


def _nobody(db: Connection, query: str) -> str:
    dismissal = db.execute(
        """SELECT correction FROM identities JOIN anchors_in_force USING (sighting)
           WHERE kind = 'dismiss person' AND person IN (SELECT value FROM json_each(?))""",
        (json.dumps(ids_matching(db, query)),),
    ).fetchone()
    if dismissal:
        return (
            f"{query!r} was dismissed as not a person. "
            f"To bring them back: bywhom undo ARCHIVE {dismissal[0]}"
        )
    names = db.execute(f"SELECT name FROM people p WHERE NOT dismissed ORDER BY {MOST_QUOTED}")
    close = spelled_alike(query, (row[0] for row in names.fetchmany(5000)), 3, least=75)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    return (
        f"Nobody in the archive has the name or id {query!r}.{hint} "
        "To see who is there: bywhom people ARCHIVE"
    )
