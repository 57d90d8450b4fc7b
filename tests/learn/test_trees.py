import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bywhom.learn.trees import Choices, Chooser, softmax


def choices(count, seed=0):
    """The candidate with the largest value is right, unless all three are below a half."""
    values = np.random.default_rng(seed).random((count, 3))
    is_right = (values == values.max(axis=1, keepdims=True)) & (values > 0.5)
    rows = values.reshape(-1, 1).astype(np.float32)
    none = ~is_right.any(axis=1)
    choice_of = np.repeat(np.arange(count), 3)
    return Choices(rows, choice_of, is_right.ravel() * 1.0, none * 1.0, np.ones(count))


def test_it_learns_to_choose_and_to_decline_and_survives_saving(tmp_path):
    Chooser.fit(choices(600), 60, {"learning_rate": 0.2, "lambda_l2": 1}).save(tmp_path / "trees")
    rows = np.array([[0.2], [0.95], [0.6], [0.1], [0.3]], np.float32)
    shares = softmax(Chooser.load(tmp_path / "trees").scores(rows), np.array([0, 0, 0, 1, 1]))
    assert shares[1] > 0.9
    assert shares[3:].sum() < 0.1


@given(st.integers(0, 1000))
def test_gradients_agree_with_the_loss_under_partial_labels(seed):
    random = np.random.default_rng(seed)
    rows, choice_of = np.zeros((5, 1), np.float32), np.array([0, 0, 0, 1, 1])
    part = Choices(rows, choice_of, random.random(5), random.random(2), random.random(2) + 0.1)
    both = Choices.joined([part, part])
    scores = random.normal(size=10)
    numeric = [(both.loss(scores + d) - both.loss(scores - d)) / 2e-5 for d in np.eye(10) * 1e-5]
    assert np.allclose(both.gradients(scores, None)[0] / both.weight.sum(), numeric, atol=1e-6)
