"""Each person's role, organisation and party through time.

`capacities` has a row for each value that an article gives, with the corrections applied. A row's
`since` is the first day on which it is the person's nearest, so that any article finds its value
with one look-up.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from bywhom.link.spellings import is_acronym, spelling_key, stands_for, usual_name
from bywhom.records import CAPACITY_FIELDS
from bywhom.store.people import current_id

CODED = "your code"  # in place of the article that a value comes from
# People seldom change their party, so another than the usual one needs better evidence.
_SURE = {"role": 0.7, "organisation": 0.7, "party": 0.9}
_ALL_DATES, _UNDATED_TOO = "0", ""  # values of `since` that sort before every date


def value_sql(field: str) -> str:
    """For the article `a` and `{person}`: the user's code, the article's own, or the nearest."""
    return _first_of(field, "c.value", "c.value")


def source_sql(field: str) -> str:
    """The id of the article that gives that value."""
    return _first_of(field, f"'{CODED}'", "(SELECT id FROM articles WHERE key = c.article)")


def capacity_columns(person: str) -> str:
    """For a SELECT list: each field, and then where each comes from."""
    columns = [f"{value_sql(field)} AS {field}" for field in CAPACITY_FIELDS]
    columns += [f"{source_sql(field)} AS {field}_from" for field in CAPACITY_FIELDS]
    return ", ".join(columns).format(person=person)


def _first_of(field: str, of_code: str, of_row: str) -> str:
    code = f"c.person = {{person}} AND c.field = '{field}' COLLATE NOCASE"
    borrowed = f"iif({_is_of_another_job(field)}, NULL, {of_row})"
    return f"""coalesce((SELECT {of_code} FROM codes c WHERE {code}),
        {_own(field, "a.key", "c", of_row)}, {_nearest(field, "a.date", "c", borrowed)})"""


def _is_of_another_job(field: str) -> str:
    """Whether the row `c` must not be lent to `a`: a role and an organisation go together.

    An "engineer" who is read once as an expert and once as in business has not changed jobs.
    """

    def role(article: str, day: str, wanted: str = "r.value") -> str:
        return (
            f"coalesce({_own('role', article, 'r', wanted)}, {_nearest('role', day, 'r', wanted)})"
        )

    if field == "organisation":
        then = "(SELECT date FROM articles WHERE key = c.article)"
        differs = f"{role('a.key', 'a.date')} != {role('c.article', then)}"
        compared = role("a.key", "a.date", "r.article")
    elif field == "role":
        differs = f"{_own('organisation', 'a.key')} != {_own('organisation', 'c.article')}"
        compared = "a.key"
    else:
        return "0"
    titles = """SELECT d.head FROM identities i JOIN descriptions d USING (sighting)
                WHERE i.person = {person} AND i.dismissed = 0 AND i.article ="""
    return f"{differs} AND NOT EXISTS ({titles} {compared} INTERSECT {titles} c.article)"


def _own(field: str, article: str, row: str = "r", wanted: str = "r.value") -> str:
    return f"""(SELECT {wanted} FROM capacities {row} WHERE {row}.person = {{person}}
        AND {row}.field = '{field}' AND {row}.article = {article})"""


def _nearest(field: str, day: str, row: str = "r", wanted: str = "r.value") -> str:
    return f"""(SELECT {wanted} FROM capacities {row} WHERE {row}.person = {{person}}
        AND {row}.field = '{field}' AND {row}.since <= coalesce({day}, '')
        ORDER BY {row}.since DESC LIMIT 1)"""


class _Given(NamedTuple):
    """Sorts the best evidence first."""

    doubt: float
    id: str
    date: str | None
    article: int
    words: str
    start: int | None = None
    end: int | None = None


def project_capacities(db: Connection) -> None:
    """For the pending people, and so before their summaries are made."""
    corrected = _corrected(db)
    for (person,) in db.execute("SELECT person FROM pending_people").fetchall():
        wanted = {
            (person, field, *row)
            for field, given in _given(db, person, corrected[person]).items()
            for row in _rows(field, sorted(given.values()))
        }
        columns = "person, field, article, words, key, start, end, confidence, since"
        query = f"SELECT {columns} FROM capacities WHERE person = ?"
        present = set(map(tuple, db.execute(query, (person,))))
        db.executemany(
            "DELETE FROM capacities WHERE (person, field, article) = (?, ?, ?)",
            [row[:3] for row in present - wanted],
        )
        db.executemany(
            f"INSERT INTO capacities ({columns}) VALUES (?{', ?' * 8})", wanted - present
        )
    _spell(db)


def _corrected(db: Connection) -> dict[str, list[tuple[str, _Given]]]:
    """A correction goes with its mention, to whoever that has become by a merge or a split."""
    corrected = defaultdict(list)
    for subject, field, value, article, id, day in db.execute(
        """SELECT subject, field, value, a.key, a.id, a.date FROM assignments_in_force v
           JOIN articles a ON a.key = v.article WHERE about = 'capacity' ORDER BY correction"""
    ).fetchall():
        _, person, name = json.loads(subject)
        person = current_id(db, person)
        named = db.execute(
            """SELECT person FROM standing_sightings WHERE article = ?1
               AND (person = ?2 OR name = ?3) ORDER BY person != ?2, start""",
            (article, person, name),
        ).fetchone()
        if named:
            corrected[named[0]].append((field, _Given(-1, id, day, article, value or "")))
    return corrected


def _given(
    db: Connection, person: str, corrected: Iterable[tuple[str, _Given]]
) -> dict[str, dict[int, _Given]]:
    given: dict[str, dict[int, _Given]] = defaultdict(dict)
    for field, *values in db.execute(
        """SELECT f.field, -f.confidence, a.id, a.date, a.key, f.words, f.start, f.end
           FROM identities i CROSS JOIN found_capacities f USING (sighting)
           CROSS JOIN articles a ON a.key = i.article
           WHERE i.person = ? AND i.dismissed = 0 ORDER BY f.confidence, f.start DESC""",
        (person,),
    ):
        each = _Given(*values)
        given[field][each.article] = each
    for field, each in corrected:
        given[field][each.article] = each
    return given


def _rows(field: str, given: list[_Given]) -> Iterator[tuple[object, ...]]:
    given = [each for each in given if each.words]
    keys = _keys(field, {each.words for each in given})
    since = _periods(_trusted(field, given, keys), keys)
    for each in given:
        place = each.start, each.end, -each.doubt
        yield each.article, each.words, keys[each.words], *place, since.get(each.article)


def _keys(field: str, wordings: set[str]) -> dict[str, str]:
    """An acronym means the name with those initials that the same person is given elsewhere."""
    keys = {words: spelling_key(field, words) for words in wordings}
    for acronym in filter(is_acronym, wordings):
        names = {spelling_key(field, words) for words in wordings if stands_for(acronym, words)}
        if len(names) == 1:
            keys[acronym] = names.pop()
    return keys


def _trusted(field: str, given: list[_Given], keys: dict[str, str]) -> list[_Given]:
    """Those that silent articles may take. One slip must not spread to its neighbours."""
    weights: dict[str, float] = defaultdict(float)
    for each in given:
        weights[keys[each.words]] -= each.doubt
    most = max(weights.values(), default=0)
    return [g for g in given if -g.doubt >= _SURE[field] or weights[keys[g.words]] == most]


def _periods(given: list[_Given], keys: dict[str, str]) -> dict[int, str]:
    """Half-way between two dates the earlier still holds, and on one date the commoner value.

    Without a date there is no nearest, so a value holds then only if all the articles agree.
    """
    agree = len({keys[each.words] for each in given}) == 1
    since = {given[0].article: _UNDATED_TOO} if agree and not any(g.date for g in given) else {}
    previous = None
    for day, same in groupby(sorted((g for g in given if g.date), key=_day), key=_day):
        rivals = list(same)
        votes = Counter(keys[each.words] for each in rivals)
        chosen = max(rivals, key=lambda each: votes[keys[each.words]])
        if previous:
            since[chosen.article] = str(previous + timedelta((day - previous).days // 2 + 1))
        else:
            since[chosen.article] = _UNDATED_TOO if agree else _ALL_DATES
        previous = day
    return since


def _day(given: _Given) -> date:
    return date.fromisoformat(f"{given.date}-01-01"[:10])


def _spell(db: Connection) -> None:
    """Show all the spellings of a value as one: the user's, the usual one, or the commonest."""
    rows = db.execute(
        "SELECT field, key, words, value, count(*) FROM capacities GROUP BY 1, 2, 3, 4"
    ).fetchall()
    joined, chosen = _joined(db, rows), _typed(db)
    uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for field, key, words, _, number in rows:
        uses[field, joined.get((field, key), key)][words.removeprefix("the ")] += number
    for (field, key), wordings in uses.items():
        if (field, key) not in chosen:
            commonest = min(wordings, key=lambda words: (-wordings[words], -len(words), words))
            chosen[field, key] = usual_name(field, key) or commonest
    for field, key, words, value, _ in rows:
        if value != (name := chosen[field, joined.get((field, key), key)]):
            db.execute(
                """UPDATE capacities SET value = ?
                   WHERE field = ? AND key = ? AND words = ? AND value IS ?""",
                (name, field, key, words, value),
            )


