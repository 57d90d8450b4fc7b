"""The five feature groups of Fleischman & Hovy 2004, for all pairs of one name's records.

    hits = look_up(hit_queries(name, records))
    table = pair_features(name, records, records, hits)  # records x records x FEATURES

Each group also has its own function. Counts and probabilities enter as logarithms, since they span
many orders of magnitude and the model is linear.
"""

import math
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bywhom.language import census
from bywhom.language.relatedness import Relatedness, relatedness
from bywhom.language.wordlists import word_groups
from bywhom.link.concepts.statistics import concept_statistics
from bywhom.link.concepts.words import word_frequencies
from bywhom.link.sightings import HitQuery, Hits

Floats = NDArray[np.float64]

# The ranges of the count behind P1 to P4. Each has its own copy of the four features.
_BINS = {"1": (1, 2), "2_to_4": (2, 5), "5_to_19": (5, 20), "20_up": (20, math.inf)}
_LEAST_PROBABILITY = 1e-10

GROUPS = {
    "name": ("name_commonness", "name_fame", "hit_fame", "name_fame_scaled", "hit_fame_scaled"),
    "overlap": ("sentence_count", "sentence_tf", "concept_count", "concept_tf"),
    "hits": ("hit_intersection", "hit_difference", "hit_ratio"),
    "wordnet": Relatedness._fields,
    "statistics": tuple(f"p{number}_seen_{label}" for label in _BINS for number in range(1, 5)),
}
FEATURES = tuple(name for names in GROUPS.values() for name in names)


class Record(NamedTuple):
    """What one place says of a name. The words are `content_words`, less the name's own."""

    heads: tuple[str, ...]  # one in the paper; with several, a feature takes its greatest value
    concept_words: frozenset[str]
    sentence_words: frozenset[str]


def hit_queries(name: str, records: Iterable[Record]) -> list[HitQuery]:
    """What `hits` should answer. A query that it lacks counts as having no hits."""
    words = {word for record in records for head in record.heads for word in _spellings(head)}
    return [(name, word) for word in ["", *sorted(words)]]


def pair_features(
    name: str, first: Sequence[Record], second: Sequence[Record], hits: Hits
) -> NDArray[np.float32]:
    """`FEATURES` for each of the first records against each of the second."""
    heads = sorted({head for record in (*first, *second) for head in record.heads})
    of_heads = [hit_features(name, heads, hits), wordnet_features(heads)]
    of_heads.append(statistics_features(name, heads))
    groups = [
        np.tile(name_features(name, hits), (len(first), len(second), 1)),
        overlap_features([r.sentence_words for r in first], [r.sentence_words for r in second]),
        overlap_features([r.concept_words for r in first], [r.concept_words for r in second]),
        _greatest(np.dstack(of_heads), heads, first, second),
    ]
    return np.concatenate(groups, axis=2, dtype=np.float32)


def name_features(name: str, hits: Hits) -> Floats:
    """A common name is more often shared, unless one bearer is famous."""
    statistics = concept_statistics()
    commonness = census.log_commonness(name)
    # A small archive says little of fame, so the shipped count stands in for a larger one.
    articles = max(len(hits.get((name, ""), ())), statistics.articles(name))
    fame = np.log1p([statistics.records(name), articles])
    return np.concatenate([[commonness], fame, fame * -commonness])


def overlap_features(first: Sequence[frozenset[str]], second: Sequence[frozenset[str]]) -> Floats:
    """The words that two sets share: counted, and weighted so that a rare one tells more."""
    shared = sorted(frozenset().union(*first) & frozenset().union(*second))
    left, right = _membership(first, shared), _membership(second, shared)
    weights = np.array([word_frequencies().information(word) for word in shared])
    return np.log1p(np.dstack([(left @ right.T).toarray(), (left * weights @ right.T).toarray()]))


def hit_features(name: str, heads: Sequence[str], hits: Hits) -> Floats:
    """For each pair of heads, how the articles that hold the name divide between them."""
    found = [
        frozenset().union(*(hits.get((name, word), ()) for word in _spellings(head)))
        for head in heads
    ]
    holds = _membership(found, sorted(frozenset().union(*found)))
    both = (holds @ holds.T).toarray()
    each = both.diagonal()
    difference = abs(np.subtract.outer(each, each))
    ratio = both / np.maximum(np.add.outer(each, each), 1)
    return np.dstack([np.log1p(both), np.log1p(difference), ratio])


def wordnet_features(heads: Sequence[str]) -> Floats:
    scores = [relatedness(a, b) for a, b in product(heads, repeat=2)]
    table = np.array(scores, float).reshape(len(heads), len(heads), len(Relatedness._fields))
    table[..., 0] = np.log1p(table[..., 0])  # JCN, an inverse, soars for near synonyms
    return table


def statistics_features(name: str, heads: Sequence[str]) -> Floats:
    """P1 to P4 for each pair of distinct heads, in the bin of their count, and 0 in the others."""
    joint, *estimates = concept_statistics().estimates(heads, without=name)
    scaled = [np.log10(1 + estimate / _LEAST_PROBABILITY) for estimate in estimates]
    in_bin = [(low <= joint) & (joint < high) for low, high in _BINS.values()]
    return np.dstack([values * inside for inside in in_bin for values in scaled])


def _spellings(head: str) -> tuple[str, ...]:
    return head, *word_groups("title_abbreviations").get(head, ())


def _membership(sets: Sequence[Collection[Hashable]], items: Sequence[Hashable]) -> csr_array:
    """A row for each set, with 1 for each of the items that it holds."""
    columns = {item: column for column, item in enumerate(items)}
    rows = [sorted(columns[item] for item in held if item in columns) for held in sets]
    bounds = np.cumsum([0, *map(len, rows)])
    held = np.array([column for row in rows for column in row], np.intp)
    return csr_array((np.ones(len(held)), held, bounds), shape=(len(sets), len(items)))


def _greatest(
    table: Floats, heads: Sequence[str], first: Sequence[Record], second: Sequence[Record]
) -> Floats:
    """From pairs of heads to pairs of records. A record without a head gets zeros."""
    number = {head: at for at, head in enumerate(heads)}
    for records in (first, second):  # each pass reduces the first axis, then swaps the two
        rows = np.zeros((len(records), *table.shape[1:]))
        for row, record in zip(rows, records, strict=True):
            table[[number[head] for head in record.heads]].max(axis=0, initial=0, out=row)
        table = rows.swapaxes(0, 1)
    return table
