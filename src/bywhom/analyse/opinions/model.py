"""The learned half of the analysis of opinions."""

from dataclasses import dataclass
from pathlib import Path

from bywhom.analyse.opinions.features import TEMPLATES
from bywhom.analyse.opinions.network import Network
from bywhom.language.spacy_model import PIPELINE
from bywhom.model_files import Manifest, loading, read_manifest

LEARNER = "network"
# What each output of `pairs` stands for: whether the first of the two is the holder, and the sign.
PAIR_CLASSES = ((True, 0), (True, 1), (True, -1), (False, 1), (False, -1))
TONE_CLASSES = (0, 1, -1)


@dataclass(frozen=True)
class OpinionsModel:
    pairs: Network  # what either of two things in a sentence thinks of the other
    tone: Network  # how a sentence speaks of one thing

    @classmethod
    def load(cls, folder: Path) -> "OpinionsModel":
        read_manifest(folder, "opinions", PIPELINE, TEMPLATES)
        with loading(folder):
            return cls(Network.load(folder / "pairs.npz"), Network.load(folder / "tone.npz"))

    def save(self, folder: Path) -> None:
        features = {"pairs": self.pairs.encoder.templates, "tone": self.tone.encoder.templates}
        Manifest("opinions", LEARNER, PIPELINE, features, {}).save(folder)
        self.pairs.save(folder / "pairs.npz")
        self.tone.save(folder / "tone.npz")
