"""The small, trainable part: from a candidate's features to the chance that it is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bywhom.analyse.opinions.candidates import FEATURES, Candidate, feature_rows
from bywhom.analyse.opinions.networks import Networks
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.maxent import MaxEnt
from bywhom.model_files import SHIPPED, Manifest, loading, read_manifest

LEARNER = "maxent"


@dataclass(frozen=True)
class OpinionsModel:
    people: MaxEnt  # for an opinion of one named person about another
    others: MaxEnt

    @classmethod
    def load(cls, folder: Path) -> "OpinionsModel":
        # Training again into a folder of networks leaves their files beside the new ones.
        if (folder / "pairs.npz").exists() and not (folder / "people.json").exists():
            shipped = cls.load(SHIPPED / "opinions")
            return NetworksModel(shipped.people, shipped.others, Networks.load(folder))
        read_manifest(folder, "opinions", PIPELINE, FEATURES)
        with loading(folder):
            return cls(MaxEnt.load(folder / "people.json"), MaxEnt.load(folder / "others.json"))

    def save(self, folder: Path) -> None:
        features = {"people": self.people.features, "others": self.others.features}
        Manifest("opinions", LEARNER, PIPELINE, features, {}).save(folder)
        self.people.save(folder / "people.json")
        self.others.save(folder / "others.json")

    def chances(self, candidates: Sequence[Candidate]) -> NDArray[np.float64]:
        """For all the candidates of one article, since each bears on the others."""
        rows = feature_rows(candidates)
        return np.where(
            [candidate.is_between_people for candidate in candidates],
            self.people.probabilities(rows, FEATURES),
            self.others.probabilities(rows, FEATURES),
        )


@dataclass(frozen=True)
class NetworksModel(OpinionsModel):
    """A folder of networks, which judge the candidates in place of both parts."""

    networks: Networks
