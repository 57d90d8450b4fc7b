"""The evidence that two clusters are one person.

An average over pairs misses two things. One good link is enough to join the halves of a career.
And one job after another is no sign of two people, while two at once is.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from bywhom.link.pair_features import rarity
from bywhom.link.pairs import Pairs, as_story
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats

_SUREST = 12.0  # in log odds
_LARGEST = 80  # bigger clusters count as this big: the labelled corpora have none
_PLENTY, _CLEAR = 20, 8.0  # stories, and log odds, beyond which more says no more
_MOST_DESCRIBED = 10
_FAINTEST = 0.003  # a mean cosine below this is as good as none
_SEASON = 100  # days


class ClusterPairs:
    """Comparisons between every two of some clusters, each given as indices into `pairs`."""

    def __init__(
        self,
        pairs: Pairs,
        odds: Floats,
        clusters: Sequence[Sequence[int]],
        sizes: Sequence[int],
        stories: int,
    ) -> None:
        """`stories` counts all that have the name."""
        self.pairs, self.stories = pairs, stories
        self.odds = odds.clip(-_SUREST, _SUREST)
        self.sizes = np.array(sizes, float)
        self._order = np.concatenate(clusters)
        self._counts = np.array([len(cluster) for cluster in clusters])
        self._starts = np.cumsum(self._counts) - self._counts

    def table(self, names: Sequence[str]) -> Floats:
        """With the features along the last axis."""
        shape = len(self.sizes), len(self.sizes)
        return np.dstack([np.broadcast_to(FEATURES[name].compute(self), shape) for name in names])

    def over(self, reduce: np.ufunc, rows: Floats) -> Floats:
        """From a row for each sighting to one for each cluster."""
        return reduce.reduceat(rows[self._order], self._starts)

    def mean(self, matrix: Floats) -> Floats:
        sums = self.over(np.add, self.over(np.add, matrix).T)
        return sums / np.outer(self._counts, self._counts)

    def pooled(self, cosines: Floats) -> Floats:
        """The cosines of the clusters' sums, from those of their members."""
        norms = np.sqrt(np.maximum((means := self.mean(cosines)).diagonal(), 1e-9))
        return means / np.outer(norms, norms)

    def within(self, matrix: Floats, alone: float) -> Floats:
        """The mean between each cluster's own members, or `alone` if it has only one."""
        means, counts = self.mean(matrix - np.diag(matrix.diagonal())).diagonal(), self._counts
        return np.where(counts > 1, means * counts / np.maximum(counts - 1, 1), alone)

    @cached_property
    def best_links(self) -> Floats:
        """Of each sighting, to each cluster."""
        return self.over(np.maximum, self.odds).T

    @cached_property
    def cover(self) -> Floats:
        """Each member's best link to the other cluster, averaged over the members."""
        return self.over(np.add, self.best_links) / self._counts[:, None]

    @cached_property
    def days_at_once(self) -> Floats:
        """How long both are in the news; negative if one follows the other, 0 if undated."""
        days = self.pairs.each(lambda one: one.day)
        first, last = self.over(np.fmin, days), self.over(np.fmax, days)
        return np.nan_to_num(_lesser(last) - _greater(first))


class Feature(NamedTuple):
    theme: str
    direction: int  # as for pairs
    compute: Callable[[ClusterPairs], ArrayLike]


def _lesser(values: Floats) -> Floats:
    return np.minimum.outer(values.ravel(), values.ravel())


def _greater(values: Floats) -> Floats:
    return np.maximum.outer(values.ravel(), values.ravel())


def _gap(c: ClusterPairs) -> Floats:
    """How much more alike a cluster's own members are."""
    return np.maximum(_greater(c.within(c.odds, -np.inf)) - c.mean(c.odds), 0)


def _repeated_evidence(c: ClusterPairs) -> Floats:
    """The more stories each side has, the more their passages weigh against the name."""
    return np.log(_lesser(c.sizes).clip(max=_PLENTY)) * c.mean(
        c.pairs.evidence.clip(-_CLEAR, _CLEAR)
    )


def _pooled(kind: str) -> Feature:
    def cosine(c: ClusterPairs) -> Floats:
        product = c.pairs.product(kind, kind).copy()
        np.fill_diagonal(product, [len(one.bags[kind].ids) > 0 for one in c.pairs.sightings])
        return np.sqrt(c.pooled(product))

    return Feature("links", 1, cosine)


def _described(c: ClusterPairs) -> Floats:
    described = c.over(np.add, c.pairs.each(lambda one: bool(one.profile.heads)))
    return np.log1p(_lesser(described.clip(max=_MOST_DESCRIBED)))


def _steady_descriptions(c: ClusterPairs) -> Floats:
    return _lesser(np.sqrt(c.within(c.pairs.product("description", "description"), 0)))


def _in_passing(c: ClusterPairs) -> Floats:
    passing = c.over(np.minimum, c.pairs.each(lambda one: one.is_in_passing))
    are_alike = c.mean((c.pairs.match >= Match.VARIANT).astype(np.float32)) > 0
    return (_greater(passing) + _lesser(passing) / 2) * are_alike * as_story(c.mean(c.pairs.prose))


TRAINED = {
    "mean_link": Feature("links", 1, lambda c: logit(c.mean(expit(c.odds)))),
    "best_link": Feature("links", 1, lambda c: c.over(np.maximum, c.best_links)),
    "better_cover": Feature("links", 1, lambda c: np.maximum(c.cover, c.cover.T)),
    "worse_cover": Feature("links", 1, lambda c: np.minimum(c.cover, c.cover.T)),
    "repeated_evidence": Feature("links", 1, _repeated_evidence),
    "pooled_passages": Feature("links", 1, lambda c: c.pooled(c.pairs.cosines)),
    **{f"pooled_{kind}": _pooled(kind) for kind in ("whole", "near_names")},
    "gap": Feature("gap", -1, _gap),
    "at_once": Feature("career", -1, lambda c: np.log1p(c.days_at_once.clip(0) / _SEASON)),
    "in_turn": Feature("career", 1, lambda c: (c.days_at_once < 0) & (_lesser(c.sizes) > 1)),
    "smaller_size": Feature("crowd", 0, lambda c: np.log(_lesser(c.sizes).clip(max=_LARGEST))),
    "larger_size": Feature("crowd", 0, lambda c: np.log(_greater(c.sizes).clip(max=_LARGEST))),
    "share_of_name": Feature(
        "crowd", 1, lambda c: np.log(np.add.outer(c.sizes, c.sizes) / c.stories)
    ),
    "commonness": Feature("name", 0, lambda c: c.mean(c.pairs.commonness)),
    "rare_name": Feature("name", 0, lambda c: c.mean(rarity(c.pairs))),
    "dated": Feature("text", 0, lambda c: c.mean(c.pairs.both(lambda one: one.day))),
    "prose": Feature("text", 0, lambda c: c.mean(c.pairs.prose)),
    "brevity": Feature("text", 0, lambda c: c.mean(c.pairs.brevity)),
}
_OF_EARLIER_MODELS = {
    **{f"pooled_{kind}": _pooled(kind) for kind in ("description", "near")},
    "mean_near_names": Feature(
        "links",
        1,
        lambda c: np.log(c.mean(c.pairs.product("near_names", "near_names")) + _FAINTEST),
    ),
    "described": Feature("description", 0, _described),
    "steady_descriptions": Feature("description", -1, _steady_descriptions),
    "in_passing": Feature("passing", 1, _in_passing),
}
FEATURES = TRAINED | _OF_EARLIER_MODELS
