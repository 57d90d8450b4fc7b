"""Each learner's grid of settings, trained on one set of documents and scored on another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from bywhom.learn.rules.conditions import Vocabulary
from bywhom.learn.rules.rows import Rows
from bywhom.learn.rules.ruleset import Columns, Feature
from bywhom.learn.rules.search import Settings, learn_rules
from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURE_SETS, FEATURES
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags
from bywhom.papers.stoyanov_cardie.pairwise.svm import fit_svm
from bywhom.papers.stoyanov_cardie.training.examples import Example, Scorer, Scores, rows_of
from bywhom.papers.stoyanov_cardie.training.instance_selection import SELECTIONS, coreferent, select
from bywhom.papers.stoyanov_cardie.training.strip import Closures

LOSS_RATIOS = (1.0, 1.5, 2.0, 4.0)

_BINS = 16  # for each numeric feature
_GAMMAS = (0.0, 0.01, 0.05, 0.1)  # 0 is a linear kernel
_COSTS = (1.0, 10.0)
_THRESHOLDS = (0.0, 0.25, 0.5, 0.75, 1.0, -0.25)  # the SVM's counterpart of the loss ratio
_MOST_RIPPER_PAIRS = 100_000
_MOST_SVM_PAIRS = 10_000  # of each class


class Run(NamedTuple):
    model: PairwiseModel
    dev: Scores

    @property
    def merit(self) -> float:
        """What settings are chosen by."""
        return self.dev.b3.f1


class _Training(NamedTuple):
    columns: Columns
    positive: Flags
    features: Sequence[Feature]


def describe(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in settings.items())


def run_grid(learner: str, examples: Sequence[Example], dev: Scorer) -> Iterator[Run]:
    for feature_set, names in FEATURE_SETS.items():
        features = [FEATURES[name] for name in names]
        if learner in ("strip", "strip-sources"):
            yield from _strip_runs(learner, examples, features, dev, {"features": feature_set})
            continue
        for selection in SELECTIONS:
            columns, positive = instances(examples, selection)
            if positive.any() and not positive.all():
                runs = _svm_runs if learner == "svm" else _ripper_runs
                settings = {"features": feature_set, "selection": selection}
                yield from runs(
                    _Training(rows_of(columns, names), positive, features), dev, settings
                )


def instances(examples: Sequence[Example], selection: str) -> tuple[Columns, Flags]:
    documents = [example.pairs(all_phrases=False) for example in examples]
    chosen = [(document, select(document, selection)) for document in documents]
    columns = np.hstack([document.columns[:, kept] for document, kept in chosen])
    return columns, np.hstack([coreferent(document)[kept] for document, kept in chosen])


def _strip_runs(
    learner: str,
    examples: Sequence[Example],
    features: Sequence[Feature],
    dev: Scorer,
    settings: dict[str, Any],
) -> Iterator[Run]:
    names = [feature.name for feature in features]
    documents = (example.pairs(all_phrases=learner == "strip") for example in examples)
    closures = Closures(
        [d._replace(columns=rows_of(d.columns, names)) for d in documents], features, _BINS
    )
    for loss_ratio in LOSS_RATIOS:
        rules = learn_rules(closures, Settings(loss_ratio)).trimmed()
        model = PairwiseModel(learner, rules, settings | {"loss_ratio": loss_ratio})
        yield Run(model, dev.score(model))


def _ripper_runs(training: _Training, dev: Scorer, settings: dict[str, Any]) -> Iterator[Run]:
    columns, positive, features = training
    kept = _sample(np.ones_like(positive), _MOST_RIPPER_PAIRS)
    columns, positive = columns[:, kept], positive[kept]
    vocabulary = Vocabulary.of([columns], features, _BINS)
    for rules_for, target in (("link", positive), ("apart", ~positive)):
        rows = Rows(vocabulary, columns, target)
        for loss_ratio in LOSS_RATIOS:
            # The ratio is that of a wrong link to a missed one, whichever class the rules are for.
            rules = learn_rules(rows, Settings(loss_ratio ** (1 if rules_for == "link" else -1)))
            chosen = {"rules_for": rules_for, "loss_ratio": loss_ratio}
            model = PairwiseModel("ripper", rules.trimmed(), settings | chosen)
            yield Run(model, dev.score(model))


def _svm_runs(training: _Training, dev: Scorer, settings: dict[str, Any]) -> Iterator[Run]:
    columns, positive, features = training
    kept = _sample(positive, _MOST_SVM_PAIRS) | _sample(~positive, _MOST_SVM_PAIRS)
    # A sampled pair stands for those of its class that were left out.
    weights = (np.bincount(positive) / np.bincount(positive[kept]))[positive[kept].astype(int)]
    columns, positive = columns[:, kept], positive[kept]
    dev_columns = dev.columns([feature.name for feature in features])
    for gamma, cost in product(_GAMMAS, _COSTS):
        svm = fit_svm(columns, positive, weights, features, cost=cost, gamma=gamma)
        margins = svm.margins(dev_columns)
        for threshold in _THRESHOLDS:
            chosen = {"gamma": gamma, "cost": cost, "threshold": threshold}
            model = PairwiseModel("svm", replace(svm, bias=svm.bias - threshold), settings | chosen)
            yield Run(model, dev.score_links(margins > threshold))


def _sample(among: Flags, most: int) -> Flags:
    kept = np.zeros_like(among)
    kept[np.random.default_rng(0).permutation(np.flatnonzero(among))[:most]] = True
    return kept
