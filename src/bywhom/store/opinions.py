"""Opinion summaries: for each holder and target, the counts for and against, and the evidence."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from sqlite3 import Connection, Row
from typing import Any

from bywhom.errors import InputError
from bywhom.filters import OPINION_CONFIDENCE, PassageFilters, Values, several
from bywhom.language.terms import Term, matched_words, plain, wanted_terms
from bywhom.records import CAPACITY_FIELDS, Span
from bywhom.results import TOPIC, Listing, Matches, OpinionEvidence, OpinionSummary, Party
from bywhom.store.articles import FIRST_PRINTED, STORY
from bywhom.store.excerpts import excerpt
from bywhom.store.fields import Of, find_field
from bywhom.store.parties import find_holders, find_parties, party_label, topics_meaning
from bywhom.store.selection import OPINIONS, Selection, checked_confidence
from bywhom.store.sql import Sql, page, page_and_total

# An opinion counts once for each story, however often a caption or a reprint repeats it.
ONE_OPINION = f"o.holder_id, o.target_id, o.polarity, {STORY}"
# Sorts its tellings, to choose the one that stands for them.
BEST_TELLING = f"""printf('%d %.2f %s %09d',
    o.reported_in IS NOT NULL, 1 - o.confidence, {FIRST_PRINTED}, o.start)"""


@dataclass(frozen=True)
class OpinionQuery:
    holder: str | None = None
    target: Values = None
    by: Sequence[str] = ()
    min_confidence: float | None = OPINION_CONFIDENCE
    limit: int | None = None
    offset: int = 0
    evidence: int | None = None  # the most passages for each row
    between: str | None = None  # a field of people, whose values stand for holders and targets


def summarise_opinions(
    db: Connection, query: OpinionQuery, filters: PassageFilters
) -> Listing[OpinionSummary]:
    selection = Selection(db, filters, query.by, rows=Of.OPINION, allowed=PassageFilters)
    rows = summarise_selected(selection, query, _is_everything(query, filters))
    rows.matched = {**selection.matched(f"{OPINIONS} WHERE {selection.opinions()}"), **rows.matched}
    return rows


def summarise_selected(
    selection: Selection, query: OpinionQuery, is_everything: bool = False
) -> Listing[OpinionSummary]:
    """The query's conditions are added to the selection."""
    db = selection.db
    target_terms = _require_parties(selection, query)
    holder, target = "o.holder_id", "o.target_id"
    label: Callable[[str], str] = cache(partial(party_label, db))
    if query.between is not None:
        holder, target = _group_of(selection, query.between, holder, target)
        selection.require(Of.OPINION, f"{holder} IS NOT NULL AND {target} IS NOT NULL")
        label = str
    is_ranked = query.limit is not None and is_everything
    if is_ranked:  # only the pairs of this page need their evidence
        selection.require(
            Of.OPINION,
            f"""(o.holder_id, o.target_id) IN (SELECT holder_id, target_id FROM pair_totals
                ORDER BY opinions DESC, confidence DESC, 1, 2 {page(query.limit, query.offset)})""",
        )
    chosen = f"{OPINIONS} WHERE {selection.opinions()}"
    groups = selection.group_names
    columns = selection.group_columns("o.holder_id", f"o.holder_id GLOB '{TOPIC}*'")
    pairs = f"""
        WITH once AS (
            SELECT {columns} {holder} AS one, {target} AS other,
                o.key, o.polarity, o.confidence, min({BEST_TELLING}) AS place
            FROM {chosen} GROUP BY {groups} {ONE_OPINION})
        SELECT {groups} one, other, count(*) OVER () AS total,
            sum(polarity = 'positive') AS positive, sum(polarity = 'negative') AS negative,
            json_group_array(json_array(place, key, polarity)) AS evidence
        FROM once GROUP BY {groups} one, other
        ORDER BY {groups} count(*) DESC, round(sum(confidence), 2) DESC, one, other"""
    if is_ranked:
        rows = selection.run(pairs).fetchall()
        [total] = db.execute("SELECT count(*) FROM pair_totals").fetchone()
    else:
        rows, total = page_and_total(selection.run, pairs, query.limit, query.offset)
    terms = [*selection.terms, *target_terms]

    def summary(row: Row) -> OpinionSummary:
        return OpinionSummary(
            holder=label(row["one"]),
            holder_id=row["one"],
            target=label(row["other"]),
            target_id=row["other"],
            positive=row["positive"],
            negative=row["negative"],
            stance="mixed" if row["positive"] and row["negative"]
            else "for" if row["positive"] else "against",
            evidence=tuple(_evidence(db, key, terms) for key in _surest(row, query.evidence)),
            matched=matched_words(target_terms, label(row["other"])),
            group=selection.group_of(row),
        )  # fmt: skip

    matched = _in_labels(selection, chosen, target_terms)
    return Listing(OpinionSummary, map(summary, rows), total, matched=matched)


