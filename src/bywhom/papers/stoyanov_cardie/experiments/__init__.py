"""The experiments of Stoyanov & Cardie 2006, for `bywhom reproduce sources`."""

from collections.abc import Sequence
from pathlib import Path

from bywhom.errors import InputError
from bywhom.papers.stoyanov_cardie.experiments import comparisons
from bywhom.papers.stoyanov_cardie.experiments.cross_validation import SPLITS, CrossValidation
from bywhom.papers.stoyanov_cardie.training.examples import Example, prepare
from bywhom.training.corpora import read_corpus
from bywhom.training.result_tables import make_folder, write_results

_PARTS = ("mpqa/train", "mpqa/dev", "mpqa/test", "gum/train")


def reproduce(corpora: Path, out: Path) -> None:
    """MPQA's parts are pooled and split afresh. No shipped model depends on what is chosen here."""
    *mpqa_paths, gum_path = (_find(corpora, part) for part in _PARTS)
    make_folder(out)
    mpqa_examples, gum_examples = _read(mpqa_paths), _read([gum_path])
    mpqa, gum = CrossValidation(mpqa_examples, foreign=gum_examples), CrossValidation(gum_examples)
    tables = []
    for comparison, corpus in (
        (comparisons.feature_sets, mpqa),
        (comparisons.strip_against_baselines, mpqa),
        (comparisons.hidden_bridges, mpqa),
        (comparisons.loss_ratios, mpqa),
        (comparisons.clustering_all_phrases, mpqa),
        (comparisons.unlabelled_shares, mpqa),
        (comparisons.labelled_shares, gum),
        (comparisons.own_domain, mpqa),
        (comparisons.beside_the_paper, mpqa),
    ):
        # Each takes minutes, so a run that is stopped keeps the tables that it has finished.
        tables.append(comparison(corpus))
        write_results("Stoyanov & Cardie 2006, reproduced", tables, out)
    comparisons.every_run({"MPQA": mpqa, "GUM": gum}).write_csv(out)
    for system in comparisons.SYSTEMS.values():
        if rules := mpqa[system].chosen[0].model.readable_rules():
            (out / f"rules-{system.learner}-mpqa.txt").write_text(rules, encoding="utf-8")


def _find(corpora: Path, part: str) -> Path:
    """A file with any ending, or a folder."""
    if found := sorted([*corpora.glob(part), *corpora.glob(f"{part}.*")]):
        return found[0]
    raise InputError(
        f"{corpora} has no {part}.jsonl.gz. Name a folder that holds {', '.join(_PARTS)}, "
        "each as a file or folder in a format that `bywhom train` reads."
    )


def _read(paths: Sequence[Path]) -> list[Example]:
    examples = [example for path in paths for example in prepare(read_corpus(path), str(path))]
    if len(examples) < SPLITS:
        raise InputError(
            f"Too few documents have chains in {', '.join(map(str, paths))}: "
            f"{SPLITS} splits need at least {SPLITS}. Give the whole corpus."
        )
    return examples
