"""A pair classifier followed by single-link clustering, and its files."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bywhom.analyse.coreference.chains import Grouping
from bywhom.analyse.coreference.referents import Referent
from bywhom.analyse.coreference.sieves import Discourse
from bywhom.analyse.token_records import Phrase
from bywhom.language.parse import Parse
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.rules.ruleset import Columns, RuleSet
from bywhom.model_files import Manifest, loading, read_manifest
from bywhom.papers.stoyanov_cardie.pairwise.closure import close
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURES, pair_features
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags, Markables
from bywhom.papers.stoyanov_cardie.pairwise.svm import Svm

# Rules give no probabilities, so these stand in for them.
_RULE_CERTAINTY = {"name": 0.97, "pronoun": 0.75, "nominal": 0.7}

_RULES, _READABLE_RULES, _SVM = "rules.json", "rules.txt", "svm.npz"
_KEY = """\
# Two noun phrases are linked by these rules, and whatever is linked forms one chain.
# C is compatible, I incompatible and NA not applicable; _1 is the earlier phrase, _2 the later.
# The counts are the labelled pairs that a rule added in training.
# This file is for reading. bywhom loads rules.json.
"""


@dataclass(frozen=True)
class PairwiseModel:
    learner: str
    classifier: RuleSet | Svm
    # What it was trained with. If `rules_for` is "apart", it links the pairs that no rule fires on.
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def feature_names(self) -> list[str]:
        return [feature.name for feature in self.classifier.features]

    def links(self, columns: Columns) -> Flags:
        """Which pairs corefer, given a row for each of `feature_names`."""
        return self.classifier.fires(columns) ^ self._fires_when_apart

    def clusters(self, parse: Parse, phrases: Sequence[Phrase]) -> list[int]:
        """Each phrase's cluster, numbered from 0 in order of first appearance."""
        markables = Markables(parse, phrases)
        pairs = markables.pairs()
        linked = self.links(pair_features(pairs, self.feature_names))
        clusters = close(len(markables), pairs.indices[:, linked])[markables.of_phrase]
        numbers: dict[int, int] = {}
        return [numbers.setdefault(cluster, len(numbers)) for cluster in clusters.tolist()]

    def group(self, discourse: Discourse) -> Grouping:
        return _one_person_each(discourse, self.clusters(discourse.parse, discourse.phrases))

    def readable_rules(self) -> str:
        """Empty for an SVM."""
        if not isinstance(self.classifier, RuleSet):
            return ""
        outcome, default = ("apart", "link") if self._fires_when_apart else ("link", "apart")
        return "\n".join([*self.classifier.lines(outcome), f"otherwise {default}", ""])

    def save(self, folder: Path) -> None:
        features = {"pairs": self.feature_names}
        Manifest("sources", self.learner, PIPELINE, features, self.settings).save(folder)
        for stale in (_RULES, _READABLE_RULES, _SVM):
            (folder / stale).unlink(missing_ok=True)
        if isinstance(self.classifier, Svm):
            self.classifier.save(folder / _SVM)
        else:
            rules = ",\n".join(map(json.dumps, self.classifier.to_json()))
            (folder / _RULES).write_text(f"[\n{rules}\n]\n", encoding="utf-8")
            (folder / _READABLE_RULES).write_text(_KEY + self.readable_rules(), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "PairwiseModel":
        manifest = read_manifest(folder, "sources", PIPELINE, FEATURES)
        with loading(folder):
            features = [FEATURES[name] for name in manifest.features["pairs"]]
            classifier = (
                Svm.load(folder / _SVM, features)
                if manifest.learner == "svm"
                else RuleSet.from_json(json.loads((folder / _RULES).read_bytes()), features)
            )
            return cls(manifest.learner, classifier, dict(manifest.settings))

    @property
    def _fires_when_apart(self) -> bool:
        return self.settings.get("rules_for") == "apart"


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
        people = {r: discourse.cluster_of[r.index].index for r in referents if r.is_named_person}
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
