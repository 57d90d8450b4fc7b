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
    rows = encode(columns, features)
    landmarks, whitening = rows[:0], np.eye(rows.shape[1])
    if gamma:
        landmarks = _landmarks(rows, positive)
        values, vectors = np.linalg.eigh(_gaussian(landmarks, landmarks, gamma))
        whitening = vectors[:, values > 1e-9] / np.sqrt(values[values > 1e-9])
        rows = _gaussian(rows, landmarks, gamma) @ whitening
    signed = np.c_[rows, np.ones(len(rows))] * np.where(positive, 1, -1)[:, np.newaxis]
    solution = _solve(signed, cost * weights)
    return Svm(tuple(features), gamma, landmarks, whitening @ solution[:-1], solution[-1])


def _solve(signed: Floats, costs: Floats) -> Floats:
    """scikit-learn's LinearSVC finds the same, but on dense rows Newton's method is far quicker."""
    from scipy.optimize import minimize  # predicting does not need it

    def loss(weights: Floats) -> tuple[float, Floats]:
        shortfall = np.maximum(1 - signed @ weights, 0)
        pull = costs * shortfall
        return float(weights @ weights / 2 + pull @ shortfall), weights - 2 * pull @ signed

    def curvature(weights: Floats) -> Floats:
        inside = signed @ weights < 1
        scaled = signed[inside] * np.sqrt(2 * costs[inside, np.newaxis])
        return np.eye(len(weights)) + scaled.T @ scaled

    start = np.zeros(signed.shape[1])
    options = {"initial_trust_radius": 100, "gtol": 1e-5 * costs.sum()}
    return minimize(loss, start, jac=True, hess=curvature, method="trust-exact", options=options).x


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
