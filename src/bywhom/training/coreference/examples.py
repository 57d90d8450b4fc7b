"""Training examples for the default learner, from documents that may be only partly labelled.

One corpus marks every noun phrase, another only opinion sources, a third one pronoun and two
names. So a candidate is right, wrong or unknown, and an unknown one is neither taught nor banned.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from bywhom.analyse.coreference.antecedent_features import FEATURES, Features
from bywhom.analyse.coreference.antecedents import part_of
from bywhom.analyse.coreference.sieves import Cluster, Discourse, read_discourse
from bywhom.analyse.token_records import Attribution
from bywhom.language.parse import Parse
from bywhom.learn.trees import Choices
from bywhom.training.corpora import Labelled

Examples = Mapping[str, Choices]  # for each part of the model

# How well an unlabelled candidate fits, in a document that leaves its like unlabelled.
UNKNOWN_PRONOUN = 0.4
UNKNOWN_NOUN = 0.1
_UNKNOWN_ALONE = 0.5  # if no candidate is known to be right


class Verdict(NamedTuple):
    """How well each of an anaphor's candidates fits the labels, and how well having none does."""

    fits: list[float]
    none: float


Judge = Callable[[Cluster, Sequence[Cluster]], Verdict | None]


def judged_examples(discourse: Discourse, judge: Judge, weight: float = 1.0) -> Examples:
    """One choice for each anaphor that the judge has a verdict on."""
    features, cluster_of = Features(discourse), discourse.cluster_of
    found = {}
    for part, pairs in features.pairs.items():
        rows = zip(pairs.anaphors.tolist(), pairs.candidates.tolist(), strict=True)
        verdicts = [
            judge(cluster_of[anaphor], [cluster_of[candidate] for _, candidate in options])
            for anaphor, options in groupby(rows, key=lambda row: row[0])
        ]
        keep = np.array([verdict is not None for verdict in verdicts], bool)[pairs.choice_of]
        known = [verdict for verdict in verdicts if verdict is not None]
        found[part] = Choices(
            features.rows(part, FEATURES[part])[keep],
            pairs[keep].choice_of,
            np.array([fit for verdict in known for fit in verdict.fits]),
            np.array([verdict.none for verdict in known]),
            np.full(len(known), weight),
        )
    return found


def labelled_examples(
    document: Labelled, parse: Parse, attributions: Sequence[Attribution], weight: float = 1.0
) -> Examples:
    chains = {
        tokens: chain
        for mention in document.mentions
        if (chain := mention.chain) is not None and (tokens := parse.tokens(mention.span))
    }
    discourse = read_discourse(parse, attributions, list(chains))
    return judged_examples(discourse, _ByLabels(discourse, chains), weight)


class _ByLabels:
    def __init__(self, discourse: Discourse, chains: Mapping[range, str]) -> None:
        votes: dict[Cluster, Counter[str]] = defaultdict(Counter)
        for phrase, at in zip(discourse.phrases, discourse.referent_of, strict=True):
            if phrase.tokens in chains:
                cluster = discourse.cluster_of[at]
                votes[cluster][chains[phrase.tokens]] += 2 if at == cluster.anchor.index else 1
        self.labels = {cluster: found.most_common(1)[0][0] for cluster, found in votes.items()}
        self.named = {label for cluster, label in self.labels.items() if cluster.person}
        sorts, labelled = Counter(map(_sort, discourse.clusters)), Counter(map(_sort, self.labels))
        self.unlabelled_share = {sort: 1 - labelled[sort] / count for sort, count in sorts.items()}

    def __call__(self, anaphor: Cluster, candidates: Sequence[Cluster]) -> Verdict | None:
        if (label := self.labels.get(anaphor)) is None:
            return None
        has_right = any(self.labels.get(cluster) == label for cluster in candidates)
        return Verdict(
            [self._fit(cluster, label, has_right) for cluster in candidates], not has_right
        )

    def _fit(self, cluster: Cluster, label: str, has_right: bool) -> float:
        if cluster in self.labels:
            return float(self.labels[cluster] == label)
        if cluster.person and label in self.named:  # the chain has another name
            return 0.0
        doubt = self.unlabelled_share[_sort(cluster)]
        if has_right:
            return doubt * (UNKNOWN_PRONOUN if cluster.anchor.is_pronoun else UNKNOWN_NOUN)
        return doubt * (1.0 if cluster.person else _UNKNOWN_ALONE)


def _sort(cluster: Cluster) -> tuple[str | None, str]:
    return part_of(cluster), cluster.anchor.phrase.kind
