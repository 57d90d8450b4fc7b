"""The experiments of Stoyanov & Cardie 2006, for `bywhom reproduce sources`."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bywhom.errors import InputError
from bywhom.papers.stoyanov_cardie.experiments import comparisons
from bywhom.papers.stoyanov_cardie.experiments.study import SYSTEMS, Study
from bywhom.papers.stoyanov_cardie.training.examples import Example, prepare, require_both_classes
from bywhom.training.corpora import read_corpus
from bywhom.training.result_tables import make_folder, write_results

log = logging.getLogger(__name__)

_PARTS = ("mpqa/train", "mpqa/dev", "mpqa/test", "gum/train")
_SMALL_TRAINING_SET = 200  # documents: all that the authors could train StRip on


def reproduce(corpora: Path, out: Path) -> None:
    """Train every system over its grid, choose on MPQA's dev part, and report on its test part."""
    paths = [_find(corpora, part) for part in _PARTS]
    make_folder(out)
    mpqa, dev, test, gum = (prepare(read_corpus(path), str(path)) for path in paths)
    training = {"MPQA": (_some(mpqa), mpqa), "GUM": (_some(gum), gum)}
    for name, (fewer, _) in training.items():
        require_both_classes(fewer, f"the smaller training set of {name}")

    study = Study(dev, test)
    for system in SYSTEMS:
        for examples in training[system.corpus]:
            log.info("Training %s on %d documents", system, len(examples))
            study.train(system, examples)

    results = [
        comparisons.beside_the_paper(study),
        comparisons.significance(study),
        comparisons.loss_ratios(study),
        comparisons.conditions(study),
        comparisons.chosen_settings(study),
    ]
    write_results("Stoyanov & Cardie 2006, reproduced", results, out)
    comparisons.every_run(study).write_csv(out)
    for system in SYSTEMS:
        if rules := study.chosen(system).run.model.readable_rules():
            name = f"rules-{system.learner}-{system.corpus.lower()}.txt"
            (out / name).write_text(rules, encoding="utf-8")


def _find(corpora: Path, part: str) -> Path:
    """A file with any ending, or a folder."""
    if found := sorted([*corpora.glob(part), *corpora.glob(f"{part}.*")]):
        return found[0]
    raise InputError(
        f"{corpora} has no {part}.jsonl.gz. Name a folder that holds {', '.join(_PARTS)}, "
        "each as a file or folder in a format that `bywhom train` reads."
    )


def _some(examples: Sequence[Example]) -> list[Example]:
    """The paper's smaller training set: 200 documents at random, or half of a smaller corpus."""
    size = _SMALL_TRAINING_SET if len(examples) > _SMALL_TRAINING_SET else -(-len(examples) // 2)
    return [
        examples[at] for at in sorted(np.random.default_rng(1).permutation(len(examples))[:size])
    ]
