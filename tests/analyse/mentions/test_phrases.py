import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bywhom.analyse.mentions import find_phrases
from bywhom.language.parsing import parse_text

MISREAD = pytest.mark.xfail(reason="the encoder misreads this name", strict=True)


def names(text, kind="person"):
    parse = parse_text(text)
    found = (p for p in find_phrases(parse) if p.form == "name" and p.kind == kind)
    return [parse.wording(phrase.tokens) for phrase in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ohio Gov. Ida Holm's plan failed.", ["Ida Holm"]),
        ("Secretary of State Erik Lind said no.", ["Erik Lind"]),
        ("The grower, Pieter van den Akker, said no.", ["Pieter van den Akker"]),
        ("President Han Sung-woo said he would go.", ["Han Sung-woo"]),
        ("Port director Omar al-Hakimi said no.", ["Omar al-Hakimi"]),
        ("Coach Ray Dunmore Jr. said no.", ["Ray Dunmore Jr."]),
        ('Coach Margaret "Peggy" Holm said no.', ['Margaret "Peggy" Holm']),
        ("Auditor Karen A. Lind-Obi told Erik Holm Tuesday.", ["Karen A. Lind-Obi", "Erik Holm"]),
        pytest.param(
            "Rower Sunniva Brekkhus thanked her coach, Julio Skipper.",
            ["Sunniva Brekkhus", "Julio Skipper"],
            marks=MISREAD,
        ),
        ("Ohio Gov.-elect Ida Holm said no.", ["Ida Holm"]),
        ("She met President Moon Jun-in at noon.", ["Moon Jun-in"]),
        ("Rep. Erik Lind D-Ga., said no.", ["Erik Lind"]),
        pytest.param(
            "Photos: Pope Martin Martin speaks to the crowd.", ["Martin"] * 2, marks=MISREAD
        ),
        ("Ida King spoke first. Later, King said no.", ["Ida King", "King"]),
    ],
)
def test_a_name_is_whole_and_has_no_title_or_possessive(text, expected):
    assert names(text) == expected


def test_a_surname_is_found_in_a_headline_and_in_a_transcript_label():
    text = (
        "DOCKS WILL CLOSE SOON, MARCHBANKS WARNS\n\nPort chief Laura Marchbanks spoke on Monday."
        "\n\nMARCHBANKS: We have no choice."
    )
    assert names(text) == ["MARCHBANKS", "Laura Marchbanks", "MARCHBANKS"]


@pytest.mark.parametrize(
    "text",
    [
        "While chief of staff Reinke Prebus waited, the talks failed.",
        "It was released by co-chairs Reinke Prebus and Sharon Holm.",
        "Since Reinke Prebus and Laura Holm came to a truce, trade has grown.",
    ],
)
def test_a_strange_name_in_the_company_of_people_is_a_persons(text):
    assert "Reinke Prebus" in names(text)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("It is a run to replace Veltra Kosmex as chairman.", marks=MISREAD),
        "The deal came from Veltra Kosmex or Laura Holm.",
        pytest.param("It went from Laura Holm to Veltra Kosmex to Kevin Lind.", marks=MISREAD),
    ],
)
def test_a_name_that_sounds_like_a_firms_is_a_persons_in_a_job_or_a_list_of_people(text):
    assert "Veltra Kosmex" in names(text)


@pytest.mark.parametrize("word", ["Weld", "Power"])
def test_a_title_makes_a_name_of_a_word_throughout_the_article(word):
    text = f"The deal fell through, to the dismay of President {word}. {word} said no."
    assert names(text) == [word, word]


def test_a_verb_after_a_title_in_a_headline_is_nobody():
    assert names("President Urges Calm After Storm Hits Coast\n\nNobody was hurt.") == []


@pytest.mark.parametrize("word", ["Power", "Frost", "Price"])
def test_a_surname_that_the_article_also_uses_as_a_word_is_a_name_where_it_acts(word):
    text = (
        f"Laura {word} spoke on Monday. Ms. {word} is new, and Ms. {word} is young. "
        f"{word} has denied that the {word.lower()} was hers."
    )
    assert names(text) == [f"Laura {word}", word, word, word]


def test_a_town_named_like_a_person_is_a_place():
    assert names("A woman in Ann Dalby, Mich., said no.") == []


