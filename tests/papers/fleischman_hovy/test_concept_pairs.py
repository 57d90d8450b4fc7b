import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.errors import InputError
from bywhom.language.parsing import parse_text
from bywhom.papers.fleischman_hovy.extraction.filter import PairFilter, count_heads
from bywhom.papers.fleischman_hovy.extraction.pairs import find_pairs
from bywhom.papers.fleischman_hovy.extraction.patterns import find_matches
from bywhom.papers.fleischman_hovy.extraction.tagging import find_in_corpus
from bywhom.papers.fleischman_hovy.extraction.training import count_statistics, read_labels
from bywhom.training.corpora import Labelled
from bywhom.training.namesakes.text_index import TextIndex

TEXT = (
    "The bridge is late. Danish chess coach Laura Jensen blamed the council.\n\n"
    "“It is a disgrace,” said Peter Olsen, a professor at Aarhus University, on Monday. "
    "The lobbying group Harbour Alliance agreed with Sen. Maria Lopez."
)


def matches(tagged):
    """Tokens are written as word/TAG, and an untagged one is a proper noun."""
    tokens = [token.partition("/") for token in tagged.split()]
    return list(find_matches([w for w, _, _ in tokens], [tag or "NNP" for _, _, tag in tokens]))


def wording(match):
    name, concept = (" ".join(match.words[i] for i in part) for part in (match.name, match.concept))
    return name, concept, match.head


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("Danish/JJ chess/NN coach/NN Ida Holm", ("Ida Holm", "Danish chess coach", "coach")),
        ("Ohio Sen. Ida M. Holm Jr.", ("Ida M. Holm Jr.", "Ohio Sen.", "senator")),
        ("Senators/NNPS Ida Holm", ("Ida Holm", "Senators", "senator")),
        ("Secretary of/IN State Ida Holm", ("Ida Holm", "Secretary of State", "secretary")),
        ("Attorney General Ida Holm", ("Ida Holm", "Attorney General", "attorney")),
        ("Lt ./. Gen. Ida King", ("Ida King", "Lt . Gen.", "general")),
        ("co/NN -/HYPH founder/NN Ida van Holm", ("Ida van Holm", "co - founder", "founder")),
        ("death/NN of/IN poet/NN Ms. Ida Holm", ("Ida Holm", "poet", "poet")),
        (
            "Ida Holm ,/, a/DT coach/NN from/IN Aarhus ,/, won/VBD",
            ("Ida Holm", "a coach from Aarhus", "coach"),
        ),
    ],
)
def test_the_patterns(tagged, expected):
    assert list(map(wording, matches(tagged))) == [expected]


@pytest.mark.parametrize("tagged", ["", "coach/NN Holm", "Ida Holm ,/, the/DT coach/NN won/VBD"])
def test_a_bare_surname_or_an_unclosed_apposition_is_no_match(tagged):
    assert matches(tagged) == []


PIECES = ["Ida Holm", "Sen.", "coach/NN", ",/,", "-/HYPH", "./.", "of/IN", "a/DT", "State", "Jr."]


@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_a_name_and_its_concept_never_overlap(pieces):
    for match in matches(" ".join(["coach/NN Ida Holm won/VBD", *pieces])):
        assert len(match.name) > 1 and match.concept
        assert set(match.name).isdisjoint(match.concept)


def test_the_shipped_filter_keeps_people_and_drops_an_organisation():
    pairs = find_pairs(parse_text(TEXT))
    assert [(pair.name.of(TEXT), pair.head) for pair in pairs] == [
        ("Laura Jensen", "coach"),
        ("Peter Olsen", "professor"),
        ("Maria Lopez", "senator"),
    ]
    record = pairs[1].record(TEXT)
    assert record.concept_words == {"professor", "aarhus", "university"}
    assert record.sentence_words == record.concept_words | {"disgrace", "monday"}
    assert find_pairs(parse_text("")) == []


def test_the_filter_overfits_and_predicts_the_same_after_loading(tmp_path):
    examples = {
        "coach/NN Ida Holm": True,
        "group/NN Harbour Alliance": False,
        "Ida Holm ,/, a/DT coach/NN ,/,": True,
        "Harbour Alliance ,/, a/DT group/NN ,/,": False,
    }
    labelled = [(matches(tagged)[0], label) for tagged, label in examples.items()]
    found = [match for match, _ in labelled]
    PairFilter.fit(labelled * 10, count_heads(found)).save(tmp_path)
    assert PairFilter.load(tmp_path).keeps(found) == list(examples.values())


@pytest.fixture(scope="module")
def found():
    return list(find_in_corpus([Labelled("a", TEXT)]))


def test_tagging_excerpts_finds_the_names_at_their_offsets(found):
    names = ["Laura Jensen", "Peter Olsen", "Harbour Alliance", "Maria Lopez"]
    assert sorted((f.start, f.name) for f in found) == [(TEXT.index(n), n) for n in names]


def test_statistics_count_a_names_records_and_articles(found):
    statistics = count_statistics(found, TextIndex([TEXT, "MARÍA LÓPEZ won.", "Lopez lost."]))
    assert (statistics.records("Maria J. Lopez"), statistics.articles("Maria Lopez")) == (1, 2)


def test_labels_point_to_matches_by_article_and_offset(found, tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text(f"article,start,pattern,legitimate\na,{TEXT.index('Harbour')},noun,0\n")
    assert [(match.head, label) for match, label in read_labels(path, found)] == [("group", False)]
    with pytest.raises(InputError, match=r"labels\.csv"):
        read_labels(path, [])