def rank_parties(
    db: Connection, role: str, query: OpinionQuery, filters: PassageFilters
) -> Listing[Party]:
    if role not in ("holder", "target"):
        raise InputError(f"An opinion has a holder and a target, but no {role!r}.")
    selection, counted = _counted(db, query, filters)
    ranked = f"""SELECT {role}_id AS id, sum(opinions), count(*) OVER () AS total FROM {counted}
                 GROUP BY 1 ORDER BY 2 DESC, 1"""
    rows, total = page_and_total(selection.run, ranked, query.limit)
    parties = [Party(id=id, name=party_label(db, id), opinions=n) for id, n, _ in rows]
    return Listing(Party, parties, total)


def count_opinions(db: Connection, query: OpinionQuery, filters: PassageFilters) -> int:
    selection, counted = _counted(db, query, filters)
    return selection.run(f"SELECT coalesce(sum(opinions), 0) FROM {counted}").fetchone()[0]


def _counted(db: Connection, query: OpinionQuery, filters: PassageFilters) -> tuple[Sql, str]:
    """A table with a holder_id, a target_id and a number of opinions, and what to run it with."""
    selection = Selection(db, filters, rows=Of.OPINION, allowed=PassageFilters)
    if _is_everything(query, filters):
        return selection, "pair_totals"
    _require_parties(selection, query)
    once = f"SELECT DISTINCT {ONE_OPINION}, 1 AS opinions FROM {OPINIONS}"
    return selection, f"({once} WHERE {selection.opinions()})"


def _is_everything(query: OpinionQuery, filters: PassageFilters) -> bool:
    """Whether the stored totals are the answer."""
    asked = (query.holder, query.between, *several(query.target), *query.by, *filters.values())
    return query.min_confidence == OPINION_CONFIDENCE and all(each is None for each in asked)


def _require_parties(selection: Selection, query: OpinionQuery) -> list[Term]:
    """Returns the words that the targets were found by."""
    least = checked_confidence(query.min_confidence)
    selection.require(Of.OPINION, f"o.confidence >= {selection.bind(least)}")
    if query.holder is not None:
        holders = find_holders(selection.db, query.holder)
        selection.require(Of.OPINION, f"o.holder_id IN {selection.listed(holders)}")
    terms: list[Term] = []
    for wanted in several(query.target):
        targets, words = find_parties(selection.db, "target", str(wanted))
        selection.require(Of.OPINION, f"o.target_id IN {selection.listed(targets)}")
        terms += wanted_terms(words) if words else ()
    return terms


def _in_labels(selection: Selection, chosen: str, terms: Sequence[Term]) -> Matches:
    if not terms:
        return {}
    labels = [label for (label,) in selection.run(f"SELECT DISTINCT o.target FROM {chosen}")]
    forms = {
        term.text: sorted(
            {plain(word) for label in labels for word in matched_words([term], label)}
        )
        for term in terms
    }
    return {term: tuple(found) for term, found in forms.items() if found}


def _group_of(selection: Selection, name: str, *parties: str) -> list[str]:
    """For each party's id, the SQL of its value. A label for a whole group has that value too."""
    is_capacity = name.strip().casefold() in CAPACITY_FIELDS  # even if a column has that name
    field = find_field(selection, "speaker_" * is_capacity + name.strip(), Of.OPINION)
    if field.of is not Of.PERSON:
        raise InputError(
            f"--between takes a field of people, such as party, role or one of your codes, and "
            f"{name!r} is of the {field.of.value}. To group by it: --by {name}"
        )
    values = [f"CAST({field.sql.format(person=party)} AS TEXT)" for party in parties]
    topics: dict[str, str] = {}
    if name.strip().casefold() not in ("person", "pronoun"):
        used = " UNION ALL ".join(f"SELECT {value} AS value FROM {OPINIONS}" for value in values)
        commonest_last = f"SELECT value FROM ({used}) GROUP BY 1 ORDER BY count(*), 1"
        for (value,) in selection.run(commonest_last):
            topics |= dict.fromkeys(topics_meaning(value), value) if value else {}
    of_topic = selection.function(topics.get)
    return [
        f"coalesce({value}, {of_topic}({party}))"
        for value, party in zip(values, parties, strict=True)
    ]


def _surest(row: Row, most: int | None) -> list[int]:
    """When only a few are wanted, the surest of each side comes before the second of either."""
    seen: Counter[str] = Counter()
    ranked = []
    for place, (_, key, polarity) in enumerate(sorted(json.loads(row["evidence"]))):
        seen[polarity] += 1
        ranked.append((seen[polarity] > 1, place, key))
    return [key for _, _, key in sorted(sorted(ranked)[:most], key=lambda item: item[1])]


def _evidence(db: Connection, opinion: int, terms: Sequence[Term]) -> OpinionEvidence:
    row = db.execute(
        f"""SELECT o.id, o.polarity, o.confidence, o.start, o.end, {excerpt("o.")} AS words,
               {excerpt("o.sentence_")} AS sentence, o.reported_by, a.id AS article, a.date,
               a.outlet
           FROM {OPINIONS} WHERE o.key = ?""",
        (opinion,),
    ).fetchone()
    values: dict[str, Any] = dict(row, matched=matched_words(terms, row["sentence"]))
    return OpinionEvidence(span=Span(values.pop("start"), values.pop("end")), **values)
