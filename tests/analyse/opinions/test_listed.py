"""What is listed at the default confidence, which an editor may print."""

import pytest
from analyse.opinions.analysing import opinions

from bywhom.filters import OPINION_CONFIDENCE


def listed(text):
    return opinions(text, OPINION_CONFIDENCE)


AGAINST = [
    "Anna Holm blamed Peter Lind on Tuesday.",
    "Anna Holm blamed Peter Lind on Twitter.",
    "Anna Holm hit back at Peter Lind.",
    "Anna Holm sent a letter criticizing Peter Lind.",
    "Anna Holm used her speech to attack Peter Lind.",
    "Anna Holm tried to discredit Peter Lind.",
    "Anna Holm escalated her attacks on Peter Lind.",
    "Anna Holm called Peter Lind a con artist.",
    "Anna Holm called on Peter Lind to resign.",
    "Anna Holm called for Peter Lind's resignation.",
    "Anna Holm is a fierce Peter Lind critic.",
    "Anna Holm said she would oppose Peter Lind.",
    "Anna Holm said she believed Peter Lind was dishonest.",
    "There is no doubt that Anna Holm blames Peter Lind.",
    '"Peter Lind is a liar," Anna Holm said.',
    '"Peter Lind is to blame," Anna Holm said.',
    '"This is Peter Lind\'s fault," Anna Holm said.',
    '"Peter Lind should be fired," Anna Holm said.',
    '"Peter Lind has no credibility," Anna Holm said.',
    '"Peter Lind is a politician who lies," Anna Holm said.',
    '"Peter Lind failed to protect us," Anna Holm said.',
]


FOR = [
    "Anna Holm came to Peter Lind's defense.",
    "Anna Holm offered a strong defense of Peter Lind.",
    "Anna Holm stood up for Peter Lind.",
    "Anna Holm stood by Peter Lind.",
    "Anna Holm praised the integrity of Peter Lind.",
    "Anna Holm praised another senator, Peter Lind.",
    '"Peter Lind is a man of integrity," Anna Holm said.',
    '"We do not hate anyone, and we do admire Peter Lind," Anna Holm said.',
    '"Peter Lind did the right thing," Anna Holm said.',
    '"Peter Lind did nothing wrong," Anna Holm said.',
    '"Peter Lind did not do anything wrong," Anna Holm said.',
    '"Peter Lind was right to speak," Anna Holm said.',
]


NOTHING = [
    # Not asserted
    "There is no evidence that Anna Holm criticized Peter Lind.",
    "Anna Holm denied that she had criticized Peter Lind.",
    "Anna Holm would have praised Peter Lind.",
    "Anna Holm would oppose Peter Lind.",
    "Anna Holm has rarely criticized Peter Lind.",
    "Anna Holm refrained from criticizing Peter Lind.",
    "Anna Holm did not recommend charges.",
    "Anna Holm did not call for Peter Lind's resignation.",
    "Anna Holm's trust in Peter Lind has waned.",
    '"We have no basis to conclude that Peter Lind lied," Anna Holm said.',
    '"Is Peter Lind a liar?" Anna Holm asked.',
    '"If he took the money, Peter Lind should resign," Anna Holm said.',
    '"Peter Lind should not resign," Anna Holm said.',
    '"Peter Lind is not to blame," Anna Holm said.',
    "Anna Holm is open to voting for Peter Lind.",
    "If Anna Holm resigns and blames Peter Lind, the race will change.",
    # Not the speaker's own
    "\"They said, 'We despise Peter Lind,'\" Anna Holm said.",
    '"They say that Peter Lind is a liar," Anna Holm said.',
    "Anna Holm knew that Peter Lind had lied.",
    "Anna Holm mentioned claims that Peter Lind is dishonest.",
    # Another sense
    "Anna Holm said that Peter Lind failed to form a government.",
    "Anna Holm welcomed Peter Lind to her residence.",
    "Anna Holm was standing with Peter Lind.",
    "Anna Holm sued Peter Lind.",
    "Anna Holm is weak against Peter Lind.",
    "Anna Holm cut the tax to support growth.",
    "Anna Holm fired at Peter Lind.",
    "Anna Holm charged Peter Lind with fraud.",
    "For instance, Anna Holm argued that prices rose.",
    "Anna Holm filed a complaint with the Press Council.",
    '"Peter Lind\'s record is fair game," Anna Holm said.',
    '"Peter Lind is capable of anything," Anna Holm said.',
    "Norway is a close ally of France.",
    '"Peter Lind is a good friend of the mayor," Anna Holm said.',
]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [(AGAINST, ["Anna Holm - Peter Lind"]), (FOR, ["Anna Holm + Peter Lind"]), (NOTHING, [])],
    ids=["against", "for", "nothing"],
)
def test_most_hard_wordings_are_read_rightly(texts, expected):
    """These are learned, so a retrained model may miss others than this one does."""
    wrong = [text for text in texts if listed(text) != expected]
    assert len(wrong) <= len(texts) // 5, wrong


def test_the_sponsor_of_a_law_is_not_blamed_with_it():
    text = (
        "Investigators looked into Carl Denby, a banker who helped push through the Harbor Act, "
        "a sanctions law vehemently opposed by Nora Pell."
    )
    assert "Nora Pell - Carl Denby" not in listed(text)
    assert listed("Nora Pell vehemently opposed Carl Denby.") == ["Nora Pell - Carl Denby"]


def test_an_allegation_is_no_view():
    text = (
        "The court gave a prison sentence to Carl Denby, a blogger accused of insulting Nora Pell."
    )
    assert listed(text) == []


def test_part_of_a_group_is_not_the_whole():
    text = (
        "Two House Republicans, Ohio's Tom Varga and Iowa's Nora Pell, "
        "called for Carl Denby to resign."
    )
    assert sorted(listed(text)) == ["Nora Pell - Carl Denby", "Tom Varga - Carl Denby"]
    assert "Republicans - Carl Denby" not in opinions("Some Republicans criticized Carl Denby.")


def test_a_lawyer_is_not_the_client():
    assert listed("Anna Holm's lawyer accused Peter Lind of lying.") == [
        "Anna Holm's lawyer - Peter Lind"
    ]


def test_a_holder_named_in_the_sentence_is_certain():
    assert listed("Anna Holm criticised the council.") == ["Anna Holm - the council"]


def test_the_charge_is_not_part_of_the_target():
    assert listed("Anna Holm accused the committee of bias.") == ["Anna Holm - the committee"]
