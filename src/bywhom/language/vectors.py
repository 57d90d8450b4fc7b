"""The static word vectors of spaCy's model, read without loading spaCy."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from bywhom.language.spacy_model import model_folder


@cache
def word_vectors() -> NDArray[np.float32]:
    """Unit vectors, indexed by `Parse.vector_rows`. The last row, for unknown words, is zero."""
    table = np.load(model_folder() / "vocab" / "vectors")
    table /= np.maximum(np.linalg.norm(table, axis=1, keepdims=True), 1e-9)
    return np.vstack([table, np.zeros_like(table[:1])])
