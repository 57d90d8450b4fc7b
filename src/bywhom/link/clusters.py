"""Clusters of sightings, and one round of joining them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from bywhom.language.census import given_name_frequency, surname_frequency
from bywhom.language.names import GENDERS
from bywhom.learn.clustering import agglomerate
from bywhom.link.cluster_features import ClusterPairs
from bywhom.link.model import NamesakesModel
from bywhom.link.pair_features import AGE_SLACK, ceilings
from bywhom.link.pairs import Pairs
from bywhom.link.sightings import MOST_EXEMPLARS, Hits, Place, Sighting
from bywhom.link.variants import Match
from bywhom.link.vocabulary import Floats
from bywhom.link.weighting import weigh

_MOST_FORMS = 6
_SURE_SHARE = 0.75  # of the odds of all who bear a name, for it to mean one of them by itself
_POPULATION = 1000  # of a story: the people whom it might name without introducing them
NEVER = -1e200  # a score that stays below any threshold, however often it is averaged

Part = list[int]  # some of a round's clusters


@dataclass(eq=False)
class Cluster:
    """One person, so far."""

    exemplars: list[Sighting]
    size: int = 1  # in stories
    members: dict[Place, float] = field(default_factory=dict)
    known: list[str] = field(default_factory=list)
    fixed: bool = False
    # Of a lone name that has joined nobody: it may be someone's whose full name is known, and is
    # ambiguous if the evidence fits several of them.
    has_bearer: bool = False
    ambiguous: bool = False
    rival: tuple[Place, float] | None = None
    sketch: Floats | None = None  # of the exemplars, once it has been needed


def _strangers(word: str) -> float:
    """The weight of all those with this name whom the archive does not know, in stories."""
    return 1 + _POPULATION * max(surname_frequency(word), given_name_frequency(word))


class Round:
    """A few hundred clusters at most, with every pair of their exemplars scored."""

    def __init__(self, clusters: Sequence[Cluster], hits: Hits, model: NamesakesModel) -> None:
        self.clusters = clusters
        self.model = model
        self.sightings = [sighting for cluster in clusters for sighting in cluster.exemplars]
        weighted = [weigh(one, model.vocabulary) for one in self.sightings]
        self.pairs = Pairs(weighted, hits, model.vocabulary)
        self._odds = model.log_odds(self.pairs)
        counts = [len(cluster.exemplars) for cluster in clusters]
        self._owners = np.repeat(np.arange(len(clusters)), counts)
        self._rows = np.split(np.arange(len(self.sightings)), np.cumsum(counts)[:-1])
        self._holds = np.eye(len(clusters), dtype=np.float32)[self._owners].T
        self._apart = self._find_apart()
        self._certainty = np.ones(len(clusters))

    def link(self, others: int = 0) -> list[Cluster]:
        """Join the clusters that are one person. `others` counts the stories of those left out."""
        parts = self._agglomerate()
        stories = others + sum(map(self._size, parts))
        while True:
            chances = self.chances(parts, stories)
            best = chances.argmax(axis=1)
            # Every two that are each other's likeliest are joined at once, which saves many passes.
            mutual = [
                (at, other) for at, other in enumerate(best) if at < other and best[other] == at
            ]
            joins = [pair for pair in mutual if chances[pair] > self.model.cluster_threshold]
            if not joins:
                return self._finish(parts, chances)
            for first, second in joins:
                smaller = min(parts[second], parts[first], key=self._size)
                self._doubt(smaller, chances[first, second])
                parts[first], parts[second] = parts[first] + parts[second], []
            parts = [part for part in parts if part]

    def attach(self, named: int) -> list[Cluster]:
        """Join lone names to people with full names, who are the first `named` clusters.

        Each goes to one person or to nobody, so it never bridges two. A person weighs by their
        number of stories, and by how well the subject and the date fit.
        """
        parts = [[at] for at in range(len(self.clusters))]
        sizes = np.array([cluster.size for cluster in self.clusters[:named]])
        chances = self.chances(parts, int(sizes.sum()) + 1)
        is_possible = (chances > 0) & (self._mean(np.isfinite(ceilings(self.pairs)) * 1.0) < 0.5)
        odds = np.exp(self._mean(self._odds)) * is_possible
        for lone, cluster in enumerate(self.clusters[named:], named):
            weights = sizes * odds[lone, :named]
            shares = weights / (weights.sum() + _strangers(cluster.exemplars[0].name))
            cluster.has_bearer = bool(shares.any())
            best = int(shares.argmax())
            is_taken = cluster.fixed and any(self.clusters[at].fixed for at in parts[best])
            if shares[best] > _SURE_SHARE and not is_taken:
                self._doubt([lone], shares[best])
                parts[best].append(parts[lone].pop())
            else:
                cluster.ambiguous = bool(shares.sum() > 0.5)
        chances[:named, :named] = chances[named:, named:] = 0
        kept = [at for at, part in enumerate(parts) if part]
        return self._finish([parts[at] for at in kept], chances[np.ix_(kept, kept)])

    def _agglomerate(self) -> list[Part]:
        """The paper's clustering, in which each cluster so far is a leaf."""
        chances = np.where(self._apart, NEVER, self._mean(expit(self._odds)).astype(float))
        labels = agglomerate(chances, self.model.pair_threshold)
        parts = [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]
        np.fill_diagonal(chances, 0)
        for part in parts:
            if len(part) > 1:
                self._certainty[part] = chances[np.ix_(part, part)].max(axis=1)
        return parts

    def table(self, parts: Sequence[Part], stories: int) -> NDArray[np.floating]:
        rows = [self._exemplar_rows(part) for part in parts]
        sizes = [self._size(part) for part in parts]
        clusters = ClusterPairs(self.pairs, self._odds, rows, sizes, stories)
        return clusters.table(self.model.clusters.features)

    def chances(self, parts: Sequence[Part], stories: int) -> NDArray[np.floating]:
        """That each two parts are one person; 0 for those that may not be joined."""
        if len(parts) == 1:
            return np.zeros((1, 1))
        chances = self.model.clusters.probabilities(self.table(parts, stories))
        order, starts = np.concatenate(parts), np.cumsum([0, *map(len, parts[:-1])])
        apart = np.logical_or.reduceat(self._apart[order], starts)
        chances[np.logical_or.reduceat(apart[:, order], starts, axis=1)] = 0
        holds = np.array([self._holds[part].sum(axis=0) for part in parts])
        for veto in (self._differ_in_age, self._differ_in_pronoun, self._match_only_loosely):
            chances[veto(holds)] = 0
        np.fill_diagonal(chances, 0)
        return chances

    def _differ_in_age(self, holds: Floats) -> NDArray[np.bool_]:
        """No age of one part fits any of the other's. A stray one among many is ignored."""
        gaps = self.pairs.age_gaps
        aged = np.flatnonzero(gaps.diagonal() == 0)
        if len(aged) < 2:
            return np.zeros((len(holds), len(holds)), bool)
        shares = holds[:, aged].sum(axis=1) / holds.sum(axis=1)
        agree = holds[:, aged] @ (gaps[np.ix_(aged, aged)] <= AGE_SLACK) @ holds[:, aged].T > 0
        return ~agree & (np.outer(shares, shares) > 0) & (np.maximum.outer(shares, shares) > 1 / 3)

    def _differ_in_pronoun(self, holds: Floats) -> NDArray[np.bool_]:
        """One part is steadily "he" and the other "she". One pronoun may be someone else's."""
        he, she = (
            holds[:, [one.profile.gender == gender for one in self.pairs.sightings]].sum(axis=1)
            for gender in GENDERS
        )
        differ = np.outer(he > 1 + 3 * she, she > 1 + 3 * he)
        return differ | differ.T

    def _match_only_loosely(self, holds: Floats) -> NDArray[np.bool_]:
        if not (loose := self.pairs.match == Match.LOOSE).any():
            return np.zeros((len(holds), len(holds)), bool)
        alike = self.pairs.match >= Match.VARIANT
        return (holds @ loose @ holds.T > 0) & (holds @ alike @ holds.T == 0)

    def _find_apart(self) -> NDArray[np.bool_]:
        """The clusters that may never be joined: both are fixed, or their names conflict."""
        fixed = np.array([cluster.fixed for cluster in self.clusters])
        apart = np.outer(fixed, fixed)
        if (conflicts := self.pairs.match == Match.NONE).any():
            # A correction can put conflicting names together. Each of them still belongs there.
            forms = np.array([one.form for one in self.pairs.sightings])
            has_form = self._holds @ (forms[:, None] == forms).all(axis=2) > 0
            lacks = ~has_form @ self._holds.T > 0
            apart |= (self._holds @ conflicts @ self._holds.T > 0) & lacks & lacks.T
        np.fill_diagonal(apart, False)
        return apart

    def _mean(self, matrix: Floats) -> Floats:
        """From pairs of exemplars to pairs of clusters."""
        shares = self._holds / self._holds.sum(axis=1, keepdims=True)
        return shares @ matrix @ shares.T

    def _size(self, part: Part) -> int:
        return sum(self.clusters[at].size for at in part)

    def _exemplar_rows(self, part: Part) -> list[int]:
        return [row for at in part for row in self._rows[at].tolist()]

    def _doubt(self, part: Part, chance: float) -> None:
        self._certainty[part] = np.minimum(self._certainty[part], chance)

    def _finish(self, parts: Sequence[Part], chances: NDArray[np.floating]) -> list[Cluster]:
        joined = [self._join(part) for part in parts]
        for cluster, row in zip(joined, chances, strict=True):
            if (chance := float(row.max())) > (cluster.rival[1] if cluster.rival else 0):
                cluster.rival = joined[row.argmax()].exemplars[0].place, chance
        return joined

    def _join(self, part: Part) -> Cluster:
        """The largest cluster takes in the rest, so that a famous name's members stay in place."""
        host, *guests = sorted(part, key=lambda at: -self.clusters[at].size)
        cluster = self.clusters[host]
        if not guests:
            return cluster
        exemplars = self._choose_exemplars(self._exemplar_rows(part))
        for at in guests if cluster.size > 1 else part:
            for place, chance in self.clusters[at].members.items():
                cluster.members[place] = min(chance, float(self._certainty[at]))
        for guest in (self.clusters[at] for at in guests):
            cluster.size += guest.size
            cluster.known += guest.known
            cluster.fixed |= guest.fixed
            cluster.has_bearer |= guest.has_bearer
        cluster.exemplars, cluster.sketch = exemplars, None
        return cluster

    def _choose_exemplars(self, rows: list[int]) -> list[Sighting]:
        """One for each form of the name, then those that best stand for the rest."""
        sightings = self.pairs.sightings
        rows = [row for row in rows if sightings[row].form.name.is_full] or rows
        if len(rows) <= MOST_EXEMPLARS:
            return [self.sightings[row] for row in rows]
        owners = [self.clusters[owner] for owner in self._owners[rows]]
        weights = np.array([owner.size / len(owner.exemplars) for owner in owners])
        likeness = self._odds[np.ix_(rows, rows)]
        np.fill_diagonal(likeness, likeness.max(axis=1))
        forms = [sightings[row].form for row in rows]
        usual = [form for form, _ in Counter(forms).most_common()]
        # A sighting beside "Jr." is all that keeps a father from his son, so it comes first.
        wanted = sorted(usual, key=lambda form: not form.not_suffix)[:_MOST_FORMS]
        covered, chosen = likeness.min(axis=0), list[int]()
        for form in [*wanted, *[None] * (MOST_EXEMPLARS - len(wanted))]:
            gains = np.maximum(likeness - covered, 0) @ weights
            gains[chosen + [at for at, own in enumerate(forms) if form and own != form]] = -1
            chosen.append(int(gains.argmax()))
            covered = np.maximum(covered, likeness[chosen[-1]])
        return [self.sightings[rows[at]] for at in chosen]
