"""Learning term vectors under which two passages about one person lie close together.

It needs no labels and no parse: an uncommon full name is taken for one person. Ordinary word
vectors know that "senator" is like "governor". These also know that "R-La." goes with "Louisiana",
and that a congressman may become a secretary but seldom a goalkeeper.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from bywhom.language.census import given_name_frequency, log_commonness
from bywhom.language.wordlists import word_set
from bywhom.language.wordnet import is_common_noun
from bywhom.link.profiles import MOST_NEAR_WORDS, terms
from bywhom.link.vocabulary import BY_NEARNESS, Floats, Vocabulary

Passages = dict[str, list[list[str]]]  # for each name and article, the terms nearest to it first

_NAME = re.compile(r"(?=\b(([A-Z][a-z]+) (?:[A-Z]\. )?((?:Mc|O['’])?[A-Z][a-z]+))\b(?! [A-Z]))")
_UNCOMMON = -6.0
_REACH, _MOST_MENTIONS = 150, 5  # characters on each side of a mention; mentions in an article
_MOST_ARTICLES = 40  # of one name
_FEWEST_USES = 3
_STEPS, _BATCH = 300, 512
_RATE, _SHARPNESS, _DROPOUT = 0.03, 10.0, 0.25


def find_passages(texts: Iterable[str], without: Collection[str] = ()) -> Passages:
    """For the uncommon names that are in several of the texts, but for those `without`."""
    passages: Passages = defaultdict(list)
    for text in texts:
        for given, surname in dict.fromkeys(found[1:] for found in _NAME.findall(text)):
            name = f"{given} {surname}"
            is_wanted = name not in without and len(passages.get(name, ())) < _MOST_ARTICLES
            if is_wanted and _is_one_persons(given, surname):
                passages[name].append(_terms_near(text, given, surname))
    return {name: own for name, own in passages.items() if len(own) > 1}


def _is_one_persons(given: str, surname: str) -> bool:
    is_name = given_name_frequency(given) > 0 and not is_common_noun(surname.lower())
    return is_name and log_commonness(f"{given} {surname}") < _UNCOMMON


def _terms_near(text: str, given: str, surname: str) -> list[str]:
    """As `Profile.words` would have them, more or less."""
    scores: Counter[str] = Counter()
    mentions = list(re.finditer(rf"(?:{given} (?:[A-Z]\. )?)?{surname}\b", text))
    for start, end in (mention.span() for mention in mentions[:_MOST_MENTIONS]):
        before, after = (
            text[max(start - _REACH, 0) : start].split(),
            text[end : end + _REACH].split(),
        )
        for side in (before[:0:-1], after[:-1]):
            for distance, word in enumerate(side):
                scores.update(dict.fromkeys(terms(word), 1 / (6 + distance)))
    dull = word_set("stop_words")
    own = terms(f"{given} {surname}")
    ranked = (term for term, _ in scores.most_common() if term not in dull and term not in own)
    return list(ranked)[:MOST_NEAR_WORDS]


def learn_embedding(passages: Passages, vocabulary: Vocabulary) -> NDArray[np.int8]:
    """A row for each of the vocabulary's terms, and a last one of zeros.

    Each step asks which of a batch of passages is about the same person as another.
    """
    table = _table([one for own in passages.values() for one in own], vocabulary)
    counts = np.array([len(own) for own in passages.values()])
    vectors = vocabulary.term_vectors()
    vectors /= np.linalg.norm(vectors, axis=1).mean()
    squares = np.full(len(vectors), 1e-3, np.float32)
    random = np.random.default_rng(0)
    for rows in _batches(counts, random):
        batch = table[rows]
        batch.data *= random.random(batch.nnz) > _DROPOUT
        used, columns = np.unique(batch.indices, return_inverse=True)
        batch = csr_array((batch.data, columns, batch.indptr), (len(rows), len(used)))
        gradient = batch.T @ _gradient(batch @ vectors[used])
        squares[used] += (gradient**2).mean(axis=1)  # Adagrad, with one rate for each term
        vectors[used] -= _RATE * gradient / np.sqrt(squares[used, None])
    vectors[-1] = 0
    return (vectors * 127 / np.quantile(np.abs(vectors), 0.9999)).clip(-127, 127).astype(np.int8)


def _table(passages: Sequence[list[str]], vocabulary: Vocabulary) -> csr_array:
    ids = [vocabulary.rows(vocabulary.ids(passage)) for passage in passages]
    weights = np.concatenate([BY_NEARNESS[: len(row)] for row in ids])
    bounds = np.cumsum([0, *map(len, ids)])
    return csr_array((weights, np.concatenate(ids), bounds), (len(ids), len(vocabulary) + 1))


def _batches(counts: NDArray[np.intp], random: np.random.Generator) -> Iterator[NDArray[np.intp]]:
    """One passage for each of some names, and then another for each of the same."""
    starts, shares = np.cumsum(counts) - counts, np.log(counts) / np.log(counts).sum()
    for _ in range(_STEPS):
        names = random.choice(len(counts), min(_BATCH, len(counts)), replace=False, p=shares)
        first = random.integers(counts[names])
        second = (first + random.integers(1, counts[names])) % counts[names]
        yield np.concatenate([starts[names] + first, starts[names] + second])


def _gradient(sums: Floats) -> Floats:
    """Of the contrastive loss, in which each row of the first half must pick its twin."""
    norms = np.linalg.norm(sums, axis=1, keepdims=True) + 1e-6
    first, second = np.split(units := sums / norms, 2)
    errors = softmax(_SHARPNESS * first @ second.T, axis=1) - np.eye(len(first), dtype=np.float32)
    of_units = _SHARPNESS * np.vstack([errors @ second, errors.T @ first])
    return (of_units - units * (units * of_units).sum(axis=1, keepdims=True)) / norms
