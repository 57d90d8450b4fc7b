"""The evidence that two sightings are one person, for every pair of some portraits at once.

Each feature is a symmetric matrix. `FEATURES` also says which way it may move the odds, and under
which theme it is explained.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bywhom.link.concepts.features import GROUPS
from bywhom.link.paper_features import group_features
from bywhom.link.portraits import Portrait
from bywhom.link.sightings import Hits
from bywhom.link.variants import COMMONEST, Match, agreement
from bywhom.link.vocabulary import Floats

_RARE_IDF = 4.0  # in fewer than one article in fifty
_RAREST_NAME = -11.0
_AGE_SLACK = 3  # years
_PAPER_THEMES = {
    "name": "fame",
    "overlap": "near",
    "hits": "hits",
    "wordnet": "description",
    "statistics": "description",
}


class Pairs:
    """The pairs of some portraits, with the products of their bags."""

    def __init__(self, portraits: Sequence[Portrait], hits: Hits) -> None:
        self.portraits = portraits
        self.hits = hits
        self._groups: dict[str, Floats] = {}

    def each(self, value: Callable[[Portrait], float | None]) -> Floats:
        """A column with a value for each portrait, and NaN for None."""
        return np.array([[value(portrait)] for portrait in self.portraits], np.float32)

    def least(self, value: Callable[[Portrait], float]) -> Floats:
        return np.minimum(column := self.each(value), column.T)

    def most(self, value: Callable[[Portrait], float]) -> Floats:
        return np.maximum(column := self.each(value), column.T)

    def gap(self, value: Callable[[Portrait], float | None]) -> Floats:
        return np.abs((column := self.each(value)) - column.T)

    def same(self, value: Callable[[Portrait], str]) -> Floats:
        """1 where the values are equal, -1 where they differ, and 0 where either is empty."""
        column = np.array([[value(portrait)] for portrait in self.portraits])
        known = column != ""
        return np.where(column == column.T, 1, -1).astype(np.float32) * (known & known.T)

    def cosine(self, kind: str, other: str | None = None) -> Floats:
        """Its square root, since the first few shared words count for most."""
        product = self._tables[kind][0] @ self._tables[other or kind][0].T
        return np.sqrt((product + product.T) / 2)

    def rare_overlap(self, kind: str, other: str) -> Floats:
        """How much that is rare two bags share, whatever else they hold."""
        product = self._tables[kind][1] @ self._tables[other][1].T
        return np.log1p((product + product.T) / 2)

    def likeness(self, kind: str, other: str | None = None) -> Floats:
        """The cosine of word vectors, which finds "surgeon" close to "consultant"."""
        left, right = (
            np.array([portrait.meanings[key] for portrait in self.portraits])
            for key in (kind, other or kind)
        )
        return ((product := left @ right.T) + product.T) / 2

    @cached_property
    def _agreements(self) -> Floats:
        forms = {form: at for at, form in enumerate(dict.fromkeys(p.form for p in self.portraits))}
        table = np.array([[agreement(a, b) for b in forms] for a in forms], np.float32)
        at = [forms[portrait.form] for portrait in self.portraits]
        return table[np.ix_(at, at)]

    @property
    def match(self) -> Floats:
        return self._agreements[..., 0]

    @property
    def commonness(self) -> Floats:
        return np.clip(self._agreements[..., 1], _RAREST_NAME, COMMONEST + 1)

    @cached_property
    def prose(self) -> Floats:
        return self.least(lambda portrait: portrait.prose)

    def paper(self, group: str) -> Floats:
        """One of Fleischman & Hovy's feature groups, with its features along the last axis."""
        if group not in self._groups:
            self._groups[group] = group_features(group, self.portraits, self.hits)
        return self._groups[group]

    @cached_property
    def _tables(self) -> dict[str, tuple[Floats, Floats]]:
        """For each kind of bag, a row of weights and a row of rarities for each portrait."""
        words = self._tabulate("article", "near", "sentence", "description", "role")
        return words | self._tabulate("names", "near_names")

    def _tabulate(self, *kinds: str) -> dict[str, tuple[Floats, Floats]]:
        count = len(self.portraits)
        bags = [portrait.bags[kind] for kind in kinds for portrait in self.portraits]
        rows = np.repeat(np.arange(len(bags)), [len(bag.ids) for bag in bags])
        ids, weights, idf = (np.concatenate([bag[at] for bag in bags]) for at in range(3))
        # Most terms belong to one portrait alone, and add nothing to any pair.
        holders = np.unique(ids * count + rows % count) // count
        shared = np.unique(holders[1:][holders[1:] == holders[:-1]])
        columns = np.searchsorted(shared, ids)
        kept = np.append(shared, -1)[columns] == ids
        table = np.zeros((2, len(bags), len(shared)), np.float32)
        table[0, rows[kept], columns[kept]] = weights[kept]
        table[1, rows[kept], columns[kept]] = np.sqrt(np.maximum(idf[kept] - _RARE_IDF, 0))
        table = table.reshape(2, len(kinds), count, len(shared))
        return {kind: (table[0, at], table[1, at]) for at, kind in enumerate(kinds)}


