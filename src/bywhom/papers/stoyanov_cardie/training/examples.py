"""Labelled documents as pairs of noun phrases, and how much of them a learner is shown."""

import logging
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bywhom.analyse.mentions import find_phrases
from bywhom.errors import InputError
from bywhom.language.parsing import parse_text
from bywhom.learn.rules.ruleset import Columns
from bywhom.papers.stoyanov_cardie.pairwise.closure import close
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURES, pair_features
from bywhom.papers.stoyanov_cardie.pairwise.pairs import WINDOW, Markables
from bywhom.papers.stoyanov_cardie.training.documents import (
    UNLABELLED,
    Document,
    Indices,
    coreferent,
)
from bywhom.papers.stoyanov_cardie.training.phrase_mapping import map_sources, mismatch
from bywhom.training.corpora import Labelled

log = logging.getLogger(__name__)

UNMAPPED = -1


class View(NamedTuple):
    """What a learner is shown of a document. All but the first are for experiments."""

    unlabelled: float  # the share of the unlabelled phrases
    labels: float = 1.0  # the share of the labelled phrases that keep their label
    hidden_bridges: bool = True  # whether RULE_RESOLVE runs through phrases that are not shown
    window: int = WINDOW


ALL_PHRASES, ONLY_SOURCES = View(unlabelled=1.0), View(unlabelled=0.0)


class Shown(NamedTuple):
    document: Document
    # For each source that is scored. Several can share an item.
    source_chains: Indices
    source_items: Indices  # or UNMAPPED


class Example:
    """One document. Its sources are its scored mentions, each mapped to a markable."""

    def __init__(self, document: Labelled) -> None:
        parse = parse_text(document.text)
        phrases = find_phrases(parse)
        self._markables = Markables(parse, phrases)
        of_phrase = self._markables.of_phrase
        mentions = [mention for mention in document.scored_mentions if mention.chain is not None]
        sources = [parse.tokens(mention.span) for mention in mentions]
        mapped = map_sources(parse, [phrase.tokens for phrase in phrases], sources)

        numbers: dict[str | None, int] = {}
        chains = [numbers.setdefault(mention.chain, len(numbers)) for mention in mentions]
        self._source_chains = np.array(chains)
        self._source_markables = np.array([UNMAPPED if p is None else of_phrase[p] for p in mapped])
        # Where sources share a markable, the one that fits it best is written last, and labels it.
        fits = [
            (mismatch(phrases[phrase].tokens, source), of_phrase[phrase], chain)
            for phrase, source, chain in zip(mapped, sources, chains, strict=True)
            if phrase is not None
        ]
        self._chains = np.full(len(self._markables), UNLABELLED)
        for _, markable, chain in sorted(fits, reverse=True):
            self._chains[markable] = chain
        # Drawn once, so that a larger share holds the smaller. The last lot is for UNMAPPED.
        rng = np.random.default_rng(zlib.crc32(document.text.encode(errors="surrogatepass")))
        self._label_lots, self._phrase_lots = rng.random((2, len(self._markables) + 1))
        self._tables: dict[tuple[bytes, int], Document] = {}

    def show(self, view: View) -> Shown:
        """All 53 features, for the pairs of the phrases in view."""
        keeps_label = self._label_lots < view.labels
        chains = np.where(keeps_label[:-1], self._chains, UNLABELLED)
        in_view = (chains != UNLABELLED) | (self._phrase_lots[:-1] < view.unlabelled)
        members = np.flatnonzero(in_view)
        document = self._table(members, view.window)._replace(chains=chains[members])
        if not view.hidden_bridges:
            links = self._markables.rule_links
            clusters = close(len(in_view), links[:, in_view[links].all(axis=0)])
            first, second = clusters[members[document.pairs]]
            document = document._replace(columns=document.columns.copy())
            document.columns[list(FEATURES).index("RULE_RESOLVE")] = first == second
        scored = keeps_label[self._source_markables]
        markables = self._source_markables[scored]
        items = np.where(markables == UNMAPPED, UNMAPPED, np.searchsorted(members, markables))
        return Shown(document, self._source_chains[scored], items)

    def _table(self, members: Indices, window: int) -> Document:
        if (key := (members.tobytes(), window)) not in self._tables:
            pairs = self._markables.pairs(members, window)
            items = np.searchsorted(members, pairs.indices).astype(np.int32)
            self._tables[key] = Document(self._chains[members], items, pair_features(pairs))
        return self._tables[key]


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


def require_both_classes(documents: Sequence[Document], corpus: str) -> None:
    """The documents hold only labelled phrases."""
    classes = np.hstack([coreferent(document) for document in documents])
    if classes.all() or not classes.any():
        raise InputError(
            f"There is nothing to learn from {corpus}: it needs mentions that share a chain, "
            "and others in the same document that do not. Label more documents."
        )


def rows_of(columns: Columns, names: Sequence[str]) -> Columns:
    """The named features of a table that has them all."""
    everything = list(FEATURES)
    return columns if list(names) == everything else columns[[everything.index(n) for n in names]]
