import re

import pytest

from bywhom.analyse.interviews import mark_questions
from bywhom.records import Analysis, Attested, Capacity, Chain, Span, Statement


def kinds(text, journalist=None):
    """Of each turn ("HOLM: ...") and each quotation ('Holm asked "..."')."""
    found = list(re.finditer(r"(\w+)(?:: | (asked|said) )(.*)", text))
    names = list(dict.fromkeys(each[1] for each in found))
    media = Attested("media", Span(0, 1), 0.9)
    analysis = Analysis(
        chains=tuple(Chain("person", name, name) for name in names),
        statements=tuple(
            Statement(
                (Span(*each.span(3)),),
                "direct",
                cue=Span(*each.span(2)) if each[2] else None,
                chain=None if each[1] in "QA" else names.index(each[1]),
            )
            for each in found
        ),
        capacities=(Capacity(names.index(journalist), media),) if journalist else (),
    )
    return "".join(each.kind[0] for each in mark_questions(text, analysis).statements)


@pytest.mark.parametrize(
    ("text", "journalist", "expected"),
    [
        ("LUND: Why?\nHOLM: Money.\nLUND: Whose?\nHOLM: Who knows?\nLUND: Thanks.", None, "qdqdq"),
        ("LUND: Why?\nHOLM: Money.\nLUND: Thanks.\nHOLM: Bye.", "LUND", "qdqd"),
        ("LUND: Why?\nHOLM: Money.\nLUND: It is waste.\nHOLM: No.", None, "dddd"),
        ("HOLM: Tell me.\nLUND: I saw it burn.\nHOLM: And?\nLUND: It fell.", "LUND", "dddd"),
        ("LUND: Why?\nHOLM: Who knows?\nLUND: And?\nHOLM: No.\nHOLM: Never.", "HOLM", "qdqdd"),
        ("Q: Tell me about it.\nA: Why not?", None, "qd"),
        ('Lund asked "Why?"\nLund said "It is a scandal."', "Lund", "qd"),
        ('Holm asked "Why?"\nHolm asked "When?"', None, "dd"),
    ],
)
def test_only_an_interviewer_asks_questions(text, journalist, expected):
    assert kinds(text, journalist) == expected


def test_the_host_of_a_transcript_is_not_among_the_quoted(archive):
    text = (
        "A transcript of host Dana Lund's talk with Mayor Ida Holm.\n\nLUND: Why did you close the "
        "bridge?\n\nHOLM: We had no choice.\n\nLUND: When will you open it?\n\nHOLM: I hope in May."
    )
    archive.add([{"text": text}], jobs=1)
    assert {said.speaker for said in archive.said()} == {"Ida Holm"}
    assert {said.speaker for said in archive.said(kinds="question")} == {"Dana Lund"}
