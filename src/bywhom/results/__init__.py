"""What an archive's questions return. Later versions may add fields, but never drop one."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from bywhom.errors import BywhomError
from bywhom.records import Polarity, Span, StatementKind

if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from pandas import DataFrame

Row = TypeVar("Row", bound="DataclassInstance")
Group = Mapping[str, str | None]  # the values of the fields that a listing was grouped by
Matches = Mapping[str, tuple[str, ...]]  # for each word or phrase of a query, the forms found

NOBODY = "(no named person)"  # their value of a field of people, as opposed to an unknown one
FEWEST_STORIES = 5  # in a cell, and
FEWEST_PEOPLE = 20  # in the cells that share out 100%, for a figure to mean anything
TOO_SMALL = (
    f"Too small to mean anything: under {FEWEST_STORIES} stories, "
    f"or a share of under {FEWEST_PEOPLE} people."
)
TOPIC = "topic:"  # starts the id of a holder or target that is not a person


class Listing(list[Row], Generic[Row]):
    """A list of rows. `total` and `matched` are of all the rows, before any limit."""

    def __init__(
        self,
        row_type: type[Row],
        rows: Iterable[Row],
        total: int | None = None,
        matched: Matches | None = None,
    ) -> None:
        super().__init__(rows)
        self._row_type = row_type
        self.total = len(self) if total is None else total
        self.matched = matched or {}

    @property
    def columns(self) -> list[str]:
        own = [f.name for f in fields(self._row_type) if f.name not in ("group", "codes")]
        groups = [name for row in self for name in getattr(row, "group", ())]
        codes = sorted({name for row in self for name in getattr(row, "codes", ())})
        return list(dict.fromkeys(groups + own + codes))

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows as plain values, with each group field and code as a column of its own."""
        columns = self.columns
        flat = (row.get("codes", {}) | row.get("group", {}) | row for row in map(asdict, self))
        return [{name: row.get(name) for name in columns} for row in flat]

    def to_pandas(self) -> "DataFrame":
        try:
            from pandas import DataFrame
        except ImportError as error:
            raise BywhomError("DataFrames need pandas. Install it: pip install pandas") from error
        return DataFrame(self.to_dicts(), columns=self.columns)


@dataclass(frozen=True, kw_only=True)
class Person:
    id: str
    name: str
    aliases: tuple[str, ...]
    descriptions: tuple[str, ...]
    pronoun: str | None  # the one that the articles use; never guessed from the name
    articles: int
    statements: int  # a reprinted one counts once; by default, speech that the article reports
    roles: tuple[str, ...] = ()  # in the whole archive, commonest first
    organisations: tuple[str, ...] = ()
    parties: tuple[str, ...] = ()
    codes: Mapping[str, str] = field(default_factory=dict)
    group: Group = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Said:
    """A statement, at its first printing."""

    id: str
    date: str | None
    outlet: str | None
    speaker: str | None
    person: str | None  # the speaker's id
    confidence: float | None
    source: str | None  # who or what the article gives as the source, named or not
    source_type: Literal["person", "organisation", "unnamed", "none"]
    kind: StatementKind
    polarity: Polarity
    hearsay: bool  # reported by another of the article's sources, not by the article itself
    cue: str | None
    text: str  # with its denial, if it has one: "denied taking bribes"
    sentence: str
    printed: int
    article: str
    title: str | None
    url: str | None
    content: tuple[Span, ...]
    denial: str | None  # the words that turn it around: "denied", "does not believe"
    sentence_start: int  # in the article, as the spans of the content are
    matched: tuple[str, ...] = ()  # the words of the sentence that a query found
    role: str | None = None  # of the speaker, at the article's date
    organisation: str | None = None
    party: str | None = None
    role_from: str | None = None  # the id of the article that gives it, or "your code"
    organisation_from: str | None = None
    party_from: str | None = None

    @property
    def capacity(self) -> str:
        """In words, with any other source: "politician, Senate, Green (from a-12)"."""
        sources = self.role_from, self.organisation_from, self.party_from
        return ", ".join(
            value + f" (from {source})" * (source != self.article)
            for value, source in zip(
                (self.role, self.organisation, self.party), sources, strict=True
            )
            if value
        )

    @property
    def content_in_sentence(self) -> list[Span]:
        return [Span(*(at - self.sentence_start for at in part)) for part in self.content]


