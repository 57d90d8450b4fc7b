from dataclasses import replace

from demo_archive import statement_with
from hypothesis import given
from hypothesis import strategies as st

from bywhom import Passage, Span
from bywhom.web.article_layout import lay_out
from bywhom.web.highlights import cut, marked_passage, marked_statement, marked_words

spans = st.tuples(st.integers(0, 30), st.integers(0, 30)).map(lambda ends: Span(*sorted(ends)))


def marked(parts):
    return "".join(f"[{text}]" if is_marked else text for text, is_marked, _ in parts)


def span_of(text, words):
    return [text.index(words), text.index(words) + len(words)]


@given(spans, st.lists(spans, max_size=8))
def test_pieces_cover_the_whole_once_and_know_each_span_over_them(whole, labelled):
    pieces = cut(whole, [(span, number) for number, span in enumerate(labelled)])
    found = [(at, sorted(piece.labels)) for piece in pieces for at in range(*piece.span)]
    assert found == [
        (at, [number for number, span in enumerate(labelled) if span.start <= at < span.end])
        for at in range(*whole)
    ]


def test_nested_statements_run_across_paragraphs_and_hold_names():
    text = 'Holm said: "Lund claims it is late.\n\n"It is not."'
    outer = [text.index('"'), len(text)]
    start, end = span_of(text, "Lund")
    article = {
        "text": text,
        "mentions": [{"start": start, "end": end, "entity": "p-lund", "form": "name"}],
        "statements": [
            {"source": span_of(text, "Holm"), "content": [outer]},
            {"source": [start, end], "content": [span_of(text, "it is late")]},
        ],
    }
    first, second = lay_out(article, [Span(*outer)])
    assert [(run.text, run.depth, run.is_source, run.person) for run in first.runs] == [
        ("Holm", 0, True, None),
        (" said: ", 0, False, None),
        ('"', 1, False, None),
        ("Lund", 1, True, "p-lund"),
        (" claims ", 1, False, None),
        ("it is late", 2, False, None),
        (".", 1, False, None),
    ]
    assert (first.statements, second.statements) == ([2], [1])
    assert [(run.text, run.depth, list(run.ends)) for run in second.runs] == [
        ('"It is not."', 1, [1])
    ]
    assert [run.text for run in first.runs + second.runs if run.begins_focus] == ['"']


def test_a_split_quotation_is_marked_without_its_middle(demo):
    sentence = 'No "No,"  she said,\n"never\nagain."'
    parts = [span_of(sentence, words) for words in ('"No,"', '"never\nagain."')]
    said = replace(
        statement_with(demo, "work would begin"),
        sentence=sentence,
        text='"No," "never again."',
        sentence_start=500,
        content=tuple(Span(start + 500, end + 500) for start, end in parts),
    )
    assert marked(marked_statement(said)) == 'No ["No,"]  she said,\n["never\nagain."]'


def test_words_are_marked_only_as_whole_words():
    assert marked(marked_words("Then he left.", "he")) == "Then [he] left."
    assert marked(marked_words("Then he left.", "she")) == "Then he left."


def test_with_the_article_at_hand_the_right_one_of_two_is_marked():
    sentence = "If he wins, he said."
    passage = Passage(note="", words="he", sentence=sentence, article="a", span=Span(33, 35))
    assert marked(marked_passage(passage, f"{sentence} {sentence}")) == "If he wins, [he] said."
