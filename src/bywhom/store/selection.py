"""Filters and saved subsets as SQL conditions. A filter is honoured or refused, never ignored.

The tables go by fixed letters: `a` is `articles`, `s` is `standing_statements` and `o` is
`standing_opinions`. Each condition is kept with what it is about, so that any listing can apply
any filter: an opinion passes a filter on statements if the statement that expresses it does.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from functools import partial
from sqlite3 import Connection, Row
from typing import cast

from bywhom.errors import BywhomError, InputError, NotFoundError
from bywhom.filters import Filters, StatementFilters, several
from bywhom.language.query import parse_query
from bywhom.language.terms import All, Query, Term, fits, wanted_terms
from bywhom.records import Span
from bywhom.results import NOBODY, Group, Matches
from bywhom.store import search
from bywhom.store.excerpts import excerpt
from bywhom.store.fields import IS_SPEECH, KINDS, Field, Of, find_field
from bywhom.store.people import find_person
from bywhom.store.periods import bound
from bywhom.store.sql import Sql, all_of

STATEMENTS = "standing_statements s JOIN articles a ON a.key = s.article"
SIGHTINGS = "standing_sightings g JOIN articles a ON a.key = g.article"
OPINIONS = "standing_opinions o JOIN articles a ON a.key = o.article"

_ARTICLE_INDEXES: Sequence[search.Index] = (search.TEXTS, search.TITLES)


class Selection(Sql):
    """The conditions and groups of one listing. `rows` says whose fields it has."""

    def __init__(
        self,
        db: Connection,
        filters: Filters,
        by: Sequence[str] = (),
        *,
        rows: Of = Of.STATEMENT,
        allowed: type = StatementFilters,
    ) -> None:
        super().__init__(db)
        if unknown := set(filters).difference(allowed.__annotations__):
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        self._conditions: dict[Of, list[str]] = defaultdict(list)
        self._near: list[Callable[[str], str]] = []
        self._matching: list[str] = []
        self._least_confidence = 0.0
        self._named = {name.strip().casefold() for name in by}  # naming a field lifts its default
        self._searches: list[tuple[str, Query, search.Paragraphs | None]] = []
        self.groups = {name: find_field(self, name, rows) for name in by}
        self._apply(cast(StatementFilters, filters), rows, is_saved=False)
        for name in several(filters.get("subset")):
            for saved in saved_filters(db, str(name)):
                self._apply(saved, Of.STATEMENT, is_saved=True)

    def grouped(self, by: Sequence[str]) -> "Selection":
        """The same statements in other groups, without searching for them again."""
        other = copy(self)
        other._conditions = deepcopy(self._conditions)
        other.groups = {name: find_field(self, name, Of.STATEMENT) for name in by}
        other._named = self._named | {name.strip().casefold() for name in by}
        return other

    def require(self, of: Of, condition: str) -> None:
        self._conditions[of].append(condition)

    @property
    def is_default(self) -> bool:
        return not (self.narrows_articles or self.narrows_speakers or self.groups or self._named)

    @property
    def narrows_articles(self) -> bool:
        return bool(self._conditions[Of.ARTICLE])

    @property
    def narrows_statements(self) -> bool:
        """Whether it tells one speaker's statements apart, other than by the default."""
        is_grouped = any(field.of is Of.STATEMENT for field in self.groups.values())
        return bool(
            self._conditions[Of.STATEMENT] or self._near or self._least_confidence or is_grouped
        )

    @property
    def narrows_speakers(self) -> bool:
        """Whether it tells one article's statements apart, other than by the default."""
        is_grouped = any(field.of is Of.PERSON for field in self.groups.values())
        return bool(self._conditions[Of.PERSON] or is_grouped or self.narrows_statements)

    @property
    def lifted_defaults(self) -> frozenset[str]:
        return frozenset(self._named & {"kind", "hearsay"})

    @property
    def uses_totals(self) -> bool:
        return not (self.lifted_defaults or self.narrows_statements)

    def frame(self) -> str:
        """The condition on `a` without the queries: the articles that could have fitted."""
        return all_of(each for each in self._conditions[Of.ARTICLE] if each not in self._matching)

    def own_articles(self) -> str:
        """The condition on `a` that the filters on articles make by themselves."""
        if not self.narrows_articles:
            return "1"
        # Left to itself, SQLite would test the article again for each of its statements.
        return f"a.key IN (SELECT key FROM articles a WHERE {all_of(self._conditions[Of.ARTICLE])})"

    def articles(self) -> str:
        """The condition on `a`. With filters on statements, it must hold one that passes."""
        if not self.narrows_speakers:
            return self.own_articles()
        return f"a.key IN (SELECT a.key FROM {STATEMENTS} WHERE {self.statements()})"

    def searched_articles(self) -> str:
        """As `articles`, but a paragraph may fit though no statement was found in it."""
        if self._conditions[Of.PERSON] or self._conditions[Of.STATEMENT]:
            return self.articles()
        whole = "SELECT 1 FROM (SELECT 0 AS start, 1 << 30 AS end) whole WHERE"
        return all_of(
            [self.own_articles(), *(f"EXISTS ({whole} {n('whole')})" for n in self._near)]
        )

    def is_near(self, article: int, span: Span) -> bool:
        return all(each.overlaps(article, *span) for _, _, each in self._searches if each)

    def people(self, person: str) -> str:
        """The condition on `a` and on the person whose id is this SQL."""
        own = all_of(self._conditions[Of.PERSON]).format(person=person)
        return f"{self.own_articles()} AND {own}"

    def statements(self, *, keep_nameless: bool = False) -> str:
        """The condition on STATEMENTS. Only a named speaker has a confidence to be too low."""
        conditions = [self.people("s.person"), *self._own_statements(keep_nameless)]
        conditions += [IS_SPEECH] * ("kind" not in self._named)
        conditions += ["NOT s.hearsay"] * ("hearsay" not in self._named)
        return all_of([*conditions, *(near("s") for near in self._near)])

    def totals(self, *, keep_nameless: bool = False) -> tuple[str, str]:
        """What to count statements in: the stored totals, unless a filter tells them apart.

        Gives a FROM with its WHERE, in which `s` has an article, a person, a source_type and an
        original; and the SQL of how many statements a row stands for besides that original.
        """
        if not self.uses_totals:
            return f"{STATEMENTS} WHERE {self.statements(keep_nameless=keep_nameless)}", "0"
        totals = "speaker_totals s JOIN articles a ON a.key = s.article"
        return f"{totals} WHERE {self.people('s.person')}", "s.unique_statements"

    def opinions(self) -> str:
        """The condition on OPINIONS."""
        conditions = [self.people("o.holder_id"), *self._conditions[Of.OPINION]]
        conditions += ["o.reported_in IS NULL"] * ("hearsay" not in self._named)
        if own := self._own_statements(keep_nameless=False):
            statement = "SELECT 1 FROM standing_statements s WHERE s.key = o.statement"
            passes = f"EXISTS ({statement} AND {all_of(own)})"
            about = [query for name, query, _ in self._searches if name == "about"]
            if len(about) == len(own):  # one that is in no statement has words of its own
                has_words = self.function(partial(fits, All(tuple(about))))
                passes = f"iif(o.statement IS NULL, {has_words}({excerpt('o.')}), {passes})"
            conditions.append(passes)
        return all_of([*conditions, *(near("o") for near in self._near)])

    def _own_statements(self, keep_nameless: bool) -> list[str]:
        sure = f"s.confidence >= {self.bind(self._least_confidence)}"
        sure += " OR s.person IS NULL" * keep_nameless
        return [*self._conditions[Of.STATEMENT], *[sure] * bool(self._least_confidence)]

    def group_columns(self, person: str, is_nobody: str = "0") -> str:
        """For a SELECT list. Each ends in a comma, as do the `group_names`."""
        columns = []
        for number, (name, field) in enumerate(self.groups.items()):
            value = f"CAST({field.sql.format(person=person)} AS TEXT)"
            if field.of is Of.PERSON and name.casefold() != "person":
                value = f"iif({is_nobody}, '{NOBODY}', {value})"
            columns.append(f"{value} AS g{number}, ")
        return "".join(columns)

    @property
    def group_names(self) -> str:
        return "".join(f"g{n}, " for n in range(len(self.groups)))

    def group_of(self, row: Row) -> Group:
        return {name: row[f"g{n}"] for n, name in enumerate(self.groups)}

    @property
    def terms(self) -> list[Term]:
        """The words and phrases to mark in a row."""
        return [term for _, query, _ in self._searches for term in wanted_terms(query)]

    def matched(self, rows: str) -> Matches:
        """The forms that each term matched in these rows: a FROM with `a` in it, and a WHERE."""
        if not self._searches:
            return {}
        articles = {key for (key,) in self.run(f"SELECT DISTINCT a.key FROM {rows}")}
        matched: dict[str, list[str]] = defaultdict(list)
        for name, query, paragraphs in self._searches:
            keys, indexes = articles, _ARTICLE_INDEXES
            if name == "about":
                passing = self.statements(keep_nameless=True)
                found = self.run(f"SELECT s.key, a.key FROM {STATEMENTS} WHERE {passing}")
                keys = {key for key, article in found if article in articles}
                indexes = (search.STATEMENTS,)
            for term in wanted_terms(query):
                matched[term.text] += (
                    paragraphs.forms_found(term, keys)
                    if paragraphs
                    else search.forms_found(self.db, term, indexes, keys)
                )
        return {term: tuple(dict.fromkeys(forms)) for term, forms in matched.items()}

    def _apply(self, filters: StatementFilters, rows: Of, is_saved: bool) -> None:
        self._require_period(filters.get("since"), filters.get("until"))
        self._require_values(filters, rows, is_saved)
        for name in ("matching", "about", "near"):
            for text in several(filters.get(name)):
                self._require_words(name, parse_query(str(text)))
        for person in several(filters.get("mentions")):
            ids = _tolerant(is_saved, lambda name: [find_person(self.db, name).id], str(person))
            self.require(Of.STATEMENT, _mentions(self.listed(ids)))
        least = checked_confidence(filters.get("min_confidence"))
        self._least_confidence = max(self._least_confidence, least)

    def _require_period(self, since: object, until: object) -> None:
        """An article dated only by its month or year passes if all of those days would."""
        start, end = bound("since", since), bound("until", until)
        if start and end and start.first > end.last:
            raise InputError(f"--since {start.text} is after --until {end.text}. Swap them.")
        if start:
            self.require(Of.ARTICLE, f"a.date >= {self.bind(start.widest_start)}")
        if end:
            self.require(Of.ARTICLE, f"a.date || '~' <= {self.bind(end.widest_end + '~')}")

    def _require_words(self, name: str, query: Query) -> None:
        paragraphs = search.Paragraphs(self.db, query) if name == "near" else None
        self._searches.append((name, query, paragraphs))
        if paragraphs:
            self._near.append(paragraphs.condition(self))
        elif name == "about":
            self.require(Of.STATEMENT, search.fitting(self, query, "s.key", [search.STATEMENTS]))
        else:
            self._matching.append(search.fitting(self, query, "a.key", _ARTICLE_INDEXES))
            self.require(Of.ARTICLE, self._matching[-1])

    def _require_values(self, filters: StatementFilters, rows: Of, is_saved: bool) -> None:
        kept: dict[str, list[set[str]]] = defaultdict(list)
        left_out: dict[str, set[str]] = defaultdict(set)
        for name, given, is_wanted, field in self._value_filters(filters, rows):
            self._named.add(name)
            if name == "kind" and is_wanted and "all" in map(str.casefold, given):
                self._named.add("hearsay")
            values = self._read(name, field, given, is_saved)
            if is_wanted:
                kept[name].append(values)
            else:
                left_out[name] |= values
            if name != "kind" or not is_wanted or "all" not in map(str.casefold, given):
                self.require(field.of, self._is_among(field, values, is_wanted))
        if "kind" in left_out:
            kept.setdefault("kind", [set(KINDS)])
        for name, sets in kept.items():
            if all(sets) and not set.intersection(*sets) - left_out[name] and not is_saved:
                asked = [" or ".join(map(repr, sorted(values))) for values in sets]
                asked += [f"not {value!r}" for value in sorted(left_out[name])]
                raise InputError(
                    f"Nothing can pass these filters: the {name} would have to be "
                    f"{', and also '.join(asked)}. Leave one of them out."
                )

    def _value_filters(
        self, filters: StatementFilters, rows: Of
    ) -> Iterator[tuple[str, list[str], bool, Field]]:
        """Each field's name, the values as given, whether to keep or drop them, and the field."""
        if (outlets := filters.get("outlet")) is not None:
            if not all(given := _texts(outlets)):
                raise InputError("--outlet is empty. For articles with none: --where outlet=")
            yield "outlet", given, True, find_field(self, "outlet", rows)
        for kinds in (several(filters.get("kinds")), ["direct"] * bool(filters.get("direct"))):
            if kinds:
                yield "kind", _texts(kinds), True, find_field(self, "kind", Of.STATEMENT)
        for wanted, is_wanted in ((filters.get("where"), True), (filters.get("where_not"), False)):
            for name, values in _by_field(wanted).items():
                of = Of.STATEMENT if name == "kind" else rows
                yield name, values, is_wanted, find_field(self, name, of)

    def _read(self, name: str, field: Field, given: list[str], is_saved: bool) -> set[str]:
        def read(value: str) -> list[str]:
            is_nobody = value == NOBODY and field.of is Of.PERSON
            return [value] if is_nobody else list(field.read(self, name, value))

        return {value for text in given for value in _tolerant(is_saved, read, text)}

    def _is_among(self, field: Field, values: set[str], is_wanted: bool) -> str:
        condition = f"coalesce(CAST({field.sql} AS TEXT), '') IN {self.listed(sorted(values))}"
        if NOBODY in values and field.of is Of.PERSON:
            condition += " OR NOT EXISTS (SELECT 1 FROM standing_people WHERE id = {person})"
        return condition if is_wanted else f"NOT ({condition})"


