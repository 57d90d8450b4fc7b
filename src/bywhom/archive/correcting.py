"""Checking and correcting an `Archive`."""

from collections.abc import Iterable, Mapping
from typing import Literal, Unpack

from bywhom.archive.file import ArchiveFile, FilePath, as_list
from bywhom.filters import PassageFilters, StatementFilters
from bywhom.results import Correction, Doubt, Explanation, Listing, Uncoded
from bywhom.results.auditing import Audit, Audited
from bywhom.store import (
    audit,
    corrections,
    entries,
    recoding,
)
from bywhom.store.code_sheets import list_uncoded
from bywhom.store.codes import store_codes
from bywhom.store.evidence import explain_statement
from bywhom.store.people import find_person
from bywhom.store.review import review_queue
from bywhom.store.statement_ids import find_opinion, find_statement, is_opinion_id, is_statement_id


class Correcting(ArchiveFile):
    def why(
        self, subject: str, other: str | None = None, *, model: FilePath | None = None
    ) -> Explanation:
        """The evidence for a statement's speaker, for a person, or for keeping two people apart."""
        with self._reading() as db:
            if other is None and is_statement_id(subject):
                return explain_statement(db, find_statement(db, subject))
            from bywhom.pipeline.explaining import explain_pair

            one, two = find_person(db, subject), find_person(db, other or subject)
            return explain_pair(db, one, two, model)

    def review(
        self, *, limit: int | None = None, **filters: Unpack[StatementFilters]
    ) -> Listing[Doubt]:
        """Doubtful decisions, with those that put the most statements at risk first."""
        with self._reading() as db:
            return review_queue(db, limit, filters)

    def audit(
        self,
        *,
        of: Audited = "speakers",
        size: int = 100,
        seed: int = 1,
        coder: str = "",
        min_confidence: float = 0.0,
        **filters: Unpack[PassageFilters],
    ) -> Audit:
        """A random sample to `judge`, and the precision or recall by this coder's verdicts."""
        with self._reading() as db:
            return audit.draw_audit(db, of, size, seed, coder, min_confidence, filters)

    def judge(
        self, statement: str, *, correct: bool, coder: str = "", sample: str | None = None
    ) -> None:
        """Answer an audit's question, by its id. It corrects nothing.

        Give the audit's `sample` too, and a report can say how the item was drawn.
        """
        with self._writing() as db:
            audit.judge(db, statement, correct, coder, sample)

    def merge(self, person: str, other: str) -> Correction:
        """Make two people one. The first keeps their id, and the other's id leads to it."""
        with self._writing() as db:
            return corrections.merge(db, find_person(db, person), find_person(db, other))

    def split(self, person: str, articles: str | Iterable[str]) -> Correction:
        """Move a person's mentions in these articles to a new person, the result's `value`."""
        with self._writing() as db:
            return corrections.split(db, find_person(db, person), as_list(articles))

    def confirm(self, person: str, articles: str | Iterable[str]) -> Correction:
        """Confirm that it is this person in these articles, so that they are never moved."""
        with self._writing() as db:
            return corrections.confirm(db, find_person(db, person), as_list(articles))

    def separate(self, person: str, other: str) -> Correction:
        """Confirm that two people are different, so that they are never joined."""
        with self._writing() as db:
            return corrections.separate(db, find_person(db, person), find_person(db, other))

    def reassign(self, statement: str, person: str | None) -> Correction:
        """Give a statement, in all its printings, to this person or to nobody."""
        with self._writing() as db:
            speaker = None if person is None else find_person(db, person)
            return corrections.reassign(db, find_statement(db, statement), speaker)

    def add_statement(self, article: str, words: str, person: str, *, near: int = 0) -> Correction:
        """Give a speaker to words that the models missed: the occurrence nearest to an offset."""
        with self._writing() as db:
            return corrections.add_statement(db, article, words, find_person(db, person), near)

    def rename(self, person: str, name: str) -> Correction:
        """Set the name that is shown for a person."""
        with self._writing() as db:
            return corrections.rename(db, find_person(db, person), name)

    def dismiss(self, subject: str) -> Correction:
        """Mark a person as not a person, or a statement or an opinion as not one."""
        with self._writing() as db:
            if is_opinion_id(subject):
                return corrections.dismiss_opinion(db, find_opinion(db, subject))
            if is_statement_id(subject):
                return corrections.dismiss_statement(db, find_statement(db, subject))
            return corrections.dismiss_person(db, find_person(db, subject))

    def amend(
        self,
        opinion: str,
        *,
        holder: str | None = None,
        target: str | None = None,
        polarity: Literal["positive", "negative"] | None = None,
    ) -> Correction:
        """Correct one opinion. A holder or target is a person, or else "topic:" and some words."""
        with self._writing() as db:
            found = find_opinion(db, opinion)
            return corrections.amend_opinion(db, found, holder, target, polarity)

    def merge_outlets(self, outlet: str, other: str) -> Correction:
        """List the articles of `other` under `outlet`, now and in later additions."""
        with self._writing() as db:
            return corrections.merge_outlets(db, outlet, other)

    def recode(
        self,
        person: str,
        articles: str | Iterable[str] = (),
        *,
        role: str | None = None,
        organisation: str | None = None,
        party: str | None = None,
    ) -> Correction:
        """Correct what these articles give a person, or else code them so in every article."""
        values = {"role": role, "organisation": organisation, "party": party}
        with self._writing() as db:
            return recoding.recode(db, find_person(db, person), as_list(articles), values)

    def merge_spellings(self, field: str, name: str, other: str) -> Correction:
        """List the organisation or party `other` under `name`, now and in later additions."""
        with self._writing() as db:
            return recoding.merge_spellings(db, field, name, other)

    def undo(self, correction: int | None = None) -> Correction:
        """Take back the correction with this id, or else the latest."""
        with self._writing() as db:
            return entries.undo(db, correction)

    def history(self) -> Listing[Correction]:
        """Every correction, undone ones too."""
        with self._reading() as db:
            return entries.list_corrections(db)

    def import_codes(self, rows: Iterable[Mapping[str, object]]) -> list[str]:
        """Give people codes to filter and group by, from rows like {"name": ..., "party": ...}.

        Rows with an "outlet" in place of a name are codes for outlets. Returns what was wrong with
        each row that could not be used.
        """
        from bywhom.read.values import json_value

        with self._writing() as db:
            return store_codes(db, map(json_value, rows))  # a DataFrame's NaN is an empty cell

    def code_sheet(
        self,
        field: str,
        *,
        outlets: bool = False,
        limit: int | None = None,
        **filters: Unpack[StatementFilters],
    ) -> Listing[Uncoded]:
        """The quoted people, or the outlets, for whom this field is unknown: most quoted first."""
        with self._reading() as db:
            return list_uncoded(db, field, outlets, limit, filters)