@pytest.mark.parametrize(
    "rest", ["Ohio's governor.", "New Jersey's governor.", "Ohio governor.", "Denmark said."]
)
def test_a_person_before_a_place_is_no_town(rest):
    assert names(f"Voters have lost faith in Ann Dalby, {rest}") == ["Ann Dalby"]


@pytest.mark.parametrize(
    "company", ["Hogan Systems Inc", "Eli Hogan and Co", "Hogan's Stores Inc", "<Hogan Corp Ltd>"]
)
def test_a_company_is_no_person_under_its_short_name(company):
    assert names(f"{company} said it signed a contract. It is worth a lot, Hogan said.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Hogan-Lind Inc said it wants lower tariffs. Hogan-Lind said it no longer needed relief.",
        "Martin Hogan Corp said it won a contract. Work starts in May, Martin Hogan said.",
        "Hogan Industries said its unit won a contract. The Navy has an option, Hogan said.",
        "The Japanese daily Akita Shimbun said today that three banks plan to merge.",
        "Hogan, Lind and Co said it will redeem its notes. Sales rose, Hogan said.",
        "Hogan, Lind & Co. sold the notes. They are due in May, Hogan Lind said.",
        "They sold at par, said manager Martin Hogan and Co Inc. More are due, Martin Hogan said.",
        "Martin Hogan <MHG.PA> said it planned a share issue.",
        "Martin Hogan (NYSE: MHG) said it planned a share issue. Sales rose, Martin Hogan said.",
        "The oil company Petrovald asked the army to leave. The strike is over, Petrovald said.",
    ],
)
def test_a_name_that_the_article_gives_to_a_business_is_no_persons(text):
    assert names(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "The firm Laura Hogan founded has closed.",
        "Laura Hogan Inc has closed, chairman Laura Hogan said.",
        "Film maker Laura Hogan said that the cinema has closed.",
        "In an interview with the newspaper Laura Hogan said that the cinema has closed.",
        "Prices will fall, said Laura Hogan, Lind and Co analyst.",
        "Write to Laura Hogan <laura@example.org> for details.",
    ],
)
def test_a_person_beside_a_word_for_a_business_is_still_a_person(text):
    assert names(text) == ["Laura Hogan"]


def test_a_surname_before_an_employer_is_no_partner_in_it():
    assert names("Prices will fall, said Hogan, Lind and Co's chief economist.") == ["Hogan"]


def test_a_ministers_subject_is_no_part_of_the_name():
    text = "Minister of Energy and Mines Suprapto said prices would hold. Suprapto gave no details."
    assert names(text) == ["Suprapto", "Suprapto"]


def test_a_founder_is_a_person_beside_the_company():
    text = "Hogan Systems Inc chairman Laura Hogan is leaving. She is tired, Hogan said."
    assert names(text) == ["Laura Hogan", "Hogan"]


def test_organisations_places_and_bare_titles_are_not_people():
    text = (
        "The Prime Minister visited the Holm Foundation in Denmark. "
        "The Justice Department and General Motors Corp. declined to comment."
    )
    assert names(text) == []
    assert "Justice Department" in names(text, "organisation")
    assert names(text, "place") == ["Denmark"]


def test_nominals_and_pronouns_are_phrases_too():
    parse = parse_text("Her lawyer said the company had cheated him.")
    found = [(parse.wording(p.tokens), p.form, p.kind) for p in find_phrases(parse)]
    assert found == [
        ("Her lawyer", "nominal", "person"),
        ("Her", "pronoun", "person"),
        ("the company", "nominal", "organisation"),
        ("him", "pronoun", "person"),
    ]


def test_a_given_title_and_name_shares_its_head_with_the_name():
    parse = parse_text("Mayor Ida Holm spoke.")
    marked, name = find_phrases(parse, [range(3)])
    assert (marked.tokens, name.tokens, marked.head) == (range(3), range(1, 3), name.head)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 19), st.integers(1, 6)), max_size=6))
def test_every_given_range_is_a_phrase_exactly_once(bounds):
    parse = parse_text(
        'Mayor Ida Holm and her deputy, Erik van Lind, said: "We won\'t go to Oslo."'
    )
    ranges = list({range(start, min(start + size, len(parse))) for start, size in bounds})
    phrases = find_phrases(parse, ranges)
    found = [phrase.tokens for phrase in phrases]
    assert all(found.count(tokens) == 1 for tokens in ranges)
    assert found == sorted(found, key=lambda tokens: (tokens.start, -tokens.stop))
    assert all(phrase.head in phrase.tokens for phrase in phrases)
