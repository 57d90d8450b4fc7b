"""Section 3.4 of the paper: pair accuracy, the learning curve, and the ablation."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from statistics import median_low

import numpy as np
from sklearn.metrics import roc_auc_score

from bywhom.learn.maxent import MaxEnt
from bywhom.learn.metrics import paired_t_test
from bywhom.link.concepts.features import FEATURES, GROUPS
from bywhom.papers.fleischman_hovy.experiments.cells import Row, p_value, percent
from bywhom.papers.fleischman_hovy.experiments.folds import (
    FOLDS,
    UNTUNED,
    Deal,
    Fold,
    Settings,
    deals,
    fit,
)
from bywhom.papers.fleischman_hovy.experiments.records import Sample

PAPER: Row = {"data": "the paper", "majority": 83.5, "model": 90.75, "p": "< 0.01"}
_TRAINING_SIZES = (25, 50, 100, 250, 500, 1000, 1875)


def pair_accuracy(sample: Sample, folds: Sequence[Fold], other: Sample) -> Iterator[Row]:
    """`other` is from another corpus, and shows what more names to learn from would bring.

    Pairs of one name are not independent, so the t-test compares each name's right answers.
    """
    right, majority = np.zeros(len(sample)), np.zeros(len(sample))  # shares of the repeats
    repeats = len(folds) // FOLDS
    for fold in folds:
        tested = np.isin(sample.names, fold.tested)
        answers = fold.model.probabilities(sample.rows[tested]) > fold.settings.threshold
        right[tested] += (answers == sample.same[tested]) / repeats
        majority[tested] += (fold.majority == sample.same[tested]) / repeats
    by_name = [np.bincount(sample.names, r)[np.unique(sample.names)] for r in (right, majority)]
    at_random = deals(len(sample))
    yield {
        "majority": percent(majority.mean()),
        "model": percent(right.mean()),
        "p": p_value(paired_t_test(*(counts.tolist() for counts in by_name))),
        "untuned": _untuned(sample, fit)["accuracy"],
        "untuned, other set added": _untuned(sample, lambda pairs: fit(pairs + other))["accuracy"],
        "untuned, split by pair": _untuned(sample, fit, at_random)["accuracy"],
    }


def chosen_settings(folds: Sequence[Fold]) -> Iterator[Row]:
    values = {
        **{name: [getattr(fold.settings, name) for fold in folds] for name in Settings._fields},
        **{
            f"{method} threshold": [fold.merge_thresholds[method] for fold in folds]
            for method in folds[0].merge_thresholds
        },
    }
    yield {name: f"{median_low(v)} ({min(v)} to {max(v)})" for name, v in values.items()}


def learning_curve(sample: Sample) -> Iterator[Row]:
    def fit_first(size: int, pairs: Sample) -> MaxEnt:  # the sample is in random order
        return fit(pairs[np.arange(min(size, len(pairs)))])

    for size in _TRAINING_SIZES:
        yield {"training pairs": size, **_untuned(sample, partial(fit_first, size))}


def ablation(sample: Sample) -> Iterator[Row]:
    """Add, each time, the group of features that gives the best accuracy."""

    def scores(groups: Sequence[str]) -> Row:
        features = [feature for group in groups for feature in GROUPS[group]]
        return _untuned(sample, partial(fit, features=features))

    chosen: list[str] = []
    while left := [group for group in GROUPS if group not in chosen]:
        trials = {group: scores([*chosen, group]) for group in left}
        best = max(left, key=lambda group: trials[group]["accuracy"])
        chosen.append(best)
        alone = {f"{measure} alone": value for measure, value in scores([best]).items()}
        yield {"group added": best, **trials[best], **alone}


def _untuned(
    sample: Sample, train: Callable[[Sample], MaxEnt], pair_folds: Sequence[Deal] = ()
) -> Row:
    """Cross-validate by name, unless the fold of each pair is given."""
    pair_folds = pair_folds or [deal[sample.names] for deal in deals(sample.name_count)]
    probabilities = np.zeros((len(pair_folds), len(sample)))
    for (repeat, folds), test in product(enumerate(pair_folds), range(FOLDS)):
        model, tested = train(sample[folds != test]), folds == test
        probabilities[repeat, tested] = model.probabilities(sample.rows[tested], FEATURES)
    return {
        "accuracy": percent(np.mean((probabilities > UNTUNED.threshold) == sample.same)),
        "AUC": percent(np.mean([roc_auc_score(sample.same, row) for row in probabilities])),
    }
