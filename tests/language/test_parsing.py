import random
import textwrap
from dataclasses import astuple
from itertools import product

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from bywhom.language import parser
from bywhom.language.furniture import hide_furniture
from bywhom.language.paragraphs import find_paragraphs
from bywhom.language.parser.trees import _lower_lifted, sentence_starts
from bywhom.language.parsing import parse_text
from bywhom.language.vectors import raw_vectors
from bywhom.language.wordlists import DATA
from bywhom.read import ReadOptions, read_path
from bywhom.records import Article
from bywhom.training.stock_spacy import model_folder

PARAGRAPHS = [
    "The council of the old harbour town voted on Monday to build a bridge, said Mayor Ida Holm "
    "of Vellmouth. Work on the two piers will begin in the spring and last for about two years.",
    '"We are signing a blank cheque," said Tobias Renner, who leads the opposition on the council.',
]
ODD_TEXT = st.lists(
    st.sampled_from(
        ["Ida", "said", "don’t", "“", '"', ".", " ", "\n", "\r\n", "\t", "\u200b", "😀"]
    )
    | st.text(max_size=3),
    max_size=30,
).map("".join)


@given(ODD_TEXT)
def test_tokens_point_into_the_text_and_sentences_cover_them(text):
    parse = parser.run_parser(text)
    for token, word in enumerate(parse.words):
        assert parse.span(range(token, token + 1)).of(text).translate(parser._STRAIGHT) == word
        assert word == word.strip()
        assert parse.sentence_of[parse.heads[token]] == parse.sentence_of[token]
    assert parse.starts == sorted(set(parse.starts))
    assert [token for sentence in parse.sentences for token in sentence] == list(range(len(parse)))
    assert len(parse.paragraph_of) == len(parse.context) == len(parse)


@pytest.fixture(scope="module")
def stock():
    return spacy.load(model_folder())


def assert_parsed_as_by(stock, text):
    parse = parser.run_parser(text)
    for paragraph in parse.paragraphs:
        at, words = paragraph.start, parse.words[paragraph.start : paragraph.stop]
        spaces = [parse.ends[t] < parse.starts[t + 1] for t in paragraph[:-1]]
        doc = stock(spacy.tokens.Doc(stock.vocab, words, [*spaces, False]))
        assert [(parse.tags[t], parse.deps[t], parse.heads[t] - at) for t in paragraph] == [
            (token.tag_, token.dep_, token.head.i) for token in doc
        ]
        assert [s.start - at for s in parse.sentences if s.start in paragraph] == [
            sentence.start for sentence in doc.sents
        ]
        assert [
            (t.start - at, t.stop - at, label) for t, label in parse.entities if t[0] in paragraph
        ] == [(entity.start, entity.end, entity.label_) for entity in doc.ents]
        rows = stock.vocab.vectors.find(keys=doc.to_array("ORTH"))
        np.testing.assert_equal(parse.vector_rows[at : paragraph.stop], rows)
        np.testing.assert_allclose(parse.context[at : paragraph.stop], doc.tensor, atol=0.01)


def test_articles_parse_as_with_spacys_own_code(stock):
    articles = [a for a in read_path(DATA / "demo", ReadOptions()) if isinstance(a, Article)]
    assert len(articles) >= 20
    for article in articles:
        assert_parsed_as_by(stock, article.text)


@given(st.lists(st.sampled_from(" ".join(PARAGRAPHS).split()), max_size=40).map(" ".join))
def test_jumbled_words_parse_as_with_spacys_own_code(stock, text):
    assert_parsed_as_by(stock, text)


def test_odd_words_parse_as_with_spacys_own_code(stock):
    # They are named like spaCy's own symbols, have another normal form, are long, or are not ASCII.
    words = ["X", "POS", "nsubj", "cos", "colour", "£", "…", "Zzzzzzq", "w" * 120, "Ærø", "😀", "²"]
    assert_parsed_as_by(stock, " ".join(words))


def test_word_vectors_are_spacys(stock):
    np.testing.assert_equal(raw_vectors(), [*stock.vocab.vectors.data, np.zeros(300)])


