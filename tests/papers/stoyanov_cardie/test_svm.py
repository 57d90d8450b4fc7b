import numpy as np
import pytest
from sklearn.svm import LinearSVC

from bywhom.learn.rules.ruleset import Feature
from bywhom.papers.stoyanov_cardie.pairwise.svm import Svm, encode, fit_svm

FEATURES = [Feature("a", ("N", "Y")), Feature("b", ("I", "C", "NA")), Feature("distance")]
COLUMNS = np.random.default_rng(0).integers(0, [[2], [3], [9]], (3, 600))
EXCLUSIVE_OR = (COLUMNS[0] == 1) ^ (COLUMNS[1] == 1)


def fit(gamma):
    return fit_svm(COLUMNS, EXCLUSIVE_OR, np.ones(600), FEATURES, cost=10, gamma=gamma)


def test_the_gaussian_kernel_learns_what_the_linear_one_cannot():
    assert (fit(0.1).fires(COLUMNS) == EXCLUSIVE_OR).all()
    assert (fit(0).fires(COLUMNS) == EXCLUSIVE_OR).mean() < 0.9


def test_the_linear_kernel_agrees_with_scikit_learn():
    rows = encode(COLUMNS, FEATURES)
    peer = LinearSVC(C=10, tol=1e-8).fit(rows, EXCLUSIVE_OR)
    assert fit(0).margins(COLUMNS) == pytest.approx(peer.decision_function(rows), abs=1e-3)


@pytest.mark.parametrize("gamma", [0, 0.1])
def test_a_saved_machine_gives_the_same_margins(gamma, tmp_path):
    svm = fit(gamma)
    svm.save(tmp_path / "svm.npz")
    assert (Svm.load(tmp_path / "svm.npz", FEATURES).margins(COLUMNS) == svm.margins(COLUMNS)).all()
