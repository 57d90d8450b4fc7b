"""Queries as conditions on the full-text indexes, and the forms of their words that were found."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection

from bywhom.language.paragraphs import find_paragraphs
from bywhom.language.terms import (
    All,
    Either,
    Not,
    Query,
    Term,
    Word,
    folded,
    holds,
    plain,
    wanted_terms,
)
from bywhom.records import Span
from bywhom.store.articles import text_of
from bywhom.store.sql import Sql


@dataclass(frozen=True)
class Index:
    name: str
    vocabulary: str
    column: str


TEXTS = Index("text_index", "text_vocabulary", "text")
TITLES = Index("title_index", "title_vocabulary", "title")
STATEMENTS = Index("statement_index", "statement_vocabulary", "words")


def fitting(sql: Sql, query: Query, key: str, indexes: Sequence[Index]) -> str:
    """The condition that the row with this key fits. A word may be in any of the indexes."""
    match query:
        case Term():
            return f"{key} IN ({' UNION ALL '.join(_rows(sql, query, each) for each in indexes)})"
        case Not(part):
            return f"NOT {fitting(sql, part, key, indexes)}"
        case All(parts) | Either(parts):
            operator = " AND " if isinstance(query, All) else " OR "
            return f"({operator.join(fitting(sql, part, key, indexes) for part in parts)})"


def _rows(sql: Sql, term: Term, index: Index) -> str:
    """Only letters and digits reach the index's own syntax, and those in quotation marks."""
    *first, last = term.words
    phrases = (
        " + ".join(f'"{word.forms[0]}"' + "*" * word.is_prefix for word in (*first, ending))
        for ending in (Word((form,), last.is_prefix) for form in last.forms)
    )
    rows = f"SELECT rowid FROM {index.name}({sql.bind(' OR '.join(phrases))})"
    if term.is_beyond_index:
        rows += f" WHERE {sql.function(partial(_has, term))}({index.column})"
    return rows


def _has(term: Term, text: str) -> bool:
    return bool(term.pattern.search(folded(text)))


def forms_found(db: Connection, term: Term, indexes: Sequence[Index], keys: Set[int]) -> list[str]:
    """The forms of a term that the rows with these keys hold."""
    found = []
    for index in indexes:
        for shown, exact in _forms(db, term, index):
            sql = Sql(db)
            if shown not in found and any(
                key in keys for (key,) in sql.run(_rows(sql, exact, index))
            ):
                found.append(shown)
    return found


def _forms(db: Connection, term: Term, index: Index) -> Iterator[tuple[str, Term]]:
    *first, last = term.parts
    if not isinstance(last, Word) or not all(isinstance(part, Word) for part in first):
        yield plain(term.text.strip('"')), term
        return
    forms: Sequence[str] = last.forms
    if last.is_prefix:
        query = f"""SELECT term FROM {index.vocabulary}
                    WHERE term >= ?1 AND term < ?1 || char(0x10ffff) ORDER BY doc DESC, term"""
        forms = [form for (form,) in db.execute(query, last.forms)]
    before = [word.forms[0] + "*" * word.is_prefix for word in term.words[:-1]]
    for form in forms:
        yield " ".join([*before, form]), Term(form, (*first, Word((form,))))


class Paragraphs:
    """The paragraphs that fit a query. The index only rules out whole articles."""

    def __init__(self, db: Connection, query: Query) -> None:
        self._db = db
        self._query = query
        self._wanted = list(wanted_terms(query))
        self._spans: dict[int, list[Span]] = {}
        self._forms: dict[int, set[tuple[str, str]]] = {}

    def condition(self, sql: Sql) -> Callable[[str], str]:
        """For the letter of a table with an article, a start and an end."""
        overlaps = sql.function(self.overlaps)
        needed = _needed(self._query)
        possible = "1" if needed is None else fitting(sql, needed, "a.key", [TEXTS])
        return lambda row: f"{possible} AND {overlaps}(a.key, {row}.start, {row}.end)"

    def forms_found(self, term: Term, articles: Set[int]) -> list[str]:
        found = set().union(*(forms for key, forms in self._forms.items() if key in articles))
        return sorted(form for text, form in found if text == term.text)

    def overlaps(self, article: int, start: int, end: int) -> bool:
        if article not in self._spans:
            self._search(article)
        spans = self._spans[article]
        following = bisect_right(spans, start, key=lambda span: span.end)
        return following < len(spans) and spans[following].start < end

    def _search(self, article: int) -> None:
        text = text_of(self._db, article)
        searched = folded(text)
        self._spans[article], self._forms[article] = [], set()
        for span in find_paragraphs(text):
            if holds(self._query, partial(_is_within, searched, span)):
                self._spans[article].append(span)
                self._forms[article].update(
                    (term.text, " ".join(plain(form).split()))
                    for term in self._wanted
                    for form in term.pattern.findall(searched, *span)
                )


def _is_within(text: str, span: Span, term: Term) -> bool:
    return bool(term.pattern.search(text, *span))


def _needed(query: Query) -> Query | None:
    """What an article must hold if one of its paragraphs is to fit. None if it could be any."""
    match query:
        case Term():
            return query
        case Not():
            return None
        case All(parts):
            return All(needed) if (needed := tuple(filter(None, map(_needed, parts)))) else None
        case Either(parts):
            needed = tuple(filter(None, map(_needed, parts)))
            return Either(needed) if len(needed) == len(parts) else None
