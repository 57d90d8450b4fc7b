"""Which pairs of an article's markables are compared, and their attributes as arrays."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.token_records import Phrase
from bywhom.language.parse import Parse
from bywhom.papers.stoyanov_cardie.pairwise.aliases import find_aliases
from bywhom.papers.stoyanov_cardie.pairwise.closure import close
from bywhom.papers.stoyanov_cardie.pairwise.markables import Markable, describe
from bywhom.papers.stoyanov_cardie.pairwise.resolvers import link_by_rule, resolve_pronouns

WINDOW = 200  # markables, or some 650 words; it keeps the number of pairs linear in the length

Flags = NDArray[np.bool_]
Indices = NDArray[np.int32]


class Markables:
    """An article's markables, and what is worked out once for all of their pairs."""

    def __init__(self, parse: Parse, phrases: Sequence[Phrase]) -> None:
        self.parse = parse
        self.items, self.of_phrase = describe(parse, phrases)
        self._columns: dict[str, NDArray[Any]] = {}

    def __len__(self) -> int:
        return len(self.items)

    def column(self, attribute: str) -> NDArray[Any]:
        """Strings become numbers, with 0 for the empty string."""
        if attribute not in self._columns:
            values = [getattr(markable, attribute) for markable in self.items]
            if isinstance(values[0], str):
                codes = {"": 0}
                values = [codes.setdefault(value, len(codes)) for value in values]
            self._columns[attribute] = np.array(
                values, bool if type(values[0]) is bool else np.int32
            )
        return self._columns[attribute]

    @cached_property
    def aliases(self) -> set[tuple[str, str]]:
        return find_aliases(self.items)

    @cached_property
    def antecedents(self) -> list[int]:
        return resolve_pronouns(self.parse, self.items)

    @cached_property
    def rule_links(self) -> NDArray[np.int64]:
        return link_by_rule(self.items, self.aliases, self.antecedents)

    @cached_property
    def rule_clusters(self) -> Indices:
        return close(len(self), self.rule_links)

    def pairs(self, members: NDArray[np.integer] | None = None, window: int = WINDOW) -> "Pairs":
        """Each member with those in the window before it, and with its latest like beyond that.

        So a surname still meets the full name, however long ago it was given.
        """
        members = np.arange(len(self)) if members is None else members
        links = [within(len(members), window)]
        if len(members) > window:
            far = np.hstack(
                [_latest(k[members]) for k in (self.column("string"), self.rule_clusters)]
            )
            links.append(np.unique(far[:, far[1] - far[0] > window], axis=1))
        return Pairs(self, members[np.hstack(links)])


def within(size: int, window: int) -> NDArray[np.int64]:
    """All pairs at most `window` apart, as two rows, ordered by the second and then the first."""
    counts = np.minimum(np.arange(size), window)
    second = np.repeat(np.arange(size), counts)
    distance = np.repeat(np.cumsum(counts), counts) - np.arange(len(second))
    return np.stack([second - distance, second])


def _latest(keys: Indices) -> NDArray[np.int64]:
    """Each item and the one before it with the same key."""
    order = np.argsort(keys, kind="stable")
    return np.stack([order[:-1], order[1:]])[:, keys[order[:-1]] == keys[order[1:]]]


class Pairs:
    """Pairs of markables. The first of each comes before the second."""

    def __init__(self, markables: Markables, indices: NDArray[np.integer]) -> None:
        self.markables, self.indices = markables, indices
        self._gathered: dict[str, NDArray[Any]] = {}

    def __len__(self) -> int:
        return self.indices.shape[1]

    def __getitem__(self, attribute: str) -> NDArray[Any]:
        """Two rows: the attribute of each pair's first markable, and of its second."""
        if attribute not in self._gathered:
            self._gathered[attribute] = self.markables.column(attribute).take(self.indices)
        return self._gathered[attribute]

    def both(self, attribute: str) -> Flags:
        return self[attribute][0] & self[attribute][1]

    def either(self, attribute: str) -> Flags:
        return self[attribute][0] | self[attribute][1]

    def same(self, attribute: str) -> Flags:
        return self[attribute][0] == self[attribute][1]

    def points(self, attribute: str) -> Flags:
        """Whether this attribute of one of the two is the other's head."""
        (first, second), (first_head, second_head) = self[attribute], self["head"]
        return (first == second_head) | (second == first_head)

    def test(self, among: Flags, check: Callable[[Markable, Markable], bool]) -> Flags:
        """A check in plain Python, so only `among` the few pairs that could pass it."""
        items, passed = self.markables.items, np.zeros(len(self), bool)
        first, second = self.indices[:, among].tolist()
        passed[among] = [check(items[a], items[b]) for a, b in zip(first, second, strict=True)]
        return passed

    @cached_property
    def share_a_word(self) -> Flags:
        # Each word sets one of 64 bits, which rules out most pairs without a look at their words.
        bits: dict[str, int] = {}
        signatures = [
            sum({bits.setdefault(word, 1 << len(bits) % 64) for word in markable.words})
            for markable in self.markables.items
        ]
        first, second = np.array(signatures, np.uint64).take(self.indices)
        return self.test(first & second > 0, lambda a, b: not set(a.words).isdisjoint(b.words))