def checked_confidence(least: float | None) -> float:
    if least is not None and not 0 <= least <= 1:
        raise InputError(f"A confidence is between 0 and 1, not {least}. For 90%, give 0.9.")
    return least or 0.0


def saved_filters(db: Connection, name: str) -> list[StatementFilters]:
    """A subset is several sets of filters if it was made within another."""
    subsets = dict(db.execute("SELECT name, filters FROM subsets ORDER BY name").fetchall())
    for saved, filters in subsets.items():
        if saved.casefold() == name.strip().casefold():
            return json.loads(filters)
    known = f"There are: {', '.join(subsets)}." if subsets else "There are none yet."
    raise NotFoundError(
        f"No subset is called {name!r}. {known} To save one: bywhom subset ARCHIVE NAME FILTERS"
    )


def _tolerant(is_saved: bool, read: Callable[[str], list[str]], value: str) -> list[str]:
    """A subset's values were checked when it was saved. One that has gone since fits nothing."""
    with suppress(*[BywhomError] * is_saved):
        return read(value)
    return []


def _texts(values: object) -> list[str]:
    listed = [None] if values is None else several(values)
    return ["" if value is None else str(value).strip() for value in listed]


def _by_field(wanted: Mapping[str, object] | None) -> dict[str, list[str]]:
    values: dict[str, list[str]] = defaultdict(list)
    for name, given in (wanted or {}).items():
        values[name.strip().casefold()] += _texts(given)
    return values


def _mentions(people: str) -> str:
    """The words between the parts of a split quotation are the article's, and do not count."""
    return f"""s.article IN (SELECT article FROM standing_sightings WHERE person IN {people})
        AND EXISTS (
            SELECT 1 FROM mentions m
            CROSS JOIN standing_sightings g ON g.article = m.article AND g.chain = m.chain
            CROSS JOIN json_each(s.content) part
            WHERE m.article = s.article AND m.start >= s.start AND m.start < s.end
                AND g.person IN {people} AND m.start >= json_extract(part.value, '$[0]')
                AND m.end <= json_extract(part.value, '$[1]'))"""
