"""RIPPER's examples: independent rows, one bit each, so that a count is a count of bits."""

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.rules.conditions import Bits, Vocabulary, pack, unpack
from bywhom.learn.rules.ruleset import Columns
from bywhom.learn.rules.search import Counts


class Rows:
    """A part of these examples is a bitset of rows."""

    replaces_in_context = False

    def __init__(self, vocabulary: Vocabulary, columns: Columns, positive: NDArray[np.bool_]):
        self.vocabulary = vocabulary
        self.everything = self.whole = pack(np.ones_like(positive))
        self.holds = np.empty((len(vocabulary.conditions), len(self.whole)), np.uint64)
        for row, condition in enumerate(vocabulary.conditions):
            self.holds[row] = pack(condition.holds(columns[condition.feature]))
        self._positive = pack(positive)

    def split(self, fired: Bits, folds: int, rng: np.random.Generator) -> tuple[Bits, Bits]:
        """Divide the rows that are left, with each class shared out in proportion."""
        left = self.whole & ~fired
        held_out = np.zeros(64 * len(left), bool)
        for members in (left & self._positive, left & ~self._positive):
            rows = np.flatnonzero(unpack(members))
            held_out[rng.choice(rows, len(rows) // folds, replace=False, shuffle=False)] = True
        pruning = pack(held_out)
        return left & ~pruning, pruning

    def size(self, part: Bits) -> Counts:
        return self.count(part, part)

    def count(self, fired: Bits, part: Bits) -> Counts:
        return _count_within(fired[np.newaxis], part, self._positive)[0]

    def count_additions(self, fired: Bits, rule: Bits, part: Bits) -> Counts:
        return _count_within(self.holds, rule & part & ~fired, self._positive)


def _count_within(sets: Bits, mask: Bits, positive: Bits) -> Counts:
    """The positives and negatives of each set that lie within the mask."""
    counts = np.empty((len(sets), 2), np.int64)
    for column, members in enumerate((mask & positive, mask & ~positive)):
        live = np.flatnonzero(members)  # a rule of a few conditions leaves most words empty
        counts[:, column] = np.bitwise_count(sets.take(live, axis=1) & members[live]).sum(axis=1)
    return counts
