import re
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.statements import Document, StatementsModel, find_attributions
from bywhom.language.names import compatible, parse_name
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED
from bywhom.records import Span


@cache
def models():
    return StatementsModel.load(SHIPPED / "statements"), Ranker.load(SHIPPED / "sources")


class Resolved:
    """A text in which [brackets] mark the words to ask about."""

    def __init__(self, marked):
        self.text = re.sub(r"[\[\]]", "", marked)
        self.parse = parse = parse_text(self.text)
        statements, sources = models()
        self.resolution = found = resolve(
            parse, find_attributions(Document(parse), statements), (), sources
        )
        spans = [
            Span(match.start() - 2 * at, match.end() - 2 * at - 2)
            for at, match in enumerate(re.finditer(r"\[.*?\]", marked))
        ]
        phrases = [found.phrase_of[parse.root(parse.tokens(span))] for span in spans]
        self.numbers = [found.chain_of[at] for at in phrases]
        self.chains = [found.chains[number] for number in self.numbers]
        self.names = [chain.name for chain in self.chains]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('Mayor Ida Holm spoke on Monday. "We will wait," [she] said.', ["Ida Holm"]),
        ("Mayor Ida Holm spoke on Monday. [The mayor] said she would wait.", ["Ida Holm"]),
        ('Erik Lind met Tom Berg. "[I] trust [Tom]," Lind said.', ["Erik Lind", "Tom Berg"]),
        ('Erik Lind said prices would rise. "Tom Berg is wrong," [he] said.', ["Erik Lind"]),
        ("Inés de la Peña lost her crop. [De la Pena] said so.", ["Inés de la Peña"]),
        ("[HOLM] SAYS SHE WILL RESIGN TODAY\n\nMayor Ida Holm quit.", ["Ida Holm"]),
        ("Erik Lind denied it. [Lind's lawyer] said so. [The Lind campaign] agreed.", [None, None]),
        (
            "Henry Oakes and his wife, Clara Oakes, met here. [Mrs. Oakes] wept. [Mr. Oakes] sang.",
            ["Clara Oakes", "Henry Oakes"],
        ),
        (
            "Carl Berg Sr. has retired. His son, Carl Berg Jr., takes over. "
            "The elder [Berg] said he was glad. The younger [Berg] agreed.",
            ["Carl Berg Sr.", "Carl Berg Jr."],
        ),
        (
            "President [Berg] vetoed the bill. His daughter, [Laura Berg], wept. [Berg] left.",
            ["Berg", "Laura Berg", "Berg"],
        ),
        (
            "[Carl Berg] ran for mayor. His father, [Carl Berg] Sr., was a cook. [Berg] won.",
            ["Carl Berg", "Carl Berg Sr.", "Carl Berg"],
        ),
        (
            "They questioned [Carl Berg Jr.] in May. President [Carl John Berg] was angry.",
            ["Carl Berg Jr.", "Carl John Berg"],
        ),
        (
            "The singer [Frank Holm] died. Pope [Francis] said he was sorry.",
            ["Frank Holm", "Francis"],
        ),
        (
            "The singer [Francis Holm] died. Pope [Francis] said he was sorry.",
            ["Francis Holm", "Francis"],
        ),
        (
            "The singer [Laura Francis] died. Pope [Francis] said he was sorry.",
            ["Laura Francis", "Francis"],
        ),
        (
            "[Carl Berg] spoke first. [Carl Berg Jr.] spoke next. [Berg Jr.] then left.",
            ["Carl Berg", "Carl Berg Jr.", "Carl Berg Jr."],
        ),
    ],
)
def test_phrases_get_the_fullest_name_of_their_person(text, names):
    assert Resolved(text).names == names


@pytest.mark.parametrize(
    "text",
    [
        "The [National Harbour Authority] met on Monday. The [NHA] said fees would rise.",
        "[Veltra Systems Inc.] cut 200 jobs on Monday. [The company] said sales had fallen.",
        "[Peru] rejected the offer. [Lima] said it was too low.",
    ],
)
def test_organisations_and_countries_chain_but_have_no_name(text):
    resolved = Resolved(text)
    assert len(set(resolved.numbers)) == 1
    assert resolved.names == [None, None]
    assert resolved.chains[0].label in text.split("]")[0]


