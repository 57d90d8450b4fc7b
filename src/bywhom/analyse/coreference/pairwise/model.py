"""A pair classifier followed by single-link clustering, and its files."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bywhom.analyse.coreference.pairwise.features import FEATURES, pair_features
from bywhom.analyse.coreference.pairwise.pairs import Flags, Markables
from bywhom.analyse.units import Phrase
from bywhom.language.parse import Parse
from bywhom.language.spacy_model import PIPELINE
from bywhom.learn.rules.closure import close
from bywhom.learn.rules.ruleset import Columns, RuleSet
from bywhom.learn.svm import Svm
from bywhom.model_files import Manifest, loading, read_manifest

LEARNERS = ("strip", "strip-sources", "ripper", "svm")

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
