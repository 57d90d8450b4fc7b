import pytest

from bywhom import InputError
from bywhom.link.quotations import Quotation

QUOTATION = "We will not sell the harbour to a gang of pirates, whatever they offer us"


def wordings(quotation, text):
    return [telling.span.of(text) for telling in Quotation(quotation).tellings(text)]


@pytest.mark.parametrize(
    ("before", "wording", "after"),
    [
        ("She said: ", QUOTATION, "."),
        ("“", QUOTATION.replace("harbour ", "harbour,” Holm told the paper, “"), "”"),
        ("She would ", "not sell the old harbour to a gang of pirates, whatever they offer", "."),
        ("She called them “", "a gang of pirates", "” on Monday."),
        ('He mocked her "', "GANG OF PIRATES", '" remark.'),
    ],
)
def test_a_whole_interrupted_reworded_or_shortened_version_is_found(before, wording, after):
    assert wordings(QUOTATION, before + wording + after) == [wording]


@pytest.mark.parametrize(
    "text",
    [
        "A gang of pirates held the ship.",
        "“We will not be moved,” he said.",
        "“The navy chased a gang of pirates across the bay for three days,” he said.",
    ],
)
def test_a_few_words_in_common_are_not_the_quotation(text):
    assert wordings(QUOTATION, text) == []


def test_a_short_phrase_must_be_whole():
    assert wordings("you didn't build that", "His “You didn’t build that” line") == [
        "You didn’t build that"
    ]
    assert wordings("make Vellmouth great again", "make Vellmouth safe again") == []
    assert wordings("it is what it is", "It is what it is, and it is what we do.") == [
        "It is what it is"
    ]


@pytest.mark.parametrize("words", ["", "?!", "word " * 301])
def test_no_words_or_too_many_are_refused(words):
    with pytest.raises(InputError, match="1 to 300 words"):
        Quotation(words)
