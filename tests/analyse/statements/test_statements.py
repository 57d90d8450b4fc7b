from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.statements import Document, StatementsModel, find_attributions, name_speakers
from bywhom.analyse.statements.speakers import LEAST_CONFIDENCE
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED


@cache
def models():
    return StatementsModel.load(SHIPPED / "statements"), Ranker.load(SHIPPED / "sources")


def statements(text):
    model, sources = models()
    parse = parse_text(text)
    found = find_attributions(Document(parse), model)
    resolution = resolve(parse, found, [], sources)
    return name_speakers(Document(parse), found, resolution, model.speakers)


def test_a_statement_has_its_whole_source_its_cue_and_both_halves_of_its_quotation():
    text = '"The dam is safe," said Ida Holm, the chief engineer. "We tested it twice."'
    [said] = statements(text)
    assert said.source.of(text) == "Ida Holm, the chief engineer"
    assert said.cue.of(text) == "said"
    assert [part.of(text) for part in said.content] == [
        '"The dam is safe,"',
        '"We tested it twice."',
    ]
    assert (said.speaker, said.basis) == ("Ida Holm", "the source of “said”")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('Ida Holm said: "The dam is safe."', "direct"),
        ("Ida Holm said that the dam was safe.", "indirect"),
        ('Ida Holm said that the dam was "as safe as houses" again.', "mixed"),
        ("Ida Holm believes that the dam is safe.", "belief"),
        ("Ida Holm hopes to reopen the dam next year.", "intention"),
    ],
)
def test_kinds(text, kind):
    assert [said.kind for said in statements(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "The dam is safe, according to engineer Ida Holm.",
        "Ida Holm was quoted as saying that the dam is safe.",
        "The agency quoted Ida Holm as saying that the dam is safe.",
        "Residents were told by Ida Holm that the dam is safe.",
        "Ida Holm's statement said the dam is safe.",
        'Ida Holm wrote:\n\n"The dam is safe."',
        '"The dam is safe."\n\n— Ida Holm, engineer',
    ],
)
def test_sources_that_are_not_the_subject_of_a_speech_verb(text):
    [said] = statements(text)
    assert said.speaker == "Ida Holm"
    assert "dam is safe" in said.content[-1].of(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ida Holm has never claimed that the dam is safe.",
        "Ida Holm could not confirm or say that the dam is safe.",
        "Ida Holm refused to say whether the dam is safe.",
        "Ida Holm stopped short of saying that the dam is safe.",
    ],
)
def test_speech_that_did_not_happen_is_not_returned(text):
    assert statements(text) == []


@pytest.mark.parametrize("hearsay", ["is also said", "was said", "is believed", "is reported"])
def test_what_is_said_of_someone_is_not_said_by_them(hearsay):
    text = f"Ida Holm {hearsay} to have misled the court about plans that she was making."
    assert [said.source.of(text) for said in statements(text) if said.source] == []


@pytest.mark.xfail(reason="it is found with no source, so nobody is named", strict=True)
def test_a_view_that_someone_is_said_to_hold_is_theirs():
    text = "Ida Holm is said to believe that the bridge will close in May."
    assert [said.speaker for said in statements(text)] == ["Ida Holm"]


@pytest.mark.parametrize(
    ("text", "denial"),
    [
        ("Ida Holm does not believe that the dam is safe.", "does not believe"),
        ("Governor Nora Pell denied taking bribes from the builder.", "denied"),
        ("Ida Holm has denied that the dam is safe.", "has denied"),
        ("Ida Holm does not support the plan.", "does not support"),
        ("Ida Holm said that the dam is not safe.", None),
        ('"I deny it," Ida Holm said.', None),
    ],
)
def test_the_words_that_turn_the_content_around_are_kept(text, denial):
    assert [said.denial and said.denial.of(text) for said in statements(text)] == [denial]


@pytest.mark.xfail(reason="the content runs on into the next clause", strict=True)
def test_the_reporters_own_clause_is_not_given_to_the_speaker():
    text = (
        'Mayor Owen Brandt boasted that the town had its own "navy" and his trips abroad drew '
        "complaints that he was neglecting the schools."
    )
    named = [part.of(text) for said in statements(text) if said.speaker for part in said.content]
    assert named == ['that the town had its own "navy"']


