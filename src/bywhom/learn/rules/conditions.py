"""The conditions that rules are made of, and the bitsets that record where each one holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bywhom.learn.rules.ruleset import Columns, Condition, Feature, plain

Bits = NDArray[np.uint64]


@dataclass(frozen=True)
class Vocabulary:
    features: tuple[Feature, ...]
    conditions: tuple[Condition, ...]  # in the order of the features, which settles ties
    possible: int  # how many there would be if numbers were not binned; it prices a condition

    @classmethod
    def of(
        cls, tables: Sequence[Columns], features: Sequence[Feature], max_bins: int
    ) -> "Vocabulary":
        conditions: list[Condition] = []
        possible = 0
        for index, feature in enumerate(features):
            if feature.values:
                conditions += [Condition(index, "=", code) for code in range(len(feature.values))]
                possible += len(feature.values)
            else:
                column = np.concatenate([table[index] for table in tables])
                values = np.unique(column)
                values = values[~np.isnan(values)]
                conditions += _thresholds(index, values, column, max_bins)
                possible += 2 * len(values)
        return cls(tuple(features), tuple(conditions), possible)


def _thresholds(
    feature: int, values: NDArray[Any], column: NDArray[Any], max_bins: int
) -> list[Condition]:
    """Both tests at each cut between bins. Every threshold is a value that was observed."""
    cuts = np.arange(len(values) - 1)
    if len(values) > max_bins:
        cuts = _cuts(values, column, max_bins)
    return [
        condition
        for cut in cuts
        for condition in (
            Condition(feature, "<=", plain(values[cut])),
            Condition(feature, ">=", plain(values[cut + 1])),
        )
    ]


def _cuts(values: NDArray[Any], column: NDArray[Any], max_bins: int) -> NDArray[np.intp]:
    """Half of the bins hold equal shares of the examples. The rest narrow towards both ends,
    where a rare class often lies: among all pairs of phrases, few are a sentence apart."""
    shares = np.linspace(0, 1, max_bins // 2 + 1)[1:-1]
    even = np.searchsorted(values, np.nanquantile(column, shares, method="lower"))
    steps = np.geomspace(1, len(values) / 2, max_bins // 4).astype(np.intp)
    cuts = np.unique(np.concatenate([even, steps - 1, len(values) - 1 - steps]))
    return cuts[cuts < len(values) - 1]


def pack(flags: NDArray[np.bool_]) -> Bits:
    """The last axis as bits, 64 to a word, padded with zeros."""
    packed = np.packbits(flags, axis=-1, bitorder="little")
    if spare := -packed.shape[-1] % 8:
        packed = np.concatenate([packed, np.zeros((*packed.shape[:-1], spare), np.uint8)], axis=-1)
    return packed.view(np.uint64)


def unpack(bits: Bits) -> NDArray[np.bool_]:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(np.bool_)
