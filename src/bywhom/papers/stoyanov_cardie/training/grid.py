"""Each learner's grid of settings, trained on one set of documents and scored on another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from bywhom.learn.rules.conditions import Vocabulary
from bywhom.learn.rules.rows import Rows
from bywhom.learn.rules.ruleset import Columns, Feature, RuleSet
from bywhom.learn.rules.search import Settings, learn_rules
from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURES
from bywhom.papers.stoyanov_cardie.pairwise.pairs import Flags
from bywhom.papers.stoyanov_cardie.pairwise.svm import fit_svm
from bywhom.papers.stoyanov_cardie.training.documents import Document, coreferent
from bywhom.papers.stoyanov_cardie.training.examples import rows_of
from bywhom.papers.stoyanov_cardie.training.instance_selection import SELECTIONS, select
from bywhom.papers.stoyanov_cardie.training.scoring import Scorer, Scores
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
    scores: Scores


class _Training(NamedTuple):
    columns: Columns
    positive: Flags
    features: Sequence[Feature]


def describe(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in settings.items())


def run_grid(
    learner: str,
    documents: Sequence[Document],
    scorer: Scorer,
    feature_sets: Mapping[str, Sequence[str]],
    loss_ratios: Sequence[float] = LOSS_RATIOS,
) -> Iterator[Run]:
    """Only StRip can be given documents with unlabelled phrases."""
    for feature_set, names in feature_sets.items():
        features = [FEATURES[name] for name in names]
        if learner in ("strip", "strip-sources"):
            for loss_ratio, rules in _strip_rules(documents, features, loss_ratios):
                settings = {"features": feature_set, "loss_ratio": loss_ratio}
                model = PairwiseModel(learner, rules, settings)
                yield Run(model, scorer.score(model))
            continue
        for selection in SELECTIONS:
            columns, positive = instances(documents, selection)
            if positive.any() and not positive.all():
                training = _Training(rows_of(columns, names), positive, features)
                settings = {"features": feature_set, "selection": selection}
                if learner == "svm":
                    yield from _svm_runs(training, scorer, settings)
                else:
                    yield from _ripper_runs(training, scorer, settings, loss_ratios)


def instances(documents: Sequence[Document], selection: str) -> tuple[Columns, Flags]:
    chosen = [(document, select(document, selection)) for document in documents]
    columns = np.hstack([document.columns[:, kept] for document, kept in chosen])
    return columns, np.hstack([coreferent(document)[kept] for document, kept in chosen])


def _strip_rules(
    documents: Sequence[Document], features: Sequence[Feature], loss_ratios: Sequence[float]
) -> Iterator[tuple[float, RuleSet]]:
    names = [feature.name for feature in features]
    closures = Closures(
        [d._replace(columns=rows_of(d.columns, names)) for d in documents], features, _BINS
    )
    for loss_ratio in loss_ratios:
        yield loss_ratio, learn_rules(closures, Settings(loss_ratio)).trimmed()


def _ripper_runs(
    training: _Training, scorer: Scorer, settings: dict[str, Any], loss_ratios: Sequence[float]
) -> Iterator[Run]:
    columns, positive, features = training
    kept = _sample(np.ones_like(positive), _MOST_RIPPER_PAIRS)
    columns, positive = columns[:, kept], positive[kept]
    vocabulary = Vocabulary.of([columns], features, _BINS)
    for rules_for, target in (("link", positive), ("apart", ~positive)):
        rows = Rows(vocabulary, columns, target)
        for loss_ratio in loss_ratios:
            # The ratio is that of a wrong link to a missed one, whichever class the rules are for.
            rules = learn_rules(rows, Settings(loss_ratio ** (1 if rules_for == "link" else -1)))
            chosen = {"rules_for": rules_for, "loss_ratio": loss_ratio}
            model = PairwiseModel("ripper", rules.trimmed(), settings | chosen)
            yield Run(model, scorer.score(model))


def _svm_runs(training: _Training, scorer: Scorer, settings: dict[str, Any]) -> Iterator[Run]:
    columns, positive, features = training
    kept = _sample(positive, _MOST_SVM_PAIRS) | _sample(~positive, _MOST_SVM_PAIRS)
    # A sampled pair stands for those of its class that were left out.
    weights = (np.bincount(positive) / np.bincount(positive[kept]))[positive[kept].astype(int)]
    columns, positive = columns[:, kept], positive[kept]
    scored_columns = scorer.columns([feature.name for feature in features])
    for gamma, cost in product(_GAMMAS, _COSTS):
        svm = fit_svm(columns, positive, weights, features, cost=cost, gamma=gamma)
        margins = svm.margins(scored_columns)
        for threshold in _THRESHOLDS:
            chosen = {"gamma": gamma, "cost": cost, "threshold": threshold}
            model = PairwiseModel("svm", replace(svm, bias=svm.bias - threshold), settings | chosen)
            yield Run(model, scorer.score_links(margins > threshold))


def _sample(among: Flags, most: int) -> Flags:
    kept = np.zeros_like(among)
    kept[np.random.default_rng(0).permutation(np.flatnonzero(among))[:most]] = True
    return kept