def test_special_cases_and_marks_in_any_order_are_cut_as_by_spacy(stock):
    special = [chunk for chunk in stock.tokenizer.rules if not chunk.isspace()]
    parts = special + [*".,-\"'():;/!?$%…—_", "Ida", "5", "km", "https://example.org/a-b"] * 60
    choose = random.Random(0)
    chunks = special + ["".join(choose.choices(parts, k=2 + n % 5)) for n in range(3000)]
    assert {chunk: parser._parser()._tokenise(chunk)[1] for chunk in chunks} == {
        chunk: [token.text for token in stock.tokenizer(chunk)] for chunk in chunks
    }


@pytest.mark.parametrize("dep", ["ROOT", "aux", "det", "mark", "nsubj"])
def test_words_with_any_tag_have_spacys_part_of_speech_and_lemma(stock, dep):
    ruler, lemmatiser = stock.get_pipe("attribute_ruler"), stock.get_pipe("lemmatizer")
    words = "I me that Has 's n't well nothin' Mice axes better leaves hoping co-authors Blorks s “"
    for word, tag in product(words.split(), stock.get_pipe("tagger").labels):
        alone = spacy.tokens.Doc(stock.vocab, [word], tags=[tag], deps=[dep], heads=[0])
        [token] = lemmatiser(ruler(alone))
        assert parser._parser()._lemmatiser.look_up(word, tag, dep) == (token.pos_, token.lemma_)


def test_tokens_and_lemmas_are_spacys(stock):
    text = "Ida's mice weren't (e.g., in the U.S.) any better-fed; she'd have had that \"fixed\"."
    parse = parser.run_parser(text)
    assert list(zip(parse.words, parse.pos, parse.lemmas, strict=True)) == [
        (token.text, token.pos_, token.lemma_) for token in stock(text)
    ]


def test_a_lifted_word_goes_to_its_true_head():
    # What did she vote for
    heads, deps = _lower_lifted([3, 3, 3, 3, 3], ["pobj||prep", "aux", "nsubj", "ROOT", "prep"])
    assert (heads[0], deps[0], sentence_starts(heads)) == (4, "pobj", [0])


@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapped_text_parses_as_if_it_were_not(width, line_end):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    clean, parse = parse_text("\n\n".join(PARAGRAPHS)), parse_text(wrapped.replace("\n", line_end))
    assert (parse.words, parse.heads, parse.paragraphs) == (
        clean.words,
        clean.heads,
        clean.paragraphs,
    )


def test_a_single_line_end_ends_a_paragraph_that_is_not_wrapped():
    text = "\n".join(["Bridge is late", *PARAGRAPHS])
    assert [span.of(text) for span in find_paragraphs(text)] == text.split("\n")


@given(
    st.lists(st.sampled_from(["Ida", "Holm", "HolmDocks", "Sen.", "to", "MORE", "\n"])).map(
        " ".join
    )
)
def test_hiding_hover_cards_moves_nothing(text):
    hidden = hide_furniture(text)
    assert all(shown in (original, " ") for shown, original in zip(hidden, text, strict=True))
    assert hidden == text or ("HolmDocks" in text and "MORE" in text)


def test_curly_marks_parse_as_straight_ones():
    parse = parse_text("“I don’t know,” she said.")
    assert parse.deps[parse.words.index("n't")] == "neg"


def test_a_long_paragraph_is_cut_between_sentences(monkeypatch):
    monkeypatch.setattr(parser, "_PIECE_TOKENS", 25)
    monkeypatch.setattr(parser, "_BATCH_TOKENS", 60)
    parse = parser.run_parser("Ida Holm said that it was late. " * 20)
    assert ({len(sentence) for sentence in parse.sentences}, len(parse.paragraphs)) == ({8}, 1)


def test_a_sentence_that_never_ends_is_cut():
    parse = parser.run_parser("Ida Holm said that it was late and " * 150)
    assert len(parse) == 1200
    assert max(map(len, parse.sentences)) <= 400


def test_the_cache_gives_back_the_same_parse_without_parsing(tmp_path, monkeypatch):
    monkeypatch.setenv("BYWHOM_PARSE_CACHE", str(tmp_path))
    fresh = parse_text(PARAGRAPHS[0])
    monkeypatch.delattr(parser, "_parser")
    np.testing.assert_equal(astuple(parse_text(PARAGRAPHS[0])), astuple(fresh))
