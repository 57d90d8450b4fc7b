"""What an archive's questions return. Later versions may add fields, but never drop one."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from bywhom.errors import BywhomError
from bywhom.records import Polarity, Skipped, Span, StatementKind

if TYPE_CHECKING:
    from _typeshed import DataclassInstance
    from pandas import DataFrame

Row = TypeVar("Row", bound="DataclassInstance")
Group = Mapping[str, str | None]  # the values of the fields that a listing was grouped by

TOPIC = "topic:"  # starts the id of a holder or target that is not a person


class Listing(list[Row], Generic[Row]):
    """A list of rows. `total` is how many there are in all, before any limit."""

    def __init__(self, row_type: type[Row], rows: Iterable[Row], total: int | None = None) -> None:
        super().__init__(rows)
        self._row_type = row_type
        self.total = len(self) if total is None else total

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
    statements: int  # a reprinted statement counts once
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
    cue: str | None  # read it with the text: it may be "does not believe"
    text: str
    sentence: str
    printed: int
    article: str
    title: str | None
    url: str | None
    content: tuple[Span, ...]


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


@dataclass(frozen=True, kw_only=True)
class Tally:
    articles: int
    statements: int
    unnamed: int  # statements with no named speaker
    people: int  # who made the others
    share: float | None  # of the people in the rows that differ only in the last group field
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


@dataclass(frozen=True, kw_only=True)
class OpinionSummary:
    holder: str
    holder_id: str  # a person's id, or TOPIC and a label's key
    target: str
    target_id: str
    positive: int
    negative: int
    stance: Literal["for", "against", "mixed"]
    evidence: tuple[OpinionEvidence, ...]  # surest first
    group: Group = field(default_factory=dict)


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
class Audit:
    size: int
    judged: int
    correct: int
    precision: float | None
    interval: tuple[float, float] | None  # Wilson's, at 95%
    unjudged: Listing[Said]


@dataclass(frozen=True, kw_only=True)
class Account:
    """What `add` did. Each record is added, already present or skipped."""

    files: int
    added: int
    already_present: int
    not_english: int  # of those added
    skipped: tuple[Skipped, ...]
    not_analysed: tuple[Skipped, ...]  # stored, but the analysis failed on them
    notes: tuple[str, ...]
    seconds: Mapping[str, float]  # by stage

    @property
    def complete(self) -> bool:
        """Whether everything that held an article was read and analysed."""
        return not any(skip.failed for skip in self.skipped + self.not_analysed)
