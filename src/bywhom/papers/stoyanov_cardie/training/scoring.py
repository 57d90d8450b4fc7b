"""Scoring a model's links between phrases by the chains of sources that they give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.metrics import Score
from bywhom.learn.rules.ruleset import Columns
from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.papers.stoyanov_cardie.pairwise.closure import close
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags
from bywhom.papers.stoyanov_cardie.training.documents import Indices
from bywhom.papers.stoyanov_cardie.training.examples import UNMAPPED, Shown, rows_of


@dataclass(frozen=True, eq=False)
class Scores:
    """Sums for each document, so that any choice of documents can be pooled."""

    # Sources; the sums of their B³ precision and recall; pairs that are right, found and wanted.
    sums: NDArray[np.float64]

    def of(self, documents: Indices) -> "Scores":
        return Scores(self.sums[documents])

    @property
    def b3(self) -> Score:
        sources, precision, recall = self.sums[:, :3].sum(axis=0).tolist()
        return Score(precision / (sources or 1), recall / (sources or 1))

    @property
    def pairs(self) -> Score:
        """Over the pairs of sources, after clustering."""
        return Score.from_counts(*self.sums[:, 3:].sum(axis=0).tolist())

    @property
    def b3_by_document(self) -> list[float]:
        """For those that have a source."""
        return [Score(p / n, r / n).f1 for n, p, r in self.sums[:, :3].tolist() if n]


class Scorer:
    """Clusters a corpus, drops the noun phrases that are not sources, and scores the rest."""

    def __init__(self, corpus: Sequence[Shown]) -> None:
        self._documents = [shown.document for shown in corpus]
        starts = np.cumsum([0, *(len(d.chains) for d in self._documents)]).tolist()
        self._pairs = np.hstack([d.pairs + starts[n] for n, d in enumerate(self._documents)])
        self._document_of = np.repeat(np.arange(len(corpus)), [len(s.source_items) for s in corpus])
        self._chains = np.hstack([shown.source_chains for shown in corpus])
        self._chains = self._chains * len(corpus) + self._document_of
        # A source without a phrase is an item of its own, which nothing links.
        items = np.hstack([shown.source_items for shown in corpus])
        spare = starts[-1] + np.arange(len(items))
        self._items = np.where(items == UNMAPPED, spare, items + np.take(starts, self._document_of))
        self._size = starts[-1] + len(items)

    def columns(self, names: Sequence[str]) -> Columns:
        return np.hstack([rows_of(document.columns, names) for document in self._documents])

    def score(self, model: PairwiseModel) -> Scores:
        return self.score_links(model.links(self.columns(model.feature_names)))

    def score_links(self, linked: Flags) -> Scores:
        clusters = close(self._size, self._pairs[:, linked])[self._items]
        wanted, found = _group_sizes(self._chains), _group_sizes(clusters)
        right = _group_sizes(self._chains * self._size + clusters)
        pairs = ((size - 1) / 2 for size in (right, found, wanted))
        by_source = (np.ones(len(right)), right / found, right / wanted, *pairs)
        sums = [np.bincount(self._document_of, each, len(self._documents)) for each in by_source]
        return Scores(np.column_stack(sums))


def _group_sizes(labels: NDArray[np.integer]) -> NDArray[np.intp]:
    """For each item, how many have its label."""
    _, groups, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return sizes[groups]
