"""Training the model that finds statements."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bywhom.analyse.statements import StatementsModel
from bywhom.analyse.statements.model import LEARNER
from bywhom.analyse.statements.network import Roles
from bywhom.analyse.statements.proposals import Proposer
from bywhom.errors import InputError
from bywhom.training.corpora import read_corpus
from bywhom.training.statements.calibration import UNCALIBRATED, calibrate
from bywhom.training.statements.examples import Lesson
from bywhom.training.statements.fitting import fit_network, fit_scorer, join_networks

log = logging.getLogger(__name__)

_FOLDS = 3
_LEAST_STATEMENTS = 5
_LEAST_TO_HOLD_OUT = 100  # statements in every fold

Studied = tuple[Lesson, Roles]


def train(corpora: Sequence[Path], dev: Path | None, learner: str | None, folder: Path) -> None:
    """Confidence is calibrated on `dev`, if its statements name their speakers."""
    if learner not in (None, LEARNER):
        raise InputError(f"There is no learner {learner!r} for statements. Use {LEARNER}.")
    held_out = read_corpus(dev) if dev else []
    lessons = [Lesson(document) for path in corpora for document in read_corpus(path)]
    lessons = [lesson for lesson in lessons if lesson.answers]
    count = sum(len(lesson.answers) for lesson in lessons)
    if count < _LEAST_STATEMENTS:
        raise InputError(
            f"Found {count} statements with a cue and content in {', '.join(map(str, corpora))}. "
            f"Label at least {_LEAST_STATEMENTS}, or add a corpus that has them, such as PolNeAR."
        )
    log.info("Learning from %d statements in %d articles", count, len(lessons))
    model = fit_model(lessons)
    replace(model, calibration=calibrate(model, held_out)).save(folder)


def fit_model(lessons: Sequence[Lesson]) -> StatementsModel:
    """Each stage learns from what the stage before made of articles that it had not seen."""
    folds = _folds(lessons)
    log.info("Fitting the network")
    networks = [fit_network([lessons[i] for i in taught]) for taught, _ in folds]
    studied = {
        i: (lessons[i], network.roles(lessons[i].reading))
        for network, (_, tested) in zip(networks, folds, strict=True)
        for i in tested
    }
    log.info("Fitting the trees for cues, sources and content")
    proposer = _fit_proposer(list(studied.values()))
    log.info("Fitting the judge")
    proposers = (_fit_proposer([studied[i] for i in taught]) for taught, _ in folds)
    verdicts = (
        example
        for own, (_, tested) in zip(proposers, folds, strict=True)
        for lesson, roles in map(studied.__getitem__, tested)
        for example in lesson.judge_examples(own.propose(lesson.reading, roles))
    )
    judge = fit_scorer(verdicts, rounds=100, leaves=16)
    return StatementsModel(join_networks(networks), proposer, judge, UNCALIBRATED)


def _folds(lessons: Sequence[Lesson]) -> list[tuple[list[int], list[int]]]:
    """The lessons to learn from and to try out on. A small corpus has none to spare."""
    every = list(range(len(lessons)))
    tested = [every[fold::_FOLDS] for fold in range(_FOLDS)]
    if any(sum(len(lessons[i].answers) for i in own) < _LEAST_TO_HOLD_OUT for own in tested):
        return [(every, every)]
    return [(sorted(set(every).difference(own)), own) for own in tested]


def _fit_proposer(studied: Sequence[Studied]) -> Proposer:
    return Proposer(
        fit_scorer((e for lesson, roles in studied for e in lesson.cue_examples(roles)), 150),
        fit_scorer((e for lesson, roles in studied for e in lesson.source_examples(roles)), 120),
        fit_scorer((e for lesson, roles in studied for e in lesson.content_examples(roles)), 200),
    )
