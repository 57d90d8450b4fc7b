"""An annotated article laid out for reading: marked paragraphs, with notes in the margin."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bywhom.language.furniture import find_furniture
from bywhom.language.paragraphs import find_paragraphs
from bywhom.records import Span
from bywhom.web.highlights import Piece, cut

Record = Mapping[str, Any]


class _Mark(NamedTuple):
    role: str  # "content", "source", "person", "furniture" or "focus"
    person: str | None = None


@dataclass(frozen=True)
class Run:
    """A stretch of text that is marked up alike throughout."""

    text: str
    depth: int  # how many statements it is part of
    is_source: bool
    is_furniture: bool
    person: str | None  # whom it links to
    in_focus: bool
    begins_focus: bool
    ends: Sequence[int]  # the numbers of the statements whose last words these are


@dataclass
class Paragraph:
    span: Span
    runs: list[Run] = field(default_factory=list)
    statements: list[int] = field(default_factory=list)  # the numbers of those that end in it
    opinions: list[Record] = field(default_factory=list)
    people: list[Record] = field(default_factory=list)  # those whom it is the first to name

    @property
    def unclaimed(self) -> str:
        """Its longest quotation that is in no statement, as a guess at what was missed."""
        loose = "".join("\0" if run.depth else run.text for run in self.runs)
        quoted = re.findall(r'(?<!\w)["“][^"“”\0\s][^"“”\0]*["”]', loose)
        return " ".join(max(quoted, key=len, default="").split())


def lay_out(article: Record, focus: Sequence[Span]) -> list[Paragraph]:
    """Statements are numbered from 1. `focus` is what the reader came to see."""
    text = article["text"]
    spans = find_paragraphs(text)
    starts = [span.start for span in spans]

    def paragraph_at(offset: int) -> int:
        return max(bisect_right(starts, offset) - 1, 0)

    marks: list[list[tuple[Span, _Mark]]] = [[] for _ in spans]
    for span, mark in _marks(article, focus) if spans else ():
        for number in range(paragraph_at(span.start), paragraph_at(span.end - 1) + 1):
            marks[number].append((span, mark))

    paragraphs = [Paragraph(span) for span in spans]
    first_named = {each["entity"]: each["start"] for each in article["mentions"][::-1]}
    for person in article.get("people", ()):
        paragraphs[paragraph_at(first_named.get(person["entity"], 0))].people.append(person)
    for opinion in article.get("opinions", ()):
        paragraphs[paragraph_at(opinion["evidence"][0])].opinions.append(opinion)
    ends: dict[int, list[int]] = {}
    for number, statement in enumerate(article["statements"], start=1):
        end = statement["content"][-1][1]
        last = paragraph_at(end - 1)
        paragraphs[last].statements.append(number)
        ends.setdefault(min(end, spans[last].end), []).append(number)

    focus_begun = False
    for paragraph, span, own_marks in zip(paragraphs, spans, marks, strict=True):
        for piece in cut(span, own_marks):
            run = _run(text, piece, ends.get(piece.span.end, ()), focus_begun)
            paragraph.runs.append(run)
            focus_begun |= run.in_focus
    return paragraphs


def _marks(article: Record, focus: Sequence[Span]) -> Iterator[tuple[Span, _Mark]]:
    sources = {Span(*each["source"]) for each in article["statements"] if each["source"]}
    for span in sorted(sources):
        yield span, _Mark("source")
    # A "she" links to whom the text means, which stays so if her statement is reassigned.
    for mention in article["mentions"]:
        span = Span(mention["start"], mention["end"])
        if mention["entity"] and (mention["form"] == "name" or span in sources):
            yield span, _Mark("person", mention["entity"])
    for statement in article["statements"]:
        for part in statement["content"]:
            yield Span(*part), _Mark("content")
    for span in find_furniture(article["text"]):
        yield span, _Mark("furniture")
    for span in focus:
        yield span, _Mark("focus")


def _run(text: str, piece: Piece[_Mark], ends: Sequence[int], focus_begun: bool) -> Run:
    roles = [mark.role for mark in piece.labels]
    return Run(
        text=piece.span.of(text),
        depth=roles.count("content"),
        is_source="source" in roles,
        is_furniture="furniture" in roles,
        person=next((mark.person for mark in piece.labels if mark.person), None),
        in_focus="focus" in roles,
        begins_focus="focus" in roles and not focus_begun,
        ends=ends,
    )
