import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

from bywhom.learn.rules.conditions import Vocabulary, pack
from bywhom.learn.rules.description_length import exception_bits, theory_bits
from bywhom.learn.rules.ripper import RipperClassifier
from bywhom.learn.rules.rows import Rows
from bywhom.learn.rules.ruleset import Feature, RuleSet

FEATURES = [Feature("colour", ("red", "green", "blue")), Feature("size"), Feature("noise")]


def fruit(count, flipped=0.0, seed=0):
    rng = np.random.default_rng(seed)
    rows = np.c_[rng.integers(0, 3, count), rng.integers(0, 20, count), rng.random(count)]
    ripe = ((rows[:, 0] == 0) & (rows[:, 1] >= 12)) | (rows[:, 1] <= 1)
    return rows, ripe ^ (rng.random(count) < flipped)


def conditions(ripper):
    return {frozenset(map(tuple, rule["if"])) for rule in ripper.rules_[1].to_json()}


PLANTED = {frozenset({("colour", "=", "red"), ("size", ">=", 12)}), frozenset({("size", "<=", 1)})}


def test_description_lengths_equal_jrips():
    assert theory_bits(3, 100) == pytest.approx(11.1765, abs=1e-4)
    assert exception_bits(80, 920, 10, 30, 0.1) == pytest.approx(244.9722, abs=1e-4)


@pytest.mark.parametrize("flipped", [0.0, 0.05])
def test_it_finds_the_planted_rules_and_no_others(flipped):
    assert conditions(RipperClassifier(features=FEATURES).fit(*fruit(3000, flipped))) == PLANTED


def test_optimising_shortens_the_rules():
    def total_length(rounds):
        ripper = RipperClassifier(features=FEATURES, optimisations=rounds)
        fits = (conditions(ripper.fit(*fruit(1000, 0.1, seed))) for seed in range(8))
        return sum(len(rule) for rules in fits for rule in rules)

    assert total_length(2) < total_length(0)


def test_it_learns_no_rule_from_noise():
    rows, _ = fruit(2000)
    ripper = RipperClassifier().fit(rows, np.random.default_rng(5).random(2000) < 0.3)
    assert str(ripper) == "otherwise False"


def test_rules_print_with_names_and_counts():
    ripper = RipperClassifier(features=FEATURES[:1]).fit(
        [[0], [1], [2]] * 20, ["stop", "go", "go"] * 20
    )
    assert str(ripper) == "if colour = red then stop  (20 right, 0 wrong)\notherwise go"


def test_descending_order_learns_rules_for_the_commoner_class():
    rows, ripe = fruit(2000)
    ripper = RipperClassifier(features=FEATURES, order="descending").fit(rows, ripe)
    assert str(ripper).endswith("otherwise True")
    assert ripper.score(rows, ripe) == 1


def test_a_larger_loss_ratio_gives_up_the_less_certain_region():
    rows = np.repeat([[0], [1], [2]], [300, 300, 1400], axis=0)
    labels = np.r_[np.ones(300), np.arange(300) % 10 < 7, np.zeros(1400)]
    bold, careful = (RipperClassifier(loss_ratio=ratio).fit(rows, labels) for ratio in (1, 4))
    assert bold.predict([[0], [1], [2]]).tolist() == [1, 1, 0]
    assert careful.predict([[0], [1], [2]]).tolist() == [1, 0, 0]


def test_a_missing_value_fails_every_test():
    rows, ripe = fruit(2000)
    rows[::50, 2] = np.nan
    ripper = RipperClassifier(features=FEATURES).fit(rows, ripe)
    assert ripper.predict([[0, 15, 0], [0, np.nan, 0], [np.nan, 15, 0]]).tolist() == [1, 0, 0]


def test_a_nominal_code_without_a_name_is_refused():
    with pytest.raises(ValueError, match="colour must be coded from 0 to 2"):
        RipperClassifier(features=FEATURES[:1]).fit([[0], [3]], [0, 1])


def test_stored_rules_find_their_features_by_name():
    rows, ripe = fruit(1000)
    saved = json.dumps(RipperClassifier(features=FEATURES).fit(rows, ripe).rules_[1].to_json())
    assert (RuleSet.from_json(json.loads(saved), FEATURES[::-1]).fires(rows.T[::-1]) == ripe).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_it_is_a_scikit_learn_estimator():
    results = check_estimator(RipperClassifier(), on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


@given(st.integers(1, 200), st.integers(0, 1000))
def test_counts_of_bits_equal_counts_of_rows(count, seed):
    rows, ripe = fruit(count, 0.2, seed)
    vocabulary = Vocabulary.of([rows.T], FEATURES, max_bins=8)
    fired, rule, part = np.random.default_rng(seed).random((3, count)) < 0.6
    counts = Rows(vocabulary, rows.T, ripe).count_additions(pack(fired), pack(rule), pack(part))
    for condition, counted in zip(vocabulary.conditions, counts.tolist(), strict=True):
        added = condition.holds(rows[:, condition.feature]) & rule & part & ~fired
        assert counted == [(added & ripe).sum(), (added & ~ripe).sum()]
