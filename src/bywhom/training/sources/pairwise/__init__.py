"""Training StRip and its baselines, which all classify pairs of noun phrases."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.analyse.coreference.pairwise import LEARNERS
from bywhom.errors import InputError
from bywhom.training.corpora import Labelled
from bywhom.training.sources.pairwise.examples import Scorer, prepare, require_both_classes
from bywhom.training.sources.pairwise.grid import describe, run_grid

log = logging.getLogger(__name__)

_HELD_OUT = 5  # without development documents, one in this many takes their place


def train_pairwise(
    documents: Sequence[Labelled], dev: Sequence[Labelled] | None, learner: str, folder: Path
) -> None:
    """Train with each setting of the learner's grid, and save the model that does best on `dev`."""
    if learner not in LEARNERS:
        raise InputError(f"There is no learner {learner!r}. Choose one of: {', '.join(LEARNERS)}.")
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
