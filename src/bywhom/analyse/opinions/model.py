"""The small, trainable part: from a candidate's features to the chance that it is right."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bywhom.analyse.opinions.candidates import FEATURES, Candidate, feature_rows, find_candidates
from bywhom.analyse.opinions.encoder import is_worth_reading, read
from bywhom.analyse.opinions.format1 import NetworksModel
from bywhom.analyse.opinions.passages import Passage
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.maxent import MaxEnt
from bywhom.model_files import Manifest, loading, read_manifest

LEARNER = "maxent"


@dataclass(frozen=True)
class OpinionsModel:
    people: MaxEnt  # for an opinion of one named person about another
    others: MaxEnt

    @classmethod
    def load(cls, folder: Path) -> "OpinionsModel":
        read_manifest(folder, "opinions", PIPELINE, FEATURES)
        with loading(folder):
            return cls(MaxEnt.load(folder / "people.json"), MaxEnt.load(folder / "others.json"))

    def save(self, folder: Path) -> None:
        features = {"people": self.people.features, "others": self.others.features}
        Manifest("opinions", LEARNER, PIPELINE, features, {}).save(folder)
        self.people.save(folder / "people.json")
        self.others.save(folder / "others.json")

    def judge(self, passages: Iterable[Passage]) -> Iterator[tuple[Candidate, float]]:
        """All the candidates of one article together, since each bears on the others."""
        candidates = screened_candidates(passages)
        rows = feature_rows(candidates)
        chances = np.where(
            [candidate.is_between_people for candidate in candidates],
            self.people.probabilities(rows, FEATURES),
            self.others.probabilities(rows, FEATURES),
        )
        return zip(candidates, chances, strict=True)


AnyOpinionsModel = OpinionsModel | NetworksModel


def load_opinions_model(folder: Path) -> AnyOpinionsModel:
    # Training again into a folder of networks leaves their files beside the new ones.
    if (folder / "pairs.npz").exists() and not (folder / "people.json").exists():
        return NetworksModel.load(folder)
    return OpinionsModel.load(folder)


def screened_candidates(passages: Iterable[Passage]) -> list[Candidate]:
    return [c for p in filter(is_worth_reading, passages) for c in find_candidates(p, read(p))]
