"""The weights with which a model of format 1 guesses each word's marks.

They hold the conventions of the corpus that it learned from, and its trees depend on them.
"""

from pathlib import Path

import numpy as np
from scipy.special import expit

from bywhom.analyse.statements.document import Document, Marks
from bywhom.language.vectors import word_vectors
from bywhom.learn.network import Floats, Network

_IDLE_TAGS = frozenset(("CC", "MD", "TO", "POS", "HYPH", ",", ".", "``", "''", "-LRB-", "-RRB-"))
_ARTICLES = frozenset(("a", "an", "the"))
_WORD_WEIGHT = 8  # makes a unit vector's numbers about as large as the parser's
_BLOCK = 4000  # tokens at a time, to bound memory


class WordMarker(Network):
    """Several networks, whose guesses are averaged."""

    def marks(self, doc: Document) -> Marks:
        inputs = _Inputs(doc)
        guesses = np.zeros((len(doc.parse), self.output.shape[-1]), np.float32)
        for start in range(0, len(inputs.tokens), _BLOCK):
            tokens = inputs.tokens[start : start + _BLOCK]
            guesses[tokens] = expit(self.scores(inputs.of(tokens))).mean(axis=0)
        cue, source, content = guesses.T.tolist()
        return Marks(cue, source, content, doc.marks.voiced)

    @classmethod
    def load(cls, path: Path) -> "WordMarker":
        with np.load(path) as arrays:
            return cls(**{name: arrays[name].astype(np.float32) for name in arrays})


class _Inputs:
    """What the network sees: a word, its context, its head's, and that of what it governs."""

    def __init__(self, doc: Document) -> None:
        parse = doc.parse
        self.tokens = [
            token
            for token, (tag, word) in enumerate(zip(parse.tags, parse.lower, strict=True))
            if tag not in _IDLE_TAGS and word not in _ARTICLES
        ]
        self._rows = parse.vector_rows
        self._heads = np.array(parse.heads, int)
        self._context = parse.context.astype(np.float32)
        self._quoted = np.array(doc.depths) > 0
        subject, complement = np.arange(len(parse)), np.arange(len(parse))
        for token in reversed(range(len(parse))):
            if parse.deps[token] in ("nsubj", "nsubjpass", "poss"):
                subject[parse.heads[token]] = token
            elif parse.deps[token] in ("ccomp", "xcomp", "dobj", "prep", "acl", "pobj", "acomp"):
                complement[parse.heads[token]] = token
        self._neighbours = (self._heads, subject, complement)

    def of(self, tokens: list[int]) -> Floats:
        at = np.array(tokens, int)
        columns = [_WORD_WEIGHT * word_vectors()[self._rows[at]], self._context[at] / 2]
        for neighbours in self._neighbours:
            columns.append(self._context[neighbours[at]] * (neighbours[at] != at)[:, None] / 2)
        flags = [self._quoted[at], *(self._quoted[others[at]] for others in self._neighbours)]
        return np.hstack([*columns, 3 * np.stack(flags, axis=1)], dtype=np.float32)
