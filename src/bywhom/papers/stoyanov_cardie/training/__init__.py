"""Training StRip and its baselines, which all classify pairs of noun phrases."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.papers.stoyanov_cardie.training.examples import Scorer, prepare, require_both_classes
from bywhom.papers.stoyanov_cardie.training.grid import describe, run_grid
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
    require_both_classes(examples, "the training corpus")
    best = None
    # An article that is being read has no labels, so every model must cope with all its phrases.
    for run in run_grid(learner, examples, Scorer(judges, all_phrases=True)):
        if best is None or run.merit > best.merit:
            log.info("B³ %.1f with %s", 100 * run.merit, describe(run.model.settings))
            best = run
    assert best is not None  # every grid has runs, given both classes
    best.model.save(folder)
