"""Training examples for the default learner, from documents that may be only partly labelled.

One corpus marks every noun phrase, another only opinion sources, a third one pronoun and two
names. So a candidate is right, wrong or unknown, and an unknown one is neither taught nor forbidden.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np

from bywhom.analyse.coreference.candidates import PARTS, Pairs, find_pairs, part_of
from bywhom.analyse.coreference.features import FEATURES, Features
from bywhom.analyse.coreference.seeds import Discourse, Seed, read_discourse
from bywhom.analyse.units import Attribution
from bywhom.language.parse import Parse
from bywhom.learn.trees import Choices, Floats
from bywhom.training.corpora.labelled import Labelled

Labels = Mapping[Seed, str]

# How well an unlabelled candidate fits, where a document leaves most such phrases unlabelled.
_UNKNOWN_BESIDE_RIGHT = 0.1
_UNKNOWN_ALONE = 0.5


def labelled_discourse(
    document: Labelled, parse: Parse, attributions: Sequence[Attribution]
) -> tuple[Discourse, Labels]:
    """The document with its marked mentions as phrases, and the chain of each labelled seed."""
    chains = {
        tokens: chain
        for mention in document.mentions
        if (chain := mention.chain or mention.entity) and (tokens := parse.tokens(mention.span))
    }
    discourse = read_discourse(parse, attributions, list(chains))
    votes: dict[Seed, Counter[str]] = defaultdict(Counter)
    for phrase, at in zip(discourse.phrases, discourse.referent_of, strict=True):
        if chain := chains.get(phrase.tokens):
            seed = discourse.seed_of[at]
            votes[seed][chain] += 2 if discourse.referents[at] is seed.anchor else 1
    return discourse, {seed: found.most_common(1)[0][0] for seed, found in votes.items()}


def examples(discourse: Discourse, labels: Labels, weight: float = 1.0) -> dict[str, Choices]:
    """For each part of the model, one choice for each labelled anaphor."""
    features, pairs = Features(discourse), find_pairs(discourse)
    judge = _Judge(discourse, labels)
    found = {}
    for part in PARTS:
        kept = _labelled(pairs[part], discourse, labels)
        fit, none_fit = judge.fits(kept)
        rows = features.rows(kept, FEATURES[part])
        found[part] = Choices(rows, kept.choice_of, fit, none_fit, np.full(len(none_fit), weight))
    return found


def _labelled(pairs: Pairs, discourse: Discourse, labels: Labels) -> Pairs:
    keep = np.array([discourse.seed_of[a] in labels for a in pairs.anaphors.tolist()], bool)
    _, choice_of = np.unique(pairs.choice_of[keep], return_inverse=True)
    return Pairs(pairs.anaphors[keep], pairs.candidates[keep], choice_of)


class _Judge:
    def __init__(self, discourse: Discourse, labels: Labels) -> None:
        self.seed_of, self.labels = discourse.seed_of, labels
        self.named = {label for seed, label in labels.items() if seed.person}
        sorts = Counter(map(_sort, discourse.seeds))
        labelled = Counter(map(_sort, labels))
        self.unlabelled_share = {sort: 1 - labelled[sort] / count for sort, count in sorts.items()}

    def fits(self, pairs: Pairs) -> tuple[Floats, Floats]:
        fit, none_fit = [], []
        rows = zip(pairs.anaphors.tolist(), pairs.candidates.tolist(), strict=True)
        for anaphor, options in groupby(rows, key=lambda row: row[0]):
            label = self.labels[self.seed_of[anaphor]]
            seeds = [self.seed_of[candidate] for _, candidate in options]
            has_right = any(self.labels.get(seed) == label for seed in seeds)
            fit += [self._fit(seed, label, has_right) for seed in seeds]
            none_fit.append(float(not has_right))
        return np.array(fit), np.array(none_fit)

    def _fit(self, seed: Seed, label: str, has_right: bool) -> float:
        if seed in self.labels:
            return float(self.labels[seed] == label)
        if seed.person and label in self.named:  # the chain has another name
            return 0.0
        doubt = self.unlabelled_share[_sort(seed)]
        if has_right:
            return doubt * (
                _UNKNOWN_BESIDE_RIGHT * 4 if seed.anchor.is_pronoun else _UNKNOWN_BESIDE_RIGHT
            )
        return doubt * (1.0 if seed.person else _UNKNOWN_ALONE)


def _sort(seed: Seed) -> tuple[str | None, str]:
    return part_of(seed), seed.anchor.phrase.kind
