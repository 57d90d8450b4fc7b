"""Section 4: clustering a name's records by the pair model, the two baselines, and the measure.

The paper's own algorithm is `learn.clustering.agglomerate`, which the linker uses too.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.stats.contingency import crosstab

from bywhom.learn.clustering import Labels, agglomerate
from bywhom.papers.fleischman_hovy.data import Floats, Name
from bywhom.papers.fleischman_hovy.pair_model import FOLDS, THRESHOLDS, Fold

Method = Callable[[Floats, float], Labels]


def one_cluster(probabilities: Floats, threshold: float) -> Labels:
    """The first baseline: everything belongs together."""
    return np.zeros(len(probabilities), np.intp)


def greedy(probabilities: Floats, threshold: float) -> Labels:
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


METHODS: dict[str, Method] = {
    "one cluster": one_cluster,
    "greedy": greedy,
    "agglomerative": agglomerate,
}


@lru_cache(1 << 16)  # most thresholds give the same clusters
def accuracy(gold: tuple[Hashable, ...], found: tuple[Hashable, ...]) -> float:
    """The share of items that agree under the best one-to-one matching of clusters."""
    overlap = crosstab(gold, found).count
    return float(overlap[linear_sum_assignment(overlap, maximize=True)].sum() / len(gold))


def cross_validate(method: Method, names: Sequence[Name], folds: Sequence[Fold]) -> Floats:
    """The accuracy on each name, with the threshold that does best on the dev names."""
    accuracies = np.zeros(len(names))
    for fold in folds:
        dev = [
            (name, fold.dev_models[own].probabilities(name.features))
            for name, own in zip(names, fold.deal.tolist(), strict=True)
            if own in fold.dev_models
        ]
        threshold = max(THRESHOLDS, key=lambda value: _records_right(method, dev, value))
        for at in np.flatnonzero(fold.deal == fold.test).tolist():
            found = method(fold.model.probabilities(names[at].features), threshold)
            accuracies[at] += accuracy(names[at].people, tuple(found))
    return accuracies / (len(folds) // FOLDS)


def _records_right(method: Method, dev: Sequence[tuple[Name, Floats]], threshold: float) -> float:
    return sum(
        len(scores) * accuracy(name.people, tuple(method(scores, threshold)))
        for name, scores in dev
    )
