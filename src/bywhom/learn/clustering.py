"""The clustering of Fleischman & Hovy 2004, its two baselines, and its measure.

Each method takes a symmetric matrix of the probabilities that two items belong together, whose
diagonal is ignored. It returns a label for each item, numbered from 0 in order of first appearance.
"""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import squareform

Labels = NDArray[np.intp]
Probabilities = NDArray[np.floating]


def agglomerate(probabilities: Probabilities, threshold: float) -> Labels:
    """Merge the likeliest two clusters for as long as their score is above the threshold.

    A merged cluster's score to any other is the plain mean of its two parts' scores, whatever
    their sizes. That is WPGMA, although the paper speaks of group averaging.
    """
    if len(probabilities) < 2:
        return one_cluster(probabilities)
    tree = linkage(squareform(1 - probabilities.astype(float), checks=False), method="weighted")
    return _numbered(fcluster(tree, np.nextafter(1 - threshold, -1), criterion="distance").tolist())


def one_cluster(probabilities: Probabilities) -> Labels:
    """The first baseline: everything belongs together."""
    return np.zeros(len(probabilities), np.intp)


def greedy_clusters(probabilities: Probabilities, threshold: float) -> Labels:
    """The second baseline: each item joins the cluster whose latest member is most like it.

    It starts a new cluster if none of those scores is above the threshold.
    """
    labels = np.empty(len(probabilities), np.intp)
    latest: list[int] = []
    for item, row in enumerate(probabilities):
        scores = row[latest]
        if latest and scores.max() > threshold:
            labels[item] = scores.argmax()
            latest[labels[item]] = item
        else:
            labels[item] = len(latest)
            latest.append(item)
    return labels


def clustering_accuracy(gold: Sequence[Hashable], found: Iterable[Hashable]) -> float:
    """The share of items that agree under the best one-to-one matching of clusters."""
    if len(gold) == 0:
        return 1.0
    rows, columns = _numbered(gold), _numbered(found)
    overlap = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(overlap, (rows, columns), 1)
    return float(overlap[linear_sum_assignment(overlap, maximize=True)].sum() / len(gold))


def _numbered(labels: Iterable[Hashable]) -> Labels:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.intp)
