"""The paper's experiments, for `bywhom reproduce namesakes`."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from statistics import median_low

import numpy as np

from bywhom.learn.maxent import MaxEnt
from bywhom.link.concepts.features import FEATURES, GROUPS
from bywhom.papers.fleischman_hovy import clustering
from bywhom.papers.fleischman_hovy.corpora import check_corpora, news_names, web_names
from bywhom.papers.fleischman_hovy.data import Floats, Name, Pairs
from bywhom.papers.fleischman_hovy.pair_model import (
    Fold,
    Settings,
    fit,
    tuned_answers,
    tuned_folds,
    untuned_answers,
)
from bywhom.papers.fleischman_hovy.plots import draw_plots
from bywhom.papers.fleischman_hovy.scores import Row, cluster_scores, pair_scores, percent
from bywhom.training.result_tables import Table, make_folder, write_results

log = logging.getLogger(__name__)

_TITLES = {
    "data": "Data",
    "pair_accuracy": "Pair accuracy (%)",
    "settings": "Settings chosen on dev: median and range over the folds",
    "split": "The split by name against the paper's, untuned (%)",
    "learning_curve": "Learning curve, untuned (%)",
    "ablation": "Feature groups added in the paper's order, untuned (%)",
    "clustering": "Clustering accuracy (%)",
    "clustering_by_people": "Clustering accuracy by the number of people with the name (%)",
}
_PAPERS_ORDER = ("statistics", "hits", "name", "overlap", "wordnet")
_TRAINING_PARTS = (16, 8, 4, 2, 1)  # one in so many of the names is learned from
_MOST_PEOPLE = 5  # names with more are counted with these


def reproduce(corpora: Path, out: Path, labels: Path | None = None) -> None:
    """Write the tables and plots into `out`. `labels` adds names to the news."""
    check_corpora(corpora)
    make_folder(out)
    sets = {"news": news_names(corpora, labels), "web": web_names(corpora)}
    tables: dict[str, list[Row]] = defaultdict(list)
    for data, names in sets.items():
        log.info("Cross-validating on %s: %d names.", data, len(names))
        pairs = Pairs.of(names)
        folds = list(tuned_folds(pairs, len(names)))
        results = {data: _of_pairs(pairs, folds) | _of_names(names, pairs, folds)}
        if data == "news":
            pairs = pairs.balanced_as_in_the_paper()
            results["news, balanced"] = _of_pairs(pairs, list(tuned_folds(pairs, len(names))))
        for label, own in results.items():
            for file, rows in own.items():
                tables[file] += [{"data": label, **row} for row in rows]
    titled = [Table(file, title, tables[file]) for file, title in _TITLES.items()]
    write_results("Fleischman & Hovy 2004, reproduced", titled, out)
    draw_plots(tables, out)


def _of_pairs(pairs: Pairs, folds: Sequence[Fold]) -> dict[str, list[Row]]:
    """Section 3.4."""
    chosen = {name: [getattr(fold.settings, name) for fold in folds] for name in Settings._fields}
    return {
        "pair_accuracy": [pair_scores(pairs, tuned_answers(pairs, folds))],
        "settings": [
            {name: f"{median_low(v)} ({min(v)} to {max(v)})" for name, v in chosen.items()}
        ],
        "split": [
            {"split": split, **pair_scores(pairs, untuned_answers(pairs, by_name=by_name))}
            for split, by_name in (("by name", True), ("by pair", False))
        ],
        "learning_curve": list(_learning_curve(pairs)),
        "ablation": list(ablation(pairs, FEATURES, {name: GROUPS[name] for name in _PAPERS_ORDER})),
    }


def _learning_curve(pairs: Pairs) -> Iterator[Row]:
    """By names, since more pairs of the same names say little that is new."""
    draw = np.random.default_rng(0)

    def fit_some(part: int, training: Pairs) -> MaxEnt:
        names = draw.permutation(np.unique(training.names))
        return fit(training[np.isin(training.names, names[: ceil(len(names) / part)])])

    for part in _TRAINING_PARTS:
        answers = untuned_answers(pairs, partial(fit_some, part))
        yield {"names": ceil(len(np.unique(pairs.names)) / part), **pair_scores(pairs, answers)}


def ablation(
    pairs: Pairs, columns: Sequence[str], groups: Mapping[str, Sequence[str]]
) -> Iterator[Row]:
    """Add each group of features in turn. `columns` names the features in the pairs' rows."""

    def scores(features: Sequence[str]) -> Row:
        narrowed = replace(pairs, rows=pairs.rows[:, list(map(columns.index, features))])
        return pair_scores(narrowed, untuned_answers(narrowed))

    added: list[str] = []
    for group, features in groups.items():
        added += features
        yield {"group added": group, **scores(added), "AUC alone": scores(features)["AUC"]}


def _of_names(names: Sequence[Name], pairs: Pairs, folds: Sequence[Fold]) -> dict[str, list[Row]]:
    """Section 4.3."""
    accuracies = {
        label: clustering.cross_validate(method, names, folds)
        for label, method in clustering.METHODS.items()
    }
    people = np.minimum([name.bearers for name in names], _MOST_PEOPLE)
    sizes: Row = {
        "names": len(names),
        "shared names": int(np.sum(people > 1)),
        "records": sum(len(name.instances) for name in names),
        "pairs": len(pairs.same),
        "one person (%)": percent(pairs.share_same),
    }
    by_people = [
        {"people": f"{count}+" if count == _MOST_PEOPLE else str(count)}
        | cluster_scores(names, accuracies, people == count)
        for count in np.unique(people)
    ]
    return {
        "data": [sizes],
        "clustering": by_kind_of_name(names, accuracies),
        "clustering_by_people": by_people,
    }


def by_kind_of_name(names: Sequence[Name], accuracies: Mapping[str, Floats]) -> list[Row]:
    people = np.array([name.bearers for name in names])
    kinds = {"all": people > 0, "single-person": people == 1, "shared": people > 1}
    return [
        {"kind of name": kind, **cluster_scores(names, accuracies, chosen)}
        for kind, chosen in kinds.items()
        if chosen.any()
    ]
