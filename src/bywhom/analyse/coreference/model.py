"""The `sources` model, and `resolve`, which runs it on an article."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bywhom.analyse.coreference import pairwise
from bywhom.analyse.coreference.chains import Grouping, build_resolution
from bywhom.analyse.coreference.pairwise import PairwiseModel
from bywhom.analyse.coreference.ranking import Ranker
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.seeds import Discourse, read_discourse
from bywhom.analyse.units import Attribution, Resolution
from bywhom.language.parse import Parse
from bywhom.model_files import MANIFEST, loading

# Rules give no probabilities, so these stand in for them.
_RULE_CERTAINTY = {"name": 0.97, "pronoun": 0.75, "nominal": 0.7}


@dataclass(frozen=True)
class SourcesModel:
    """The default learner's trees, or one of the pair classifiers of Stoyanov & Cardie."""

    linker: Ranker | PairwiseModel

    @classmethod
    def load(cls, folder: Path) -> "SourcesModel":
        with loading(folder):
            learner = json.loads((folder / MANIFEST).read_bytes()).get("learner")
        is_pairwise = learner in pairwise.LEARNERS
        return cls(PairwiseModel.load(folder) if is_pairwise else Ranker.load(folder))

    def save(self, folder: Path) -> None:
        self.linker.save(folder)


def resolve(
    parse: Parse, attributions: Sequence[Attribution], given: Sequence[range], model: SourcesModel
) -> Resolution:
    """Find the article's noun phrases, `given` among them, and put each in a chain."""
    discourse = read_discourse(parse, attributions, given)
    if isinstance(model.linker, Ranker):
        grouping = model.linker.group(discourse)
    else:
        grouping = _one_person_each(discourse, model.linker.clusters(parse, discourse.phrases))
    return build_resolution(discourse, grouping)


def _one_person_each(discourse: Discourse, clusters: Sequence[int]) -> Grouping:
    """Single-link clusters as they are, except that one with two people's names is divided.

    Each of its other phrases then goes with the last name before it.
    """
    members: dict[int, list[Referent]] = defaultdict(list)
    for at, cluster in sorted(dict(zip(discourse.referent_of, clusters, strict=True)).items()):
        members[cluster].append(discourse.referents[at])
    numbers: dict[tuple[int, int | None], int] = {}
    grouping = Grouping([0] * len(discourse.referents), [0.0] * len(discourse.referents))
    for cluster, referents in members.items():
        people = {
            r: discourse.seed_of[r.index].index for r in referents if r.is_name and r.is_person
        }
        person = next(iter(people.values()), None)
        doubt = max(len(set(people.values())), 1)
        for referent in referents:
            person = people.get(referent, person)
            certainty = _RULE_CERTAINTY[referent.phrase.form]
            grouping.groups[referent.index] = numbers.setdefault((cluster, person), len(numbers))
            grouping.certainty[referent.index] = (
                certainty if referent in people else certainty / doubt**0.5
            )
    return grouping
