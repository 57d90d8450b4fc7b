from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language.parsing import parse_text
from bywhom.language.quotations import find_quotations, quote_depths

STYLES = ['""', "“”", "''", "‘’", "«»", ("``", "''"), ("''", "''"), ("`", "'"), '“"', '"”']


def quoted(text):
    parse = parse_text(text)
    return [parse.wording(quotation.inner) for quotation in find_quotations(parse)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('A 24" main burst beside an 18" pipe.', []),
        ('"We laid a 24" pipe today," she said.', ['We laid a 24" pipe today,']),
        ('He read "Catch 22" twice, then "Emma".', ["Catch 22", "Emma"]),
        ("The players' union hasn't met since the '90s, so tell 'em.", []),
        ("'The boys' boots weren't dry,' he said.", ["The boys' boots weren't dry,"]),
        ("They called it 'madness' at the time.", ["madness"]),
        ("“It was a ‘gift’, they say,” he said.", ["It was a ‘gift’, they say,", "gift"]),
        ("''He told me 'never' twice,'' she said.", ["He told me 'never' twice,", "never"]),
        ('"He yelled "stop" at me," she said.', ['He yelled "stop" at me,', "stop"]),
        ('"We walked for miles, said Ida Holm. Buses run again.', ["We walked for miles,"]),
        ('"We walked, she said. "Then we ran."', ["We walked,", "Then we ran."]),
        ('It rained. We walked for miles," Ida Holm said.', ["We walked for miles,"]),
        ('She said: "It is over.\n\nThe hall was empty.', ["It is over."]),
        ("”It is over,“ she said.", ["It is over,"]),
    ],
)
def test_marks_are_paired(text, expected):
    assert quoted(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        'She said: "We tried.\n\n"We failed.\n\n"We are sorry."\n\n"Too late," he said.',
        "She said: 'We tried.\n\n'The boys' team failed.\n\n'We are sorry.'\n\n'Late,' he said.",
        'She said: "We tried.\n\nWe failed.\n\nWe are sorry."\n\n"Too late," he said.',
    ],
)
def test_an_open_quotation_runs_on_until_it_is_closed(text):
    quotations = find_quotations(parse_text(text))
    assert [quotation.continues for quotation in quotations] == [False, True, True, False]


def test_depth_counts_the_quotations_around_a_token():
    parse = parse_text("He said \"try 'this' now\" twice")
    assert quote_depths(parse, find_quotations(parse)) == [0, 0, 1, 1, 2, 2, 2, 1, 1, 0]


phrases = st.lists(st.sampled_from(["we", "don't", "it’s", "Holm's", "rain", "6'2"]), min_size=1)


@given(st.lists(st.tuples(st.sampled_from(STYLES), phrases), max_size=4), st.sampled_from(" \n"))
def test_any_style_of_marks_gives_back_what_was_put_between_them(parts, gap):
    said = [" ".join(words) + "," for _, words in parts]
    marked = [f"{a}{words}{b} he said." for ((a, b), _), words in zip(parts, said, strict=True)]
    assert quoted((gap * 2).join(marked)) == said


@given(st.lists(st.sampled_from([*"\"'“”‘’`,.:", " ", " ", "\n\n", "We", "boys", "9", " said "])))
def test_quotations_in_any_text_nest_and_stay_in_their_paragraph(pieces):
    parse = parse_text("".join(pieces))
    quotations = find_quotations(parse)
    for quotation in quotations:
        tokens, inner = quotation.tokens, quotation.inner
        assert tokens.start <= inner.start < inner.stop <= tokens.stop
        assert parse.paragraph_of[tokens[0]] == parse.paragraph_of[tokens[-1]]
    for a, b in combinations(quotations, 2):
        inside = a.tokens.start <= b.tokens.start and b.tokens.stop <= a.tokens.stop
        assert a.tokens.stop <= b.tokens.start or (inside and b.depth > a.depth)
