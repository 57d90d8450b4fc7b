"""Section 4.3 of the paper: clustering accuracy against the two baselines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from bywhom.learn.clustering import one_cluster
from bywhom.learn.metrics import paired_t_test
from bywhom.papers.fleischman_hovy.experiments.cells import Row, p_value, percent
from bywhom.papers.fleischman_hovy.experiments.folds import CLUSTERINGS, FOLDS, Fold, accuracy
from bywhom.papers.fleischman_hovy.experiments.records import Name

METHODS = ("one cluster", "greedy", "agglomerative")
_MOST_PEOPLE = 5  # names with more are counted with these

Accuracies = Mapping[str, Sequence[float]]  # of each method, on each name


def cluster_names(names: Sequence[Name], folds: Sequence[Fold]) -> Accuracies:
    accuracies = {method: [0.0] * len(names) for method in METHODS}
    repeats = len(folds) // FOLDS
    for fold in folds:
        for number in fold.tested:
            probabilities = fold.model.probabilities(names[number].features)
            found = {"one cluster": one_cluster(probabilities)} | {
                method: cluster(probabilities, fold.merge_thresholds[method])
                for method, cluster in CLUSTERINGS.items()
            }
            for method, labels in found.items():
                accuracies[method][number] += accuracy(names[number], labels) / repeats
    return accuracies


def by_kind_of_name(names: Sequence[Name], accuracies: Accuracies) -> Iterator[Row]:
    """The t-tests pair the methods' accuracies by name."""
    kinds = {
        "all": list(range(len(names))),
        "single-person": [at for at, name in enumerate(names) if name.bearers == 1],
        "shared": [at for at, name in enumerate(names) if name.bearers > 1],
    }
    for kind, chosen in kinds.items():
        if chosen:
            *baselines, ours = ([accuracies[method][at] for at in chosen] for method in METHODS)
            tests = {
                f"p against {method}": p_value(paired_t_test(ours, scores))
                for method, scores in zip(METHODS, baselines, strict=False)
            }
            yield {"kind of name": kind, **_summary(names, accuracies, chosen), **tests}


def by_number_of_people(names: Sequence[Name], accuracies: Accuracies) -> Iterator[Row]:
    groups = defaultdict(list)
    for at, name in enumerate(names):
        groups[min(name.bearers, _MOST_PEOPLE)].append(at)
    for people, chosen in sorted(groups.items()):
        label = f"{people}+" if people == _MOST_PEOPLE else str(people)
        yield {"people": label, **_summary(names, accuracies, chosen)}


def _summary(names: Sequence[Name], accuracies: Accuracies, chosen: Sequence[int]) -> Row:
    """Each name counts by its number of records."""
    sizes = [len(names[at].people) for at in chosen]
    return {"names": len(chosen), "records": sum(sizes)} | {
        method: percent(np.average([accuracies[method][at] for at in chosen], weights=sizes))
        for method in METHODS
    }
