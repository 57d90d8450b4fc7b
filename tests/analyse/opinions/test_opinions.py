"""The plain cases, statements' polarity, and what must hold of any text."""

import pytest
from analyse.opinions.analysing import analysed, opinions
from hypothesis import given, settings
from hypothesis import strategies as st

PLAIN = [
    ("Anna Holm praised Peter Lind.", "Anna Holm + Peter Lind"),
    ("Anna Holm was praised by Peter Lind.", "Peter Lind + Anna Holm"),
    ("Anna Holm blamed Peter Lind for the delay.", "Anna Holm - Peter Lind"),
    ("Anna Holm blamed the delay on Peter Lind.", "Anna Holm - Peter Lind"),
    ("Anna Holm lashed out at Peter Lind.", "Anna Holm - Peter Lind"),
    ("Anna Holm is proud of Peter Lind.", "Anna Holm + Peter Lind"),
    ("Anna Holm drew criticism from Peter Lind.", "Peter Lind - Anna Holm"),
    ("Anna Holm has the support of Peter Lind.", "Peter Lind + Anna Holm"),
    ("Anna Holm voiced support for the merger.", "Anna Holm + the merger"),
    ("Anna Holm, a critic of Peter Lind, left early.", "Anna Holm - Peter Lind"),
    ("Anna Holm called the plan reckless.", "Anna Holm - the plan"),
    ("Anna Holm described Peter Lind as a hero.", "Anna Holm + Peter Lind"),
    ("Anna Holm opposes the ban on fishing.", "Anna Holm - the ban on fishing"),
    ("Anna Holm opposes raising taxes.", "Anna Holm - raising taxes"),
    ("Anna Holm criticized Peter Lind's remarks.", "Anna Holm - Peter Lind"),
    ("Anna Holm defended her budget.", "Anna Holm + Anna Holm's budget"),
    ("Anna Holm came under fire from Peter Lind.", "Peter Lind - Anna Holm"),
    ('"The plan is a disaster," Anna Holm said.', "Anna Holm - The plan"),
    ("France condemned Russia on Monday.", "France - Russia"),
    ("Anna Holm does not support the plan.", "Anna Holm - the plan"),
    ("Anna Holm no longer trusts Peter Lind.", "Anna Holm - Peter Lind"),
    ('"Peter Lind is not honest," Anna Holm said.', "Anna Holm - Peter Lind"),
    ('"I admire Peter Lind," Anna Holm said.', "Anna Holm + Peter Lind"),
]


@pytest.mark.parametrize(("text", "expected"), PLAIN[:3])
def test_the_plainest_are_listed_by_default(text, expected):
    assert opinions(text, 0.6) == [expected]


def test_holder_direction_and_polarity():
    """A learned model may overlook a few of these, but must get none of them wrong."""
    found = {text: opinions(text) for text, _ in PLAIN}
    assert [text for text, expected in PLAIN if found[text] not in ([expected], [])] == []
    missed = [text for text in found if not found[text]]
    assert len(missed) <= len(PLAIN) // 7, missed


@pytest.mark.parametrize(
    "text",
    [
        "Anna Holm met Peter Lind in Oslo.",
        "Anna Holm did not blame Peter Lind.",
        "Anna Holm neither praised nor blamed Peter Lind.",
        "Gunmen attacked the village.",
        "Anna Holm refused to condemn Peter Lind.",
        "Anna Holm might endorse Peter Lind.",
        "If Anna Holm endorses Peter Lind, the race will change.",
        "Did Anna Holm praise Peter Lind?",
        "No senator supported the bill.",
        "Anna Holm blamed herself.",
        "Steel beams support the roof.",
        "Peter Lind is a liar.",
    ],
)
def test_no_opinion_is_held(text):
    assert opinions(text, 0.6) == []


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("Anna Holm said that the flood killed nine people and destroyed the bridge.", "neutral"),
        pytest.param(
            '"The housing market is weak," Anna Holm said.',
            "neutral",
            marks=pytest.mark.xfail(reason="a weak market is taken for blame", strict=True),
        ),
        ('"This is outrageous," Anna Holm said.', "negative"),
        ("Anna Holm complained that the trains were late.", "negative"),
        ('"Peter Lind is a wonderful teacher," Anna Holm said.', "positive"),
    ],
)
def test_a_statement_is_neutral_unless_it_judges(text, polarity):
    assert [statement.polarity for statement in analysed(text).statements] == [polarity]


def test_a_reported_opinion_is_not_the_reporters():
    found = analysed("Anna Holm said that Peter Lind hates the plan.")
    [opinion] = found.opinions
    assert found.chains[opinion.holder_chain].name == "Peter Lind"
    assert found.statements[opinion.reported_in].speaker == "Anna Holm"
    assert found.statements[opinion.reported_in].polarity == "neutral"


@pytest.mark.xfail(reason="only the reported view is found", strict=True)
def test_a_judgement_in_a_reported_view_is_the_reporters():
    found = analysed('"Peter Lind supports this reckless plan," Anna Holm said.')
    held = {(found.chains[o.holder_chain].name, o.polarity) for o in found.opinions}
    assert held == {("Peter Lind", "positive"), ("Anna Holm", "negative")}


def test_a_quotation_gives_one_opinion_however_many_pronouns_it_has():
    text = (
        "Peter Lind resigned on Monday. Anna Holm, the mayor, was blunt. "
        '"He is a liar. He is a coward. I despise him," she said.'
    )
    assert opinions(text) == ["Anna Holm - Peter Lind"]
    found = analysed(text)
    assert found.statements[found.opinions[0].statement].speaker == "Anna Holm"


def test_the_evidence_is_the_clause_that_shows_it():
    text = "It rained all day. The vote was put off because Anna Holm opposed the plan."
    [opinion] = analysed(text).opinions
    assert opinion.evidence.of(text) == "because Anna Holm opposed the plan"


@pytest.mark.parametrize(
    "template",
    [
        "{} accused {} of lying.",
        "{} was thanked by {}.",
        '"{} is a disgrace," {} said.',
        "{} met {} on Monday.",
    ],
)
def test_swapping_the_names_changes_no_polarity(template):
    def polarities(first, second):
        text = template.format(first, second)
        found = analysed(text)
        held = [(o.holder.of(text) == first, o.polarity) for o in found.opinions]
        return held, [statement.polarity for statement in found.statements]

    expected = polarities("Anna Holm", "Peter Lind")
    assert bool(expected[0]) == ("met" not in template)
    for names in [("Donald Trump", "Hillary Clinton"), ("Vladimir Putin", "Nelson Mandela")]:
        assert polarities(*names) == polarities(*reversed(names)) == expected


NOUNS = ["Holm", "Lind", "France", "he", "her", "I", "it", "plan", "hero", "criticism", "critic"]
VERBS = ["praised", "blamed", "called", "said", "is", "support", "opposing", "reckless"]
LINKS = ["the", "'s", "not", "of", "by", "on", "as", "and", "who", "anti", "-", '"', ",", ".", "?"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(NOUNS + VERBS + LINKS), max_size=25).map(" ".join))
def test_any_text_gives_well_formed_opinions(text):
    found = analysed(text)
    starts = [opinion.evidence.start for opinion in found.opinions]
    assert starts == sorted(starts)
    for opinion in found.opinions:
        assert opinion.holder_chain != opinion.target_chain
        assert opinion.target_label and opinion.target.of(text) and opinion.holder.of(text)
        assert 0 < opinion.confidence <= 1
