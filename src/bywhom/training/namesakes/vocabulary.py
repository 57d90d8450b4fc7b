"""Learning the vocabulary: rarities from a corpus, and meanings from spaCy's word vectors."""

from collections import Counter
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from bywhom.language.vectors import VectorRows, word_vectors
from bywhom.language.wordnet import is_common_noun
from bywhom.link.profiles import terms
from bywhom.link.vocabulary import Vocabulary

_FEWEST_ARTICLES = 4
_DIMENSIONS = 80


def learn_vocabulary(texts: Collection[str]) -> Vocabulary:
    """It lists the corpus's terms, and the nouns that the corpus lacks, such as "midfielder"."""
    counts = Counter(term for text in texts for term in set(terms(text)))
    rows = _vector_rows()
    frequent = {term for term, count in counts.items() if count >= _FEWEST_ARTICLES}
    listed = sorted(frequent.union(filter(is_common_noun, rows)))
    idf = np.log([len(texts) / max(counts[term], _FEWEST_ARTICLES) for term in listed])
    vector_rows = np.array([rows.get(term, -1) for term in listed])
    return Vocabulary(listed, idf.astype(np.float16), vector_rows, _small_vectors())


def _vector_rows() -> dict[str, int]:
    """Each term's row of the word vectors: that of the term itself, else of some form of it."""
    words = VectorRows().as_dict()
    forms = {found[0]: word for word in sorted(words) if word.isalnum() and (found := terms(word))}
    return {term: words.get(term, words[form]) for term, form in forms.items()}


def _small_vectors() -> NDArray[np.int8]:
    """The vectors' principal components, as bytes. The last row stays zero."""
    centred = word_vectors()[:-1].astype(float)
    centred -= centred.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -_DIMENSIONS:]
    small = centred @ (axes * np.sign(axes.sum(axis=0)))
    small *= 127 / np.abs(small).max()
    return np.vstack([small.round(), np.zeros(_DIMENSIONS)]).astype(np.int8)
