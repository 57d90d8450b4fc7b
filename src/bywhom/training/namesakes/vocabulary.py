"""Learning the vocabulary: how rare each term is, what it means, and with which subjects it goes.

It needs PyTorch.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np
import torch
from more_itertools import chunked
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from transformers import AutoModel, AutoTokenizer

from bywhom.language.vectors import VectorRows
from bywhom.language.wordnet import is_common_noun
from bywhom.link.profiles import terms
from bywhom.link.vocabulary import Floats, Vocabulary
from bywhom.training.encoder.pretrained import BASE
from bywhom.training.namesakes.shortcuts import content_terms

_FEWEST_ARTICLES = 4
_DIMENSIONS = 96  # of each half of a vector
_LENGTH = 64  # of each half, as bytes; finer steps would only take room


def learn_vocabulary(texts: Collection[str]) -> Vocabulary:
    """It lists the corpus's terms, and the nouns that the corpus lacks, such as "midfielder"."""
    counts = Counter(term for text in texts for term in set(terms(text)))
    frequent = {term for term, count in counts.items() if count >= _FEWEST_ARTICLES}
    nouns = filter(
        is_common_noun, {term for word in VectorRows().as_dict() for term in terms(word)}
    )
    listed = sorted(frequent.union(nouns))
    idf = np.log([len(texts) / max(counts[term], _FEWEST_ARTICLES) for term in listed])
    halves = np.hstack([_meanings(listed), _subjects(texts, listed, idf)])
    vectors = np.pad(_LENGTH * halves, ((0, 1), (0, 0))).round().astype(np.int8)
    return Vocabulary(listed, idf.astype(np.float16), np.arange(len(listed)), vectors)


@torch.inference_mode()
def _meanings(listed: Sequence[str]) -> Floats:
    """The principal components of what the pretrained encoder makes of each term alone."""
    pieces = AutoTokenizer.from_pretrained(BASE)(list(listed))["input_ids"]
    encoder = AutoModel.from_pretrained(BASE)
    states = np.zeros((len(listed), encoder.config.hidden_size), np.float32)
    by_length = sorted(range(len(listed)), key=lambda at: len(pieces[at]))
    for _, alike in groupby(by_length, key=lambda at: len(pieces[at])):
        for batch in chunked(alike, 256):
            states[batch] = encoder(torch.tensor([pieces[at] for at in batch]))[0].mean(dim=1)
    states = normalize(states)
    components, strengths, _ = randomized_svd(states - states.mean(0), _DIMENSIONS, random_state=0)
    return normalize(components * np.sqrt(strengths))


def _subjects(texts: Collection[str], listed: Sequence[str], idf: Floats) -> Floats:
    """Latent semantic analysis, less its first component, which all articles share."""
    columns = {term: at for at, term in enumerate(listed)}
    cells = [
        (row, columns[term], count)
        for row, text in enumerate(texts)
        for term, count in Counter(content_terms(text)).items()
        if term in columns
    ]
    rows, at, counts = np.array(cells).T
    table = csr_array(((1 + np.log(counts)) * idf[at], (rows, at)), (len(texts), len(listed)))
    _, strengths, axes = randomized_svd(normalize(table), 1 + _DIMENSIONS, random_state=0)
    return normalize(axes[1:].T * np.sqrt(strengths[1:]))
