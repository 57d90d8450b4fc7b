"""A document with its labels, whichever format it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bywhom.records import Span


@dataclass(frozen=True, slots=True)
class LabelledMention:
    span: Span
    chain: str | None = None
    entity: str | None = None
    type: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # the rest: query, polarity, ...


@dataclass(frozen=True, slots=True)
class LabelledStatement:
    content: tuple[Span, ...]
    source: Span | None = None
    cue: Span | None = None
    chain: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # the rest: speaker, kind, ...


@dataclass(frozen=True, slots=True)
class LabelledOpinion:
    holder: Span
    target: Span
    polarity: str
    fields: Mapping[str, Any] = field(default_factory=dict)  # the rest: confidence, holder_id, ...


@dataclass(frozen=True, slots=True)
class LabelledVoice:
    """A sentence that holds a named person's words or claims."""

    speaker: str
    sentence: Span
    sure: bool = True  # a doubtful label is neither asked for nor counted as wrong


@dataclass(frozen=True, slots=True)
class LabelledStance:
    """One named person is for or against another."""

    holder: str
    target: str
    polarity: str
    evidence: tuple[Span, ...] = ()  # the sentences that show it
    sure: bool = True


@dataclass(frozen=True, slots=True)
class LabelledPerson:
    name: str
    role: str | None = None
    organisation: str | None = None
    party: str | None = None


@dataclass(frozen=True, slots=True)
class Labelled:
    id: str
    text: str
    meta: Mapping[str, Any] = field(default_factory=dict)
    mentions: tuple[LabelledMention, ...] = ()
    statements: tuple[LabelledStatement, ...] = ()
    opinions: tuple[LabelledOpinion, ...] = ()
    sentences: tuple[Span, ...] = ()
    # None where these were not labelled, and empty where the document has none.
    voices: tuple[LabelledVoice, ...] | None = None
    stances: tuple[LabelledStance, ...] | None = None
    people: tuple[LabelledPerson, ...] = ()

    @property
    def scored_mentions(self) -> list[LabelledMention]:
        """All but the anchors, which introduce a source without being one."""
        return [mention for mention in self.mentions if mention.type != "anchor"]
