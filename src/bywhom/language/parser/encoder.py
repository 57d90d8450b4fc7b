"""spaCy's token encoder, run on all the paragraphs of a text as one matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

Matrix = NDArray[np.float32]
Network = Model[Any, Any]


def layers_named(network: Network, name: str) -> list[Network]:
    return [layer for layer in network.walk(order="dfs_pre") if layer.name == name]


def weights(layer: Network, name: str) -> Matrix:
    return np.asarray(layer.get_param(name))


@dataclass(frozen=True)
class Linear:
    matrix: Matrix
    bias: Matrix

    @classmethod
    def of(cls, layer: Network) -> "Linear":
        return cls(weights(layer, "W").T.copy(), weights(layer, "b").copy())

    def __call__(self, rows: Matrix) -> Matrix:
        result = rows @ self.matrix
        result += self.bias
        return result


class _Window:
    """A residual layer that looks one token to each side."""

    def __init__(self, maxout: Network, norm: Network) -> None:
        pieces = weights(maxout, "W").transpose(2, 1, 0)
        self._linear = Linear(pieces.reshape(len(pieces), -1), weights(maxout, "b").T.ravel())
        self._gain, self._shift = weights(norm, "G"), weights(norm, "b")

    def add_to(self, padded: Matrix) -> None:
        """In place. The first and last rows stay zero."""
        rows = padded[1:-1]
        pieces = self._linear(np.hstack([padded[:-2], rows, padded[2:]]))
        first, *others = np.hsplit(pieces, pieces.shape[1] // rows.shape[1])
        best = first.copy()
        for other in others:
            np.maximum(best, other, out=best)
        best -= best.mean(axis=1, keepdims=True)
        variance = np.einsum("ij,ij->i", best, best) / best.shape[1]
        best /= np.sqrt(variance + 1e-8)[:, None]
        best *= self._gain
        best += self._shift
        rows += best


class Encoder:
    def __init__(self, tok2vec: Network) -> None:
        self._embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        ops = NumpyOps(use_blis=False)  # NumPy's BLAS is the quicker
        for layer in self._embed.walk():
            layer.ops = ops
        self._gap = encode.attrs["pad"]
        parts = zip(layers_named(encode, "maxout"), layers_named(encode, "layernorm"), strict=True)
        self._windows = [_Window(maxout, norm) for maxout, norm in parts]

    def __call__(self, distinct: Doc, tokens: NDArray[np.intp], lengths: list[int]) -> Matrix:
        """A row for each token, given as its place in `distinct`.

        `lengths` cuts the tokens into runs that do not see each other.
        """
        [embedded] = self._embed.predict([distinct])
        gaps_before = np.repeat(np.arange(1, len(lengths) + 1), lengths)
        places = 1 + np.arange(len(tokens)) + self._gap * gaps_before
        padded = np.zeros((places[-1] + self._gap + 2, embedded.shape[1]), np.float32)
        padded[places] = embedded[tokens]
        for window in self._windows:
            window.add_to(padded)
        return padded[places]
