"""A support vector machine that stays quick on many rows, for nominal and count features.

The Gaussian kernel is taken against a few hundred landmark rows (Nyström's method), so training
takes time linear in the rows, and the cost of a prediction does not grow with them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.rules.ruleset import Columns, Feature

Floats = NDArray[np.float64]

_LANDMARKS = 256
_BATCH = 8192


def encode(columns: Columns, features: Sequence[Feature]) -> Floats:
    """A row for each example: indicators for nominal features, and counts on a log scale."""
    encoded = []
    for column, (_, values) in zip(columns, features, strict=True):
        if not values:
            encoded.append(np.log1p(column, dtype=float) / 2)
        else:
            encoded += [column == code for code in range(len(values) == 2, len(values))]
    return np.array(encoded, float).T


@dataclass(frozen=True, eq=False)
class Svm:
    features: tuple[Feature, ...]
    gamma: float  # 0 for a linear kernel, which has no landmarks
    landmarks: Floats
    weights: Floats
    bias: float

    def margins(self, columns: Columns) -> Floats:
        margins = np.empty(columns.shape[1])
        for start in range(0, len(margins), _BATCH):
            rows = encode(columns[:, start : start + _BATCH], self.features)
            if self.gamma:
                rows = _gaussian(rows, self.landmarks, self.gamma)
            margins[start : start + _BATCH] = rows @ self.weights + self.bias
        return margins

    def fires(self, columns: Columns) -> NDArray[np.bool_]:
        return self.margins(columns) > 0

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, gamma=self.gamma, landmarks=self.landmarks, weights=self.weights, bias=self.bias
        )

    @classmethod
    def load(cls, path: Path, features: Sequence[Feature]) -> "Svm":
        with np.load(path) as saved:
            gamma, bias = float(saved["gamma"]), float(saved["bias"])
            svm = cls(tuple(features), gamma, saved["landmarks"], saved["weights"], bias)
        svm.margins(np.zeros((len(features), 1)))  # a ValueError if it is for other features
        return svm


def fit_svm(
    columns: Columns,
    positive: NDArray[np.bool_],
    weights: Floats,
    features: Sequence[Feature],
    *,
    cost: float,
    gamma: float,
) -> Svm:
    """Minimise the squared hinge loss. `cost` is the usual C, and `weights` are the rows'."""
    from sklearn.kernel_approximation import Nystroem  # predicting needs neither
    from sklearn.svm import LinearSVC

    rows = encode(columns, features)
    landmarks, whitening = rows[:0], np.eye(rows.shape[1])
    if gamma:
        landmarks = _landmarks(rows, positive)
        mapping = Nystroem(gamma=gamma, n_components=len(landmarks), random_state=0).fit(landmarks)
        landmarks, whitening = mapping.components_, mapping.normalization_.T
        rows = mapping.transform(rows)
    linear = LinearSVC(C=cost, dual=False, tol=1e-3).fit(rows, positive, sample_weight=weights)
    return Svm(tuple(features), gamma, landmarks, whitening @ linear.coef_[0], linear.intercept_[0])


def _landmarks(rows: Floats, positive: NDArray[np.bool_]) -> Floats:
    """As many from each class, however rare one is."""
    rng = np.random.default_rng(0)
    drawn = [rng.permutation(np.flatnonzero(of))[: _LANDMARKS // 2] for of in (positive, ~positive)]
    return np.unique(rows[np.concatenate(drawn)], axis=0)


def _gaussian(rows: Floats, landmarks: Floats, gamma: float) -> Floats:
    exponents = rows @ (2 * gamma * landmarks.T)
    exponents -= gamma * np.square(rows).sum(axis=1, keepdims=True)
    exponents -= gamma * np.square(landmarks).sum(axis=1)
    return np.exp(exponents, out=exponents)
