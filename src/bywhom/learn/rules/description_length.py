"""How many bits it takes to state a rule set and its mistakes, as Weka's JRip reckons it."""

from dataclasses import dataclass
from math import log2

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float64]  # the last axis holds the positive weight, then the negative

_REDUNDANCY = 0.5  # many conditions say nearly the same, so a rule pays half price


def subset_bits(size: float, chosen: float, share: float) -> float:
    """The bits that pick `chosen` of `size` things, if each is picked with chance `share`."""
    picked = -chosen * log2(share) if share > 0 else 0.0
    return picked - ((size - chosen) * log2(1 - share) if share < 1 else 0.0)


def theory_bits(conditions: int, possible: int) -> float:
    if not conditions:
        return 0.0
    length = log2(conditions) + (2 * log2(log2(conditions)) if conditions > 1 else 0.0)
    return _REDUNDANCY * (length + subset_bits(possible, conditions, conditions / possible))


def exception_bits(
    covered: float, uncovered: float, false_positives: float, misses: float, positive_share: float
) -> float:
    """The larger side's errors are coded at the rate expected of it, the other's at their own."""
    errors = false_positives + misses
    if covered > uncovered:
        covered_rate = positive_share * errors / covered
        uncovered_rate = misses / uncovered if uncovered else 0.0
    else:
        covered_rate = false_positives / covered if covered else 0.0
        uncovered_rate = (1 - positive_share) * errors / uncovered
    return (
        log2(covered + uncovered + 1)
        + subset_bits(covered, false_positives, covered_rate)
        + subset_bits(uncovered, misses, uncovered_rate)
    )


@dataclass(frozen=True)
class Coder:
    """Description lengths on one training set."""

    total: Weights
    possible: int

    def theory(self, conditions: int) -> float:
        return theory_bits(conditions, self.possible)

    def exceptions(self, covered: Weights) -> float:
        (right, wrong), (positives, negatives) = covered.tolist(), self.total.tolist()
        size = positives + negatives
        return exception_bits(
            right + wrong, size - right - wrong, wrong, positives - right, positives / size
        )

    def saving(self, conditions: int, own: Weights, covered: Weights) -> float | None:
        """The bits saved by deleting a rule, or None if it must stay.

        Its `own` part of what is `covered` moves to the uncovered side, with no recount.
        """
        saved = self.exceptions(covered) + self.theory(conditions) - self.exceptions(covered - own)
        return saved if saved >= 0 or mostly_wrong(own) else None


def mostly_wrong(covered: Weights) -> bool:
    return bool(covered[1] >= covered[0])
