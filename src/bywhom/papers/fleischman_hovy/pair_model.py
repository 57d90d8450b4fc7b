"""Section 3.3: the maximum-entropy model of pairs, cross-validated by name.

Each of seven folds is the test set in turn. Each of the other six is the dev set in turn, for a
model trained on the remaining five: about the paper's 1,875, 400 and 400 pairs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.maxent import MaxEnt
from bywhom.papers.fleischman_hovy.data import Flags, Floats, Pairs

FOLDS, DEALS = 7, 3
WIDTHS = (0.01, 0.03, 0.1, 0.3, 1.0)
ITERATIONS = (3, 10, 100)
# Nearest to 0.5 first, so that it wins a tie.
THRESHOLDS = sorted((step / 20 for step in range(1, 20)), key=lambda value: abs(value - 0.5))

Deal = NDArray[np.intp]  # the fold of each name, or of each pair


class Settings(NamedTuple):
    width: float = 1.0
    iterations: int = 100
    threshold: float = 0.5


UNTUNED = Settings()


class Fold(NamedTuple):
    """Models and settings that were made without the names to be tested."""

    deal: Deal
    test: int
    model: MaxEnt
    settings: Settings
    dev_models: dict[int, MaxEnt]  # for each other fold, one made without that fold too


class Answers(NamedTuple):
    """A row for each deal, and a column for each pair."""

    probabilities: Floats
    same: Flags


def deals(items: int) -> list[Deal]:
    return [np.random.default_rng(seed).permutation(items) % FOLDS for seed in range(DEALS)]


def fit(pairs: Pairs, settings: Settings = UNTUNED) -> MaxEnt:
    return MaxEnt.fit(
        pairs.rows,
        pairs.same,
        [str(column) for column in range(pairs.rows.shape[1])],
        width=settings.width,
        iterations=settings.iterations,
        row_weights=pairs.weights,
    )


def tuned_folds(pairs: Pairs, names: int) -> Iterator[Fold]:
    for deal, test in product(deals(names), range(FOLDS)):
        rest = pairs[deal[pairs.names] != test]
        settings, dev_models = _tune(rest, deal[rest.names])
        yield Fold(deal, test, fit(rest, settings), settings, dev_models)


def _tune(pairs: Pairs, folds: Deal) -> tuple[Settings, dict[int, MaxEnt]]:
    right, models = {}, {}
    for width, iterations in product(WIDTHS, ITERATIONS):
        trial, probabilities = {}, np.zeros(len(folds))
        for dev in np.unique(folds).tolist():
            trial[dev] = fit(pairs[folds != dev], Settings(width, iterations))
            probabilities[folds == dev] = trial[dev].probabilities(pairs.rows[folds == dev])
        for threshold in THRESHOLDS:
            settings = Settings(width, iterations, threshold)
            right[settings] = pairs.weights @ ((probabilities > threshold) == pairs.same)
            models[settings] = trial
    best = max(right, key=right.__getitem__)
    return best, models[best]


def tuned_answers(pairs: Pairs, folds: Sequence[Fold]) -> Answers:
    probabilities, thresholds = np.zeros((2, DEALS, len(pairs.same)))
    for number, fold in enumerate(folds):
        tested = fold.deal[pairs.names] == fold.test
        probabilities[number // FOLDS, tested] = fold.model.probabilities(pairs.rows[tested])
        thresholds[number // FOLDS, tested] = fold.settings.threshold
    return Answers(probabilities, probabilities > thresholds)


def untuned_answers(
    pairs: Pairs, train: Callable[[Pairs], MaxEnt] = fit, *, by_name: bool = True
) -> Answers:
    units = pairs.names if by_name else np.arange(len(pairs.same))
    probabilities = np.zeros((DEALS, len(units)))
    for row, deal in zip(probabilities, deals(units.max() + 1), strict=True):
        for tested in (deal[units] == test for test in range(FOLDS)):
            row[tested] = train(pairs[~tested]).probabilities(pairs.rows[tested])
    return Answers(probabilities, probabilities > UNTUNED.threshold)
