"""Scores for clusterings, and paired tests of whether two systems' scores differ.

A clustering is one label per item. To pool several documents, put the document in each label.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import fsum
from typing import NamedTuple


class Score(NamedTuple):
    precision: float
    recall: float

    @classmethod
    def from_counts(cls, right: float, found: float, wanted: float) -> "Score":
        return cls(ratio(right, found), ratio(right, wanted))

    @property
    def f1(self) -> float:
        return ratio(2 * self.precision * self.recall, self.precision + self.recall)


def ratio(part: float, whole: float) -> float:
    """A share, which is 0 if there is nothing to take it of."""
    return part / whole if whole else 0.0


def b_cubed(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> Score:
    """Bagga & Baldwin's B³: how pure and how complete each item's cluster is, on average."""
    shared = Counter(zip(gold, predicted, strict=True))
    wanted, found = Counter(gold), Counter(predicted)
    precision = fsum(n * n / found[cluster] for (_, cluster), n in shared.items())
    recall = fsum(n * n / wanted[chain] for (chain, _), n in shared.items())
    return Score(ratio(precision, len(gold)), ratio(recall, len(gold)))


def pairwise(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> Score:
    """Precision and recall over the pairs of items that share a cluster."""
    both = list(zip(gold, predicted, strict=True))
    return Score.from_counts(_links(both), _links(predicted), _links(gold))


def _links(labels: Sequence[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-tailed p-value for two systems' scores on the same items."""
    from scipy.stats import ttest_1samp  # importing scipy.stats takes half a second

    gaps = _gaps(first, second)
    if len(gaps) < 2 or not any(gaps):
        return 1.0
    if len(set(gaps)) == 1:  # no variance, so t is infinite
        return 0.0
    return float(ttest_1samp(gaps, 0.0).pvalue)


def wilcoxon_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-tailed p-value of the signed-rank test. Items that score the same are left out."""
    from scipy.stats import wilcoxon

    gaps = [gap for gap in _gaps(first, second) if gap]
    return float(wilcoxon(gaps).pvalue) if gaps else 1.0


def _gaps(first: Sequence[float], second: Sequence[float]) -> list[float]:
    # Rounded, so that floating-point noise neither makes a difference nor breaks a tie of ranks.
    return [round(a - b, 12) for a, b in zip(first, second, strict=True)]
