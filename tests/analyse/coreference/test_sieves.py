"""What the wording settles. The ranker here has no trees, so each cluster is a chain."""

import pytest
from by_hand import run_of

from bywhom.analyse.coreference import resolve
from bywhom.analyse.coreference.descriptions import tail_end
from bywhom.analyse.coreference.ranking import Ranker
from bywhom.analyse.token_records import Attribution

HARTIG = "compound:Milo/PER Hartig/PER"
SPY = "det:a/DT spy/NN"
IS_SPY = f"(nsubj {HARTIG}) is=be/VBZ (attr {SPY})"
THE_SPY_LEFT = f"(nsubj {HARTIG} , (appos {SPY}) ,) left/VBD"


def by_rule(parse, attributions=()):
    return resolve(parse, attributions, (), Ranker({}, {}))


def described(parse, attributions=()):
    [person] = [chain for chain in by_rule(parse, attributions).chains if chain.name]
    return [(d.span.of(parse.text), d.head) for d in person.descriptions]


def acts(name, *before):
    """A sentence whose subject is this name, after words in the notation of `by_hand`."""
    *first, last = (f"{word}/PER" for word in name.split())
    return f"(nsubj {' '.join([*before, *(f'compound:{word}' for word in first), last])}) left/VBD"


def names(parse):
    found = by_rule(parse)
    chains = zip(found.phrases, found.chain_of, strict=True)
    return [found.chains[chain].name for phrase, chain in chains if phrase.form == "name"]


@pytest.mark.parametrize(
    ("sentence", "wording", "head"),
    [
        (IS_SPY, "a spy", "spy"),
        (THE_SPY_LEFT, "a spy", "spy"),
        (acts("Milo Hartig", "compound:nurse/NN"), "nurse", "nurse"),
        (acts("Milo Hartig", "amod:Former/JJ", "compound:Sen./NNP"), "Former Sen.", "senator"),
        (
            acts("Milo Hartig", "advcl:acting/VBG", "compound:Attorney/NNP compound:General/NNP"),
            "acting Attorney General",
            "attorney",
        ),
        (
            f"(nsubj {HARTIG} , (appos det:a/DT coach/NN (prep from/IN pobj:Oslo/GPE)) ,) left/VBD",
            "a coach from Oslo",
            "coach",
        ),
        (f"(nsubj poss:Our/PRP$ lawyer/NN) , (dep {HARTIG}) , left/VBD", "Our lawyer", "lawyer"),
    ],
)
def test_titles_appositions_and_predicates_describe(parsed, sentence, wording, head):
    assert described(parsed(sentence)) == [(wording, head)]


@pytest.mark.parametrize(
    "sentence",
    [
        f"nsubj:Police/NNS believed/VBD (ccomp mark:that/IN {IS_SPY})",
        f"(advcl mark:If/IN {IS_SPY}) , nsubj:we/PRP leave/VBP",
        f"(nsubj Rumours/NNS (acl mark:that/IN {IS_SPY})) spread/VBD",
        f"(nsubj {HARTIG}) is=be/VBZ advmod:allegedly/RB (attr {SPY})",
        f"(nsubj {HARTIG}) is=be/VBZ neg:not/RB (attr {SPY})",
        f"(nsubj {HARTIG} , (appos det:a/DT amod:suspected/JJ spy/NN) ,) left/VBD",
        f"“ {THE_SPY_LEFT} . ”",
        "HARTIG/PER : (appos Author/NN (prep of/IN pobj:books/NNS))",
    ],
)
def test_a_quotation_allegation_denial_or_supposition_describes_nobody(parsed, sentence):
    assert described(parsed(sentence)) == []


@pytest.mark.parametrize(("cue", "expected"), [("say", [("a spy", "spy")]), ("allege", [])])
def test_an_apposition_in_a_paraphrase_is_the_writers_unless_it_is_alleged(parsed, cue, expected):
    parse = parsed(f"nsubj:Police/NNS {cue}/VBP (ccomp {THE_SPY_LEFT})")
    assert described(parse, [Attribution((range(2, len(parse)),), cue=range(1, 2))]) == expected


