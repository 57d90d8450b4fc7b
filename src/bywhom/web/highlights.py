"""Cutting text into pieces that can be marked up, however its spans nest and overlap."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from bywhom.records import Span
from bywhom.results import Passage, Said

Label = TypeVar("Label")


class Piece(NamedTuple, Generic[Label]):
    span: Span
    labels: list[Label]  # of the spans that cover it, the shortest first


def cut(whole: Span, labelled: Sequence[tuple[Span, Label]]) -> Iterator[Piece[Label]]:
    """Cut `whole` wherever a span begins or ends. The pieces follow on without a gap."""
    inner_first = sorted(labelled, key=lambda item: item[0].end - item[0].start)
    edges: dict[int, set[int]] = defaultdict(set, {whole.start: set(), whole.end: set()})
    for number, (span, _) in enumerate(inner_first):
        start, end = max(span.start, whole.start), min(span.end, whole.end)
        if start < end:
            edges[start].add(number)
            edges[end].add(number)
    covering: set[int] = set()
    for start, end in pairwise(sorted(edges)):
        covering ^= edges[start]
        yield Piece(Span(start, end), [inner_first[number][1] for number in sorted(covering)])


def marked_words(sentence: str, words: str) -> list[tuple[str, bool]]:
    """The parts of a sentence, and whether each is these words. "he" is not found in "the"."""
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", sentence)
    return _marked(sentence, [Span(*found.span())] if found else [])


def marked_passage(
    passage: Passage, text: str, parts: Sequence[Sequence[int]] | None = None
) -> list[tuple[str, bool]]:
    """Exact even if the sentence has the words twice, since `text` is the whole article."""
    begins = text.find(passage.sentence, max(passage.span.end - len(passage.sentence), 0))
    spans = [Span(start - begins, end - begins) for start, end in parts or [passage.span]]
    return _marked(passage.sentence, spans)


def marked_statement(said: Said) -> list[tuple[str, bool]]:
    """The parts of a statement's sentence, and whether each was said."""
    # Its spans count from the start of the article, so slide them along until they fit.
    words = said.text.split()
    for found in re.finditer(re.escape("".join(words[:1])), said.sentence):
        shift = found.start() - said.content[0].start
        spans = [Span(part.start + shift, part.end + shift) for part in said.content]
        if [word for span in spans for word in span.of(said.sentence).split()] == words:
            return _marked(said.sentence, spans)
    return _marked(said.sentence, [])


def _marked(text: str, spans: Sequence[Span]) -> list[tuple[str, bool]]:
    pieces = cut(Span(0, len(text)), [(span, True) for span in spans])
    return [(piece.span.of(text), bool(piece.labels)) for piece in pieces]