class Feature(NamedTuple):
    theme: str
    direction: int  # 1 if more of it can only raise the odds, -1 if only lower them, else 0
    compute: Callable[[Pairs], ArrayLike]


def _described(pairs: Pairs) -> Floats:
    return pairs.least(lambda portrait: portrait.meanings["role"].any())


def _unlike(pairs: Pairs, kind: str) -> Floats:
    """How far apart two descriptions are in meaning; 0 unless both people have one."""
    return _described(pairs) * (1 - pairs.likeness(kind))


def _nearness_in_time(pairs: Pairs, days: float) -> Floats:
    return np.nan_to_num(np.exp(-pairs.gap(lambda portrait: portrait.day) / days))


def _left_apart(pairs: Pairs) -> ArrayLike:
    """A surname that its own article did not tie to this name, though all their words agree."""
    return (pairs.same(lambda one: one.place.article) > 0) & (pairs.match == Match.SURNAME)


FEATURES = {
    "name_commonness": Feature("name", -1, lambda p: p.commonness),
    "name_variant": Feature("name", -1, lambda p: p.match == Match.VARIANT),
    "middle_name": Feature("name", 1, lambda p: p.match == Match.MIDDLE),
    "same_role": Feature("description", 1, lambda p: p.cosine("role")),
    "same_description": Feature("description", 1, lambda p: p.cosine("description")),
    "both_described": Feature("description", 0, _described),
    "unlike_roles": Feature("description", -1, lambda p: _unlike(p, "role")),
    "unlike_descriptions": Feature("description", -1, lambda p: _unlike(p, "description")),
    "description_near": Feature("description", 1, lambda p: p.cosine("description", "near")),
    "description_in_article": Feature(
        "description", 1, lambda p: p.cosine("description", "article")
    ),
    "near_words": Feature("near", 1, lambda p: p.cosine("near")),
    "near_words_in_article": Feature("near", 1, lambda p: p.cosine("near", "article")),
    "rare_near_words": Feature("near", 1, lambda p: p.rare_overlap("near", "near")),
    "rare_near_words_in_article": Feature("near", 1, lambda p: p.rare_overlap("near", "article")),
    "sentence_words": Feature("near", 1, lambda p: p.cosine("sentence")),
    "near_meaning": Feature("near", 1, lambda p: p.likeness("near")),
    "near_names": Feature("names", 1, lambda p: p.cosine("near_names")),
    "near_names_in_article": Feature("names", 1, lambda p: p.cosine("near_names", "names")),
    "article_names": Feature("names", 1, lambda p: p.cosine("names")),
    "rare_names": Feature("names", 1, lambda p: p.rare_overlap("names", "names")),
    "article_words": Feature("article", 1, lambda p: p.cosine("article")),
    "article_meaning": Feature("article", 1, lambda p: p.likeness("article")),
    "same_month": Feature("time", 1, lambda p: _nearness_in_time(p, 30)),
    "same_outlet": Feature("outlet", 1, lambda p: p.same(lambda one: one.outlet) > 0),
    "shorter_length": Feature("text", 0, lambda p: np.log1p(p.least(lambda one: one.length))),
    "longer_length": Feature("text", 0, lambda p: np.log1p(p.most(lambda one: one.length))),
    "less_prose": Feature("text", 0, lambda p: p.prose),
    "more_prose": Feature("text", 0, lambda p: p.most(lambda one: one.prose)),
    "fewer_mentions": Feature(
        "text", 0, lambda p: np.log1p(p.least(lambda one: one.profile.mentions))
    ),
    "more_mentions": Feature(
        "text", 0, lambda p: np.log1p(p.most(lambda one: one.profile.mentions))
    ),
}


def _from_paper(group: str, at: int) -> Feature:
    return Feature(_PAPER_THEMES[group], 0, lambda pairs: pairs.paper(group)[..., at])


FEATURES |= {
    f"paper_{name}": _from_paper(group, at)
    for group, names in GROUPS.items()
    for at, name in enumerate(names)
}

# Contradictions are too rare in the labelled corpora to learn from, so their log odds are set here.
# Neither is final, since a pronoun can be resolved wrongly and an age can be someone else's.
CONTRADICTIONS: dict[str, tuple[float, Callable[[Pairs], ArrayLike]]] = {
    "gender": (-3.0, lambda p: p.same(lambda one: one.profile.gender) < 0),
    "age": (-6.0, lambda p: p.gap(lambda one: one.profile.born) > _AGE_SLACK),
    "same_article": (-8.0, _left_apart),
}


def feature_table(pairs: Pairs, names: Sequence[str]) -> Floats:
    """A row for each pair, in the order of `np.triu_indices`."""
    upper = np.triu_indices(len(pairs.portraits), 1)
    return np.array(
        [np.asarray(FEATURES[name].compute(pairs))[upper] for name in names], np.float32
    ).T


def contradictions(pairs: Pairs) -> Floats:
    """What they add to each pair's log odds."""
    odds = sum(weight * np.asarray(holds(pairs)) for weight, holds in CONTRADICTIONS.values())
    return np.where(np.eye(len(pairs.portraits)), 0, odds).astype(np.float32)
