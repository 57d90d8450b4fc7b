import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from bywhom.papers.fleischman_hovy.extraction.bagging import BaggedTrees

ROWS = np.random.default_rng(0).uniform(-1, 1, size=(200, 2))
LABELS = (ROWS[:, 0] * ROWS[:, 1] > 0).tolist()


def test_it_overfits_and_predicts_the_same_after_loading(tmp_path):
    trees = BaggedTrees.fit(ROWS, LABELS, ["x", "y"], smallest_leaf=1)
    assert (trees.probabilities(ROWS) > 0.5).tolist() == LABELS
    trees.save(tmp_path / "trees.npz")
    loaded = BaggedTrees.load(tmp_path / "trees.npz")
    assert loaded.features == ("x", "y")
    assert loaded.probabilities(ROWS).tolist() == trees.probabilities(ROWS).tolist()
    assert loaded.probabilities([]).shape == (0,)


def test_it_predicts_as_scikit_learn_does():
    peer = RandomForestClassifier(5, min_samples_leaf=20, max_features=None, random_state=0)
    trees = BaggedTrees.fit(ROWS, LABELS, ["x", "y"], trees=5, smallest_leaf=20)
    expected = peer.fit(ROWS, LABELS).predict_proba(-ROWS)[:, 1]
    assert trees.probabilities(-ROWS) == pytest.approx(expected, abs=1e-6)
