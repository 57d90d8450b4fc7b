"""`Archive`, the public face of everything else. The commands and the web view only call this.

The models, readers and writers are imported when they are used, so that a question is answered at
once.
"""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Literal, TextIO, TypedDict, Unpack

from bywhom.filters import OPINION_CONFIDENCE, Filters, PassageFilters, StatementFilters, Values
from bywhom.records import Skipped
from bywhom.results import (
    Account,
    ArticleSummary,
    Audit,
    Audited,
    Correction,
    Dossier,
    Doubt,
    Explanation,
    Listing,
    OpinionSummary,
    Party,
    Person,
    Preview,
    Said,
    Subset,
    Tally,
    Uncoded,
    Version,
)
from bywhom.store import (
    audit,
    corrections,
    database,
    entries,
    listings,
    name_search,
    recoding,
    subsets,
)
from bywhom.store.annotated import annotated_record
from bywhom.store.articles import find_article
from bywhom.store.code_sheets import list_uncoded
from bywhom.store.codes import code_values, store_codes
from bywhom.store.counts import count_statements
from bywhom.store.evidence import explain_statement
from bywhom.store.extracts import Extract
from bywhom.store.fields import field_names
from bywhom.store.info import describe_archive
from bywhom.store.opinions import OpinionQuery, count_opinions, rank_parties, summarise_opinions
from bywhom.store.pending import is_unfinished
from bywhom.store.people import find_person
from bywhom.store.review import review_queue
from bywhom.store.statements import find_opinion, find_statement, is_opinion_id, is_statement_id
from bywhom.store.tracing import trace_quotation

if TYPE_CHECKING:
    from bywhom.pipeline.job import Job
    from bywhom.pipeline.reading import Source
    from bywhom.read import ReadOptions

FilePath = str | os.PathLike[str]


class JobOptions(TypedDict, total=False):
    """Keyword arguments of everything that runs the models."""

    jobs: int | None  # processes; by default, as many as the cores and the memory allow
    cluster: str | None  # the address of a Dask scheduler
    # The archive remembers these two. False goes back to the shipped models, or to no background.
    model: FilePath | Literal[False] | None  # a folder that `bywhom train` wrote
    background: FilePath | Literal[False] | None  # a larger archive, for hit counts of names
    # True for bars on standard error, or a function to call with a stage, its done and its total
    progress: bool | Callable[[str, int, int | None], None]


