"""A two-class maximum-entropy model with a Gaussian prior, over named features."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class MaxEnt:
    """The log odds of a row are `bias + (row - means) @ weights`.

    Methods take rows whose columns are `features`, or else are named by `columns`, which may hold
    more features and in any order.
    """

    features: tuple[str, ...]
    weights: Floats
    means: Floats  # of the training rows, so that a typical value contributes nothing
    bias: float

    @classmethod
    def fit(
        cls,
        rows: ArrayLike,
        labels: ArrayLike,
        features: Sequence[str],
        *,
        width: float = 1.0,
        iterations: int = 200,
        row_weights: ArrayLike | None = None,
    ) -> "MaxEnt":
        """Maximise the posterior by at most `iterations` steps of L-BFGS.

        `width` is the prior's standard deviation. It applies to the weights of standardised
        columns, so the units of a feature do not matter. The bias has no prior.
        """
        from scipy.optimize import minimize  # slow to import, and prediction does not need it

        table, truth = np.asarray(rows, float), np.asarray(labels, float)
        counts = np.ones(len(truth)) if row_weights is None else np.asarray(row_weights, float)
        means = np.average(table, axis=0, weights=counts)
        spreads = np.sqrt(np.average((table - means) ** 2, axis=0, weights=counts))
        spreads[spreads < 1e-9] = np.inf  # a constant column gets no weight
        standard = (table - means) / spreads

        def cost(parameters: Floats) -> tuple[float, Floats]:
            bias, weights = parameters[0], parameters[1:]
            odds = bias + standard @ weights
            errors = counts * (expit(odds) - truth)
            loss = counts @ (np.logaddexp(0, odds) - truth * odds)
            gradient = np.append(errors.sum(), errors @ standard + weights / width**2)
            return loss + weights @ weights / (2 * width**2), gradient

        start = np.zeros(len(features) + 1)
        best = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": iterations}).x
        return cls(tuple(features), best[1:] / spreads, means, float(best[0]))

    def contributions(self, rows: ArrayLike, columns: Sequence[str] | None = None) -> Floats:
        """What each of `features` adds to each row's log odds, beside the bias."""
        return (self._select(rows, columns) - self.means) * self.weights

    def log_odds(self, rows: ArrayLike, columns: Sequence[str] | None = None) -> Floats:
        return self._select(rows, columns) @ self.weights + (self.bias - self.means @ self.weights)

    def probabilities(self, rows: ArrayLike, columns: Sequence[str] | None = None) -> Floats:
        return expit(self.log_odds(rows, columns))

    def _select(self, rows: ArrayLike, columns: Sequence[str] | None) -> Floats:
        table = np.asarray(rows, float)
        if columns is None:
            return table
        return table[..., [columns.index(name) for name in self.features]]

    def save(self, path: Path) -> None:
        features = {
            name: {"weight": float(weight), "mean": float(mean)}
            for name, weight, mean in zip(self.features, self.weights, self.means, strict=True)
        }
        text = json.dumps({"bias": self.bias, "features": features}, indent=1)
        path.write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "MaxEnt":
        saved = json.loads(path.read_bytes())
        features = saved["features"]
        weights, means = (
            np.array([values[key] for values in features.values()], float)
            for key in ("weight", "mean")
        )
        return cls(tuple(features), weights, means, float(saved["bias"]))
