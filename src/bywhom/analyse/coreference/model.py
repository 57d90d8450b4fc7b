"""The `sources` model, and `resolve`, which runs it on an article."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bywhom.analyse.coreference.chains import build_resolution
from bywhom.analyse.coreference.features import FEATURES
from bywhom.analyse.coreference.ranking import Ranker
from bywhom.analyse.coreference.seeds import read_discourse
from bywhom.analyse.units import Attribution, Resolution
from bywhom.language.parse import Parse
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.trees import Chooser
from bywhom.model_files import Manifest, loading, read_manifest

KIND = "sources"
DEFAULT_LEARNER = "trees"


@dataclass(frozen=True)
class SourcesModel:
    linker: Ranker

    @classmethod
    def load(cls, folder: Path) -> "SourcesModel":
        known = {name for names in FEATURES.values() for name in names}
        manifest = read_manifest(folder, KIND, PIPELINE, known)
        with loading(folder):
            features = {part: tuple(names) for part, names in manifest.features.items()}
            choosers = {part: Chooser.load(folder / f"{part}.txt.gz") for part in features}
        return cls(Ranker(choosers, features))

    def save(self, folder: Path) -> None:
        Manifest(KIND, DEFAULT_LEARNER, PIPELINE, self.linker.features, {}).save(folder)
        for part, chooser in self.linker.choosers.items():
            chooser.save(folder / f"{part}.txt.gz")


def resolve(
    parse: Parse, attributions: Sequence[Attribution], given: Sequence[range], model: SourcesModel
) -> Resolution:
    """Find the article's noun phrases, `given` among them, and put each in a chain."""
    discourse = read_discourse(parse, attributions, given)
    return build_resolution(discourse, model.linker.group(discourse))
