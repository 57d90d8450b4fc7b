"""The experiments of Fleischman & Hovy 2004, for `bywhom reproduce namesakes`."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bywhom.errors import InputError
from bywhom.papers.fleischman_hovy.experiments import clusters, pairs
from bywhom.papers.fleischman_hovy.experiments.cells import Row, percent
from bywhom.papers.fleischman_hovy.experiments.folds import FOLDS, tuned_folds
from bywhom.papers.fleischman_hovy.experiments.records import (
    Name,
    find_instances,
    group_by_name,
    sample_pairs,
)
from bywhom.training.corpora import Labelled, read_corpus
from bywhom.training.namesakes.text_index import TextIndex
from bywhom.training.result_tables import Table, make_folder, write_results

log = logging.getLogger(__name__)

_SETS = {"news": ["news-namesakes"], "web": ["weps1", "weps-snippets"]}
_BACKGROUND = Path("unlabelled", "allsides.jsonl.gz")
_TITLES = {
    "data": "Data",
    "pair_accuracy": "Pair accuracy (%)",
    "settings": "Settings chosen on dev: median and range over the folds",
    "learning_curve": "Learning curve, untuned (%)",
    "ablation": "Feature groups added greedily, untuned (%)",
    "clustering": "Clustering accuracy (%)",
    "clustering_by_people": "Clustering accuracy by the number of people with the name (%)",
}


def reproduce(corpora: Path, out: Path) -> None:
    """Run the experiments on a folder of corpora, and write the tables and plots into `out`."""
    _check_corpora(corpora)
    make_folder(out)
    tables: dict[str, list[Row]] = {file: [] for file in _TITLES}
    sets = dict(_data_sets(corpora))
    for data, names in sets.items():
        log.info("Cross-validating on %s: %d names.", data, len(names))
        other = sets["news" if data == "web" else "web"]
        for file, rows in _experiments(names, other).items():
            tables[file] += [{"data": data, **row} for row in rows]
    tables["pair_accuracy"].append(dict.fromkeys(tables["pair_accuracy"][0], "") | pairs.PAPER)

    titled = [Table(file, _TITLES[file], rows) for file, rows in tables.items()]
    write_results("Fleischman & Hovy 2004, reproduced", titled, out)
    from bywhom.papers.fleischman_hovy.experiments.plots import draw_plots

    draw_plots(tables, out)


def _check_corpora(corpora: Path) -> None:
    needed = [*(Path(folder) for folders in _SETS.values() for folder in folders), _BACKGROUND]
    if missing := [str(path) for path in needed if not (corpora / path).exists()]:
        raise InputError(
            f"{corpora} lacks {', '.join(missing)}. Name the folder that holds these corpora."
        )


def _data_sets(corpora: Path) -> Iterator[tuple[str, list[Name]]]:
    background = read_corpus(corpora / _BACKGROUND)
    for data, folders in _SETS.items():
        documents = [document for folder in folders for document in read_corpus(corpora / folder)]
        log.info("Finding concept-instance pairs in %d documents of %s.", len(documents), data)
        instances = [instance for document in documents for instance in find_instances(document)]
        names = group_by_name(instances, _index([*documents, *background]))
        _check_enough(names, [corpora / folder for folder in folders])
        yield data, names
        if data == "news":  # as in a small archive that has no --background
            yield "news, own hits only", group_by_name(instances, _index(documents))


def _index(documents: Iterable[Labelled]) -> TextIndex:
    return TextIndex(dict.fromkeys(document.text for document in documents))


def _check_enough(names: Sequence[Name], folders: Sequence[Path]) -> None:
    usable = [name for name in names if len(set(name.concepts)) > 1]
    if len(usable) < 2 * FOLDS or all(name.bearers == 1 for name in usable):
        raise InputError(
            f"{', '.join(map(str, folders))}: too few names to cross-validate. Give at least "
            f"{2 * FOLDS} labelled names with two concepts each, some of them shared."
        )


def _experiments(names: Sequence[Name], other: Sequence[Name]) -> dict[str, Iterable[Row]]:
    sample = sample_pairs(names)
    folds = list(tuned_folds(names, sample))
    accuracies = clusters.cluster_names(names, folds)
    sizes = {
        "names": len(names),
        "people": sum(name.bearers for name in names),
        "records": sum(len(name.people) for name in names),
        "pairs": len(sample),
        "distinct in features": len({row.tobytes() for row in sample.rows}),
        "same person (%)": percent(sample.same.mean()),
    }
    return {
        "data": [sizes],
        "pair_accuracy": pairs.pair_accuracy(sample, folds, sample_pairs(other)),
        "settings": pairs.chosen_settings(folds),
        "learning_curve": pairs.learning_curve(sample),
        "ablation": pairs.ablation(sample),
        "clustering": clusters.by_kind_of_name(names, accuracies),
        "clustering_by_people": clusters.by_number_of_people(names, accuracies),
    }
