import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language.names import PersonName, compatible, normal_case, parse_name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Inés de la Cruz's", PersonName(("ines", "cruz"), ("de", "la"), titles=("dr",))),
        ("T.J. PRENDERGAST", PersonName(("t", "j", "prendergast"))),
        ('Margaret "Peggy" O’Lind', PersonName(("margaret", "olind"), nickname="peggy")),
        ("Ray Whitlocke, Jr.", PersonName(("ray", "whitlocke"), suffix="jr")),
        ("Lind, Maja", PersonName(("maja", "lind"))),
        ("Mr. King", PersonName(("king",), titles=("mr",))),
        ("Ben Okafor", PersonName(("ben", "okafor"))),
        ("Al-Rashidi", PersonName(("rashidi",), ("al",))),
        ("Søren D. Holm", PersonName(("soren", "d", "holm"))),
    ],
)
def test_a_name_is_taken_apart(text, expected):
    assert parse_name(text) == expected


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Maja Lind", "Lind"),
        ("Maja Lind", "Maja"),
        ("Ramón Núñez", "NUNEZ"),
        ("Margaret Kowal", "Peggy"),
        ("Katherine A. Thackeray-Obi", "Kate Thackeray Obi"),
        ("Maarten van den Heuvel", "Van den Heuvel"),
        ("Rita Van Dyke", "Van Dyke"),
        ("Mohammed al-Rashidi", "Mohammed Al Rashidi"),
        ("Luo Wenhai", "Luo"),
        ("Luo Wenhai", "Wenhai Luo"),
        ("Seo Jun-mok", "Seo Junmok"),
        ("Ana Maria Ruiz Obregon", "Ruiz Obregon"),
        ("Ana Ruiz Obregon", "Ana Ruiz"),
        ("F. Scott Lind", "Scott Lind"),
        ('Edwin "Buzz" Holm', "Buzz Holm"),
        ("Ray Whitlocke Jr.", "Raymond Whitlocke"),
    ],
)
def test_forms_that_can_be_one_person(a, b):
    assert compatible(parse_name(a), parse_name(b))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Maja Lind", "Erik Lind"),
        ("Maja Lind", "Maja Holm"),
        ("Paul Marchetto", "Paula Marchetto"),
        ("Daniel Holm", "Danielle Holm"),
        ("Mr. Ashgrove", "Mrs. Ashgrove"),
        ("Ray Whitlocke Jr.", "Ray Whitlocke Sr."),
        ("Otto W. Holm", "Otto H. W. Holm"),
        ("Seo Jun-mok", "Seo Jun-ho"),
        ("M. Lind", "Mark"),
    ],
)
def test_forms_that_cannot(a, b):
    assert not compatible(parse_name(a), parse_name(b))


def test_variant_spellings_are_up_to_the_caller():
    a, b = parse_name("Omar Rashidi"), parse_name("Omar Rasheedi")
    assert not compatible(a, b)
    assert compatible(a, b, lambda x, y: x[:4] == y[:4])


def test_capitals_are_put_in_normal_case():
    assert normal_case("MAJA O'NEIL-MCLIND III") == "Maja O'Neil-McLind III"
    assert normal_case("Inés de la Cruz") == "Inés de la Cruz"


PIECES = ["Mr.", "Mrs.", "Van", "van", "de", "Bill", "William", "W.", "Lind", "Holm", "Jr.", ","]
NAMES = st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join) | st.text(max_size=12)


@given(NAMES, NAMES)
def test_any_text_parses_and_compatibility_is_symmetric(a, b):
    first, second = parse_name(a), parse_name(b)
    assert compatible(first, second) == compatible(second, first)
    assert compatible(first, first) == bool(first.words)
