import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language.wordlists import word_groups
from bywhom.link.topics import topic_key


@pytest.mark.parametrize(
    "variants",
    [
        ["the U.S.", "US", "U. S.", "U.S.'s", "United States", "the United States’", "U.S.A."],
        ["Apple", "Apple Inc.", "Apple, Inc.", "APPLE CORP", "Apple's"],
        ["the U.N. Security Council", "United Nations Security Council"],
        ["Holm & Lind", "Holm and Lind", "Holm & Lind Co."],
        ["the health-care bill", "This health care bill"],
        ["São Paulo", "Sao Paulo"],
    ],
)
def test_variants_share_a_key(variants):
    assert len({topic_key(variant) for variant in variants}) == 1


def test_different_things_keep_their_own_keys():
    labels = [
        "US",
        "UN",
        "US Steel",
        "South America",
        "the plan",
        "Holm's plan",
        "The",
        "中国",
        "?",
    ]
    assert len({topic_key(label) for label in labels}) == len(labels)


def test_no_variant_is_listed_under_two_names():
    for name, variants in word_groups("topic_variants").items():
        assert {topic_key(variant) for variant in variants} == {topic_key(name)}


@given(st.text("abcÉU.S'’ &-", min_size=1).filter(str.strip))
def test_case_and_spacing_never_matter(label):
    assert topic_key(label) == topic_key(f"  {label.upper()} ") != ""
