"""From the model's scores for antecedents to each cluster's chain, and the probability of it.

A pronoun may point to a name directly, or to another pronoun that points to it. The chances of
all such routes are added up, so the answer is the likeliest chain, not just the likeliest link.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bywhom.analyse.coreference.aliases import could_be_one
from bywhom.analyse.coreference.antecedent_features import FEATURES, Features
from bywhom.analyse.coreference.antecedents import Pairs
from bywhom.analyse.coreference.chains import Grouping
from bywhom.analyse.coreference.sieves import Cluster, Discourse
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.trees import Chooser, Floats, softmax
from bywhom.model_files import Manifest, loading, read_manifest

LEARNER = "trees"

_NEGLIGIBLE = 0.004
_GENDER_WEIGHT = 8.0  # how much each "she" in a chain counts against adding a "he"


@dataclass(frozen=True)
class Ranker:
    choosers: Mapping[str, Chooser]
    features: Mapping[str, tuple[str, ...]]

    def group(self, discourse: Discourse) -> Grouping:
        features, beliefs = Features(discourse), Beliefs(discourse)
        for part, pairs in features.pairs.items():
            if chooser := self.choosers.get(part):
                scores = chooser.scores(features.rows(part, self.features[part]))
                beliefs.update(pairs, softmax(scores, pairs.choice_of))
        return beliefs.grouping()

    def save(self, folder: Path) -> None:
        Manifest("sources", LEARNER, PIPELINE, self.features, {}).save(folder)
        for part, chooser in self.choosers.items():
            chooser.save(folder / f"{part}.txt.gz")

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        known = {name for names in FEATURES.values() for name in names}
        manifest = read_manifest(folder, "sources", PIPELINE, known)
        with loading(folder):
            features = {part: tuple(names) for part, names in manifest.features.items()}
            return cls(
                {part: Chooser.load(folder / f"{part}.txt.gz") for part in features}, features
            )


class Beliefs:
    """For each cluster, the probability of each cluster that its chain may have begun with."""

    def __init__(self, discourse: Discourse) -> None:
        self.referents, self.cluster_of = discourse.referents, discourse.cluster_of
        self.clusters = discourse.clusters
        self.origins: list[dict[int, float]] = [{cluster.index: 1.0} for cluster in self.clusters]
        self.groups = [cluster.index for cluster in self.clusters]
        # For each group, the anchors of those of its clusters that have a name.
        self.names = [
            [cluster.anchor] if cluster.anchor.is_name else [] for cluster in self.clusters
        ]
        # For each origin, how many clusters of either gender it is expected to have drawn.
        self.genders: dict[tuple[int, str], float] = defaultdict(float)

    def update(self, pairs: Pairs, shares: Floats) -> None:
        rows = zip(pairs.anaphors.tolist(), pairs.candidates.tolist(), shares.tolist(), strict=True)
        for anaphor, options in groupby(rows, key=lambda row: row[0]):
            self._place(self.cluster_of[anaphor], [(self.cluster_of[c], p) for _, c, p in options])

    def _place(self, cluster: Cluster, options: list[tuple[Cluster, float]]) -> None:
        belief: dict[int, float] = defaultdict(float)
        belief[cluster.index] = max(1 - sum(share for _, share in options), 1e-6)
        for other, share in options:
            if share > _NEGLIGIBLE:
                for origin, chance in self.origins[other.index].items():
                    belief[origin] += share * chance
        if cluster.anchor.is_name or cluster.gender:
            for origin in belief:
                belief[origin] *= self._fit(cluster, self.clusters[origin])
        total = sum(belief.values())
        self.origins[cluster.index] = {
            o: p / total for o, p in belief.items() if p > _NEGLIGIBLE * total
        }
        by_group: dict[int, float] = defaultdict(float)
        for origin, chance in self.origins[cluster.index].items():
            by_group[self.groups[origin]] += chance
            if cluster.gender:
                self.genders[origin, cluster.gender] += chance**2
        group = self.groups[cluster.index] = max(by_group, key=by_group.__getitem__)
        if cluster.anchor.is_name and group != cluster.index:
            self.names[group].append(cluster.anchor)

    def _fit(self, cluster: Cluster, origin: Cluster) -> float:
        if origin is cluster:
            return 1.0
        if cluster.anchor.is_name:
            group = self.groups[origin.index]
            fits = (could_be_one(cluster.anchor, name) for name in self.names[group])
            return float(self.clusters[group].person is None and all(fits))
        return self._gender_fit(cluster, origin)

    def _gender_fit(self, cluster: Cluster, origin: Cluster) -> float:
        """A chain that has been "she" is unlikely to go on as "he"."""
        if cluster.gender is None:
            return 1.0
        if origin.gender:
            return float(origin.gender == cluster.gender)
        same = self.genders[origin.index, cluster.gender]
        other = self.genders[origin.index, "she" if cluster.gender == "he" else "he"]
        return min(1.0, (1 + _GENDER_WEIGHT * same) / (1 + _GENDER_WEIGHT * other))

    def grouping(self) -> Grouping:
        groups, certainty = [], []
        for referent, cluster in zip(self.referents, self.cluster_of, strict=True):
            group = self.groups[cluster.index]
            # A cluster that begins a chain is what its label says, whatever else it may be.
            belongs = 1.0 if group == cluster.index else self.origins[cluster.index].get(group, 0.0)
            groups.append(group)
            certainty.append(belongs * cluster.certainty(referent))
        return Grouping(groups, certainty)
