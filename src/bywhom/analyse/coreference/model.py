"""The `sources` model, and `resolve`, which runs it on an article."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from bywhom.analyse.coreference.chains import Grouping, build_resolution
from bywhom.analyse.coreference.ranking import Ranker
from bywhom.analyse.coreference.sieves import Discourse, read_discourse
from bywhom.analyse.token_records import Attribution, Resolution
from bywhom.language.parse import Parse


class Linker(Protocol):
    def group(self, discourse: Discourse) -> Grouping: ...


@dataclass(frozen=True)
class CoreferenceModel:
    linker: Linker

    @classmethod
    def load(cls, folder: Path) -> "CoreferenceModel":
        """A model of the default learner."""
        return cls(Ranker.load(folder))


def resolve(
    parse: Parse,
    attributions: Sequence[Attribution],
    given: Sequence[range],
    model: CoreferenceModel,
) -> Resolution:
    """Find the article's noun phrases, `given` among them, and put each in a chain."""
    discourse = read_discourse(parse, attributions, given)
    return build_resolution(discourse, model.linker.group(discourse))
