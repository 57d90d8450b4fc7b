"""Bagged decision trees for two classes, fitted by scikit-learn and kept as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False)
class BaggedTrees:
    """The nodes of all trees, end to end. A leaf is its own child on both sides."""

    features: tuple[str, ...]
    roots: NDArray[np.int32]
    tested: NDArray[np.int32]  # an index into `features`
    limits: NDArray[np.float64]
    children: NDArray[np.int32]  # for a value up to the limit, and for one above it
    shares: NDArray[np.float32]  # of positive rows

    @classmethod
    def fit(
        cls,
        rows: ArrayLike,
        labels: Sequence[bool],
        features: Sequence[str],
        *,
        trees: int = 50,
        smallest_leaf: int = 2,
    ) -> "BaggedTrees":
        from sklearn.ensemble import RandomForestRegressor  # prediction does not need it

        # A forest whose splits may use every feature is plain bagging. With labels of 0 and 1,
        # squared error is the Gini impurity, and a node's mean is its share of positive rows.
        forest = RandomForestRegressor(
            trees, min_samples_leaf=smallest_leaf, max_features=None, random_state=0
        ).fit(rows, np.asarray(labels, float))
        grown = [estimator.tree_ for estimator in forest.estimators_]
        roots = np.cumsum([0] + [tree.node_count for tree in grown[:-1]], dtype=np.int32)
        children = []
        for root, tree in zip(roots, grown, strict=True):
            below = np.column_stack([tree.children_left, tree.children_right])
            children.append(root + np.where(below < 0, np.arange(len(below))[:, None], below))
        return cls(
            tuple(features),
            roots,
            np.concatenate([tree.feature.clip(0) for tree in grown], dtype=np.int32),
            np.concatenate([tree.threshold for tree in grown]),
            np.concatenate(children, dtype=np.int32),
            np.concatenate([tree.value.ravel() for tree in grown], dtype=np.float32),
        )

    def probabilities(self, rows: ArrayLike) -> NDArray[np.float32]:
        """For rows whose columns are `features`."""
        table = np.asarray(rows, np.float32).reshape(-1, len(self.features))
        nodes = np.tile(self.roots, (len(table), 1))
        while True:
            above = np.take_along_axis(table, self.tested[nodes], axis=1) > self.limits[nodes]
            lower = self.children[nodes, above.astype(np.intp)]
            if np.array_equal(lower, nodes):
                return self.shares[nodes].mean(axis=1)
            nodes = lower

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    @classmethod
    def load(cls, path: Path) -> "BaggedTrees":
        with np.load(path) as saved:
            arrays = dict(saved)
        return cls(features=tuple(arrays.pop("features").tolist()), **arrays)
