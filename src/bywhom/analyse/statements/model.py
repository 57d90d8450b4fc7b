"""The trained parts, and their files."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bywhom.analyse.statements.contents import content_features
from bywhom.analyse.statements.cues import cue_features
from bywhom.analyse.statements.document import Document
from bywhom.analyse.statements.format1 import WordMarker
from bywhom.analyse.statements.proposals import Proposer, Scored, rivalry, summary
from bywhom.analyse.statements.sources import source_features
from bywhom.analyse.statements.speaker_features import Candidates
from bywhom.analyse.statements.speakers import SpeakerModel
from bywhom.analyse.token_records import Attribution, Phrase, Resolution
from bywhom.language.parsing import parse_text
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.scorer import Scorer
from bywhom.learn.trees import Chooser
from bywhom.model_files import SHIPPED, Manifest, loading, read_manifest
from bywhom.records import Chain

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


@cache
def _known_features() -> set[str]:
    """The names that the feature functions give to a text of one word."""
    doc, word = Document(parse_text("Holm")), range(1)
    said = Attribution((word,))
    cue = Scored(0, cue_features(doc, 0))
    source = Scored(0, source_features(doc, 0, [0])[0])
    content = Scored(0, content_features(doc, 0, None, [word])[0])
    judged = summary(said, cue, source, content) | rivalry(said, [])
    person = Resolution(
        [Phrase(word, 0, "name", "person")], [0], [1], [Chain("person", "", "Holm")]
    )
    [(_, speakers)] = Candidates(doc, [said], person).evidence()
    return {*judged, *source.features, *speakers[0]}
