"""Comparisons between every two of some portraits, as symmetric matrices."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from bywhom.link.callings import callings
from bywhom.link.paper_features import group_features
from bywhom.link.portraits import Portrait
from bywhom.link.sightings import Hits
from bywhom.link.variants import COMMONEST, Match, agreement
from bywhom.link.vocabulary import Floats

_RAREST_NAME = -11.0
_FULL_LENGTH = 150  # tokens


class Pairs:
    def __init__(self, portraits: Sequence[Portrait], hits: Hits) -> None:
        self.portraits = portraits
        self.hits = hits
        self._products: dict[tuple[str, str], Floats] = {}
        self._groups: dict[str, Floats] = {}

    def each(self, value: Callable[[Portrait], float | None]) -> Floats:
        """A column with a value for each portrait, and NaN for None."""
        return np.array([[value(portrait)] for portrait in self.portraits], np.float32)

    def least(self, value: Callable[[Portrait], float]) -> Floats:
        return np.minimum(column := self.each(value), column.T)

    def gap(self, value: Callable[[Portrait], float | None]) -> Floats:
        return np.abs((column := self.each(value)) - column.T)

    def same(self, value: Callable[[Portrait], str]) -> Floats:
        """1 where the values are equal, -1 where they differ, and 0 where either is empty."""
        column = np.array([[value(portrait)] for portrait in self.portraits])
        known = column != ""
        return np.where(column == column.T, 1, -1).astype(np.float32) * (known & known.T)

    def product(self, kind: str, other: str) -> Floats:
        """The cosine of one's `kind` bag with the other's `other` bag, averaged both ways round.

        The diagonal is too low, since it misses the terms that no other portrait has.
        """
        if (kind, other) not in self._products:
            product = self._tables[kind] @ self._tables[other].T
            self._products[kind, other] = (product + product.T) / 2
        return self._products[kind, other]

    def with_neighbours(self, power: int, damping: float) -> Floats:
        """The cosine once each portrait has borrowed words from those that resemble it.

        Two articles that share nothing may each share much with a third.
        """
        itself = np.eye(len(self.portraits), dtype=np.float32)
        others = self.product("whole", "whole") * (1 - itself)
        shares = others**power * (self.match != Match.NONE)
        shares = itself + shares / (shares.sum(axis=1, keepdims=True) + damping)
        products = shares @ (others + itself) @ shares.T
        return products / np.sqrt(np.outer(products.diagonal(), products.diagonal()))

    def likeness(self, kind: str) -> Floats:
        """The cosine of word vectors, which finds "surgeon" close to "consultant"."""
        meanings = np.array([portrait.meanings[kind] for portrait in self.portraits])
        return meanings @ meanings.T

    @cached_property
    def match(self) -> Floats:
        return self._agreements[..., 0]

    @cached_property
    def commonness(self) -> Floats:
        return np.clip(self._agreements[..., 1], _RAREST_NAME, COMMONEST + 1)

    @cached_property
    def age_gaps(self) -> Floats:
        return self.gap(lambda portrait: portrait.profile.born)

    @cached_property
    def callings(self) -> Floats:
        return callings(self.portraits)

    @cached_property
    def prose(self) -> Floats:
        return self.least(lambda portrait: portrait.prose)

    @cached_property
    def brevity(self) -> Floats:
        """0 unless one text is so short that having nothing in common means little."""
        return np.maximum(np.log(_FULL_LENGTH / (1 + self.least(lambda one: one.length))), 0)

    @cached_property
    def _agreements(self) -> Floats:
        forms = {form: at for at, form in enumerate(dict.fromkeys(p.form for p in self.portraits))}
        table = np.array([[agreement(a, b) for b in forms] for a in forms], np.float32)
        at = [forms[portrait.form] for portrait in self.portraits]
        return table[np.ix_(at, at)]

    def paper(self, group: str) -> Floats:
        """One of Fleischman & Hovy's feature groups, with its features along the last axis."""
        if group not in self._groups:
            self._groups[group] = group_features(group, self.portraits, self.hits)
        return self._groups[group]

    @cached_property
    def _tables(self) -> dict[str, Floats]:
        """For each kind of bag, a row of weights for each portrait."""
        words = self._tabulate("whole", "article", "near", "sentence", "description")
        return words | self._tabulate("names", "near_names")

    def _tabulate(self, *kinds: str) -> dict[str, Floats]:
        count = len(self.portraits)
        bags = [portrait.bags[kind] for kind in kinds for portrait in self.portraits]
        rows = np.repeat(np.arange(len(bags)), [len(bag.ids) for bag in bags])
        ids, columns = np.unique(np.concatenate([bag.ids for bag in bags]), return_inverse=True)
        # Most terms belong to one portrait alone, and add nothing to any pair.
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