class Archive:
    """One SQLite file of articles and the people in them. The first `add` creates it.

    >>> archive = Archive("news.db")
    >>> archive.add("exports/")
    >>> archive.said("Ida Holm", about="bridge").to_pandas()

    A `person` is an id or a name. Each call opens the file for itself, so there is nothing to
    close and threads can share an archive.
    """

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        if database.exists(self.path):
            database.connect(self.path).close()

    def __repr__(self) -> str:
        return f"Archive({str(self.path)!r})"

    def add(
        self,
        *sources: "Source",
        options: "ReadOptions | None" = None,
        keep_mentions: bool = False,
        dry_run: bool = False,
        **job: Unpack[JobOptions],
    ) -> Account:
        """Read and analyse files, folders, ZIPs, DataFrames or iterables of dicts."""
        from bywhom.read import ReadOptions

        return self._job(job).add(sources, options or ReadOptions(), keep_mentions, dry_run)

    def preview(
        self, *sources: "Source", options: "ReadOptions | None" = None, **job: Unpack[JobOptions]
    ) -> Preview:
        """Read the sources as `add` would, and say what they hold. Nothing is stored."""
        from bywhom.read import ReadOptions

        return self._job(job).preview(sources, options or ReadOptions())

    def reanalyse(self, *, everything: bool = False, **job: Unpack[JobOptions]) -> list[Skipped]:
        """Analyse again the articles that other models analysed, and link all names afresh.

        Ids and corrections stay. Returns the articles on which the analysis failed.
        """
        with self._locked() as db:
            return self._job(job).reanalyse(db, everything)

    def remove(self, articles: str | Iterable[str], **job: Unpack[JobOptions]) -> int:
        """Take out the articles with these ids, and all that came from them. Returns how many."""
        with self._locked() as db:
            return self._job(job).remove(db, _several(articles))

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
                db, name, namesakes, _several(by), limit, filters, sort, offset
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
            return count_statements(db, _id_of(db, person), _several(by), limit, filters, ci)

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
            person, about, _several(by), min_confidence, limit, offset, evidence, between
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

    def dossier(
        self, person: str, *, limit: int | None = None, **filters: Unpack[Filters]
    ) -> Dossier:
        """A person's dated roles, subjects and opinions, and the records that may also be theirs.

        `limit` goes for the descriptions and for each list of opinions.
        """
        from bywhom.store.dossiers import compile_dossier

        with self._reading() as db:
            return compile_dossier(db, find_person(db, person), limit, filters)

    def trace(
        self, words: str, *, limit: int | None = None, offset: int = 0, **filters: Unpack[Filters]
    ) -> Listing[Version]:
        """A row for each story that carries a quotation, whole or shortened, earliest first.

        `words` may also be a statement's id.
        """
        with self._reading() as db:
            return trace_quotation(db, words, limit, offset, filters)

    def subset(self, name: str, **filters: Unpack[StatementFilters]) -> Subset:
        """Save filters under a name, for `subset=name` in any listing. With none, describe it."""
        if not filters:
            with self._reading() as db:
                return subsets.describe_subset(db, name)
        with self._writing() as db:
            return subsets.save_subset(db, name, filters)

    def subsets(self) -> Listing[Subset]:
        """The saved subsets, with their sizes as they are now."""
        with self._reading() as db:
            return subsets.list_subsets(db)

    def subset_names(self) -> list[str]:
        """Only their names, which is quicker."""
        with self._reading() as db:
            return subsets.subset_names(db)

    def delete_subset(self, name: str) -> None:
        """Forget a subset's filters. Its articles stay."""
        with self._writing() as db:
            subsets.delete_subset(db, name)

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

    @property
    def exists(self) -> bool:
        """False until the first `add`."""
        return database.exists(self.path)

    @property
    def unfinished(self) -> bool:
        """Whether an `add` is running or was stopped, so that listings are incomplete."""
        with self._reading() as db:
            return is_unfinished(db)

    @property
    def revision(self) -> str:
        """A mark that changes whenever any program writes to the archive, to cache results on."""
        marks = []
        for file in (self.path, Path(f"{self.path.resolve()}-wal")):
            with suppress(FileNotFoundError):
                if (status := file.stat()).st_size:  # readers make an empty log, and delete it
                    marks.append(f"{status.st_size}:{status.st_mtime_ns}")
        return " ".join(marks)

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
            return corrections.split(db, find_person(db, person), _several(articles))

    def confirm(self, person: str, articles: str | Iterable[str]) -> Correction:
        """Confirm that it is this person in these articles, so that they are never moved."""
        with self._writing() as db:
            return corrections.confirm(db, find_person(db, person), _several(articles))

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
            return recoding.recode(db, find_person(db, person), _several(articles), values)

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

    def export(
        self,
        output: FilePath | TextIO,
        *,
        format: Literal["jsonl", "csv", "graphml", "dna"] = "jsonl",
        text: bool = True,
        labels: bool = False,
        subset: Values = None,
    ) -> None:
        """Write everything, or a subset, to a file, or for "csv" to four files in a folder.

        Without `text`, the articles' words are left out. With `labels`, only corrected articles
        are written, for `bywhom train`.
        """
        from bywhom.export.formats import export

        with self._reading() as db:
            target = Path(output) if isinstance(output, str | os.PathLike) else output
            export(db, target, format, text, labels, subset)

    def report(
        self,
        output: FilePath | TextIO,
        *,
        by: str | Sequence[str] = (),
        title: str | None = None,
        **filters: Unpack[StatementFilters],
    ) -> None:
        """Write a study as one HTML page: tables with intervals, charts, examples and method."""
        from bywhom.export.report import write_report

        with self._reading() as db:
            target = Path(output) if isinstance(output, str | os.PathLike) else output
            write_report(db, target, _several(by), title, filters)

    def _job(self, options: JobOptions) -> "Job":
        from bywhom.pipeline.job import Job, Settings

        return Job(self.path, Settings(**options))

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with (
            database.explaining(self.path),
            closing(database.connect(self.path)) as db,
            database.transaction(db, write=False),
        ):
            yield db

    @contextmanager
    def _locked(self) -> Iterator[Connection]:
        with closing(database.connect(self.path)) as db, database.sole_writer(self.path):
            yield db

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._locked() as db, database.transaction(db):
            yield db


def annotate(
    *sources: "Source",
    options: "ReadOptions | None" = None,
    keep_mentions: bool = False,
    **job: Unpack[JobOptions],
) -> Iterator[dict[str, Any]]:
    """Analyse articles without keeping an archive, and yield them in the annotated format.

    >>> [article] = annotate([{"text": "Ida Holm said that the bridge was late."}])
    >>> article["statements"][0]["speaker"]
    'Ida Holm'

    What could not be read or analysed is reported as a warning.
    """
    from bywhom.export.jsonl import records

    with scratch_archive() as archive:
        account = archive.add(*sources, options=options, keep_mentions=keep_mentions, **job)
        for skip in account.skipped + account.not_analysed:
            warnings.warn(str(skip), stacklevel=2)
        with archive._reading() as db:
            yield from records(Extract(db))


@contextmanager
def scratch_archive() -> Iterator[Archive]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="bywhom-") as folder:
        yield Archive(Path(folder, "scratch.db"))


def _several(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def _id_of(db: Connection, person: str | None) -> str | None:
    return None if person is None else find_person(db, person).id
