"""Stored networks look these values up by their wording, which is that of format 1's own code."""

import pytest
from by_hand import run_of

from bywhom.analyse.coreference import Ranker, resolve
from bywhom.analyse.opinions.candidates import Candidate
from bywhom.analyse.opinions.format1_features import Describer
from bywhom.analyse.opinions.passages import find_passages
from bywhom.analyse.opinions.speech import Speech
from bywhom.records import Statement

MOEN, VARGA = "compound:Ida/PER Moen/PER", "compound:Tom/PER Varga/PER"


def facts(parse, said=None):
    """Of the two people, where the encoder has found Moen to be against Varga."""
    resolution = resolve(parse, (), (), Ranker({}, {}))
    moen, varga = map(parse.words.index, ("Moen", "Varga"))
    chain = resolution.chain_of[resolution.phrase_of[moen]]
    statements = (
        [Statement((parse.span(run_of(parse, said)),), "indirect", chain=chain)] if said else []
    )
    [passage] = find_passages(parse, resolution, Speech(parse, statements))
    index = [(pair.holder.head, pair.target.head) for pair in passage.pairs].index((moen, varga))
    against = Candidate(passage, index, "negative", stated=0.9, implied=0.9, summary=None)
    return Describer(passage, [against]).pair(moen, varga).facts


@pytest.mark.parametrize("said", [None, "Tom Varga"])
def test_a_reported_attitude_keeps_its_wording(parsed, said):
    parse = parsed(f"(nsubj {MOEN}) advmod:sharply/RB criticised=criticise/VBD (dobj {VARGA})")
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
    assert facts(parse, said).items() >= expected.items()


@pytest.mark.parametrize(
    ("helpers", "mood"),
    [("", "False False"), ("aux:did/VBD neg:not/RB", "True False"), ("aux:might/MD", "False True")],
)
def test_the_mood_of_a_mentions_verb_is_told(parsed, helpers, mood):
    assert mood in facts(parsed(f"(nsubj {MOEN}) {helpers} meet/VB (dobj {VARGA})"))["1st counts"]


def test_a_judgement_in_someones_words_has_no_holder_in_the_sentence(parsed):
    parse = parsed(
        f"(nsubj {MOEN}) said=say/VBD (ccomp (nsubj {VARGA}) is=be/VBZ acomp:corrupt/JJ)"
    )
    found = facts(parse, said="Tom Varga is corrupt")
    assert (found["2nd frames"], found["1st frames"], found["link"]) == (
        ["undergoes -1 True"],
        [],
        [],
    )
