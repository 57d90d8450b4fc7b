"""Agglomerative clustering, as Fleischman & Hovy 2004 define it."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

Labels = NDArray[np.intp]
Probabilities = NDArray[np.floating]


def agglomerate(probabilities: Probabilities, threshold: float) -> Labels:
    """Merge the likeliest two clusters for as long as their score is above the threshold.

    A merged cluster's score to any other is the plain mean of its two parts' scores, whatever
    their sizes. That is WPGMA, although the paper speaks of group averaging.

    The matrix is symmetric, and its diagonal is ignored. Labels count from 0 as they appear.
    """
    if len(probabilities) < 2:
        return np.zeros(len(probabilities), np.intp)
    tree = linkage(squareform(1 - probabilities.astype(float), checks=False), method="weighted")
    return _numbered(fcluster(tree, np.nextafter(1 - threshold, -1), criterion="distance").tolist())


def _numbered(labels: Iterable[Hashable]) -> Labels:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.intp)
