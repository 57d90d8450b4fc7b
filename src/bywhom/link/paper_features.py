"""Fleischman & Hovy's feature groups, for sightings.

The paper compares records of one name, each with one concept. Here the concept is a sighting's
first description, and the variants of a name pool their hits.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from bywhom.link.concepts import features as paper
from bywhom.link.pairs import Pairs
from bywhom.link.profiles import Profile, unpack_profile
from bywhom.link.sightings import HitQuery, Hits, Sighting
from bywhom.link.vocabulary import Floats
from bywhom.link.weighting import Weighted

_MOST_HITS = 30  # the model has learned from no larger counts


def hit_queries(sightings: Iterable[Sighting]) -> set[HitQuery]:
    return {query for one in sightings for query in _queries(one.name, unpack_profile(one.profile))}


def group_features(group: str, pairs: Pairs) -> Floats:
    """Sightings x sightings x the group's features."""
    if group not in pairs.paper_groups:
        pairs.paper_groups[group] = _compute(group, pairs.sightings, pairs.hits)
    return pairs.paper_groups[group]


def _compute(group: str, sightings: Sequence[Weighted], hits: Hits) -> Floats:
    [(name, _)] = Counter(one.form.written for one in sightings).most_common(1)
    if group == "overlap":
        bags = [
            [frozenset(p.bags[kind].wordings) for p in sightings]
            for kind in ("sentence", "description")
        ]
        return np.dstack([paper.overlap_features(words, words) for words in bags])
    if group == "name":
        row = paper.name_features(name, _pooled(name, sightings, hits))
        return np.broadcast_to(row, (len(sightings), len(sightings), len(row)))
    heads = sorted({head for one in sightings for head in one.profile.heads[:1]})
    table = np.zeros((len(heads) + 1, len(heads) + 1, len(paper.GROUPS[group])), np.float32)
    if heads and group == "hits":
        counts = paper.hit_features(name, heads, _pooled(name, sightings, hits))
        table[:-1, :-1] = np.minimum(counts, np.log1p(_MOST_HITS))
        table[range(len(heads)), range(len(heads))] = 0  # a word is always found with itself
    elif heads and group == "wordnet":
        table[:-1, :-1] = paper.wordnet_features(heads)
    elif heads:
        table[:-1, :-1] = paper.statistics_features(name, heads)
    at = [heads.index(p.profile.heads[0]) if p.profile.heads else -1 for p in sightings]
    return table[np.ix_(at, at)]


def _queries(name: str, profile: Profile) -> list[HitQuery]:
    return paper.hit_queries(
        name, [paper.Record(tuple(profile.heads[:1]), frozenset(), frozenset())]
    )


def _pooled(name: str, sightings: Sequence[Weighted], hits: Hits) -> Hits:
    pooled: dict[HitQuery, frozenset[int]] = defaultdict(frozenset)
    for query in {q for one in sightings for q in _queries(one.form.written, one.profile)}:
        pooled[name, query[1]] |= hits.get(query, frozenset())
    return pooled
