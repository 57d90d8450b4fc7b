import csv
import gzip
import json

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from bywhom.errors import InputError
from bywhom.link.concepts.features import FEATURES
from bywhom.papers.fleischman_hovy import clustering, experiments, pair_model, scores
from bywhom.papers.fleischman_hovy.data import Instance, Name, Pairs

GIVEN = ["Laura", "Peter", "Maria", "David", "Susan", "Robert", "Karen"]
CAREERS = {
    "politics": ["Republican senator", "Ohio senator"],
    "music": ["Jazz singer", "Blues singer"],
}


def documents():
    """Every Jensen is one person, and every Olsen two."""
    for name in (f"{given} {surname}" for surname in ("Jensen", "Olsen") for given in GIVEN):
        for career in list(CAREERS)[: 1 + name.endswith("Olsen")]:
            for concept in CAREERS[career]:
                text = f"{concept} {name} spoke about {career}."
                start = text.index(name)
                mention = {"start": start, "end": start + len(name), "entity": f"{name} {career}"}
                yield {"id": text, "text": text, "meta": {"query": name}, "mentions": [mention]}


def write_corpora(folder, labelled):
    unlabelled = [
        {"id": "a", "text": "The bridge is late."},
        {"id": "b", "text": "Jazz singer Ida Holm sang."},
        {"id": "c", "text": "Blues singer Ida Holm sang."},
    ]
    files = {
        "news-namesakes/dev": labelled,
        "weps1/dev": labelled,
        "weps-snippets/dev": unlabelled,
        "unlabelled/allsides": unlabelled,
    }
    for file, lines in files.items():
        path = folder / f"{file}.jsonl.gz"
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    return folder


def invented_name(people, concepts, seed=0):
    instances = [Instance("", *own, None, "", None) for own in zip(people, concepts, strict=True)]
    shape = len(people), len(people), len(FEATURES)
    return Name(instances, np.random.default_rng(seed).random(shape))


@pytest.fixture(autouse=True)
def small_experiments(monkeypatch):
    monkeypatch.setattr(pair_model, "WIDTHS", [0.1, 1.0])
    monkeypatch.setattr(pair_model, "ITERATIONS", [5])
    monkeypatch.setattr(pair_model, "DEALS", 1)
    monkeypatch.setattr(scores, "_RESAMPLES", 200)


def test_it_separates_unlike_careers_and_writes_every_table_and_plot(run, tmp_path):
    out, labels = tmp_path / "out", tmp_path / "labels.jsonl"
    excerpts = [
        {"corpus": "unlabelled/allsides.jsonl.gz", "id": article, "excerpt": [0, 30]}
        | {"mentions": [{"start": 13, "end": 20, "entity": "Ida", "query": "Ida Holm"}]}
        for article in "bc"
    ]
    labels.write_text("\n".join(map(json.dumps, excerpts)))
    corpora = write_corpora(tmp_path / "corpora", list(documents()))
    assert run("reproduce", "namesakes", corpora, "--labels", labels, "-o", out).status == 0

    def table(file):
        return list(csv.DictReader((out / f"{file}.csv").read_text().splitlines()))

    assert [row["names"] for row in table("data")] == ["15", "14"]
    news, balanced, _ = table("pair_accuracy")
    assert float(news["accuracy"]) == 100 > float(news["majority"])
    assert balanced["majority"] == "83.5"
    shared = next(row for row in table("clustering") if row["kind of name"] == "shared")
    assert (shared["one cluster"], shared["agglomerative"]) == ("50.0", "100.0")
    assert (out / "results.md").read_text().count("\n## ") == len(list(out.glob("*.csv"))) == 8
    assert len(list(out.glob("*.png"))) == 4


def test_missing_or_tiny_corpora_are_refused(tmp_path):
    with pytest.raises(InputError, match="lacks news-namesakes"):
        experiments.reproduce(tmp_path, tmp_path / "out")
    with pytest.raises(InputError, match="too few names"):
        experiments.reproduce(write_corpora(tmp_path, list(documents())[:4]), tmp_path / "out")


