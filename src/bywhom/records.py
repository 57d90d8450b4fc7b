"""The records that pass between the steps. Offsets point into the untouched text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

EntityKind = Literal["person", "organisation", "place", "other"]
MentionForm = Literal["name", "nominal", "pronoun"]
StatementKind = Literal["direct", "indirect", "mixed", "belief", "intention", "question"]
Polarity = Literal["positive", "negative", "neutral"]
Role = Literal[
    "politician", "official", "business", "expert", "advocate", "media", "arts", "sport", "citizen"
]
ROLES: tuple[str, ...] = get_args(Role)
CAPACITY_FIELDS = ("role", "organisation", "party")
DETAILS = ("title", "date", "outlet", "author", "url", "section")  # of an article
IN_MEMORY = "records"  # in place of a file, for the articles that a program passes in


class Span(NamedTuple):
    """A stretch of text, counted in code points. The end is exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True, slots=True)
class Article:
    text: str
    id: str | None = None  # the input's own; the archive derives one from the content if None
    title: str | None = None
    date: str | None = None  # ISO 8601, as precise as the source: 2021-03-04, 2021-03 or 2021
    outlet: str | None = None
    author: str | None = None
    url: str | None = None
    section: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # the rest, as JSON values
    given_mentions: tuple[Span, ...] = ()  # marked in the input, to be kept and resolved


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file or record that did not become an article."""

    file: str
    place: str | None  # "line 12" or "article 3"; None for a whole file
    reason: str  # the cause, and the fix where there is one
    failed: bool = True  # False if nothing was lost: a record with no text, a contents list
    columns: tuple[str, ...] = ()  # those of a table in which none was known to hold the text

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.file, self.place)))}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Mention:
    span: Span  # of a person's name, without titles
    chain: int  # an index into `Analysis.chains`
    form: MentionForm
    personhood: float | None = None  # of a name: how likely it is to be a person's


@dataclass(frozen=True, slots=True)
class Description:
    """What an article calls someone: "Mayor", or "a coach from Aarhus"."""

    span: Span
    head: str  # the lower-case lemma of its main noun, with abbreviations spelled out


@dataclass(frozen=True, slots=True)
class Chain:
    """One thing that an article mentions, once or many times."""

    kind: EntityKind
    label: str  # the wording that identifies it best: "Ida Holm", "NATO", "Okafor's lawyer"
    name: str | None = None  # set only for one named person: the fullest name, without titles
    descriptions: tuple[Description, ...] = ()
    pronoun: Literal["he", "she"] | None = None  # what the text uses; never guessed from a name
    # A surname that the article uses before it names anyone of that surname in full. That may be
    # the same person or a relative, and only other articles can tell.
    tentative: bool = False


@dataclass(frozen=True, slots=True)
class Statement:
    content: tuple[Span, ...]  # in order, never empty; several for a split quote
    kind: StatementKind
    source: Span | None = None
    cue: Span | None = None
    chain: int | None = None  # of the source
    speaker: str | None = None  # the chain's name, if it has one and we are sure enough
    confidence: float | None = None  # that `speaker` is right
    basis: str = ""  # how the source was found, in words: "continues the quotation before"
    polarity: Polarity = "neutral"
    parent: int | None = None  # the index of the statement that this one is nested in
    # The words that turn the content around, so that it is not what the source holds to be so:
    # "denied", "does not believe". None if the source asserts it.
    denial: Span | None = None


@dataclass(frozen=True, slots=True)
class Opinion:
    holder: Span
    target: Span
    polarity: Literal["positive", "negative"]
    confidence: float
    evidence: Span  # the words that show it
    holder_chain: int
    target_chain: int | None  # None for a target that is not a mention, such as a clause
    target_label: str
    statement: int | None = None  # the index of the holder's own statement that expresses it
    reported_in: int | None = None  # the index of someone else's statement that reports it


@dataclass(frozen=True, slots=True)
class Attested:
    """A value that the article gives in its own voice, and not in somebody's quotation."""

    value: str  # one of ROLES; or an organisation or party in the article's words: "R", "the FBI"
    evidence: Span  # the words that show it
    confidence: float


@dataclass(frozen=True, slots=True)
class Capacity:
    """In what capacity a named person appears. What the article does not say is None."""

    chain: int
    role: Attested | None = None
    organisation: Attested | None = None
    party: Attested | None = None


@dataclass(frozen=True, slots=True)
class Analysis:
    """All that was found in one article. Each tuple is in text order."""

    sentences: tuple[Span, ...] = ()
    mentions: tuple[Mention, ...] = ()
    chains: tuple[Chain, ...] = ()
    statements: tuple[Statement, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    capacities: tuple[Capacity, ...] = ()  # at most one for each chain that has a name
