"""Nothing about who speaks or who is meant reaches the networks."""

from dataclasses import replace

import numpy as np
import pytest

from bywhom.analyse.opinions import OpinionsModel
from bywhom.analyse.opinions.blind import hide_names
from bywhom.analyse.opinions.features import Slots, pair_features, tone_features
from bywhom.language.parsing import parse_text
from bywhom.model_files import SHIPPED


def features(parse, holder, target):
    slots = Slots(hide_names(parse))
    first, second = map(parse.words.index, (holder, target))
    return pair_features(slots, first, second), tone_features(slots, second)


def test_the_features_are_the_same_whoever_is_named():
    template = "Yesterday, {} sharply criticized {} for ignoring the warnings of {}."
    plain = parse_text(template.format("Anna Holm", "Peter Lind", "Mary Berg"))
    famous = parse_text(template.format("Barack Obama", "Vladimir Putin", "Angela Merkel"))
    assert features(plain, "Holm", "Lind") == features(famous, "Obama", "Putin")


@pytest.mark.parametrize(
    ("one", "other"),
    [("liberal", "conservative"), ("Muslim", "Christian"), ("his", "her"), ("male", "female")],
)
def test_the_features_are_the_same_for_any_side_faith_or_gender(one, other):
    template = "Anna Holm criticized Peter Lind for ignoring {} voters."
    first, second = (parse_text(template.format(word)) for word in (one, other))
    assert features(first, "Holm", "Lind") == features(second, "Holm", "Lind")


def test_context_vectors_are_not_read():
    parse = parse_text("Anna Holm criticized Peter Lind.")
    wiped = replace(parse, context=np.zeros_like(parse.context))
    assert features(parse, "Holm", "Lind") == features(wiped, "Holm", "Lind")


def test_the_shipped_networks_have_no_weights_for_famous_names():
    model = OpinionsModel.load(SHIPPED / "opinions")
    facts = model.pairs.encoder.facts + model.tone.encoder.facts
    words = {word for fact in facts for word in fact.partition("=")[2].split()}
    assert "criticize" in words
    assert words.isdisjoint({"obama", "clinton", "putin", "russia", "republican", "democrat"})
