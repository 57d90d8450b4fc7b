"""The evidence that two clusters are one person.

An average over pairs misses two things. One good link is enough to join the halves of a career,
and a passing mention most likely means whoever the name usually means.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from bywhom.link.vocabulary import Floats

FEATURES = (
    "mean_link",
    "best_link",
    "mean_best_link",
    "smaller_size",
    "larger_size",
    "share_of_name",
    "lone_share",
    "looseness",
    "commonness",
    "prose",
)

_LARGEST = 80  # bigger clusters count as this big: the labelled corpora have none


class Links(NamedTuple):
    """Matrices over some portraits."""

    odds: Floats  # the pair model's log odds
    commonness: Floats
    prose: Floats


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

    odds = links.odds.clip(-12, 12)
    best_in = np.maximum.reduceat(odds[:, order], starts, axis=1)[order]
    mean_best = np.add.reduceat(best_in, starts) / counts[:, None]
    size = np.array(sizes, float)
    smaller, larger = np.minimum.outer(size, size), np.maximum.outer(size, size)
    mean_link = mean(expit(odds))
    # How unlike one another a cluster's own members are. The diagonal's log odds are 0.
    inner = (mean(odds).diagonal() * counts) / np.maximum(counts - 1, 1)
    columns = {
        "mean_link": logit(mean_link),
        "best_link": np.maximum.reduceat(best_in, starts),
        "mean_best_link": np.maximum(mean_best, mean_best.T),
        "smaller_size": np.log(np.minimum(smaller, _LARGEST)),
        "larger_size": np.log(np.minimum(larger, _LARGEST)),
        "share_of_name": np.log((smaller + larger) / crowd.stories),
        "lone_share": np.log((crowd.lone + 1) / (crowd.stories + 2)),
        "looseness": np.maximum.outer(inner, inner),
        "commonness": mean(links.commonness),
        "prose": mean(links.prose),
    }
    return np.dstack([np.broadcast_to(columns[name], mean_link.shape) for name in FEATURES])
