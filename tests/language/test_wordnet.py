import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language import wordnet
from bywhom.language.relatedness import relatedness

NOUNS = st.sampled_from(["senator", "lawyer", "singer", "coach", "father", "car", "school", "idea"])


@pytest.mark.parametrize(
    ("written", "lemma"),
    [("Senators", "senator"), ("women", "woman"), ("children", "child"), ("deputies", "deputy")],
)
def test_a_noun_is_found_in_any_case_and_number(written, lemma):
    assert wordnet.senses(written) == wordnet.senses(lemma) != ()


def test_a_kind_is_judged_by_the_usual_sense():
    assert wordnet.is_a("prime minister", "person")
    assert not wordnet.is_a("chair", "person")
    assert wordnet.can_be_a("chair", "person")
    assert not wordnet.can_be_a("bridge", "person")


def test_a_famous_bearer_does_not_make_a_noun_a_person():
    assert not wordnet.can_be_a("bush", "person")
    assert not wordnet.is_common_noun("Texas")


@pytest.mark.parametrize(
    ("noun", "expected"),
    [
        ("spokeswoman", "person"),
        ("committee", "group"),
        ("group", "group"),
        ("city", "place"),
        ("Monday", "time"),
        ("report", "communication"),
        ("blorft", None),
        ("", None),
        ("countr", None),
    ],
)
def test_semantic_classes(noun, expected):
    assert wordnet.semantic_class(noun) == expected


def test_distance_counts_links_and_subsumption_has_a_direction():
    assert wordnet.distance("car", "automobile") == 0
    assert wordnet.distance("senator", "legislator") == 1
    assert wordnet.distance("senator", "blorft") is None
    assert wordnet.subsumes("legislator", "senator")
    assert not wordnet.subsumes("senator", "legislator")


def test_the_measures_agree_with_nltk():
    """Its values for these nouns, given the same SemCor counts."""
    found = relatedness("senator", "congressman")
    assert (found.jcn, found.lin, found.resnik) == pytest.approx((0.4253, 0.8778, 8.4464), abs=1e-4)
    assert found.lch == pytest.approx(-math.log(3 / 40))


@pytest.mark.parametrize(
    ("first", "second", "score"),
    [
        ("car", "automobile", 16),  # one synset
        ("father", "mother", 16),  # antonyms
        ("school", "private school", 16),  # a compound, one link away
        ("senator", "lawmaker", 6),  # up, up
        ("senator", "congressman", 5),  # up, down
        ("senator", "legislator", 4),  # up, up, down: one link alone is no allowed path
        ("senator", "banana", 0),
    ],
)
def test_hirst_and_st_onge(first, second, score):
    assert relatedness(first, second).hso == score


@given(NOUNS, NOUNS)
def test_nothing_is_more_related_to_a_noun_than_itself(noun, other):
    for own, found in zip(relatedness(noun, noun), relatedness(noun, other), strict=True):
        assert own >= found >= 0


def test_an_unknown_noun_is_related_to_nothing():
    assert not any(relatedness("blorft", "senator"))
