"""Put the shipped linker to Fleischman & Hovy's test, on names that it has not learned from.

python scripts/linker_on_papers_test.py CORPORA_FOLDER
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from crossvalidate_namesakes import fold, fold_models, fold_of, link_by_fold
from rebuild_namesakes import LABELS, corpus
from scipy.spatial.distance import squareform
from scipy.special import expit

from bywhom.link.blocks import block_key
from bywhom.link.model import NamesakesModel
from bywhom.link.pair_features import TRAINED
from bywhom.papers.fleischman_hovy.clustering import accuracy
from bywhom.papers.fleischman_hovy.corpora import news_names
from bywhom.papers.fleischman_hovy.data import Floats, Name, Pairs
from bywhom.papers.fleischman_hovy.experiments import ablation, by_kind_of_name
from bywhom.papers.fleischman_hovy.pair_model import Answers
from bywhom.papers.fleischman_hovy.scores import Row, pair_scores
from bywhom.training.namesakes import examples
from bywhom.training.namesakes.fitting import tabulate
from bywhom.training.result_tables import Table

NEWS = ("news-namesakes/dev", "namesakes")
# From what the paper also reads to what only the linker does. Any other theme is the article's.
THEMES = {
    "name": ("name", "form"),
    "descriptions": ("description", "role", "party", "organisation", "passing", "speaking"),
    "nearby words": ("near", "names"),
}


def main(corpora: Path) -> None:
    models, names = fold_models(corpora), news_names(corpora, LABELS / "namesakes.jsonl")
    seen = [one for source in NEWS for one in corpus(corpora, source)[1]]
    in_article = defaultdict(list)
    for one in seen:
        in_article[one.sighting.place.article].append(one)
    people = link_by_fold(seen, models)

    judged, clusters = [], []
    for name in names:
        found = [
            next(
                (one for one in in_article[i.article] if any(map(i.span.overlaps, one.mentions))),
                None,
            )
            for i in name.instances
        ]
        judged.append(judge(name, found, models[fold(block_key(name.instances[0].name))]))
        # A record in which the linker finds no person is joined to no other.
        clusters.append(
            tuple(people.get(one and one.sighting.place, str(at)) for at, one in enumerate(found))
        )
    pairs = Pairs.of(judged)
    balanced = pairs.balanced_as_in_the_paper()
    joined = np.array([
        clusters[name][first] == clusters[name][second]
        for name, (first, second) in zip(pairs.names, pairs.records, strict=True)
    ], float)  # fmt: skip
    rows: list[Row] = []
    for data, own in ("news", pairs), ("news, balanced", balanced):
        by_model, by_clusters = (pair_scores(own, answers(a)) for a in (own.rows[:, 0], joined))
        rows.append({"data": data, "answers of": "its pair model", **by_model})
        rows.append({"data": data, "answers of": "its clusters", **by_clusters, "AUC": ""})
    accuracies = {
        "one cluster": np.array([accuracy(n.people, (0,) * len(n.people)) for n in names]),
        "linker": np.array(list(map(accuracy, (name.people for name in names), clusters))),
    }
    groups = list(ablation(balanced, ["probability", *TRAINED], feature_groups()))
    for table in (
        Table("", "The paper's pairs", rows),
        Table("", "Its features in the paper's model: balanced, untuned", groups),
        Table("", "Clustering accuracy", by_kind_of_name(names, accuracies)),
        Table(
            "", "Pairs of unlike descriptions, as it finds them", list(own_pairs(corpora, models))
        ),
    ):
        print(table.markdown())


def judge(name: Name, found: Sequence[examples.Seen | None], model: NamesakesModel) -> Name:
    """With the linker's probability and features in place of the paper's features."""
    known = [at for at, one in enumerate(found) if one]
    table = np.zeros((len(found), len(found), 1 + len(TRAINED)), np.float32)
    if len(known) > 1:
        own = tabulate(examples.Name([one for one in found if one]), model.vocabulary)
        columns = [expit(model.log_odds(own.pairs)), *map(squareform, own.rows.T)]
        table[np.ix_(known, known)] = np.dstack(columns)
    return replace(name, features=table)


def answers(probabilities: Floats) -> Answers:
    return Answers(probabilities[None], probabilities[None] > 0.5)


def feature_groups() -> dict[str, list[str]]:
    group_of = {theme: group for group, themes in THEMES.items() for theme in themes}
    groups: dict[str, list[str]] = {group: [] for group in (*THEMES, "article")}
    for name, feature in TRAINED.items():
        groups[group_of.get(feature.theme, "article")].append(name)
    return groups


def own_pairs(corpora: Path, models: Sequence[NamesakesModel]) -> Iterator[Row]:
    """Unweighted, and only where the two descriptions have different head words."""
    for source in NEWS:
        parts = []
        for number, name in enumerate(examples.labelled_names(corpus(corpora, source)[1])):
            model = models[fold_of(name)]
            table, heads = tabulate(name, model.vocabulary), np.array([s.head for s in name.seen])
            kept = np.triu((heads[:, None] != heads) & np.outer(heads != "", heads != ""))
            chances, ones = expit(model.log_odds(table.pairs))[kept], np.ones(kept.sum(), int)
            parts.append((number * ones, np.argwhere(kept), chances, table.same[kept], ones))
        pairs = Pairs(*map(np.concatenate, zip(*parts, strict=True)))
        yield {"data": source, "pairs": len(pairs.same), **pair_scores(pairs, answers(pairs.rows))}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
