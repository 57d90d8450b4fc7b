"""The trained parts, and their files."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bywhom.analyse.statements.contents import content_features
from bywhom.analyse.statements.cues import cue_features
from bywhom.analyse.statements.findings import Finding
from bywhom.analyse.statements.network import Network, Roles
from bywhom.analyse.statements.nominees import EVIDENCE
from bywhom.analyse.statements.proposals import Proposer, Scored, rivalry, summary
from bywhom.analyse.statements.reading import Reading
from bywhom.analyse.statements.scorer import Scorer
from bywhom.analyse.statements.sources import source_features
from bywhom.language.parse import Parse
from bywhom.language.spacy_model import PIPELINE
from bywhom.model_files import Manifest, loading, read_manifest

LEARNER = "trees"
_SCORERS = ("cues", "sources", "contents", "judge")


@dataclass(frozen=True)
class StatementsModel:
    network: Network
    proposer: Proposer
    judge: Scorer  # of whole proposals
    calibration: Mapping[str, float]  # a logistic weight for each kind of `EVIDENCE`

    @classmethod
    def load(cls, folder: Path) -> "StatementsModel":
        manifest = read_manifest(folder, "statements", PIPELINE, _known_features())
        with loading(folder):
            *steps, judge = (
                Scorer.load(folder / f"{part}.json.gz", manifest.features[part])
                for part in _SCORERS
            )
            weights = manifest.settings["calibration"]
            calibration = {name: float(weights[name]) for name in manifest.features["calibration"]}
            return cls(Network.load(folder / "network.npz"), Proposer(*steps), judge, calibration)

    def save(self, folder: Path) -> None:
        scorers: dict[str, Scorer] = {**vars(self.proposer), "judge": self.judge}
        features = {part: scorer.names for part, scorer in scorers.items()}
        features["calibration"] = list(self.calibration)
        settings = {"calibration": self.calibration}
        Manifest("statements", LEARNER, PIPELINE, features, settings).save(folder)
        self.network.save(folder / "network.npz")
        for part, scorer in scorers.items():
            scorer.save(folder / f"{part}.json.gz")


def _known_features() -> set[str]:
    """The names that the feature functions give to a text of one word."""
    word, whole = ["said"], [range(1)]
    parse = Parse(
        "said", [0], word, word, ["VBD"], ["VERB"], ["ROOT"], [0], [], whole, whole,
        np.zeros((1, 0), np.float16), np.zeros(1, np.int32),
    )  # fmt: skip
    reading, roles = Reading(parse), Roles([0], [0], [0])
    finding = Finding((), "indirect")
    cue = Scored(0, cue_features(reading, roles, 0))
    source = Scored(0, source_features(reading, roles, 0, [0])[0])
    content = Scored(0, content_features(reading, roles, 0, None, whole)[0])
    judged = summary(finding, cue, source, content) | rivalry(finding, [])
    return {*judged, *source.features, *EVIDENCE}
