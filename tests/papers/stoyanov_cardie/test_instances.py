from itertools import combinations

import numpy as np
import pytest

from bywhom.language.parsing import parse_text
from bywhom.papers.stoyanov_cardie.training.documents import Document
from bywhom.papers.stoyanov_cardie.training.instance_selection import select
from bywhom.papers.stoyanov_cardie.training.phrase_mapping import map_sources

TEXT = "Then the Texas governor Ida Holm of Austin, who met her lawyer, spoke."
PHRASES = ["the Texas governor", "Texas", "Ida Holm", "Austin", "her lawyer", "her"]


@pytest.mark.parametrize(
    ("source", "phrase"),
    [
        ("her", "her"),  # the same span
        ("Holm", "Ida Holm"),  # the only one that overlaps
        ("Texas governor", "the Texas governor"),  # the closest of a nest
        ("the Texas governor Ida Holm of Austin", "Ida Holm"),  # the last before a preposition
        ("Austin, who met her lawyer", "Austin"),  # or before a clause
        ("who", "Austin"),  # the nearest before it
        ("Then", None),
    ],
)
def test_a_source_is_mapped_to_one_noun_phrase(source, phrase):
    parse = parse_text(TEXT)

    def tokens(wording):
        words = wording.replace(",", " ,").split()
        start = next(t for t in range(len(parse)) if parse.words[t : t + len(words)] == words)
        return range(start, start + len(words))

    [index] = map_sources(parse, [tokens(p) for p in PHRASES], [tokens(source)])
    assert phrase == (None if index is None else PHRASES[index])


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ("none", "01 02 03 04 12 13 14 23 24 34"),
        ("soon1", "02 12 24 34"),
        ("soon2", "02 04 12 14 24 34"),
    ],
)
def test_instance_selection_reaches_back_to_an_antecedent(selection, expected):
    pairs = np.array(list(combinations(range(5), 2))).T
    document = Document(np.array([0, 1, 0, 2, 0]), pairs, np.empty((0, 10)))
    assert " ".join(f"{a}{b}" for a, b in pairs.T[select(document, selection)]) == expected