def test_descriptions_come_from_titles_appositions_and_predicates():
    resolved = Resolved(
        "Former Sen. [Ida Holm] spoke. Holm, 58, a coach from Aarhus, left early. Holm is a nurse."
    )
    found = [(d.span.of(resolved.text), d.head) for d in resolved.chains[0].descriptions]
    assert found == [
        ("Former Sen.", "senator"),
        ("a coach from Aarhus", "coach"),
        ("a nurse", "nurse"),
    ]


@pytest.mark.parametrize("title", ["Justice", "Chief Justice", "Husband"])
def test_a_listed_title_is_a_description_and_no_part_of_the_name(title):
    resolved = Resolved(f"{title} [Erik Holm] said that the ruling was wrong.")
    assert [d.span.of(resolved.text) for d in resolved.chains[0].descriptions] == [title]
    assert resolved.names == ["Erik Holm"]


@pytest.mark.parametrize(
    ("text", "described"),
    [
        ("{} [Ida Holm] said that she would stay.", "Health and Human Services Secretary"),
        ("{} [Ida Holm] told reporters that she would stay.", "Ways and Means Committee Chairman"),
        ("The prosecutor praised {} [Ida Holm] for refusing.", "acting Attorney General"),
        ("{} [Ida Holm] cast a harsh light on the city.", "Former acting Attorney General"),
        (
            "[Ida Holm], {}, said no.",
            "the director of the National Institute of Fisheries and Coastal Waters",
        ),
    ],
)
def test_a_description_keeps_the_words_that_make_it_true(text, described):
    resolved = Resolved(text.format(described))
    assert [d.span.of(resolved.text) for d in resolved.chains[0].descriptions] == [described]


def test_a_party_and_state_are_no_description():
    resolved = Resolved("Sen. [Erik Holm], R-Iowa, said that he would stay.")
    assert [description.head for description in resolved.chains[0].descriptions] == ["senator"]


def test_a_surname_with_an_office_of_its_own_is_left_for_other_articles_to_settle():
    later = Resolved("President [Berg] vetoed the bill. [Sunniva Berg] wept. [Berg] left.")
    assert later.names == ["Berg", "Sunniva Berg", "Berg"]
    assert [chain.tentative for chain in later.chains] == [True, False, True]
    same = Resolved("President [Berg] vetoed the bill. President [Sunniva Berg] wept.")
    assert same.names == ["Sunniva Berg", "Sunniva Berg"]


def test_an_insult_in_a_quotation_is_no_description():
    resolved = Resolved('Mayor [Ida Holm] resigned. "Holm is a liar," Erik Lind said.')
    assert [description.head for description in resolved.chains[0].descriptions] == ["mayor"]


def test_the_pronoun_is_the_one_used_and_is_never_guessed():
    resolved = Resolved("Mayor [Ida Holm] said she would stay. [Mary Berg] left.")
    assert [chain.pronoun for chain in resolved.chains] == ["she", None]


PIECES = [
    "Ida Holm", "Erik Holm", "Mr. Holm", "Holm", "Ida Berg", "Erik Holm Jr.", "Holm Sr.",
    "she", "he",
    "I", "the mayor", "said", "is", "and", "of", "who", ",", ".", '"', "(", ")", "-", "'s", "\n\n",
]  # fmt: skip


@settings(max_examples=80)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map(" ".join))
def test_no_chain_ever_holds_two_incompatible_names(text):
    resolved = Resolved(text)
    found = resolved.resolution
    assert set(found.chain_of) == set(range(len(found.chains)))
    assert all(0 <= chance <= 1 for chance in found.certainty)
    people = [
        (chain, parse_name(resolved.parse.wording(phrase.tokens)))
        for phrase, chain in zip(found.phrases, found.chain_of, strict=True)
        if phrase.form == "name" and phrase.kind == "person"
    ]
    full = [(chain, name) for chain, name in people if name.is_full]
    assert all(compatible(a, b) for (x, a), (y, b) in combinations(full, 2) if x == y)
