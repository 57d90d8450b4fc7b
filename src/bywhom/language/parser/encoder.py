"""spaCy's token encoder, run on all the paragraphs of a text as one matrix."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from bywhom.language.parser.spelling import Spellings

Matrix = NDArray[np.float32]
Weights = Mapping[str, Matrix]  # by a dotted path, such as "tagger.bias"

_WINDOWS = 4


class Linear:
    def __init__(self, weights: Weights, name: str) -> None:
        self.matrix, self.bias = weights[f"{name}.matrix"], weights[f"{name}.bias"]

    def __call__(self, rows: Matrix) -> Matrix:
        result = rows @ self.matrix
        result += self.bias
        return result


class _Maxout:
    """Each unit is the greatest of its pieces, and then each row is normalised."""

    def __init__(self, weights: Weights, name: str) -> None:
        self._linear = Linear(weights, name)
        self._gain, self._shift = weights[f"{name}.gain"], weights[f"{name}.shift"]

    def __call__(self, inputs: list[Matrix]) -> Matrix:
        pieces = self._linear(np.hstack(inputs))
        first, second, third = np.hsplit(pieces, 3)
        best = np.maximum(first, second)
        np.maximum(best, third, out=best)
        best -= best.mean(axis=1, keepdims=True)
        variance = np.einsum("ij,ij->i", best, best) / best.shape[1]
        best /= np.sqrt(variance + 1e-8)[:, None]
        best *= self._gain
        best += self._shift
        return best


class Encoder:
    def __init__(self, weights: Weights, name: str, vectors: Matrix) -> None:
        self._tables = [weights[key] for key in sorted(weights) if key.startswith(f"{name}.table")]
        self._vectors = vectors @ weights[f"{name}.vectors"]
        self._mix = _Maxout(weights, f"{name}.mix")
        self._windows = [_Maxout(weights, f"{name}.window{n}") for n in range(_WINDOWS)]

    def __call__(self, distinct: Spellings, tokens: NDArray[np.intp], lengths: list[int]) -> Matrix:
        """A row for each token, given as its place in `distinct`.

        `lengths` cuts the tokens into runs that do not see each other.
        """
        features = [
            table[distinct.hashes[:, feature].T % len(table)].sum(axis=0)
            for feature, table in enumerate(self._tables)
        ]
        embedded = self._mix([*features, self._vectors[distinct.vector_rows]])
        # Each window looks one token to each side, so as many blank rows keep the runs apart.
        gaps_before = np.repeat(np.arange(1, len(lengths) + 1), lengths)
        places = 1 + np.arange(len(tokens)) + _WINDOWS * gaps_before
        padded = np.zeros((places[-1] + _WINDOWS + 2, embedded.shape[1]), np.float32)
        padded[places] = embedded[tokens]
        for window in self._windows:
            padded[1:-1] += window([padded[:-2], padded[1:-1], padded[2:]])
        return padded[places]
