"""The static word vectors of spaCy's model."""

from bisect import bisect_left
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bywhom.language.spacy_model import FOLDER


def raw_vectors() -> NDArray[np.float32]:
    """As spaCy has them, and a last row of zeros for unknown words."""
    with np.load(FOLDER / "vectors.npz") as arrays:
        return arrays["distinct"][arrays["copies"]]


@cache
def word_vectors() -> NDArray[np.float32]:
    """Unit vectors, indexed by `Parse.vector_rows`. The last row, for unknown words, is zero."""
    table = raw_vectors()
    table /= np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)
    return table


class VectorRows:
    """Each word's row. The 685,000 words stay one sorted string, a tenth of the size of a dict."""

    def __init__(self) -> None:
        with np.load(FOLDER / "vector_rows.npz") as arrays:
            packed, self._rows = arrays["words"], arrays["rows"]
        self._lines = packed.tobytes()
        self._starts = np.append(0, np.flatnonzero(packed == ord("\n")) + 1).astype(np.int32).data

    def _word(self, number: int) -> bytes:
        return self._lines[self._starts[number] : self._starts[number + 1] - 1]

    def find(self, word: str) -> int:
        """-1 if the word is unknown."""
        wanted, numbers = word.encode(), range(len(self._rows))
        at = bisect_left(numbers, wanted, key=self._word)
        return int(self._rows[at]) if at in numbers and self._word(at) == wanted else -1

    def as_dict(self) -> dict[str, int]:
        return {self._word(number).decode(): row for number, row in enumerate(self._rows.tolist())}
