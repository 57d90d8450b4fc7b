import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bywhom.link.passages import SIZES, passage_of
from bywhom.link.people import NamesakesModel
from bywhom.link.profiles import terms
from bywhom.model_files import SHIPPED


@pytest.fixture(scope="module")
def evidence():
    vocabulary = NamesakesModel.load(SHIPPED / "namesakes").vocabulary

    def between(*sentences):
        one, other = (
            vocabulary.read(passage_of("Holm", words, words, dict.fromkeys(words, 1)))
            for words in map(terms, sentences)
        )
        return one.vector @ other.vector + one.offset + other.offset

    return between


@pytest.mark.parametrize(
    ("first", "same_person", "namesake"),
    [
        ("Sen. Holm, R-La., voted", "Louisiana Republican Holm filibustered", "singer Holm toured"),
        ("cardiologist Holm operated", "Dr. Holm hospital patients", "Gen. Holm commands troops"),
        (
            "economist Holm forecasts growth",
            "Holm, Goldman analyst, inflation",
            "Sheriff Holm arrested",
        ),
    ],
)
def test_passages_that_share_no_word_can_still_point_to_one_person(
    evidence, first, same_person, namesake
):
    assert evidence(first, same_person) > 0 > evidence(first, namesake)


def test_the_words_on_each_side_of_the_name_come_nearest_first():
    passage = passage_of("Ida Holm", [], terms("city mayor Ida Holm opened bridge"), {})
    assert (list(passage.before), list(passage.after)) == (["mayor", "city"], ["opened", "bridge"])


WORDS = st.lists(st.sampled_from(["ida", "holm", *(f"word{n}" for n in range(70))]), max_size=80)


@settings(max_examples=50)
@given(near=WORDS, sentence=WORDS, article=WORDS)
def test_a_passage_is_bounded_and_never_holds_the_name(near, sentence, article):
    passage = passage_of("Ida Holm", near, sentence, dict.fromkeys(article, 2))
    assert all(len(part) <= size for part, size in zip(passage, SIZES, strict=True))
    assert all({"ida", "holm"}.isdisjoint(part) for part in passage)
