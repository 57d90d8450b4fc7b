"""Training a system on each split of a corpus, so that every document is tested once."""

import logging
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bywhom.papers.stoyanov_cardie.pairwise import PairwiseModel
from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURE_SETS, FEATURES
from bywhom.papers.stoyanov_cardie.training.documents import Indices
from bywhom.papers.stoyanov_cardie.training.examples import Example, View, require_both_classes
from bywhom.papers.stoyanov_cardie.training.grid import LOSS_RATIOS, describe, run_grid
from bywhom.papers.stoyanov_cardie.training.scoring import Scorer, Scores

log = logging.getLogger(__name__)

SPLITS = 4  # the paper tests on a quarter of MPQA
_TRAINING_DOCUMENTS = 200  # all that the authors could train StRip on
_FOREIGN_DOCUMENTS = 60  # a corpus of about MUC's size

_FEATURE_SETS = FEATURE_SETS | {"no resolver": tuple(f for f in FEATURES if f != "RULE_RESOLVE")}


class System(NamedTuple):
    """A learner, and what it is shown."""

    learner: str
    features: str = "full"
    unlabelled: float = 0.0  # this and the next two are as in `View`
    labels: float = 1.0
    hidden_bridges: bool = True
    foreign: bool = False  # whether it is trained on another corpus
    loss_ratios: tuple[float, ...] = LOSS_RATIOS
    clusters_all: bool = False  # whether it is tuned and tested on all phrases regardless

    @property
    def view(self) -> View:
        """The paper pairs every phrase with every other, however far apart."""
        return View(self.unlabelled, self.labels, self.hidden_bridges, window=sys.maxsize)

    def __str__(self) -> str:
        """Its learner, and whatever else is not as by default."""
        changed = {k: v for k, v in self._asdict().items() if v != self._field_defaults.get(k, v)}
        return f"{self.learner} ({describe(changed)})" if changed else self.learner


class Split(NamedTuple):
    train: Indices
    dev: Indices
    test: Indices


def split_documents(count: int) -> list[Split]:
    parts = np.array_split(np.random.default_rng(1).permutation(count), SPLITS)
    turns = (parts[at:] + parts[:at] for at in range(SPLITS))
    return [Split(np.hstack(rest)[:_TRAINING_DOCUMENTS], dev, test) for test, dev, *rest in turns]


class Trial(NamedTuple):
    model: PairwiseModel
    dev: Scores
    test: Scores


class Outcome(NamedTuple):
    trials: list[list[Trial]]  # for each split, one for each setting

    @property
    def chosen(self) -> list[Trial]:
        return [max(trials, key=lambda trial: trial.dev.b3.f1) for trials in self.trials]

    @property
    def scores(self) -> Scores:
        return pooled([trial.test for trial in self.chosen])

    @property
    def best_on_test(self) -> Scores:
        """What the paper reports. It flatters the learners with more settings."""
        tests = ([trial.test for trial in trials] for trials in self.trials)
        return pooled([max(each, key=lambda scores: scores.b3.f1) for each in tests])


def pooled(splits: Sequence[Scores]) -> Scores:
    return Scores(np.vstack([scores.sums for scores in splits]))


class CrossValidation:
    """A system is trained when it is first asked for. The examples keep their feature tables."""

    def __init__(self, examples: Sequence[Example], foreign: Sequence[Example] = ()) -> None:
        self._examples, self._foreign = examples, foreign
        self._splits = split_documents(len(examples))
        self.outcomes: dict[System, Outcome] = {}

    def __getitem__(self, system: System) -> Outcome:
        if system not in self.outcomes:
            log.info("Training %s on %d splits", system, SPLITS)
            self.outcomes[system] = Outcome([self._trials(system, at) for at in range(SPLITS)])
        return self.outcomes[system]

    def resolver_alone(self, view: View) -> Scores:
        """The feature RULE_RESOLVE by itself, which learns nothing."""
        scorer = Scorer([example.show(view) for example in self._examples])
        return scorer.score_links(scorer.columns(["RULE_RESOLVE"])[0] > 0)

    def _trials(self, system: System, number: int) -> list[Trial]:
        train, dev, test = self._splits[number]
        corpus = self._examples
        if system.foreign:
            corpus = self._foreign
            train = split_documents(len(corpus))[number].train[:_FOREIGN_DOCUMENTS]
        only_labelled = system.view._replace(unlabelled=0.0)
        require_both_classes(
            [corpus[at].show(only_labelled).document for at in train],
            f"a split's {len(train)} training documents, with {system.labels:.0%} of the labels",
        )
        documents = [corpus[at].show(system.view).document for at in train]
        view = system.view._replace(unlabelled=1.0) if system.clusters_all else system.view
        scorer = Scorer([self._examples[at].show(view) for at in (*dev, *test)])
        features = {system.features: _FEATURE_SETS[system.features]}
        parts = np.split(np.arange(len(dev) + len(test)), [len(dev)])
        runs = run_grid(system.learner, documents, scorer, features, system.loss_ratios)
        return [Trial(model, *map(scores.of, parts)) for model, scores in runs]
