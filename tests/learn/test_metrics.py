from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scorch import scores as scorch

from bywhom.learn.metrics import Score, b_cubed, paired_t_test, pairwise, wilcoxon_test

labellings = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=14).map(
    lambda items: tuple(zip(*items, strict=True))
)


def clusters(labels):
    return [{at for at, own in enumerate(labels) if own == label} for label in set(labels)]


def test_b_cubed_gives_the_figures_of_bagga_and_baldwins_example():
    gold = "aaaaabbccccc"
    assert b_cubed(gold, "xxxxxyyyyyyy") == pytest.approx((16 / 21, 1))
    assert b_cubed(gold, "xxxxxyyxxxxx") == pytest.approx((7 / 12, 1))


@given(labellings)
def test_pairwise_scores_equal_a_count_of_the_pairs(labels):
    wanted, found = ({p for c in clusters(x) for p in combinations(sorted(c), 2)} for x in labels)
    assert pairwise(*labels) == Score.from_counts(len(wanted & found), len(found), len(wanted))


@given(labellings)
def test_scores_agree_with_scorch(labels):
    key, response = map(clusters, labels)
    score = b_cubed(*labels)
    assert scorch.b_cubed(key, response) == pytest.approx((*score[::-1], score.f1))
    if all(
        len(set(x)) < len(x) for x in labels
    ):  # scorch calls two clusterings without links equal
        links, _ = scorch.detailed_blanc(key, response)
        assert links[:2] == pytest.approx(pairwise(*labels)[::-1])


def test_nothing_to_score_gives_zero():
    assert b_cubed([], []).f1 == pairwise("ab", "ab").f1 == 0


def test_the_paired_tests_give_the_known_values_for_students_sleep_data():
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    assert paired_t_test(first, second) == pytest.approx(0.002833, abs=1e-6)
    assert wilcoxon_test(first, second) == pytest.approx(2 / 2**9)  # nine differ, all one way


def test_systems_that_differ_only_by_rounding_do_not_differ():
    first, second = [0.1 + 0.2] * 20, [0.3] * 20
    assert paired_t_test(first, second) == wilcoxon_test(first, second) == 1
