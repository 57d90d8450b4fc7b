import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from papers.stoyanov_cardie.toy_chains import record

from bywhom.errors import InputError
from bywhom.learn.metrics import b_cubed, pairwise
from bywhom.papers.stoyanov_cardie.experiments import comparisons, reproduce
from bywhom.papers.stoyanov_cardie.experiments.cross_validation import (
    Outcome,
    Trial,
    split_documents,
)
from bywhom.papers.stoyanov_cardie.training import grid
from bywhom.papers.stoyanov_cardie.training.documents import UNLABELLED, Document
from bywhom.papers.stoyanov_cardie.training.examples import (
    ALL_PHRASES,
    ONLY_SOURCES,
    UNMAPPED,
    Example,
    Shown,
    View,
    rows_of,
)
from bywhom.papers.stoyanov_cardie.training.scoring import Scorer, Scores
from bywhom.training.corpora import labelled_from_record


@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 2), st.integers(UNMAPPED, 3)), max_size=6),
        min_size=1,
        max_size=4,
    )
)
def test_pooled_sums_give_the_scores_of_the_pooled_sources(corpus):
    """Each source has a chain and one of four items, of which the first two are linked."""
    document = Document(np.zeros(4, int), np.array([[0], [1]]), np.zeros((0, 1)))
    shown = [Shown(document, *np.array(sources, int).reshape(-1, 2).T) for sources in corpus]
    scores = Scorer(shown).score_links(np.ones(len(corpus), bool))
    sources = [(number, *source) for number, each in enumerate(corpus) for source in each]
    wanted = [(number, chain) for number, chain, _ in sources]
    found = [object() if item == UNMAPPED else (n, max(item, 1)) for n, _, item in sources]
    assert scores.b3 == pytest.approx(b_cubed(wanted, found))
    assert scores.pairs == pytest.approx(pairwise(wanted, found))


@given(st.integers(4, 600))
def test_each_document_is_tested_once_and_never_where_it_taught(count):
    splits = split_documents(count)
    assert sorted(np.hstack([split.test for split in splits])) == list(range(count))
    for split in splits:
        assert len(set(np.hstack(split))) == sum(map(len, split))
        assert 0 < len(split.train) <= 200


def test_the_resolver_can_be_kept_from_bridging_through_unlabelled_phrases():
    text = "Mary Holm got home. Holm ate. She slept."  # the sources are the first and the last
    mentions = [{"start": 0, "end": 9, "chain": "a"}, {"start": 30, "end": 33, "chain": "a"}]
    example = Example(labelled_from_record({"id": 1, "text": text, "mentions": mentions}))

    def resolved(view):
        return rows_of(example.show(view).document.columns, ["RULE_RESOLVE"]).ravel().tolist()

    assert resolved(ONLY_SOURCES._replace(hidden_bridges=False)) == [0]
    assert resolved(ONLY_SOURCES) == [1]
    assert resolved(ALL_PHRASES._replace(hidden_bridges=False)) == resolved(ALL_PHRASES)


def test_a_source_that_loses_its_label_is_unlabelled_and_not_scored():
    examples = [Example(labelled_from_record(record(number))) for number in range(12)]
    kept = 0
    for example in examples:
        whole, half = example.show(ALL_PHRASES), example.show(View(unlabelled=1, labels=0.5))
        labelled = np.flatnonzero(half.document.chains != UNLABELLED)
        assert len(half.document.chains) == len(whole.document.chains)
        assert sorted(half.source_items) == labelled.tolist()
        assert half.source_chains.tolist() == whole.document.chains[half.source_items].tolist()
        assert len(example.show(View(unlabelled=0, labels=0.5)).document.chains) == len(labelled)
        kept += len(labelled)
    assert 24 < kept < 48  # of 72


def scores(*b3):
    return Scores(np.array([[1, share, share, share, 1, 1] for share in b3]))


def test_settings_are_chosen_on_dev_and_reported_on_test():
    outcome = Outcome(
        [[Trial(None, scores(0.9), scores(0.5)), Trial(None, scores(0.8), scores(1))]]
    )
    assert (outcome.scores.b3.f1, outcome.best_on_test.b3.f1) == (0.5, 1)


def test_a_gain_is_paired_by_document():
    def outcome(*b3):
        return Outcome([[Trial(None, scores(1), scores(share))] for share in b3])

    gain = comparisons._gain(outcome(0.2, 0.5, 0.7, 0.9), outcome(0.1, 0.4, 0.6, 0.8))
    assert gain["Gain in B³ (95%)"] == gain["Gain in F1 (95%)"] == "+10.0 (+10.0 to +10.0)"
    assert gain["Splits won"] == "4 of 4"


def write_corpora(folder, gum):
    parts = {"mpqa/train": range(6), "mpqa/dev": [6], "mpqa/test": [7], "gum/train": range(gum)}
    for part, numbers in parts.items():
        (folder / part).parent.mkdir(exist_ok=True)
        (folder / f"{part}.jsonl").write_text("\n".join(json.dumps(record(n)) for n in numbers))


def test_the_reproduction_writes_every_table(tmp_path, monkeypatch):
    for name in ("_GAMMAS", "_THRESHOLDS"):
        monkeypatch.setattr(grid, name, (0.0,))
    monkeypatch.setattr(grid, "SELECTIONS", ["none"])
    monkeypatch.setattr(comparisons, "_LABELLED_SHARES", (0.8,))
    monkeypatch.setattr(comparisons, "_RESAMPLES", 10)
    write_corpora(tmp_path, gum=8)
    reproduce(tmp_path, out := tmp_path / "out")
    tables = {
        path.stem: list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        for path in out.glob("*.csv")
    }
    strip = tables["table1"][5]
    assert (strip["System"], strip["Paper B³"]) == (comparisons.STRIP, "83.2")
    assert float(strip["B³"]) > 90  # linking nothing gives 50
    assert [len(tables[name]) for name in ("gains", "bridges", "labelled")] == [4 * 5, 3, 2]
    assert "Wilcoxon p" in (out / "results.md").read_text(encoding="utf-8")
    assert "then link" in (out / "rules-strip-mpqa.txt").read_text(encoding="utf-8")


def test_the_reproduction_names_a_missing_or_tiny_corpus(tmp_path):
    with pytest.raises(InputError, match="has no mpqa/train"):
        reproduce(tmp_path, tmp_path / "out")
    write_corpora(tmp_path, gum=3)
    with pytest.raises(InputError, match=r"Too few documents .*gum"):
        reproduce(tmp_path, tmp_path / "out")
