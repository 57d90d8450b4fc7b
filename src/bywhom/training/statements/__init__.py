"""Training the model that finds statements and names their speakers."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bywhom.analyse.statements import StatementsModel
from bywhom.analyse.statements.model import LEARNER
from bywhom.analyse.statements.proposals import Proposer
from bywhom.errors import InputError
from bywhom.learn.scorer import Scorer
from bywhom.model_files import SHIPPED
from bywhom.training.corpora import read_corpus
from bywhom.training.statements.examples import Example, Lesson
from bywhom.training.statements.fitting import fit_scorer
from bywhom.training.statements.speakers import calibrated, fit_speakers

log = logging.getLogger(__name__)

_FOLDS = 3
_LEAST_STATEMENTS = 5
_LEAST_TO_HOLD_OUT = 100  # statements in every fold


def train(corpora: Sequence[Path], dev: Path | None, learner: str | None, folder: Path) -> None:
    """Who speaks is learned too, if the corpora name enough speakers. `dev` calibrates that."""
    if learner not in (None, LEARNER):
        raise InputError(f"There is no learner {learner!r} for statements. Use {LEARNER}.")
    held_out = read_corpus(dev) if dev else []
    documents = [document for path in corpora for document in read_corpus(path)]
    lessons = [lesson for lesson in map(Lesson, documents) if lesson.answers]
    count = sum(len(lesson.answers) for lesson in lessons)
    if count < _LEAST_STATEMENTS:
        raise InputError(
            f"Found {count} statements with a cue and content in {', '.join(map(str, corpora))}. "
            f"Label at least {_LEAST_STATEMENTS}, or add a corpus that has them, such as PolNeAR."
        )
    log.info("Learning from %d statements in %d articles", count, len(lessons))
    shipped = StatementsModel.load(SHIPPED / "statements")
    model = StatementsModel(*fit_finder(lessons), shipped.speakers)
    model = replace(model, speakers=fit_speakers(model, documents))
    replace(model, speakers=calibrated(model, held_out)).save(folder)


def fit_finder(lessons: Sequence[Lesson], *, prunes: bool = False) -> tuple[Proposer, Scorer]:
    """The judge learns from what the proposer made of articles that it had not seen."""
    log.info("Fitting the trees for cues, sources and content")
    proposer = _fit_proposer(lessons, prunes)
    log.info("Fitting the judge")
    verdicts: list[Example] = []
    for taught, tested in _folds(lessons):
        own = _fit_proposer(taught, prunes)
        for lesson in tested:
            verdicts += lesson.judge_examples(own.propose(lesson.doc))
    return proposer, fit_scorer(verdicts, rounds=100, leaves=16)


def _folds(lessons: Sequence[Lesson]) -> list[tuple[Sequence[Lesson], Sequence[Lesson]]]:
    """The lessons to learn from and to try out on. A small corpus has none to spare."""
    tested = [lessons[fold::_FOLDS] for fold in range(_FOLDS)]
    if any(sum(len(lesson.answers) for lesson in own) < _LEAST_TO_HOLD_OUT for own in tested):
        return [(lessons, lessons)]
    return [([lesson for lesson in lessons if lesson not in own], own) for own in tested]


def _fit_proposer(lessons: Sequence[Lesson], prunes: bool) -> Proposer:
    return Proposer(
        fit_scorer((e for lesson in lessons for e in lesson.cue_examples()), 100, 24),
        fit_scorer((e for lesson in lessons for e in lesson.source_examples()), 80, 24),
        fit_scorer((e for lesson in lessons for e in lesson.content_examples()), 120, 24),
        prunes,
    )
