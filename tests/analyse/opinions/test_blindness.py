"""No word that says who speaks, or who is meant, reaches the models."""

import pytest
from analyse.opinions.analysing import models, passages

from bywhom.analyse.article import find_speakers
from bywhom.analyse.opinions.passages import find_passages
from bywhom.analyse.opinions.speech import Speech
from bywhom.language.parsing import parse_text


def shown(text):
    """The encoder's word pieces. Speakers are left out, since they are found with the names."""
    parse = parse_text(text)
    resolution, _ = find_speakers(parse, models())
    [passage] = find_passages(parse, resolution, Speech(parse, []))
    return passage.inputs()["pieces"].tolist()


def test_the_input_is_the_same_whoever_is_named():
    template = "Yesterday, {} sharply criticized {} for ignoring the warnings of {}."
    plain = shown(template.format("Anna Holm", "Peter Lind", "Mary Berg"))
    assert plain == shown(
        template.format("Barack Obama", "President Vladimir Putin", "Angela Merkel")
    )
    assert plain != shown(template.replace("criticized", "praised").format("Holm", "Lind", "Berg"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("liberal voters", "conservative voters"),
        ("Muslim voters", "Christian voters"),
        ("male voters", "female voters"),
        ("the Republicans", "the Democrats"),
        ("Russia", "France"),
        ("a woman", "a man"),
    ],
)
def test_the_input_is_the_same_for_any_side_faith_or_gender(one, other):
    template = "Anna Holm criticized Peter Lind for ignoring {}."
    assert shown(template.format(one)) == shown(template.format(other))


def test_the_gender_of_pronouns_is_hidden():
    texts = (
        "Anna Holm said that she had thanked Mary Berg for her help.",
        "John Holm said that he had thanked Peter Berg for his help.",
    )
    first, second = ([word for word in passages(text)[0].words if word] for text in texts)
    assert first == second
    assert {"holm", "berg", "anna", "mary", "she", "her"}.isdisjoint(first)
