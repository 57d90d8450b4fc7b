"""Labelled documents as pairs of noun phrases, and the scores of a model's links between them."""

import logging
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bywhom.analyse.mentions import find_phrases
from bywhom.errors import InputError
from bywhom.language.parsing import parse_text
from bywhom.learn.metrics import Score, b_cubed, pairwise
from bywhom.learn.rules.ruleset import Columns
from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.papers.stoyanov_cardie.pairwise.closure import close
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURES, pair_features
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags, Markables
from bywhom.papers.stoyanov_cardie.training.instance_selection import coreferent
from bywhom.papers.stoyanov_cardie.training.phrase_mapping import map_sources, mismatch
from bywhom.papers.stoyanov_cardie.training.strip import UNLABELLED, Document, Indices
from bywhom.training.corpora import Labelled

log = logging.getLogger(__name__)


class Example:
    """One document. Its sources are its scored mentions, each mapped to a markable."""

    def __init__(self, document: Labelled) -> None:
        parse = parse_text(document.text)
        phrases = find_phrases(parse)
        self.markables = Markables(parse, phrases)
        mentions = [mention for mention in document.scored_mentions if mention.chain is not None]
        sources = [parse.tokens(mention.span) for mention in mentions]
        mapped = map_sources(parse, [phrase.tokens for phrase in phrases], sources)

        numbers: dict[str | None, int] = {}
        self.source_chains = [numbers.setdefault(m.chain, len(numbers)) for m in mentions]
        self.source_markables = [p if p is None else self.markables.of_phrase[p] for p in mapped]
        # Where sources share a markable, the one that fits it best is written last, and labels it.
        fits = [
            (mismatch(phrases[phrase].tokens, source), self.markables.of_phrase[phrase], chain)
            for phrase, source, chain in zip(mapped, sources, self.source_chains, strict=True)
            if phrase is not None
        ]
        self._chains = np.full(len(self.markables), UNLABELLED)
        for _, markable, chain in sorted(fits, reverse=True):
            self._chains[markable] = chain
        self._views: dict[bool, Document] = {}

    def members(self, all_phrases: bool) -> Indices:
        return np.flatnonzero((self._chains != UNLABELLED) | all_phrases)

    def pairs(self, all_phrases: bool) -> Document:
        """All 53 features, for the pairs of all noun phrases or of the sources alone."""
        if all_phrases not in self._views:
            members = self.members(all_phrases)
            pairs = self.markables.pairs(members)
            items = np.searchsorted(members, pairs.indices).astype(np.int32)
            self._views[all_phrases] = Document(self._chains[members], items, pair_features(pairs))
        return self._views[all_phrases]


def prepare(documents: Sequence[Labelled], corpus: str) -> list[Example]:
    """Those of the documents that have chains. `corpus` is what to call them in messages."""
    labelled = [d for d in documents if any(m.chain is not None for m in d.scored_mentions)]
    if not labelled:
        raise InputError(
            f"No mention has a chain in {corpus}. "
            "Give one with coreference labels, such as MPQA, CoNLL-2012 or CorefUD files."
        )
    log.info("Finding the noun phrases of %d documents in %s", len(labelled), corpus)
    return [Example(document) for document in labelled]


def require_both_classes(examples: Sequence[Example], corpus: str) -> None:
    classes = np.hstack([coreferent(example.pairs(all_phrases=False)) for example in examples])
    if classes.all() or not classes.any():
        raise InputError(
            f"There is nothing to learn from {corpus}: it needs mentions that share a chain, "
            "and others in the same document that do not. Label more documents."
        )


def rows_of(columns: Columns, names: Sequence[str]) -> Columns:
    """The named features of a table that has them all."""
    everything = list(FEATURES)
    return columns if list(names) == everything else columns[[everything.index(n) for n in names]]


class Scores(NamedTuple):
    b3: Score  # over the sources of all documents together
    pairs: Score  # over the pairs of sources, after clustering
    b3_by_document: list[float]


class Scorer:
    """Clusters a corpus, drops the noun phrases that are not sources, and scores the rest."""

    def __init__(self, examples: Sequence[Example], all_phrases: bool) -> None:
        self.examples = examples
        self.all_phrases = all_phrases
        self._starts = np.cumsum([0, *(len(example.markables) for example in self.examples)])

    @cached_property
    def _columns(self) -> Columns:
        return np.hstack([example.pairs(self.all_phrases).columns for example in self.examples])

    @cached_property
    def _pairs(self) -> Indices:
        return np.hstack([
            start + example.members(self.all_phrases)[example.pairs(self.all_phrases).pairs]
            for start, example in zip(self._starts, self.examples, strict=False)
        ])  # fmt: skip

    def columns(self, names: Sequence[str]) -> Columns:
        return rows_of(self._columns, names)

    def score(self, model: PairwiseModel) -> Scores:
        return self.score_links(model.links(self.columns(model.feature_names)))

    def score_links(self, linked: Flags) -> Scores:
        clusters = close(self._starts[-1], self._pairs[:, linked])
        wanted = [example.source_chains for example in self.examples]
        found: list[list[Hashable]] = [
            [object() if at is None else clusters[start + at] for at in example.source_markables]
            for start, example in zip(self._starts, self.examples, strict=False)
        ]
        pooled = _pooled(wanted), _pooled(found)
        by_document = [b_cubed(*labels).f1 for labels in zip(wanted, found, strict=True)]
        return Scores(b_cubed(*pooled), pairwise(*pooled), by_document)


def _pooled(documents: Iterable[Sequence[Hashable]]) -> list[Hashable]:
    return [(number, label) for number, labels in enumerate(documents) for label in labels]
