"""Cutting text into pieces that can be marked up, however its spans nest and overlap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from bywhom.language.furniture import hide_furniture
from bywhom.records import Span
from bywhom.results import Passage, Said
from bywhom.wording import places_of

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


class Part(NamedTuple):
    text: str
    is_marked: bool
    is_matched: bool  # by a query


def marked_words(sentence: str, words: str, matched: Sequence[str] = ()) -> list[Part]:
    """The parts of a sentence, with the first place where it has these words marked."""
    return _marked(sentence, places_of([words], sentence)[:1], matched)


def marked_passage(
    passage: Passage, text: str, parts: Sequence[Sequence[int]] | None = None
) -> list[Part]:
    """Exact even if the sentence has the words twice, since `text` is the whole article."""
    begins = hide_furniture(text).find(
        passage.sentence, max(passage.span.end - len(passage.sentence), 0)
    )
    spans = [Span(start - begins, end - begins) for start, end in parts or [passage.span]]
    return _marked(passage.sentence, spans)


def marked_statement(said: Said) -> list[Part]:
    """What was said is marked together with its denial, which it must not be read without."""
    denial = places_of([said.denial or ""], said.sentence)
    nearest = sorted(denial, key=lambda at: abs(at[1] - said.content_in_sentence[0].start))[:1]
    return _marked(said.sentence, [*said.content_in_sentence, *nearest], said.matched)


def _marked(text: str, spans: Sequence[tuple[int, int]], matched: Sequence[str] = ()) -> list[Part]:
    labelled = [(Span(*span), "marked") for span in spans]
    labelled += [(Span(*span), "matched") for span in places_of(matched, text)]
    return [
        Part(piece.span.of(text), "marked" in piece.labels, "matched" in piece.labels)
        for piece in cut(Span(0, len(text)), labelled)
    ]
