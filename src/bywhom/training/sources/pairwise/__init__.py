"""Training StRip and its baselines, which all classify pairs of noun phrases."""

import logging
from collections.abc import Sequence
from pathlib import Path

from bywhom.analyse.coreference.pairwise import LEARNERS
from bywhom.errors import InputError
from bywhom.training.corpora import Labelled
from bywhom.training.sources.pairwise.examples import Example, Scorer
from bywhom.training.sources.pairwise.grid import Run, best, describe, run_grid
from bywhom.training.sources.pairwise.selection import coreferent

log = logging.getLogger(__name__)

_HELD_OUT = 5  # without development documents, one in this many takes their place


def train_pairwise(
    documents: Sequence[Labelled], dev: Sequence[Labelled] | None, learner: str, folder: Path
) -> None:
    """Train with each setting of the learner's grid, and save the model that does best on `dev`."""
    if learner not in LEARNERS:
        raise InputError(f"There is no learner {learner!r}. Choose one of: {', '.join(LEARNERS)}.")
    examples = _examples(documents, "training")
    if dev:
        judges = _examples(dev, "development")
    elif len(examples) >= _HELD_OUT:
        judges = examples[::_HELD_OUT]
        examples = [example for at, example in enumerate(examples) if at % _HELD_OUT]
        log.info("No --dev corpus, so %d documents are kept back to choose settings", len(judges))
    else:
        judges = examples
        log.warning("Too few documents to keep any back, so the scores below are too high")
    if not _has_both_classes(examples):
        raise InputError(
            "The training corpus needs mentions that share a chain, and others in the same "
            "document that do not. Label more documents."
        )
    runs: list[Run] = []
    # An article that is being read has no labels, so every model must cope with all its phrases.
    for run in run_grid(learner, examples, Scorer(judges, all_phrases=True)):
        if not runs or run.dev.b3.f1 > best(runs).dev.b3.f1:
            log.info("B³ %.1f with %s", 100 * run.dev.b3.f1, describe(run.model.settings))
        runs.append(run)
    best(runs).model.save(folder)


def _examples(documents: Sequence[Labelled], purpose: str) -> list[Example]:
    labelled = [d for d in documents if any(m.chain is not None for m in d.scored_mentions)]
    if not labelled:
        raise InputError(
            f"The {purpose} corpus has no mentions with a chain. "
            "Give one with coreference labels, such as MPQA, CoNLL-2012 or CorefUD files."
        )
    log.info("Finding the noun phrases of %d %s documents", len(labelled), purpose)
    return [Example(document) for document in labelled]


def _has_both_classes(examples: Sequence[Example]) -> bool:
    classes = [coreferent(example.pairs(all_phrases=False)) for example in examples]
    return any(c.any() for c in classes) and not all(c.all() for c in classes)