def test_what_follows_a_quoted_term_is_not_given_to_the_speaker():
    text = (
        'Governor Nora Pell will tighten the definition of what it means to be a "licensed '
        'dealer" in the schools.'
    )
    named = [said for said in statements(text) if said.speaker]
    assert "schools" not in " ".join(part.of(text) for said in named for part in said.content)


def test_a_surname_that_is_also_a_word_is_no_organisation():
    text = "Pell has feuded with Sessions for months. Sessions said that he would stay."
    assert statements(text)[-1].speaker == "Sessions"


@pytest.mark.parametrize("body", ["Exxon", "Der Spiegel", "Axios"])
def test_a_firm_or_a_publication_is_no_speaker(body):
    text = f"The deal is off. {body} said on Monday that talks had failed."
    assert [said.speaker for said in statements(text)] == [None]


def test_a_nested_statement_points_to_the_one_around_it():
    text = "It rained, Sam Okafor said. Ida Holm said that Tom Reed had told her the dam was safe."
    _, outer, inner = statements(text)
    assert (outer.parent, inner.parent) == (None, 1)
    assert inner.content[0].of(text) == "the dam was safe"


def test_a_noun_with_an_owner_reports_a_view():
    text = "Ida Holm's opposition to the plan delayed the vote."
    [said] = statements(text)
    assert (said.source.of(text), said.kind) == ("Ida Holm", "belief")
    assert said.content[0].of(text) == "the plan"


@pytest.mark.parametrize(
    "text",
    [
        "The council voted on Monday to build a new bridge.",
        "President Ida Holm signed a decree banning cars from the old town.",
    ],
)
def test_an_act_is_no_statement(text):
    assert statements(text) == []


def test_content_holds_a_word():
    text = "😀 Zoë Müller said:\r\n“The café is closed.”"
    [said] = statements(text)
    assert [part.of(text) for part in said.content] == ["“The café is closed.”"]


def test_an_organisation_keeps_its_chain_but_is_no_speaker():
    [said] = statements("The Ministry of Health said that the water was clean.")
    assert said.chain is not None
    assert (said.speaker, said.confidence) == (None, None)


def test_a_spokesman_is_not_named_even_if_coreference_joins_him_to_someone():
    parse = parse_text(
        'Ida Holm was away. A spokesman for Holm said it had rained. "Hard," he added.'
    )
    model, sources = models()
    found = find_attributions(Document(parse), model)
    resolution = resolve(parse, found, [], sources)
    resolution.chain_of[:] = [resolution.chain_of[0]] * len(resolution.chain_of)
    resolution.certainty[:] = [1.0] * len(resolution.certainty)
    assert resolution.chains[resolution.chain_of[0]].name == "Ida Holm"
    assert [
        said.speaker for said in name_speakers(Document(parse), found, resolution, model.speakers)
    ] == [None, None]


PIECES = ['"', "'", "“", "”", "\n\n", ",", ".", ":", "?", "—", "Q:", "A:", "HOLM:", "Ida Holm"]
PIECES += ["she", "said", "According to", "quoted as saying", "the dam is safe", "By", "not"]


@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([" ", ""]))
def test_any_text_gives_well_formed_statements(pieces, gap):
    text = gap.join(pieces)
    found = statements(text)
    starts = [said.content[0].start for said in found]
    assert starts == sorted(starts)
    for index, said in enumerate(found):
        edges = [edge for part in said.content for edge in part]
        assert edges == sorted(edges)
        assert all(part.of(text).strip() for part in said.content)
        assert said.speaker is None or LEAST_CONFIDENCE <= said.confidence <= 1
        if said.parent is not None:
            assert said.parent < index
            assert any(part.contains(said.content[0]) for part in found[said.parent].content)


@pytest.mark.parametrize(
    "text",
    [
        "Ida Holm signed a bill akin to the system critics accuse Erik Lind of proposing.",
        "In July, five months after her sentence began, Ida Holm saw a doctor.",
        "Ida Holm is in a strong position as she welcomes Erik Lind to Norway.",
    ],
)
def test_an_act_or_anothers_words_are_not_given_to_the_subject(text):
    assert "Ida Holm" not in [said.speaker for said in statements(text)]


@pytest.mark.parametrize("source", ["A senior official", "One adviser", "Another official"])
def test_a_source_left_unnamed_is_not_the_last_person_named(source):
    text = f'Erik Lind, an official, said that talks went well. "They failed," {source} said.'
    assert [said.speaker for said in statements(text)] == ["Erik Lind", None]
