"""Finding people by a name that is misspelt, cut short or given with a title, and by namesake."""

import json
from collections import Counter, defaultdict
from sqlite3 import Connection

from bywhom.results import Listing, Person
from bywhom.store.people import IS_RESOLVED, MOST_QUOTED, name_key, person_from
from bywhom.store.sql import page

_MOST_WORDS = 8
_SHORTEST_PART = 3  # letters
_EXACT, _NEAR = 3, 2  # what a word counts for
_ALIKE = 0.75  # one slip in a word of four letters, two in one of eight


def similar_people(db: Connection, name: str, limit: int | None) -> Listing[Person]:
    """Those with a name that best fits the words of this one, most quoted first."""
    from bywhom.language.names import is_title

    words = name_key(name).split()[:_MOST_WORDS]
    words = [word for word in words if not is_title(word)] or words
    bearers = defaultdict(set)
    for person, folded in db.execute("SELECT person, folded FROM person_names"):
        for word in folded.split():
            bearers[word].add(person)
    fitting: Counter[str] = Counter()
    for word in words:
        alike = set().union(*(bearers[each] for each in _alike(word, list(bearers))))
        fitting.update({id: _EXACT if id in bearers.get(word, ()) else _NEAR for id in alike})
    most = max(fitting.values(), default=0)
    return _people(db, [person for person, fit in fitting.items() if fit == most], limit)


def _alike(word: str, known: list[str]) -> set[str]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    if len(word) < _SHORTEST_PART:
        return {word}.intersection(known)
    close = extract(word, known, scorer=OSA.normalized_similarity, score_cutoff=_ALIKE, limit=None)
    return {each for each, *_ in close} | {each for each in known if each.startswith(word)}


def namesakes_of(db: Connection, person: str) -> Listing[Person]:
    """The others who usually go by one of this person's usual full names."""
    rows = db.execute(
        """SELECT other.person FROM person_names own JOIN person_names other USING (folded)
           WHERE own.person = ? AND own.usual AND other.usual AND instr(folded, ' ')
               AND other.person != own.person""",
        (person,),
    )
    return _people(db, [other for (other,) in rows], None)


def _people(db: Connection, ids: list[str], limit: int | None) -> Listing[Person]:
    rows = db.execute(
        f"""SELECT *, count(*) OVER () AS total FROM standing_people p
            WHERE id IN (SELECT value FROM json_each(?)) AND {IS_RESOLVED}
            ORDER BY {MOST_QUOTED} {page(limit)}""",
        (json.dumps(ids),),
    ).fetchall()
    return Listing(Person, [person_from(db, row) for row in rows], rows[0]["total"] if rows else 0)
