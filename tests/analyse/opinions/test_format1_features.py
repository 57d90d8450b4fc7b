"""Stored networks look these values up by their wording, which is that of format 1's own code."""

import pytest
from analyse.opinions.analysing import passages

from bywhom.analyse.opinions.candidates import find_candidates
from bywhom.analyse.opinions.encoder import read
from bywhom.analyse.opinions.format1_features import Describer


def facts(text, earlier, later):
    [passage] = passages(text)
    describer = Describer(passage, list(find_candidates(passage, read(passage))))
    return describer.pair(*map(passage.parse.words.index, (earlier, later))).facts


def test_a_reported_attitude_keeps_its_wording():
    found = facts("Ida Moen sharply criticised Tom Varga.", "Moen", "Varga")
    expected = {
        "route": ["nsubj> <dobj", "nsubj dobj", "agent-agent"],
        "outline": ["nsubj dobj attitude-"],
        "path": ["criticise", "attitude-1", "criticise nsubj", "attitude-1 nsubj False"],
        "sizes": ["distance 2", "path 2", "names between 0", "one governor True"],
        "link": ["forward -1"],
        "1st frames": ["holds -1"],
        "2nd frames": ["undergoes -1 False"],
        "2nd before": ["criticise", "sharply criticise"],
    }
    assert {template: found[template] for template in expected} == expected


@pytest.mark.parametrize(
    ("verb", "mood"),
    [("met", "False False"), ("did not meet", "True False"), ("might meet", "False True")],
)
def test_the_mood_of_a_mentions_verb_is_told(verb, mood):
    assert mood in facts(f"Ida Moen {verb} Tom Varga.", "Moen", "Varga")["1st counts"]


def test_a_judgement_in_someones_words_has_no_holder_in_the_sentence():
    found = facts('"Tom Varga is a liar," Ida Moen said.', "Varga", "Moen")
    assert (found["1st frames"], found["link"]) == (["undergoes -1 True"], [])
