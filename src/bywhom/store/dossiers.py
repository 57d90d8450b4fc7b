"""All that an archive holds on one person, with the evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import log
from sqlite3 import Connection, Row
from typing import cast

from bywhom.filters import Filters, StatementFilters
from bywhom.language.inflections import inflections
from bywhom.language.names import PersonName, compatible
from bywhom.language.terms import plain
from bywhom.language.wordlists import word_set
from bywhom.link.blocks import family_last, spelling
from bywhom.records import CAPACITY_FIELDS, Span
from bywhom.results import Dossier, Listing, OpinionSummary, Person, Subject, Tenure
from bywhom.store.articles import FIRST_PRINTED
from bywhom.store.capacities import CODED
from bywhom.store.evidence import passage
from bywhom.store.listings import list_people, load_statements
from bywhom.store.opinions import OpinionQuery, summarise_opinions
from bywhom.store.people import MOST_QUOTED, name_key, person_from
from bywhom.store.selection import STATEMENTS, Selection
from bywhom.store.sql import check_page
from bywhom.wording import one_line

_EVIDENCE = 3  # passages for each opinion
_SUBJECTS = 12
_CANDIDATE_WORDS = 200
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{3,}(?!\w|['’]t)")


def compile_dossier(db: Connection, person: Person, limit: int | None, filters: Filters) -> Dossier:
    check_page(limit)
    selection = Selection(db, filters, allowed=Filters)
    narrowed = cast(StatementFilters, filters)

    def opinions(holder: str | None, target: str | None) -> Listing[OpinionSummary]:
        query = OpinionQuery(holder, target, limit=limit, evidence=_EVIDENCE)
        return summarise_opinions(db, query, narrowed)

    counted = list_people(db, person.id, False, (), None, narrowed)
    return Dossier(
        person=counted[0] if counted else replace(person, articles=0, statements=0),
        roles=Listing(Tenure, _tenures(selection, person, limit)),
        subjects=Listing(Subject, _subjects(selection, person)),
        opinions_by=opinions(person.id, None),
        opinions_about=opinions(None, person.id),
        may_also_be=_possibly_the_same(db, person),
    )


def _tenures(selection: Selection, person: Person, limit: int | None) -> Iterator[Tenure]:
    """Each value from its first date to its last. Titles say more than a role does."""
    rows = selection.run(f"""
        SELECT * FROM (
            SELECT field, value, key AS same, article, start, end, confidence FROM capacities
            WHERE person = {(id := selection.bind(person.id))}
            UNION ALL SELECT 'description', d.words, d.head, g.article, d.start, d.end, 0
            FROM standing_sightings g JOIN descriptions d ON d.sighting = g.key
            WHERE g.person = {id}) c
        JOIN (SELECT key, id, date FROM articles a WHERE {selection.articles()}) a
            ON a.key = c.article
        ORDER BY {FIRST_PRINTED}, start""")
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        groups[row["field"], row["same" if row["field"] == "description" else "value"]].append(row)
    coded = {field.casefold(): value for field, value in person.codes.items()}
    for field in (*CAPACITY_FIELDS, "description"):
        if field in CAPACITY_FIELDS and field in coded:
            yield Tenure(field=field, value=coded[field], source=CODED)
        own = [rows for (name, _), rows in groups.items() if name == field]
        if field == "description":
            commonest = sorted(own, key=len, reverse=True)[:limit]
            own = [rows for rows in own if rows in commonest]
        for rows_of_value in own:
            yield _tenure(selection.db, field, rows_of_value)


def _tenure(db: Connection, field: str, rows: list[Row]) -> Tenure:
    [(value, _)] = Counter(row["value"] for row in rows).most_common(1)
    best = max((row for row in rows if row["value"] == value), key=lambda row: row["confidence"])
    dates = [row["date"] for row in rows if row["date"]]
    evidence = None
    if best["start"] is not None:
        found = passage(db, best["article"], Span(best["start"], best["end"]), field)
        evidence = replace(found, sentence=one_line(found.sentence))
    return Tenure(
        field=field,
        value=value,
        first=min(dates, default=None),
        last=max(dates, default=None),
        articles=len({row["article"] for row in rows}),
        source=best["id"] if evidence else f"your correction of {best['id']}",
        evidence=evidence,
    )


def _subjects(selection: Selection, person: Person) -> list[Subject]:
    """The words that they use far more than the archive's other sources do."""
    db = selection.db
    rows = selection.run(f"""
        SELECT s.key, s.words, min({FIRST_PRINTED}) AS first FROM {STATEMENTS}
        WHERE s.person = {selection.bind(person.id)} AND {selection.statements()}
        GROUP BY s.original ORDER BY first, s.start""").fetchall()
    dull = word_set("stop_words") | word_set("empty_words") | set(name_key(person.name).split())
    holding: dict[str, dict[int, str]] = defaultdict(dict)
    form_of = cache(lambda word: plain(word).lower())
    for key, words, _ in rows:
        for word in _WORD.findall(words):
            if (form := form_of(word)) not in dull:
                holding[form][key] = word
    [everyone] = db.execute("SELECT count(*) FROM found_statements").fetchone()
    scored = []
    seen: set[str] = set()
    for form in sorted(holding, key=lambda each: -len(holding[each]))[:_CANDIDATE_WORDS]:
        if form in seen:
            continue
        seen.update(forms := inflections(form))
        keys = set().union(*(holding.get(each, ()) for each in forms))
        [usual] = selection.run(
            f"SELECT total(doc) FROM statement_vocabulary WHERE term IN {selection.listed(forms)}"
        ).fetchone()
        expected = max(usual, len(keys)) * len(rows) / everyone
        scored.append((len(keys) > 1, len(keys) * log(len(keys) / expected), form, len(keys)))
    subjects = []
    for _, score, form, number in sorted(scored, reverse=True)[:_SUBJECTS]:
        if score >= 0:
            [(word, _)] = Counter(holding[form].values()).most_common(1)
            [example] = load_statements(db, {next(iter(holding[form])): 1})
            subjects.append(Subject(word=word, statements=number, example=example))
    return subjects


def _possibly_the_same(db: Connection, person: Person) -> Listing[Person]:
    """Other records with a name that fits one of theirs, unless the user has told them apart."""
    rows = db.execute(
        f"""SELECT * FROM standing_people p WHERE id != :id AND id IN (
                SELECT i.person FROM found_sightings g JOIN identities i ON i.sighting = g.key
                WHERE g.block IN (
                    SELECT block FROM identities JOIN found_sightings ON key = sighting
                    WHERE person = :id)
                UNION SELECT person FROM person_names WHERE folded = :name)
            AND id NOT IN (SELECT other FROM apart WHERE person = :id) ORDER BY {MOST_QUOTED}""",
        {"id": person.id, "name": name_key(person.name)},
    ).fetchall()

    def names(of: Person) -> list[PersonName]:
        """A surname fits the whole family, so it counts only for someone who has no other name."""
        parsed = [family_last(name) for name in (of.name, *of.aliases)]
        return [name for name in parsed if name.is_full] or parsed

    def sounds_alike(one: str, other: str) -> bool:
        return spelling(one) == spelling(other)

    own, others = names(person), (person_from(db, row) for row in rows)
    return Listing(
        Person,
        [o for o in others if any(compatible(a, b, sounds_alike) for a in own for b in names(o))],
    )
