"""The questions that an `Archive` answers."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, Literal, Unpack

from bywhom.archive.file import ArchiveFile, as_list
from bywhom.filters import OPINION_CONFIDENCE, Filters, PassageFilters, StatementFilters, Values
from bywhom.results import (
    ArticleSummary,
    Listing,
    OpinionSummary,
    Party,
    Person,
    Said,
    Tally,
    Version,
)
from bywhom.store import (
    listings,
    name_search,
)
from bywhom.store.annotated import annotated_record
from bywhom.store.articles import find_article
from bywhom.store.codes import code_values
from bywhom.store.counts import count_statements
from bywhom.store.fields import field_names
from bywhom.store.info import describe_archive
from bywhom.store.opinions import OpinionQuery, count_opinions, rank_parties, summarise_opinions
from bywhom.store.people import find_person
from bywhom.store.tracing import trace_quotation


class Asking(ArchiveFile):
    def people(
        self,
        name: str | None = None,
        *,
        namesakes: bool = False,
        by: str | Sequence[str] = (),
        sort: str = "statements",
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[StatementFilters],
    ) -> Listing[Person]:
        """Most quoted first, unless `sort` is "articles" or "name".

        With `by`, a row for each person in each group; `limit` and `offset` then go for each group.
        """
        with self._reading() as db:
            return listings.list_people(
                db, name, namesakes, as_list(by), limit, filters, sort, offset
            )

    def person(self, person: str) -> Person:
        """The one person with this id or name. An id that was merged away still leads to them."""
        with self._reading() as db:
            return find_person(db, person)

    def similar_people(self, name: str, *, limit: int | None = None) -> Listing[Person]:
        """Whom a name may mean that is misspelt, cut short or given with a title."""
        with self._reading() as db:
            return name_search.similar_people(db, name, limit)

    def namesakes(self, person: str) -> Listing[Person]:
        """The others who go by this person's full name."""
        with self._reading() as db:
            return name_search.namesakes_of(db, find_person(db, person).id)

    def said(
        self,
        person: str | None = None,
        *,
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[StatementFilters],
    ) -> Listing[Said]:
        """Statements in order of date, each once however often it was reprinted."""
        with self._reading() as db:
            return listings.list_statements(db, _id_of(db, person), limit, offset, filters)

    def count(
        self,
        person: str | None = None,
        *,
        by: str | Sequence[str] = (),
        ci: bool = False,
        limit: int | None = None,
        **filters: Unpack[StatementFilters],
    ) -> Listing[Tally]:
        """The articles, statements and quoted people of each group: by date, or largest first.

        With `ci`, each share has a 95% interval.
        """
        with self._reading() as db:
            return count_statements(db, _id_of(db, person), as_list(by), limit, filters, ci)

    def opinions(
        self,
        person: str | None = None,
        *,
        about: Values = None,
        between: str | None = None,
        by: str | Sequence[str] = (),
        min_confidence: float | None = OPINION_CONFIDENCE,
        limit: int | None = None,
        offset: int = 0,
        evidence: int | None = None,
        **filters: Unpack[PassageFilters],
    ) -> Listing[OpinionSummary]:
        """What `person` thinks of the targets that fit `about`; either may be left open.

        `between` is a field of people, such as party, whose values then stand for the holders and
        targets. `evidence` limits the passages in each row.
        """
        query = OpinionQuery(
            person, about, as_list(by), min_confidence, limit, offset, evidence, between
        )
        with self._reading() as db:
            return summarise_opinions(db, query, filters)

    def parties(
        self,
        role: Literal["holder", "target"],
        person: str | None = None,
        *,
        about: Values = None,
        min_confidence: float | None = OPINION_CONFIDENCE,
        limit: int | None = None,
        **filters: Unpack[PassageFilters],
    ) -> Listing[Party]:
        """The holders or the targets of those `opinions`, commonest first."""
        query = OpinionQuery(person, about, (), min_confidence, limit)
        with self._reading() as db:
            return rank_parties(db, role, query, filters)

    def count_opinions(
        self,
        person: str | None = None,
        *,
        about: Values = None,
        min_confidence: float | None = OPINION_CONFIDENCE,
        **filters: Unpack[PassageFilters],
    ) -> int:
        """How many the rows of `opinions` add up to."""
        with self._reading() as db:
            return count_opinions(db, OpinionQuery(person, about, (), min_confidence), filters)

    def articles(
        self,
        person: str | None = None,
        *,
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[StatementFilters],
    ) -> Listing[ArticleSummary]:
        """Articles in order of date: all, or those that name a person.

        A filter on statements keeps the articles that hold such a statement.
        """
        with self._reading() as db:
            return listings.list_articles(db, _id_of(db, person), limit, offset, filters)

    def trace(
        self, words: str, *, limit: int | None = None, offset: int = 0, **filters: Unpack[Filters]
    ) -> Listing[Version]:
        """A row for each story that carries a quotation, whole or shortened, earliest first.

        `words` may also be a statement's id.
        """
        with self._reading() as db:
            return trace_quotation(db, words, limit, offset, filters)

    def article(self, article: str) -> dict[str, Any]:
        """One article with its mentions, statements and opinions, in the annotated format."""
        with self._reading() as db:
            return annotated_record(db, find_article(db, article))

    def outlets(self) -> list[str]:
        """The names of the outlets, after any merging, in alphabetical order."""
        with self._reading() as db:
            return listings.list_outlets(db)

    def fields(self) -> dict[str, list[str]]:
        """The names for `by` and `where`, under what they are of: article, person and so on."""
        with self._reading() as db:
            return field_names(db)

    def codes(self) -> dict[str, list[str]]:
        """The user's codes for people, each with the values in use."""
        with self._reading() as db:
            return code_values(db)

    def info(self) -> dict[str, Any]:
        """The counts, and the versions of bywhom and of the models that made them.

        `stale` is the number of articles that `reanalyse` has newer models for.
        """
        from bywhom.pipeline.versions import stale_articles

        with self._reading() as db:
            return describe_archive(db) | {"stale": stale_articles(db)}


def _id_of(db: Connection, person: str | None) -> str | None:
    return None if person is None else find_person(db, person).id
