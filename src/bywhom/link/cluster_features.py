"""The evidence that two clusters are one person.

An average over pairs misses two things. One good link is enough to join the halves of a career,
and a passing mention most likely means whoever the name usually means.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from bywhom.link.pairs import Pairs
from bywhom.link.portraits import Portrait
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats

POOLED = ("description", "near", "near_names")  # kinds of bag that are summed over a cluster
# Each feature, and which way it may move the odds.
FEATURES = {
    "mean_link": 1,
    "best_link": 1,
    "better_cover": 1,  # each member's best link to the other cluster, averaged over one cluster
    "worse_cover": 1,  # and over the other
    "gap": -1,  # how much more alike a cluster's own members are
    **{f"pooled_{kind}": 1 for kind in POOLED},
    "mean_near_names": 1,
    "described": 0,
    "steady_descriptions": -1,  # each is always described in one way, as two people would be
    "smaller_size": 0,
    "larger_size": 0,
    "share_of_name": 1,
    "lone_share": -1,  # the chance that one more story would be about someone new
    "commonness": 0,
    "prose": 0,
    "brevity": 0,
}
# News introduces everyone but the well known, so a name that it only drops is seldom someone new.
# Labelled corpora pick their names for being shared and cannot show this, so the weight is set.
SET_WEIGHTS = {"in_passing": 1.75}
COLUMNS = (*FEATURES, *SET_WEIGHTS)

_SUREST = 12.0  # in log odds
_MOST_DESCRIBED = 10
_PASSING_MENTIONS = 4
_PASSING_TOKENS = 100  # of the article, for each mention; with fewer, it is about that person
_RUNNING_PROSE = (0.6, 0.85)  # below the first a page is no story; above the second it is one
_FAINTEST = 0.003  # a mean cosine below this is as good as none
_LARGEST = 80  # bigger clusters count as this big: the labelled corpora have none


class Links(NamedTuple):
    """Matrices over some portraits."""

    odds: Floats  # the pair model's log odds
    commonness: Floats
    prose: Floats
    brevity: Floats
    alike: Floats  # 1 where both have a given name in full, and it is the same or a variant
    products: Mapping[str, Floats]  # of each kind of bag in `POOLED`
    described: Floats  # not a matrix: 1 for each portrait that has a description
    passing: Floats  # likewise, for each that has none and few mentions

    @classmethod
    def of(cls, pairs: Pairs, odds: Floats) -> "Links":
        products = {kind: pairs.product(kind, kind).copy() for kind in POOLED}
        for kind, product in products.items():
            np.fill_diagonal(product, [len(p.bags[kind].ids) > 0 for p in pairs.portraits])
        described = pairs.each(lambda portrait: bool(portrait.profile.heads)).ravel()
        passing = pairs.each(_is_passing).ravel()
        alike = (pairs.match >= Match.VARIANT).astype(np.float32)
        texts = pairs.commonness, pairs.prose, pairs.brevity
        return cls(odds, *texts, alike, products, described, passing)


def _is_passing(portrait: Portrait) -> bool:
    most = min(_PASSING_MENTIONS, portrait.length / _PASSING_TOKENS)
    return portrait.profile.mentions <= most and not portrait.profile.heads


class Crowd(NamedTuple):
    """How a name's stories fall into clusters."""

    stories: int
    lone: int  # those that are a cluster by themselves

    @classmethod
    def of(cls, sizes: Sequence[int]) -> "Crowd":
        return cls(sum(sizes), sum(size == 1 for size in sizes))


def cluster_table(
    links: Links, clusters: Sequence[Sequence[int]], sizes: Sequence[int], crowd: Crowd
) -> NDArray[np.floating]:
    """`FEATURES` for each two clusters. A cluster is given as the indices of its portraits."""
    order = np.concatenate(clusters)
    counts = np.array([len(cluster) for cluster in clusters])
    starts = np.cumsum(counts) - counts

    def mean(matrix: Floats) -> Floats:
        rows = np.add.reduceat(matrix[order], starts) / counts[:, None]
        return np.add.reduceat(rows[:, order], starts, axis=1) / counts

    def within(matrix: Floats, alone: float) -> Floats:
        """The mean between each cluster's own members, or `alone` if it has only one."""
        means = mean(matrix - np.diag(matrix.diagonal())).diagonal()
        return np.where(counts > 1, means * counts / np.maximum(counts - 1, 1), alone)

    odds = links.odds.clip(-_SUREST, _SUREST)
    best_in = np.maximum.reduceat(odds[:, order], starts, axis=1)[order]
    cover = np.add.reduceat(best_in, starts) / counts[:, None]
    mean_odds, inner = mean(odds), within(odds, -np.inf)
    products = {kind: mean(product) for kind, product in links.products.items()}
    steadiness = np.sqrt(within(links.products["description"], 0))
    size = np.array(sizes, float)
    columns = {
        "mean_link": logit(mean(expit(odds))),
        "best_link": np.maximum.reduceat(best_in, starts),
        "better_cover": np.maximum(cover, cover.T),
        "worse_cover": np.minimum(cover, cover.T),
        "gap": np.maximum(np.maximum.outer(inner, inner) - mean_odds, 0),
        "mean_near_names": np.log(products["near_names"] + _FAINTEST),
        "steady_descriptions": np.minimum.outer(steadiness, steadiness),
        "smaller_size": np.log(np.minimum.outer(size, size).clip(max=_LARGEST)),
        "larger_size": np.log(np.maximum.outer(size, size).clip(max=_LARGEST)),
        "share_of_name": np.log(np.add.outer(size, size) / crowd.stories),
        "lone_share": np.log(max((crowd.lone + 1) / (crowd.stories + 2), 1 / _LARGEST)),
        "commonness": mean(links.commonness),
        "prose": mean(links.prose),
        "brevity": mean(links.brevity),
    }
    for kind, product in products.items():
        norms = np.sqrt(np.maximum(product.diagonal(), 1e-9))
        columns[f"pooled_{kind}"] = np.sqrt(product / np.outer(norms, norms))
    described = np.add.reduceat(links.described[order], starts).clip(max=_MOST_DESCRIBED)
    columns["described"] = np.log1p(np.minimum.outer(described, described))
    passing = np.minimum.reduceat(links.passing[order], starts)
    sides = np.maximum.outer(passing, passing) + np.outer(passing, passing) / 2
    sides *= mean(links.alike) > 0
    columns["in_passing"] = sides * np.interp(columns["prose"], _RUNNING_PROSE, (0, 1))
    return np.dstack([np.broadcast_to(columns[name], mean_odds.shape) for name in COLUMNS])
