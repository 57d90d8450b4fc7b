"""Scores in percent, with 95% intervals from a bootstrap over names.

The records and pairs of one name are not independent, so a name is drawn whole.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.stats import rankdata

from bywhom.papers.fleischman_hovy.data import Flags, Floats, Name, Pairs
from bywhom.papers.fleischman_hovy.pair_model import Answers

Row = dict[str, Any]

_RESAMPLES = 2000
_RANKS = 300  # for speed, probabilities are ranked only so finely


def pair_scores(pairs: Pairs, answers: Answers) -> Row:
    """Accuracy beside the majority answer, and how well the probabilities rank the pairs."""
    _, names = np.unique(pairs.names, return_inverse=True)
    draws = _draws(names.max() + 1)

    def share(right: Floats) -> Floats:
        totals = draws @ np.bincount(names, pairs.weights)
        return draws @ np.bincount(names, pairs.weights * right) / totals

    majority = share(1.0 * (pairs.same == (pairs.share_same >= 0.5)))
    model = share((answers.same == pairs.same).mean(axis=0))
    areas = [_auc(pairs, row, names, draws) for row in answers.probabilities]
    return {
        "majority": percent(majority[0]),
        "accuracy": percent(model[0]),
        "gain": _interval(model - majority, sign="+"),
        "AUC": _interval(np.mean(areas, axis=0)),
    }


def cluster_scores(names: Sequence[Name], accuracies: Mapping[str, Floats], chosen: Flags) -> Row:
    """Each name counts by its records. The gains are those of the last method over each other."""
    sizes = np.array([len(name.instances) for name in names])[chosen]
    weights = _draws(len(sizes)) * sizes
    means = {label: weights @ own[chosen] / weights.sum(1) for label, own in accuracies.items()}
    *baselines, last = means
    return {
        "names": len(sizes),
        "records": int(sizes.sum()),
        **{method: percent(mean[0]) for method, mean in means.items()},
        **{f"gain over {b}": _interval(means[last] - means[b], sign="+") for b in baselines},
    }


def percent(share: float) -> float:
    return round(100 * float(share), 1)


def _draws(names: int) -> Floats:
    """How often each name is drawn in each resample. The first row is the data itself."""
    counts = np.random.default_rng(0).multinomial(names, np.full(names, 1 / names), _RESAMPLES)
    return np.vstack([np.ones(names), counts])


def _interval(shares: Floats, sign: str = "") -> str:
    low, high = np.nanpercentile(shares[1:], [2.5, 97.5])
    own, low, high = (f"{percent(share) + 0.0:{sign}.1f}" for share in (shares[0], low, high))
    return own if low == high else f"{own} ({low} to {high})"  # one name gives no interval


def _auc(pairs: Pairs, probabilities: Floats, names: NDArray[np.intp], draws: Floats) -> Floats:
    """For every resample at once: the chance that a pair of one person outranks a pair of two."""
    ranks = rankdata(probabilities, "min").astype(int) * _RANKS // len(probabilities)
    one, two = (
        draws @ csr_array((pairs.weights * kind, (names, ranks)))
        for kind in (pairs.same, ~pairs.same)
    )
    outranked = (one * (two.cumsum(axis=1) - two / 2)).sum(axis=1)
    with np.errstate(invalid="ignore"):  # a resample may hold no shared name
        return outranked / (one.sum(axis=1) * two.sum(axis=1))