def test_a_description_ends_at_a_full_stop_that_the_parser_took_for_a_preposition(parsed):
    assert tail_end(parsed("editor/NN (prep ./NN pobj:Paris/GPE)"), 0) == 1


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        ([acts("Inés de la Peña"), acts("De la Pena")], ["Inés de la Peña"] * 2),
        ([acts("Margaret Holm"), acts("Peggy")], ["Margaret Holm"] * 2),
        ([acts("Ida Marchbanks"), acts("Marchbenks")], ["Ida Marchbanks"] * 2),
        ([acts("Petr Ivanov"), acts("Ivanova")], ["Petr Ivanov", "Ivanova"]),
        ([acts("Henry Oakes"), acts("Oakes", "compound:Mrs./NNP")], ["Henry Oakes", "Oakes"]),
        (
            [acts("Henry Oakes"), acts("Clara Oakes"), acts("Oakes", "compound:Mrs./NNP")],
            ["Henry Oakes", "Clara Oakes", "Clara Oakes"],
        ),
        (
            [
                acts("Henry Oakes"),
                acts("Clara Oakes"),
                "nsubj:Oakes/PER said/VBD (ccomp nsubj:she/PRP left/VBD)",
            ],
            ["Henry Oakes", "Clara Oakes", "Clara Oakes"],
        ),
        (
            [acts("Carl Berg Sr."), acts("Carl Berg Jr."), acts("Berg", "amod:younger/JJ")],
            ["Carl Berg Sr.", "Carl Berg Jr.", "Carl Berg Jr."],
        ),
        (
            [acts("Carl Berg"), acts("Carl Berg Jr."), acts("Berg Jr.")],
            ["Carl Berg", "Carl Berg Jr.", "Carl Berg Jr."],
        ),
        ([acts("Carl Berg Jr."), acts("Carl Berg")], ["Carl Berg Jr."] * 2),
        ([acts("Francis Holm"), acts("Francis", "compound:Pope/NNP")], ["Francis Holm", "Francis"]),
    ],
)
def test_each_name_gets_the_fullest_form_of_its_person(parsed, sentences, expected):
    assert names(parsed(*sentences)) == expected


@pytest.mark.parametrize(("role", "is_tentative"), [([], True), (["compound:daughter/NN"], False)])
def test_a_surname_with_an_office_is_left_open_unless_the_full_name_is_a_relatives(
    parsed, role, is_tentative
):
    parse = parsed(acts("Berg", "compound:President/NNP"), acts("Sunniva Berg", *role))
    people = [(chain.name, chain.tentative) for chain in by_rule(parse).chains if chain.name]
    assert people == [("Berg", is_tentative), ("Sunniva Berg", False)]


def test_a_surname_that_fits_two_people_is_less_certain(parsed):
    alone, shared = (
        by_rule(parsed(acts("Erik Lind"), acts(other), acts("Lind"))).certainty[-1]
        for other in ("Tom Berg", "Tom Lind")
    )
    assert shared < 0.8 < alone


@pytest.mark.parametrize(
    ("first", "second", "chains"),
    [
        ("compound:National/ORG compound:Harbour/ORG Authority/ORG", "nsubj:NHA/ORG met/VBD", 1),
        ("Peru/GPE", "nsubj:Lima/GPE refused/VBD", 1),
        ("Peru/GPE", "Meet/VB (prep in/IN pobj:Lima/GPE)", 2),
    ],
)
def test_acronyms_and_capitals_that_act_join_their_names(parsed, first, second, chains):
    assert len(by_rule(parsed(f"(nsubj {first}) agreed/VBD", second)).chains) == chains


def test_the_i_of_a_quotation_is_its_source_and_the_writers_is_not(parsed):
    parse = parsed(
        "“ (ccomp nsubj:I/PRP won/VBD) , ” nsubj:Holm/PER said/VBD", "nsubj:I/PRP left/VBD"
    )
    quoted = (run_of(parse, "“I won,”"),)
    found = by_rule(parse, [Attribution(quoted, "direct", quoted, run_of(parse, "Holm"))])
    assert [found.chains[chain].name for chain in found.chain_of] == ["Holm", "Holm", None]


@pytest.mark.parametrize(("pronoun", "meant"), [("she", "Maria Holm"), ("he", "Robert Holm")])
def test_a_shared_surname_goes_to_whoever_fits_the_pronoun_in_its_clause(parsed, pronoun, meant):
    says = f"nsubj:Holm/PER said=say/VBD (ccomp nsubj:{pronoun}/PRP agreed/VBD)"
    found = by_rule(parsed(acts("Robert Holm"), acts("Maria Holm"), says))
    assert found.chains[found.chain_of[2]].name == meant
