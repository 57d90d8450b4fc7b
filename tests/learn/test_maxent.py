import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from bywhom.learn.maxent import MaxEnt

NAMES = ["signal", "weak", "noise"]
ROWS = np.random.default_rng(0).normal(size=(200, 3)) * [1, 50, 0.01] + [0, 7, 3]
LABELS = ROWS[:, 0] + ROWS[:, 1] / 100 > 0.3


@pytest.mark.parametrize("width", [0.1, 2.0])
def test_it_is_logistic_regression_on_standardised_columns(width):
    standard = (ROWS - ROWS.mean(axis=0)) / ROWS.std(axis=0)
    peer = LogisticRegression(C=width**2, tol=1e-9).fit(standard, LABELS)
    found = MaxEnt.fit(ROWS, LABELS, NAMES, width=width).probabilities(ROWS)
    assert found == pytest.approx(peer.predict_proba(standard)[:, 1], abs=1e-3)


def test_it_overfits_and_predicts_the_same_after_loading(tmp_path):
    model = MaxEnt.fit(ROWS, LABELS, NAMES, width=100)
    assert ((model.probabilities(ROWS) > 0.5) == LABELS).all()
    model.save(tmp_path / "weights.json")
    loaded = MaxEnt.load(tmp_path / "weights.json")
    assert loaded.probabilities(ROWS) == pytest.approx(model.probabilities(ROWS))


def test_the_iteration_limit_stops_training_early():
    early, late = (MaxEnt.fit(ROWS, LABELS, NAMES, width=100, iterations=n) for n in (1, 100))
    assert 0 < early.weights[0] < late.weights[0] / 2


def test_contributions_and_the_bias_sum_to_the_log_odds():
    model = MaxEnt.fit(ROWS, LABELS, NAMES)
    assert model.contributions(ROWS).sum(axis=1) + model.bias == pytest.approx(model.log_odds(ROWS))


def test_features_are_looked_up_by_name():
    model = MaxEnt.fit(ROWS, LABELS, NAMES)
    wider = np.column_stack([ROWS[:, ::-1], np.ones(len(ROWS))])
    assert model.log_odds(wider, [*NAMES[::-1], "new"]) == pytest.approx(model.log_odds(ROWS))


def test_a_row_weight_counts_as_repeats_and_a_constant_gets_no_weight():
    weighted = MaxEnt.fit([[0, 5], [1, 5]], [0, 1], ["x", "constant"], row_weights=[1, 2])
    repeated = MaxEnt.fit([[0, 5], [1, 5], [1, 5]], [0, 1, 1], ["x", "constant"])
    assert weighted.weights == pytest.approx(repeated.weights)
    assert weighted.weights[1] == 0
