"""A parsed text, as plain columns: much quicker to read than spaCy's objects, and easy to store."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from bywhom.records import Span
from bywhom.wording import one_line

Result = TypeVar("Result")

FINITE = frozenset(("VBD", "VBZ", "VBP", "MD"))  # the tags of verbs that can head a sentence


class Entity(NamedTuple):
    tokens: range
    label: str  # spaCy's: PERSON, ORG, GPE, ...


@dataclass(frozen=True, eq=False)
class Parse:
    """One value per token in each list. White space is never a token.

    A run of tokens is a `range`; `span` and `tokens` convert to and from offsets.
    """

    text: str  # with spaces for what is no part of the article: see `parse_text`
    starts: list[int]
    words: list[str]  # with curly quotation marks made straight; `text` has the originals
    lemmas: list[str]
    tags: list[str]  # Penn Treebank
    pos: list[str]  # universal
    deps: list[str]
    heads: list[int]  # a root is its own head
    entities: list[Entity]
    sentences: list[range]
    paragraphs: list[range]
    context: NDArray[np.float16]  # the parser's 96 numbers for each token in its sentence
    vector_rows: NDArray[np.int32]  # rows of `word_vectors()`; -1, a row of zeros, if unknown
    padding: dict[int, int] = field(default_factory=dict)  # by token: 5 for a " written as &quot;

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def lower(self) -> list[str]:
        return [word.lower() for word in self.words]

    @cached_property
    def ends(self) -> list[int]:
        ends = [start + len(word) for start, word in zip(self.starts, self.words, strict=True)]
        for token, more in self.padding.items():
            ends[token] += more
        return ends

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.words]
        for token, head in enumerate(self.heads):
            if head != token:
                children[head].append(token)
        return children

    @cached_property
    def sentence_of(self) -> list[int]:
        return [index for index, sentence in enumerate(self.sentences) for _ in sentence]

    @cached_property
    def paragraph_of(self) -> list[int]:
        return [index for index, paragraph in enumerate(self.paragraphs) for _ in paragraph]

    @cached_property
    def entity_labels(self) -> list[str]:
        """The label of the entity that each token is in, or the empty string."""
        labels = [""] * len(self)
        for tokens, label in self.entities:
            labels[tokens.start : tokens.stop] = [label] * len(tokens)
        return labels

    def word_before(self, token: int) -> str:
        """The empty string at the start of the text."""
        return self.words[token - 1] if token else ""

    def ancestors(self, token: int) -> list[int]:
        """From the token's head up to the root."""
        path = []
        while (head := self.heads[token]) != token:
            path.append(token := head)
        return path

    def subtree(self, token: int) -> range:
        first = last = token
        while (below := self.children[first]) and below[0] < first:
            first = below[0]
        while (below := self.children[last]) and below[-1] > last:
            last = below[-1]
        return range(first, last + 1)

    def root(self, tokens: range) -> int:
        """The token that governs the run: the shallowest word, and the last of equals."""
        tops = [t for t in tokens if self.heads[t] == t or self.heads[t] not in tokens]
        if len(tops) == 1:
            return tops[0]
        return min(tops, key=lambda t: (self.pos[t] == "PUNCT", len(self.ancestors(t)), -t))

    def span(self, tokens: range) -> Span:
        return Span(self.starts[tokens.start], self.ends[tokens.stop - 1])

    def tokens(self, span: Span) -> range:
        """The tokens that the span touches; none if it holds only white space."""
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def wording(self, tokens: range) -> str:
        """The run's text, with each stretch of white space as one space."""
        return one_line(self.span(tokens).of(self.text))


def once_per_parse(work: Callable[[Parse], Result]) -> Callable[[Parse], Result]:
    """However many steps ask, it is worked out once, and kept for as long as the parse is."""
    results: WeakKeyDictionary[Parse, Result] = WeakKeyDictionary()

    @wraps(work)
    def remembered(parse: Parse) -> Result:
        if parse not in results:
            results[parse] = work(parse)
        return results[parse]

    return remembered
