import pytest

from bywhom.analyse.statements import Document
from bywhom.analyse.statements.transcripts import find_turns

QUESTION, ANSWER = "Q/NN : dep:Why/RB ?", "A/NN : dep:Money/NN ."
GUEST = "(prep with/IN (pobj compound:Ida/PER Holm/PER))"


@pytest.fixture
def turns(parsed):
    def turns(*paragraphs):
        parse = parsed(*paragraphs)
        return [
            (turn.source and parse.wording(turn.source), *map(parse.wording, turn.content))
            for turn in find_turns(Document(parse))
        ]

    return turns


@pytest.mark.parametrize("join", [lambda lines: lines, lambda lines: [" | ".join(lines)]])
def test_labels_give_turns_even_where_the_line_ends_were_lost(turns, join):
    lines = ["LUND/PER : dep:Why/RB ?", "HOLM/PER : dep:Money/NN .", "LUND/PER : dep:Whose/WP ?"]
    assert turns(*join(lines)) == [("LUND", "Why?"), ("HOLM", "Money."), ("LUND", "Whose?")]


def test_a_stage_direction_is_nobodys(parsed):
    parse = parsed(QUESTION, ANSWER, "dep:[/NN Laughter/NN dep:]/NN", QUESTION)
    assert [len(turn.content) for turn in find_turns(Document(parse))] == [1, 1, 1]


def test_a_list_of_results_is_no_exchange(turns):
    assert turns("Results/NNS", "Lund/PER : dep:40/CD", "Holm/PER : dep:60/CD") == []


@pytest.mark.parametrize(
    "introduction",
    [
        f"(nsubj compound:Reporter/NN compound:Bo/PER Lund/PER) spoke=speak/VBD {GUEST}",
        f"(prep After/IN (pobj Lund/PER)) , nsubj:we/PRP spoke=speak/VBD {GUEST}",
    ],
)
def test_the_answers_are_those_of_the_person_interviewed(turns, introduction):
    assert turns(introduction, QUESTION, ANSWER) == [(None, "Why?"), ("Ida Holm", "Money.")]
