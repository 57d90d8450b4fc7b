"""From the model's scores for antecedents to each seed's chain, and the probability of it.

A pronoun may point to a name directly, or to another pronoun that points to it. The chances of
all such routes are added up, so the answer is the likeliest chain, not just the likeliest link.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bywhom.analyse.coreference.bodies import could_be_one
from bywhom.analyse.coreference.candidates import PARTS, Pairs, find_pairs
from bywhom.analyse.coreference.chains import Grouping
from bywhom.analyse.coreference.features import FEATURES, Features
from bywhom.analyse.coreference.seeds import Discourse, Seed
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.trees import Chooser, Floats, softmax
from bywhom.model_files import Manifest, loading, read_manifest

LEARNER = "trees"

_NEGLIGIBLE = 0.004
_GENDER_DOUBT = 8.0  # how much each "she" in a chain counts against adding a "he"


@dataclass(frozen=True)
class Ranker:
    choosers: Mapping[str, Chooser]
    features: Mapping[str, tuple[str, ...]]

    def group(self, discourse: Discourse) -> Grouping:
        features, pairs = Features(discourse), find_pairs(discourse)
        beliefs = Beliefs(discourse)
        for part in PARTS:
            if chooser := self.choosers.get(part):
                scores = chooser.scores(features.rows(pairs[part], self.features[part]))
                beliefs.update(pairs[part], softmax(scores, pairs[part].choice_of))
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
    """For each seed, the probability of each seed that its chain may have begun with."""

    def __init__(self, discourse: Discourse) -> None:
        self.referents, self.seed_of = discourse.referents, discourse.seed_of
        self.parse, self.seeds = discourse.parse, discourse.seeds
        self.origins: list[dict[int, float]] = [{seed.index: 1.0} for seed in self.seeds]
        self.groups = [seed.index for seed in self.seeds]
        # For each group, the anchors of those of its seeds that have a name.
        self.names = [[seed.anchor] if seed.anchor.is_name else [] for seed in self.seeds]
        # For each origin, how many seeds of either gender it is expected to have drawn.
        self.genders: dict[tuple[int, str], float] = defaultdict(float)

    def update(self, pairs: Pairs, shares: Floats) -> None:
        rows = zip(pairs.anaphors.tolist(), pairs.candidates.tolist(), shares.tolist(), strict=True)
        for anaphor, options in groupby(rows, key=lambda row: row[0]):
            self._place(self.seed_of[anaphor], [(self.seed_of[c], p) for _, c, p in options])

    def _place(self, seed: Seed, options: list[tuple[Seed, float]]) -> None:
        belief: dict[int, float] = defaultdict(float)
        belief[seed.index] = max(1 - sum(share for _, share in options), 1e-6)
        for other, share in options:
            if share > _NEGLIGIBLE:
                for origin, chance in self.origins[other.index].items():
                    belief[origin] += share * chance
        for origin in belief:
            belief[origin] *= self._fit(seed, self.seeds[origin])
        total = sum(belief.values())
        self.origins[seed.index] = {
            o: p / total for o, p in belief.items() if p > _NEGLIGIBLE * total
        }
        by_group: dict[int, float] = defaultdict(float)
        for origin, chance in self.origins[seed.index].items():
            by_group[self.groups[origin]] += chance
            if seed.gender:
                self.genders[origin, seed.gender] += chance**2
        group = self.groups[seed.index] = max(by_group, key=by_group.__getitem__)
        if seed.anchor.is_name and group != seed.index:
            self.names[group].append(seed.anchor)

    def _fit(self, seed: Seed, origin: Seed) -> float:
        if origin is seed:
            return 1.0
        if seed.anchor.is_name:
            group = self.groups[origin.index]
            fits = (could_be_one(self.parse, seed.anchor, name) for name in self.names[group])
            return float(self.seeds[group].person is None and all(fits))
        return self._gender_fit(seed, origin)

    def _gender_fit(self, seed: Seed, origin: Seed) -> float:
        """A chain that has been "she" is unlikely to go on as "he"."""
        if seed.gender is None:
            return 1.0
        if origin.gender:
            return float(origin.gender == seed.gender)
        same = self.genders[origin.index, seed.gender]
        other = self.genders[origin.index, "she" if seed.gender == "he" else "he"]
        return min(1.0, (1 + _GENDER_DOUBT * same) / (1 + _GENDER_DOUBT * other))

    def grouping(self) -> Grouping:
        groups, certainty = [], []
        for referent, seed in zip(self.referents, self.seed_of, strict=True):
            group = self.groups[seed.index]
            # A seed that begins a chain is what that chain's label says, whatever else it may be.
            belongs = 1.0 if group == seed.index else self.origins[seed.index].get(group, 0.0)
            groups.append(group)
            certainty.append(belongs * seed.certainty(referent))
        return Grouping(groups, certainty)
