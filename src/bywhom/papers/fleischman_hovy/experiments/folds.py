"""Cross-validation by name, with every setting tuned away from the names that it is tested on.

The corpora have few names, so one split would be mostly luck. Each of seven folds is the test set
in turn. Each of the other six is the dev set in turn, for a model trained on the remaining five:
about the paper's 1,875, 400 and 400 pairs. All of that is repeated with the names dealt afresh.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.clustering import Labels, agglomerate, clustering_accuracy, greedy_clusters
from bywhom.learn.maxent import MaxEnt
from bywhom.link.concepts.features import FEATURES
from bywhom.papers.fleischman_hovy.experiments.records import Name, Sample

FOLDS, REPEATS = 7, 3
WIDTHS = (0.01, 0.03, 0.1, 0.3, 1.0)
ITERATIONS = (3, 10, 100)
# Nearest to 0.5 first, so that it wins a tie.
THRESHOLDS = sorted((step / 20 for step in range(1, 20)), key=lambda value: abs(value - 0.5))
CLUSTERINGS: dict[str, Callable[[NDArray[np.float64], float], Labels]] = {
    "agglomerative": agglomerate,
    "greedy": greedy_clusters,
}

Deal = NDArray[np.intp]  # the fold of each name


class Settings(NamedTuple):
    width: float = 1.0
    iterations: int = 100
    threshold: float = 0.5


UNTUNED = Settings()


class Fold(NamedTuple):
    """A model and its settings, made without the names to be tested."""

    tested: list[int]
    model: MaxEnt
    settings: Settings
    merge_thresholds: dict[str, float]
    majority: bool  # whether most training pairs are one person


def deals(names: int) -> list[Deal]:
    return [np.random.default_rng(seed).permutation(names) % FOLDS for seed in range(REPEATS)]


def fit(pairs: Sample, settings: Settings = UNTUNED, features: Sequence[str] = FEATURES) -> MaxEnt:
    rows = pairs.rows[:, [FEATURES.index(feature) for feature in features]]
    width, iterations, _ = settings
    return MaxEnt.fit(rows, pairs.same, features, width=width, iterations=iterations)


def tuned_folds(names: Sequence[Name], sample: Sample) -> Iterator[Fold]:
    for deal, test in product(deals(len(names)), range(FOLDS)):
        pairs = sample[deal[sample.names] != test]
        settings, dev_models = _tune_model(pairs, deal)
        scored = [
            (name, dev_models[fold].probabilities(name.features))
            for name, fold in zip(names, deal.tolist(), strict=True)
            if fold in dev_models
        ]
        yield Fold(
            np.flatnonzero(deal == test).tolist(),
            fit(pairs, settings),
            settings,
            {method: _tune_merging(method, scored) for method in CLUSTERINGS},
            majority=bool(pairs.same.mean() >= 0.5),
        )


def _tune_model(pairs: Sample, deal: Deal) -> tuple[Settings, dict[int, MaxEnt]]:
    """The settings with the best dev accuracy, and under them the model for each dev fold."""
    folds = deal[pairs.names]
    accuracies, models = {}, {}
    for width, iterations in product(WIDTHS, ITERATIONS):
        trial = {
            dev: fit(pairs[folds != dev], Settings(width, iterations))
            for dev in np.unique(folds).tolist()
        }
        probabilities = np.zeros(len(pairs))
        for dev, model in trial.items():
            probabilities[folds == dev] = model.probabilities(pairs.rows[folds == dev])
        for threshold in THRESHOLDS:
            settings = Settings(width, iterations, threshold)
            accuracies[settings] = np.mean((probabilities > threshold) == pairs.same)
            models[settings] = trial
    best = max(accuracies, key=accuracies.__getitem__)
    return best, models[best]


def _tune_merging(method: str, scored: Sequence[tuple[Name, NDArray[np.float64]]]) -> float:
    def records_right(threshold: float) -> float:
        return sum(
            len(name.people) * accuracy(name, CLUSTERINGS[method](probabilities, threshold))
            for name, probabilities in scored
        )

    return max(THRESHOLDS, key=records_right)


def accuracy(name: Name, labels: Labels) -> float:
    return clustering_accuracy(name.people, labels.tolist())