@pytest.mark.parametrize(
    "line", ["Ida", "[]", '{"corpus": "weps1", "id": "unknown", "excerpt": [0, 5]}']
)
def test_labels_that_point_to_no_article_are_refused(tmp_path, line):
    (labels := tmp_path / "labels.jsonl").write_text(line)
    with pytest.raises(InputError, match=r"labels\.jsonl, line 1: this points to no article"):
        experiments.reproduce(write_corpora(tmp_path, list(documents())), tmp_path / "out", labels)


def test_the_other_paper_refuses_labels(run, tmp_path):
    assert "only for namesakes" in run("reproduce", "sources", tmp_path, "--labels", "a").err


def test_a_pair_weighs_its_chance_of_being_drawn():
    # Of five records, each x draws y, y draws either x, and the last two draw each other.
    pairs = Pairs.of([invented_name("aab", "xyx"), invented_name("cc", "xy")])
    assert pairs.records.tolist() == [[0, 1], [1, 2], [0, 1]]
    assert pairs.same.tolist() == [True, False, True]
    assert pairs.weights == pytest.approx(2675 * np.array([1.5, 1.5, 2]) / 5)


def test_a_tested_names_labels_move_neither_its_model_nor_its_settings():
    def first_fold(tested_people):
        [deal] = pair_model.deals(14)
        names = [
            invented_name("aabb" if fold else tested_people, "wxyz", seed)
            for seed, fold in enumerate(deal)
        ]
        return next(pair_model.tuned_folds(Pairs.of(names), len(names)))

    before, after = first_fold("aabb"), first_fold("abcd")
    assert np.array_equal(before.model.weights, after.model.weights)
    assert before.settings == after.settings
    for dev, model in before.dev_models.items():  # these set the clustering's threshold
        assert np.array_equal(model.weights, after.dev_models[dev].weights)


def test_the_area_under_the_curve_is_scikit_learns():
    pairs = Pairs.of([invented_name("aabbb", "vwxxy", seed) for seed in range(20)])
    probabilities = (pairs.rows[:, 0] + pairs.same / 3).round(1)[None]  # with many ties
    found = scores.pair_scores(pairs, pair_model.Answers(probabilities, probabilities > 0.5))
    wanted = roc_auc_score(pairs.same, probabilities[0], sample_weight=pairs.weights)
    assert found["AUC"].startswith(f"{100 * wanted:.1f} (")


def test_a_gain_from_one_name_is_not_sure_however_many_pairs_it_has():
    names = [invented_name("aaaaabbbbb", "0123456789"), *[invented_name("aa", "xy")] * 9]
    pairs = Pairs.of(names)
    perfect = pair_model.Answers(1.0 * pairs.same[None], pairs.same[None])
    assert scores.pair_scores(pairs, perfect)["gain"].startswith("+19.8 (+0.0 to ")


def test_the_greedy_baseline_looks_only_at_the_latest_member():
    chances = np.array([[1, 0.9, 0.8], [0.9, 1, 0.5], [0.8, 0.5, 1]])
    found = {name: method(chances, 0.5).tolist() for name, method in clustering.METHODS.items()}
    assert found == {"one cluster": [0, 0, 0], "greedy": [0, 0, 1], "agglomerative": [0, 0, 0]}


def test_accuracy_matches_clusters_one_to_one():
    def accuracy(gold, found):
        return clustering.accuracy(tuple(gold), tuple(found))

    assert accuracy("aabb", "7733") == 1
    assert accuracy("aaaa", "0012") == 0.5  # purity would be 1
    assert accuracy("aaab", "0000") == 0.75
    assert accuracy("aaabbaa", "0000011") == 4 / 7  # not the greedy 3 / 7
