"""Training StRip and its baselines, which all classify pairs of noun phrases."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.papers.stoyanov_cardie.pairwise.features import FEATURE_SETS
from bywhom.papers.stoyanov_cardie.training.examples import (
    ALL_PHRASES,
    ONLY_SOURCES,
    prepare,
    require_both_classes,
)
from bywhom.papers.stoyanov_cardie.training.grid import describe, run_grid
from bywhom.papers.stoyanov_cardie.training.scoring import Scorer
from bywhom.training.coreference import read_chains
from bywhom.training.corpora import Labelled

log = logging.getLogger(__name__)

_HELD_OUT = 5  # without development documents, one in this many takes their place


def train(corpora: Sequence[Path], dev: Path | None, learner: str, folder: Path) -> None:
    """For `bywhom train sources`, with one of the `PAIRWISE_LEARNERS`."""
    documents = [document for path in corpora for document in read_chains(path)]
    train_pairwise(documents, read_chains(dev) if dev else None, learner, folder)


def train_pairwise(
    documents: Sequence[Labelled], dev: Sequence[Labelled] | None, learner: str, folder: Path
) -> None:
    """Train with each setting of the learner's grid, and save the model that does best on `dev`."""
    examples = prepare(documents, "the training corpus")
    if dev:
        judges = prepare(dev, "the development corpus")
    elif len(examples) >= _HELD_OUT:
        judges = examples[::_HELD_OUT]
        examples = [example for at, example in enumerate(examples) if at % _HELD_OUT]
        log.info("No --dev corpus, so %d documents are kept back to choose settings", len(judges))
    else:
        judges = examples
        log.warning("Too few documents to keep any back, so the scores below are too high")
    require_both_classes([e.show(ONLY_SOURCES).document for e in examples], "the training corpus")
    view = ALL_PHRASES if learner == "strip" else ONLY_SOURCES
    # An article that is being read has no labels, so every model must cope with all its phrases.
    scorer = Scorer([judge.show(ALL_PHRASES) for judge in judges])
    best = -1.0
    for run in run_grid(learner, [e.show(view).document for e in examples], scorer, FEATURE_SETS):
        if run.scores.b3.f1 > best:
            best, chosen = run.scores.b3.f1, run.model
            log.info("B³ %.1f with %s", 100 * best, describe(chosen.settings))
    chosen.save(folder)
