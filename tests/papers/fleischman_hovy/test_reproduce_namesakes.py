import csv
import gzip
import json
from dataclasses import replace

import numpy as np
import pytest

from bywhom.errors import InputError
from bywhom.link.concepts.features import FEATURES
from bywhom.papers.fleischman_hovy import experiments
from bywhom.papers.fleischman_hovy.experiments import folds, records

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
    unlabelled = [{"id": "a", "text": "The bridge is late."}]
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


@pytest.fixture(autouse=True)
def small_experiments(monkeypatch):
    monkeypatch.setattr(records, "PAIRS", 200)
    monkeypatch.setattr(folds, "WIDTHS", [1.0])
    monkeypatch.setattr(folds, "ITERATIONS", [10])
    monkeypatch.setattr(folds, "THRESHOLDS", [0.5, 0.7])
    monkeypatch.setattr(folds, "REPEATS", 1)


def test_it_separates_unlike_careers_and_writes_every_table_and_plot(tmp_path):
    out = tmp_path / "out"
    experiments.reproduce(write_corpora(tmp_path / "corpora", list(documents())), out)

    pairs = next(csv.DictReader((out / "pair_accuracy.csv").read_text().splitlines()))
    assert float(pairs["model"]) == 100 > float(pairs["majority"])
    clustering = csv.DictReader((out / "clustering.csv").read_text().splitlines())
    shared = next(row for row in clustering if row["kind of name"] == "shared")
    assert (shared["one cluster"], shared["agglomerative"]) == ("50.0", "100.0")
    assert (out / "results.md").read_text().count("\n## ") == len(list(out.glob("*.csv"))) == 7
    assert len(list(out.glob("*.png"))) == 4


def test_missing_or_tiny_corpora_are_refused(tmp_path):
    with pytest.raises(InputError, match="lacks news-namesakes"):
        experiments.reproduce(tmp_path, tmp_path / "out")
    with pytest.raises(InputError, match="too few names"):
        experiments.reproduce(write_corpora(tmp_path, list(documents())[:4]), tmp_path / "out")


def test_a_tested_names_labels_move_neither_its_model_nor_its_settings():
    draw = np.random.default_rng(0)
    names = [records.Name("aabb", "wxyz", draw.random((4, 4, len(FEATURES)))) for _ in range(14)]
    before = next(folds.tuned_folds(names, records.sample_pairs(names)))
    names = [replace(n, people="abcd") if i in before.tested else n for i, n in enumerate(names)]
    after = next(folds.tuned_folds(names, records.sample_pairs(names)))
    assert np.array_equal(before.model.weights, after.model.weights)
    assert (before.settings, before.merge_thresholds) == (after.settings, after.merge_thresholds)
