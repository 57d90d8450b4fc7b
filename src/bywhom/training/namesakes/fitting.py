"""Fitting the two learners of the namesakes model to labelled names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform
from scipy.special import expit

from bywhom.learn.clustering import agglomerate
from bywhom.learn.maxent import MaxEnt
from bywhom.link import cluster_features, pair_features
from bywhom.link.cluster_features import ClusterPairs
from bywhom.link.clusters import NEVER
from bywhom.link.model import NamesakesModel
from bywhom.link.pair_features import ceilings, feature_table
from bywhom.link.pairs import Pairs
from bywhom.link.paper_features import hit_queries
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats, Vocabulary
from bywhom.link.weighting import weigh
from bywhom.training.namesakes.examples import Name
from bywhom.training.namesakes.text_index import TextIndex

PAIR_FEATURES = tuple(pair_features.TRAINED)
CLUSTER_FEATURES = tuple(cluster_features.TRAINED)
PAIR_THRESHOLD = 0.98
CLUSTER_THRESHOLD = 0.5

_MOST_PAIRS = 150  # of one name
_PAIR_WIDTH, _CLUSTER_WIDTH = 0.2, 0.5  # of the Gaussian priors
_PAIRS_IN_WEIGHT = 10  # a name of weight 1 counts as this many independent pairs
# The cluster learner sees the clusters at each stage of joining.
_STAGES = (0.98, 0.9, 0.65)


class Table(NamedTuple):
    """All the pairs of one name."""

    pairs: Pairs
    rows: Floats
    same: NDArray[np.bool_]  # a matrix
    weight: float

    @property
    def allowed(self) -> NDArray[np.bool_]:
        return self.pairs.match != Match.NONE


class Examples(NamedTuple):
    rows: NDArray[np.floating]
    labels: NDArray[np.floating]
    weights: NDArray[np.floating]


def tabulate(name: Name, vocabulary: Vocabulary, features: Sequence[str] = PAIR_FEATURES) -> Table:
    hits = {}
    if not pair_features.PAPER.keys().isdisjoint(features):
        hits = dict(TextIndex(one.text for one in name.seen).hits(hit_queries(name.sightings)))
    pairs = Pairs([weigh(sighting, vocabulary) for sighting in name.sightings], hits, vocabulary)
    people = np.array(name.people)
    return Table(pairs, feature_table(pairs, features), people[:, None] == people, name.weight)


def fit(
    tables: Sequence[Table], vocabulary: Vocabulary, features: Sequence[str] = PAIR_FEATURES
) -> NamesakesModel:
    directions = {name: pair_features.FEATURES[name].direction for name in features}
    pairs = _learn([_pair_examples(table) for table in tables], directions, _PAIR_WIDTH)
    stages = [
        examples
        for table in tables
        for examples in _cluster_examples(table, squareform(pairs.log_odds(table.rows, features)))
    ]
    directions = {name: feature.direction for name, feature in cluster_features.TRAINED.items()}
    clusters = _learn(stages, directions, _CLUSTER_WIDTH)
    return NamesakesModel(vocabulary, pairs, clusters, PAIR_THRESHOLD, CLUSTER_THRESHOLD)


def _learn(parts: Sequence[Examples], directions: Mapping[str, int], width: float) -> MaxEnt:
    """Features that come out pointing the wrong way are dropped, so that reasons make sense."""
    rows, labels, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    names, signs = np.array(list(directions)), np.array(list(directions.values()))
    kept, spreads = np.arange(len(names)), rows.std(axis=0)
    while True:
        model = MaxEnt.fit(
            rows[:, kept],
            labels,
            names[kept].tolist(),
            width=width,
            row_weights=_PAIRS_IN_WEIGHT * weights,
        )
        effects = model.weights * signs[kept] * spreads[kept]
        if effects.min() >= 0:
            return model
        kept = np.delete(kept, effects.argmin())


def _pair_examples(table: Table) -> Examples:
    upper = np.triu_indices(len(table.same), 1)
    kept = np.random.default_rng(0).permutation(np.flatnonzero(table.allowed[upper]))[:_MOST_PAIRS]
    weights = np.full(len(kept), table.weight / max(len(kept), 1))
    return Examples(table.rows[kept], table.same[upper][kept].astype(float), weights)


def _cluster_examples(table: Table, learned: Floats) -> Iterator[Examples]:
    odds = np.minimum(ceilings(table.pairs), learned)
    chances = np.where(table.allowed, expit(odds), NEVER)
    for stage in _STAGES:
        labels = agglomerate(chances, stage)
        holds = np.eye(labels.max() + 1)[labels].T
        sizes = holds.sum(axis=1)
        clusters = [np.flatnonzero(row).tolist() for row in holds]
        rows = ClusterPairs(table.pairs, odds, clusters, sizes.tolist(), len(labels)).table(
            CLUSTER_FEATURES
        )
        allowed = (holds @ ~table.allowed @ holds.T == 0) & ~np.eye(len(sizes), dtype=bool)
        # Only a cluster's likeliest partners are ever up for joining.
        likely = np.zeros_like(allowed)
        for column in map(CLUSTER_FEATURES.index, ("mean_link", "best_link")):
            best = np.where(allowed, rows[..., column], -np.inf).argmax(axis=1)
            likely[np.arange(len(sizes)), best] = True
        likely[:, sizes.argmax()] = True
        kept = np.triu((likely | likely.T) & allowed)
        products = np.outer(sizes, sizes)
        stakes = products / np.add.outer(sizes, sizes) / len(labels)  # in B³
        same = holds @ table.same @ holds.T / products
        yield Examples(rows[kept], same[kept], table.weight * stakes[kept])