def _joined(db: Connection, rows: Iterable[tuple[str, ...]]) -> dict[tuple[str, str], str]:
    """The keys that lead to others: acronyms with one known meaning, and the user's merges."""
    meanings = defaultdict(set)
    for field, key, words, *_ in rows:
        if is_acronym(words) and key != (own := spelling_key(field, words)):
            meanings[field, own].add(key)
    joined = {acronym: keys.pop() for acronym, keys in meanings.items() if len(keys) == 1}
    for field, other, kept in _merges(db):
        old, new = (spelling_key(field, words) for words in (other, kept))
        old = joined.get((field, old), old)
        gone = [key for key, to in joined.items() if key[0] == field and to == old]
        joined |= dict.fromkeys([*gone, (field, old), (field, new)], new)
    return joined


def _merges(db: Connection) -> list[tuple[str, str, str]]:
    query = "SELECT field, subject, value FROM assignments_in_force WHERE about = 'spelling'"
    return db.execute(f"{query} ORDER BY correction").fetchall()


def _typed(db: Connection) -> dict[tuple[str, str], str]:
    coded = db.execute(
        f"""SELECT lower(field), value FROM codes WHERE lower(field) IN {CAPACITY_FIELDS}
            GROUP BY 1, 2 ORDER BY count(*), 2"""
    ).fetchall()
    typed = [*((field, kept) for field, _, kept in _merges(db)), *coded]
    return {(field, spelling_key(field, words)): words for field, words in typed}