@dataclass(frozen=True, kw_only=True)
class ArticleSummary:
    id: str
    date: str | None
    outlet: str | None
    title: str | None
    author: str | None
    url: str | None
    section: str | None
    story: str | None
    status: str
    file: str
    matched: tuple[str, ...] = ()  # the words of its title and text that a query found


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A share is of the rows that differ only in the last group field, and in which it is known."""

    articles: int = 0
    statements: int = 0  # the sum of the next four
    named: int = 0  # by a named person
    organisations: int = 0
    unnamed: int = 0  # by a source with no name, or a person whom the model was not sure of
    no_source: int = 0
    people: int = 0  # who made the named statements
    share: float | None = None  # of people
    statement_share: float | None = None
    low: float | None = None  # the 95% interval of `share`, if it was asked for
    high: float | None = None
    statement_low: float | None = None
    statement_high: float | None = None
    known: float | None = None  # the share of the people whose value of the last field is known
    at_least: float | None = None  # `share`, if none of the others belonged here
    at_most: float | None = None  # and if all of them did
    all_articles: int = 0  # of its outlet, year and so on, whatever they are about
    stories: int = 0  # that hold its statements
    words: int = 0  # in its statements
    small: bool = False  # too few stories or people to mean anything
    group: Group = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class OpinionEvidence:
    polarity: Literal["positive", "negative"]
    confidence: float
    words: str
    sentence: str
    reported_by: str | None
    article: str
    date: str | None
    outlet: str | None
    span: Span
    id: str
    matched: tuple[str, ...] = ()  # the words of the sentence that a query found


@dataclass(frozen=True, kw_only=True)
class OpinionSummary:
    holder: str
    holder_id: str  # a person's id, or TOPIC and a label's key
    target: str
    target_id: str
    positive: int
    negative: int
    stance: Literal["for", "against", "mixed"]
    evidence: tuple[OpinionEvidence, ...]  # surest first; one for each story and side
    matched: tuple[str, ...] = ()  # the words of the target that a query found
    group: Group = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Party:
    """A holder or a target of opinions."""

    id: str  # a person's id, or TOPIC and a label's key
    name: str
    opinions: int


@dataclass(frozen=True, kw_only=True)
class Version:
    """A quotation as one story first printed it."""

    date: str | None
    outlet: str | None
    speaker: str | None
    person: str | None  # the speaker's id
    source: str | None  # who or what the article gives as the source, named or not
    wording: str
    overlap: float  # the share of the quotation's words that it has
    sentence: str
    statement: str | None  # None where the words are in no statement
    printed: int
    article: str
    story: str
    title: str | None
    url: str | None
    span: Span


@dataclass(frozen=True, kw_only=True)
class Subset:
    name: str
    definition: str  # its filters, as on the command line
    articles: int | None  # None if the archive has lost a field that it uses
    statements: int | None


@dataclass(frozen=True, kw_only=True)
class Uncoded:
    """A person or an outlet that lacks a value, with enough to tell what it should be."""

    id: str | None  # None for an outlet
    name: str
    descriptions: tuple[str, ...] = ()
    articles: int
    statements: int
    example_sentence: str | None = None


@dataclass(frozen=True, kw_only=True)
class Passage:
    note: str
    words: str
    sentence: str
    article: str
    span: Span


@dataclass(frozen=True, kw_only=True)
class Explanation:
    summary: str
    supporting: tuple[str, ...]
    opposing: tuple[str, ...]
    passages: tuple[Passage, ...]


@dataclass(frozen=True, kw_only=True)
class Correction:
    id: int
    time: str
    kind: str
    subject: str
    value: str | None
    summary: str
    undone: str | None


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """A decision worth a look: are two people one, is an article theirs, did they say this?"""

    kind: Literal["same person", "article", "speaker"]
    question: str
    person: str
    other: str  # the other person, the article or the statement
    risk: float  # the probability that the archive has it wrong
    statements: int  # how many would change


@dataclass(frozen=True, kw_only=True)
class Tenure:
    """Something that the articles call a person, and between which dates they do."""

    field: str  # role, organisation, party or description
    value: str
    first: str | None = None
    last: str | None = None
    articles: int = 0
    source: str  # the article of the evidence, or the user's entry
    evidence: Passage | None = None


@dataclass(frozen=True, kw_only=True)
class Subject:
    word: str
    statements: int  # that have it, in any inflection
    example: Said


@dataclass(frozen=True, kw_only=True)
class Dossier:
    person: Person
    roles: Listing[Tenure]
    subjects: Listing[Subject]  # words that they use more than others do
    opinions_by: Listing[OpinionSummary]
    opinions_about: Listing[OpinionSummary]
    may_also_be: Listing[Person]  # records that are not counted here, and may be the same person
