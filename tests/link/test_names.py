from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.link.blocks import block_key
from bywhom.link.descriptions import leading_descriptions
from bywhom.link.naming import display_name, with_reigning_title
from bywhom.link.variants import Form, Match, agreement, could_be_one, variant_sets

VARIANTS = [
    ("Bill Okafor", "William Okafor"),
    ("W. Okafor", "William T. Okafor"),
    ("Inés Núñez", "INES NUNEZ"),
    ("Mohammed al-Farisi", "Muhammad Al Fareesi"),
    ("Yusuf Qasimi", "Youssef Kassimi"),
    ("Oleh Kovalsky", "Oleh Kovalskiy"),
    ("Kate Lind-Obi", "Katherine A. Lind Obi"),
    ("Luo Wenhai", "Wenhai Luo"),
    ("Hao Zhang", "Zhang Hao"),
    ("Park Min-jun", "Minjun Park"),
    ("Tanaka Hiroshi", "Hiroshi Tanaka"),
    ("LIND, Maja", "Maja Lind"),
    ("LIND Maja", "Maja Lind"),
    ("Maja Holm Lind", "Maja Karin Holm Lind"),
    ("Tom McAllen", "Tom MacAllen"),
    ("Rosa DeLuca", "Rosa De Luca"),
    ("Lind", "Maja Lind"),
    ("Luo", "Luo Wenhai"),
    ("Carter", "Lee Carter"),
    ("Erik Lind Jr.", "Erik Lind"),
]
STRANGERS = [
    ("Maja Lind", "Erik Lind"),
    ("Erik Lind Jr.", "Erik Lind Sr."),
    ("Erik A. Lind", "Erik B. Lind"),
    ("Erik W. Lind", "Erik H. W. Lind"),
    ("Hassan Farisi", "Hussein Farisi"),
    ("Maria Rossi", "Mario Rossi"),
    ("Park Min-jun", "Park Min-ho"),
    ("Luo Wenhai", "Luo Wen"),
    ("Tom Peterson", "Tom Petersen"),
    ("Tom Miller", "Tom Mueller"),
    ("Tom McCann", "Tom McKeon"),
    ("Olaf", "St. Olaf"),
    ("H.W. Lind", "Bill Lind"),
    ("Robby", "Maja Robbie"),
]


@pytest.mark.parametrize(("name", "other"), VARIANTS)
def test_variants_meet_in_one_block_and_may_be_one_person(name, other):
    assert block_key(name) == block_key(other)
    assert could_be_one(name, other)
    assert could_be_one(other, name)


@pytest.mark.parametrize(("name", "other"), STRANGERS)
def test_conflicting_names_are_never_one_person(name, other):
    assert not could_be_one(name, other)
    assert not could_be_one(other, name)


def test_unlike_surnames_are_in_different_blocks():
    names = ["Lind", "Lund", "Land", "Okafor", "Holm", "Hall", "Hill", "Luo", "Li"]
    assert len({block_key(name) for name in names}) == len(names)


@given(st.text(min_size=1, max_size=30))
def test_any_text_has_a_block_and_agrees_with_itself(name):
    assert block_key(name)
    assert could_be_one(name, name)


def test_the_plain_name_beside_a_junior_is_someone_else():
    father = Form("Erik Lind", not_suffix="jr")
    assert agreement(father, Form("Erik Lind Jr.")).match == Match.NONE
    assert agreement(father, Form("Erik Lind Sr.")).match != Match.NONE


def test_the_more_of_a_name_is_shared_the_fewer_people_it_fits():
    full = Form("John Quincy Smith")
    shorter = ["John Quincy Smith", "John Q. Smith", "John Smith", "J. Smith"]
    commonness = [agreement(full, Form(name)).commonness for name in shorter]
    assert commonness == sorted(set(commonness))


def test_only_names_that_could_meet_share_a_set():
    names = [
        ["Bill Lind"],
        ["Maja Lind"],
        ["William Lind"],
        ["Erik Lind", "Mia Lind"],
        ["Mia Lind"],
    ]
    assert variant_sets(names) == [[0, 2], [1], [3, 4]]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ({"Lind": 40, "Maja Lind": 2}, "Maja Lind"),
        ({"Bill Okafor": 9, "William T. Okafor": 2}, "Bill Okafor"),
        ({"M. Lind": 5, "Maja Lind": 1}, "Maja Lind"),
        ({"Ines Nunez": 5, "Inés Núñez": 1, "INES NUNEZ": 7}, "Inés Núñez"),
        ({"MAJA MCLIND": 3}, "Maja McLind"),
        ({"Lind, Maja": 3, "Maja Lind": 1}, "Maja Lind"),
        ({"Maja Lind": 9, "Maja ‘Viking’ Lind": 1, 'Maja "Viking" Lind': 1}, "Maja Lind"),
        ({"Maja O'Lind": 9, "Maja O‘Lind": 1}, "Maja O'Lind"),
    ],
)
def test_the_display_name_is_the_usual_full_name_well_spelled(names, shown):
    assert display_name(Counter(names)) == shown


def test_each_role_is_described_once_in_telling_words():
    descriptions = {
        ("Gov.", "governor"): 20,
        ("Ohio Gov.", "governor"): 8,
        ("the governor", "governor"): 3,
        ("a former banker", "banker"): 4,
        ("a man", "man"): 30,
        ("her lawyer", "lawyer"): 9,
        ("pianist", "pianist"): 1,
    }
    assert leading_descriptions(Counter(descriptions)) == ["Ohio Governor", "former banker"]
    assert leading_descriptions(Counter()) == []


@pytest.mark.parametrize(
    ("described", "expected"),
    [
        ({("Sens", "senator"): 1, ("Sen.", "senator"): 2}, ["Senator"]),
        ({("Rep.", "representative"): 4, ("weary Rep.", "representative"): 1}, ["Representative"]),
        ({("Dr.", "doctor"): 9, ("a heart surgeon", "surgeon"): 2}, ["heart surgeon"]),
        ({("a TV host", "host"): 5, ("a bigot", "bigot"): 1}, ["TV host"]),
        ({("the group's CEO", "ceo"): 2, ("another witness", "witness"): 3}, ["CEO"]),
        ({("the mayor's son", "son"): 2}, ["mayor's son"]),
        ({("host", "host"): 19, ("Harbour Radio host", "host"): 2}, ["Harbour Radio host"]),
        ({("SEC chairman", "chairman"): 1}, ["SEC chairman"]),
        ({("a Democrat", "democrat"): 5, ("Mayor", "mayor"): 2}, ["Mayor"]),
    ],
)
def test_a_leading_description_can_be_printed_out_of_its_context(described, expected):
    assert leading_descriptions(Counter(described)) == expected


def test_a_role_that_one_article_gives_among_dozens_is_not_shown():
    described = Counter({("Sister", "sister"): 1})
    assert leading_descriptions(described, articles=2) == ["Sister"]
    assert leading_descriptions(described, articles=40) == []


def test_only_a_name_without_a_surname_keeps_a_reigning_title():
    assert with_reigning_title("Astrid II", ["Valdorian queen"]) == "Queen Astrid II"
    assert with_reigning_title("Queen Astrid", ["Queen"]) == "Queen Astrid"
    assert with_reigning_title("Astrid Holm", ["beauty queen"]) == "Astrid Holm"
    assert with_reigning_title("Holm", ["Mayor"]) == with_reigning_title("Holm", []) == "Holm"
