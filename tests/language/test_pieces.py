import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language.pieces import MOST_PIECES, piece_inputs, pieces_of


@pytest.mark.parametrize(
    ("word", "pieces"),
    [
        ("Bridge", (2958,)),
        ("Okafor", (7929, 10354, 2953)),
        ("Peña", (19409,)),
        ("İzmir", (1045, 2480, 14503)),
        ("U.S.", (1057, 1012, 1055, 1012)),
        ("$4", (1002, 1018)),
        ("北京", (1781, 1755)),
        ("a😀", (100,)),
    ],
)
def test_pieces_are_those_of_berts_own_tokenizer(word, pieces):
    assert pieces_of(word) == pieces


@given(st.lists(st.text(min_size=1, max_size=8), min_size=1, max_size=6))
def test_any_word_has_pieces_that_lead_back_to_it(words):
    assert all(1 <= len(pieces_of(word)) <= MOST_PIECES for word in words)
    inputs = piece_inputs(list(map(pieces_of, words)))
    assert inputs["owners"][inputs["firsts"]].tolist() == list(range(len(words) + 1))
    assert inputs["pieces"][inputs["firsts"][1:]].tolist() == [pieces_of(w)[0] for w in words]
