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
from bywhom.link.cluster_features import COLUMNS, Crowd, Links, cluster_table
from bywhom.link.clusters import NEVER
from bywhom.link.model import NamesakesModel
from bywhom.link.pair_features import ceilings, feature_table
from bywhom.link.pairs import Pairs
from bywhom.link.paper_features import hit_queries
from bywhom.link.portraits import portray
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats, Vocabulary
from bywhom.training.namesakes.examples import Name
from bywhom.training.namesakes.text_index import TextIndex

PAIR_FEATURES = tuple(pair_features.FEATURES)
PAIR_THRESHOLD = 0.9
CLUSTER_THRESHOLD = 0.5

_MOST_PAIRS = 600  # of one name
_PAIR_WIDTH, _CLUSTER_WIDTH = 0.2, 0.3  # of the Gaussian priors
_PAIRS_IN_WEIGHT = 10  # a name of weight 1 counts as this many independent pairs
# The cluster learner sees the clusters at each stage of joining.
_STAGES = (1.0, 0.85, 0.6)


class Table(NamedTuple):
    """All the pairs of one name."""

    rows: Floats
    same: NDArray[np.bool_]  # this and the rest are matrices
    allowed: NDArray[np.bool_]
    links: Links  # whose odds are only the ceilings
    weight: float


class Examples(NamedTuple):
    rows: NDArray[np.floating]
    labels: NDArray[np.floating]
    weights: NDArray[np.floating]


def tabulate(name: Name, vocabulary: Vocabulary) -> Table:
    hits = TextIndex(one.text for one in name.seen).hits(hit_queries(name.sightings))
    pairs = Pairs([portray(sighting, vocabulary) for sighting in name.sightings], hits)
    people = np.array(name.people)
    return Table(
        feature_table(pairs, PAIR_FEATURES),
        people[:, None] == people,
        pairs.match != Match.NONE,
        Links.of(pairs, ceilings(pairs)),
        name.weight,
    )


def fit(tables: Sequence[Table], vocabulary: Vocabulary) -> NamesakesModel:
    directions = {name: feature.direction for name, feature in pair_features.FEATURES.items()}
    pairs = _learn([_pair_examples(table) for table in tables], directions, _PAIR_WIDTH)
    stages = [examples for table in tables for examples in _cluster_examples(table, pairs)]
    clusters = _learn(stages, cluster_features.FEATURES, _CLUSTER_WIDTH)
    clusters = clusters.with_weights(cluster_features.SET_WEIGHTS)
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


def _cluster_examples(table: Table, pairs: MaxEnt) -> Iterator[Examples]:
    odds = np.minimum(table.links.odds, squareform(pairs.log_odds(table.rows, PAIR_FEATURES)))
    links = table.links._replace(odds=odds)
    chances = np.where(table.allowed, expit(odds), NEVER)
    crowd = Crowd.of(np.bincount(agglomerate(chances, PAIR_THRESHOLD)).tolist())
    for stage in _STAGES:
        labels = agglomerate(chances, stage * PAIR_THRESHOLD)
        holds = np.eye(labels.max() + 1)[labels].T
        sizes = holds.sum(axis=1)
        clusters = [np.flatnonzero(row).tolist() for row in holds]
        rows = cluster_table(links, clusters, sizes.tolist(), crowd)
        allowed = (holds @ ~table.allowed @ holds.T == 0) & ~np.eye(len(sizes), dtype=bool)
        # Only a cluster's likeliest partners are ever up for joining.
        likely = np.zeros_like(allowed)
        for column in map(COLUMNS.index, ("mean_link", "best_link")):
            best = np.where(allowed, rows[..., column], -np.inf).argmax(axis=1)
            likely[np.arange(len(sizes)), best] = True
        likely[:, sizes.argmax()] = True
        kept = np.triu((likely | likely.T) & allowed)
        products = np.outer(sizes, sizes)
        stakes = products / np.add.outer(sizes, sizes) / len(labels)  # in B³
        same = holds @ table.same @ holds.T / products
        yield Examples(rows[kept], same[kept], table.weight * stakes[kept])
