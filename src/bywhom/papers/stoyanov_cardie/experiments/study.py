"""The systems that are compared, and all their runs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bywhom.papers.stoyanov_cardie.training.examples import Example, Scorer, Scores
from bywhom.papers.stoyanov_cardie.training.grid import Run, run_grid

_NAMES = {"svm": "SVM", "ripper": "RIPPER", "strip-sources": "StRip", "strip": "StRip"}


class System(NamedTuple):
    corpus: str
    learner: str

    @property
    def all_phrases(self) -> bool:
        """As in the paper, the others are shown only the labelled phrases, at test time too."""
        return self.learner == "strip"

    def __str__(self) -> str:
        data = {"GUM": "GUM", "MPQA": "MPQA, all NPs" if self.all_phrases else "MPQA sources"}
        return f"{_NAMES[self.learner]} ({data[self.corpus]})"


SYSTEMS = (
    *(System(corpus, learner) for corpus in ("GUM", "MPQA") for learner in ("svm", "ripper")),
    System("MPQA", "strip-sources"),
    System("MPQA", "strip"),
)


class Trial(NamedTuple):
    system: System
    documents: int  # that it was trained on
    run: Run

    @property
    def feature_set(self) -> str:
        return self.run.model.settings["features"]


class Study:
    """Only `chosen` picks among runs, and it sees nothing but their development scores."""

    def __init__(self, dev: Sequence[Example], test: Sequence[Example]) -> None:
        self._dev = {scope: Scorer(dev, scope) for scope in (False, True)}
        self._test = {scope: Scorer(test, scope) for scope in (False, True)}
        self.trials: dict[System, list[Trial]] = defaultdict(list)

    def train(self, system: System, examples: Sequence[Example]) -> None:
        runs = run_grid(system.learner, examples, self._dev[system.all_phrases])
        self.trials[system] += [Trial(system, len(examples), run) for run in runs]

    def chosen(self, system: System, among: Callable[[Trial], bool] | None = None) -> Trial:
        return max(filter(among, self.trials[system]), key=lambda trial: trial.run.merit)

    def test(self, trial: Trial, *, over_all_phrases: bool = False) -> Scores:
        return self._test[trial.system.all_phrases or over_all_phrases].score(trial.run.model)

    def test_resolver_alone(self) -> Scores:
        """The feature RULE_RESOLVE by itself, which shows how much the learners add to it."""
        scorer = self._test[True]
        return scorer.score_links(scorer.columns(["RULE_RESOLVE"])[0] > 0)
