"""Comparisons between every two of some sightings, as symmetric matrices."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from bywhom.link.sightings import Hits
from bywhom.link.variants import COMMONEST, Match, agreement
from bywhom.link.vocabulary import Floats, Vocabulary, unit
from bywhom.link.weighting import Weighted

_RAREST_NAME = -11.0
FULL_LENGTH = 150  # tokens
_RUNNING_PROSE = (0.6, 0.85)  # below the first a page is no story; above the second it is one


class Pairs:
    def __init__(self, sightings: Sequence[Weighted], hits: Hits, vocabulary: Vocabulary) -> None:
        self.sightings = sightings
        self.hits = hits
        self.paper_groups: dict[str, Floats] = {}
        self._vocabulary = vocabulary
        self._products: dict[tuple[str, str], Floats] = {}
        self._itself = np.eye(len(sightings), dtype=np.float32)

    def each(self, value: Callable[[Weighted], float | None]) -> Floats:
        """A column with a value for each sighting, and NaN for None."""
        return np.array([[value(one)] for one in self.sightings], np.float32)

    def least(self, value: Callable[[Weighted], float]) -> Floats:
        return np.minimum(column := self.each(value), column.T)

    def both(self, value: Callable[[Weighted], object]) -> Floats:
        return self.least(lambda one: bool(value(one)))

    def gap(self, value: Callable[[Weighted], float | None]) -> Floats:
        return np.abs((column := self.each(value)) - column.T)

    def same(self, value: Callable[[Weighted], str]) -> Floats:
        """1 where the values are equal, -1 where they differ, and 0 where either is empty."""
        column = np.array([[value(one)] for one in self.sightings])
        known = column != ""
        return np.where(column == column.T, 1, -1).astype(np.float32) * (known & known.T)

    def product(self, kind: str, other: str) -> Floats:
        """The cosine of one's `kind` bag with the other's `other` bag, averaged both ways round.

        The diagonal is too low, since it misses the terms that no other sighting has.
        """
        if (kind, other) not in self._products:
            product = self._tables[kind] @ self._tables[other].T
            self._products[kind, other] = (product + product.T) / 2
        return self._products[kind, other]

    def likeness(self, kind: str) -> Floats:
        """The cosine of general word vectors, which finds "surgeon" close to "consultant"."""
        meanings = np.array([self._vocabulary.meaning(*s.bags[kind][:2]) for s in self.sightings])
        return meanings @ meanings.T

    def with_neighbours(self, cosines: Floats, closeness: Floats, damping: float) -> Floats:
        """The cosines once each sighting has borrowed from those that are close to it.

        Two articles that share nothing may each share much with a third.
        """
        others = 1 - self._itself
        shares = closeness * others * (self.match != Match.NONE)
        shares = self._itself + shares / (shares.sum(axis=1, keepdims=True) + damping)
        products = shares @ (cosines * others + self._itself) @ shares.T
        return products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))

    @cached_property
    def cosines(self) -> Floats:
        """Of the passage network's readings."""
        vectors = np.array([unit(one.reading.vector) for one in self.sightings])
        return vectors @ vectors.T

    @cached_property
    def evidence(self) -> Floats:
        """The network's log likelihood ratio for one person."""
        vectors = np.array([one.reading.vector for one in self.sightings])
        offsets = self.each(lambda one: one.reading.offset)
        return vectors @ vectors.T + offsets + offsets.T

    @cached_property
    def match(self) -> Floats:
        return self._agreements[..., 0]

    @cached_property
    def commonness(self) -> Floats:
        return np.clip(self._agreements[..., 1], _RAREST_NAME, COMMONEST + 1)

    @cached_property
    def age_gaps(self) -> Floats:
        return self.gap(lambda one: one.profile.born)

    @cached_property
    def prose(self) -> Floats:
        return self.least(lambda one: one.prose)

    @cached_property
    def brevity(self) -> Floats:
        """0 unless one text is so short that having nothing in common means little."""
        return np.maximum(np.log(FULL_LENGTH / (1 + self.least(lambda one: one.length))), 0)

    @cached_property
    def _agreements(self) -> Floats:
        forms = {form: at for at, form in enumerate(dict.fromkeys(s.form for s in self.sightings))}
        table = np.array([[agreement(a, b) for b in forms] for a in forms], np.float32)
        at = [forms[one.form] for one in self.sightings]
        return table[np.ix_(at, at)]

    @cached_property
    def _tables(self) -> dict[str, Floats]:
        """For each kind of bag, a row of weights for each sighting."""
        words = ("whole", "article", "near", "sentence", "description", "organisation")
        return self._tabulate(*words) | self._tabulate("names", "near_names")

    def _tabulate(self, *kinds: str) -> dict[str, Floats]:
        count = len(self.sightings)
        bags = [one.bags[kind] for kind in kinds for one in self.sightings]
        rows = np.repeat(np.arange(len(bags)), [len(bag.ids) for bag in bags])
        ids, columns = np.unique(np.concatenate([bag.ids for bag in bags]), return_inverse=True)
        # Most terms belong to one one alone, and add nothing to any pair.
        holders = rows % count
        some_holder = np.zeros(len(ids), np.intp)
        some_holder[columns] = holders
        is_shared = np.zeros(len(ids), bool)
        is_shared[columns[holders != some_holder[columns]]] = True
        kept = is_shared[columns]
        table = np.zeros((len(bags), is_shared.sum()), np.float32)
        weights = np.concatenate([bag.weights for bag in bags])
        table[rows[kept], is_shared.cumsum()[columns[kept]] - 1] = weights[kept]
        return dict(zip(kinds, np.split(table, len(kinds)), strict=True))


def as_story(prose: Floats) -> Floats:
    """From 0 for a list or a web page to 1 for a story, by the share of running prose."""
    return np.interp(prose, _RUNNING_PROSE, (0, 1))
