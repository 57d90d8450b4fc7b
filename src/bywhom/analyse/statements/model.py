"""The trained parts, and their files."""

import json
from dataclasses import dataclass
from pathlib import Path

from bywhom.analyse.statements.format1 import WordMarker
from bywhom.analyse.statements.proposals import Proposer
from bywhom.analyse.statements.speakers import SpeakerModel
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.scorer import Scorer
from bywhom.learn.trees import Chooser
from bywhom.model_files import MANIFEST, SHIPPED, Manifest, loading, read_manifest

LEARNER = "trees"
_SCORERS = ("cues", "sources", "contents", "judge")
_SPEAKERS = "speakers.txt.gz"


@dataclass(frozen=True)
class StatementsModel:
    proposer: Proposer
    judge: Scorer  # of whole proposals
    speakers: SpeakerModel
    word_marker: WordMarker | None = None  # of a model of format 1, in place of the encoder

    @classmethod
    def load(cls, folder: Path) -> "StatementsModel":
        """A model that has not learned who speaks leaves that to the shipped one."""
        manifest = read_manifest(folder, "statements", PIPELINE, _known_features())
        with loading(folder):
            cues, sources, contents, judge = (
                Scorer.load(folder / f"{part}.json.gz", manifest.features[part])
                for part in _SCORERS
            )
            proposer = Proposer(cues, sources, contents, manifest.settings.get("prunes", False))
            if names := manifest.features.get("speakers"):
                slope, shift = manifest.settings["scaling"]
                speakers = SpeakerModel(names, Chooser.load(folder / _SPEAKERS), (slope, shift))
            else:
                speakers = cls.load(SHIPPED / "statements").speakers
            marker = WordMarker.load(folder / "network.npz") if manifest.format == 1 else None
            return cls(proposer, judge, speakers, marker)

    def save(self, folder: Path) -> None:
        steps = self.proposer.cues, self.proposer.sources, self.proposer.contents, self.judge
        scorers = dict(zip(_SCORERS, steps, strict=True))
        features = {part: scorer.names for part, scorer in scorers.items()}
        features["speakers"] = self.speakers.names
        settings = {"scaling": self.speakers.scaling, "prunes": self.proposer.prunes}
        Manifest("statements", LEARNER, PIPELINE, features, settings).save(folder)
        self.speakers.trees.save(folder / _SPEAKERS)
        for part, scorer in scorers.items():
            scorer.save(folder / f"{part}.json.gz")


def _known_features() -> set[str]:
    """Training uses every feature, so the shipped model names all that there are."""
    with loading(folder := SHIPPED / "statements"):
        parts = json.loads((folder / MANIFEST).read_bytes())["features"]
    return {name for names in parts.values() for name in names}
