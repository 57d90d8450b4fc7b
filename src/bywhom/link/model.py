"""The namesakes model: one learner for pairs of sightings, and one for pairs of clusters."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.spatial.distance import squareform

from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.maxent import MaxEnt
from bywhom.link import cluster_features, pair_features
from bywhom.link.pair_features import ceilings, feature_table
from bywhom.link.pairs import Pairs
from bywhom.link.vocabulary import Floats, Vocabulary
from bywhom.model_files import Manifest, loading, read_manifest

KIND = "namesakes"


@dataclass(frozen=True)
class NamesakesModel:
    vocabulary: Vocabulary
    pairs: MaxEnt
    clusters: MaxEnt
    pair_threshold: float  # at which the agglomerative clustering stops
    cluster_threshold: float  # above which two of its clusters are then joined

    @cached_property
    def counts_hits(self) -> bool:
        return any(name.startswith("paper_hit_") for name in self.pairs.features)

    def log_odds(self, pairs: Pairs) -> Floats:
        """That each two of the sightings are one person, if their names allow it."""
        learned = self.pairs.log_odds(feature_table(pairs, self.pairs.features))
        return np.minimum(squareform(learned.astype(np.float32)), ceilings(pairs))

    def save(self, folder: Path) -> None:
        features = {"pairs": self.pairs.features, "clusters": self.clusters.features}
        settings = {
            "pair_threshold": self.pair_threshold,
            "cluster_threshold": self.cluster_threshold,
        }
        Manifest(KIND, "maxent", PIPELINE, features, settings).save(folder)
        self.vocabulary.save(folder / "vocabulary.npz")
        self.pairs.save(folder / "pairs.json")
        self.clusters.save(folder / "clusters.json")

    @classmethod
    def load(cls, folder: Path) -> "NamesakesModel":
        known = [*pair_features.FEATURES, *cluster_features.FEATURES]
        manifest = read_manifest(folder, KIND, PIPELINE, known)
        with loading(folder):
            return cls(
                Vocabulary.load(folder / "vocabulary.npz"),
                MaxEnt.load(folder / "pairs.json"),
                MaxEnt.load(folder / "clusters.json"),
                float(manifest.settings["pair_threshold"]),
                float(manifest.settings["cluster_threshold"]),
            )
