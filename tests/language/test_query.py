import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bywhom import InputError
from bywhom.language.inflections import inflections
from bywhom.language.query import parse_query
from bywhom.language.terms import fits, matched_words, wanted_terms
from bywhom.store.search import STATEMENTS, fitting
from bywhom.store.sql import Sql


def found_by_index(query, texts):
    with closing(sqlite3.connect(":memory:")) as db:
        tokenizer = "unicode61 remove_diacritics 2"
        db.execute(
            f"CREATE VIRTUAL TABLE statement_index USING fts5 (words, tokenize='{tokenizer}')"
        )
        db.executemany("INSERT INTO statement_index VALUES (?)", [[text] for text in texts])
        condition = fitting(sql := Sql(db), query, "t.rowid", [STATEMENTS])
        return [
            text
            for (text,) in sql.run(
                f"SELECT words FROM statement_index t WHERE {condition} ORDER BY rowid"
            )
        ]


@pytest.mark.parametrize(
    ("word", "same", "other"),
    [
        ("tax", "taxes taxed taxing", "taxi taxation"),
        ("taxed", "tax taxes", "taxi"),
        ("communism", "", "community communist"),
        ("news", "", "new"),
        ("new", "newer", "news"),
        ("policy", "policies", "police"),
        ("woman", "women", "womanly"),
        ("said", "say says", ""),
        ("housing", "", "house"),
        ("arm", "arming", "arms armed"),
        ("arms", "", "arm armed"),
        ("customs", "", "custom"),
        ("hearing", "hearings", "hear heard"),
        ("united", "", "unite"),
        ("left", "", "leave"),
        ("democrats", "democrat", "democracy democratic"),
        ("roberts", "", "robert"),
        ("evangelical", "evangelicals", ""),
        ("vaping", "vape vapes", ""),
    ],
)
def test_a_word_has_its_inflections_and_nothing_else(word, same, other):
    assert {word, *same.split()} <= set(inflections(word))
    assert set(inflections(word)).isdisjoint(other.split())


@pytest.mark.parametrize(
    ("query", "fitting", "others"),
    [
        ("tax cut", ["They cut TAXES."], ["They raised taxes.", "A taxi cut in."]),
        ('"tax cut"', ["a tax cut", "a tax-cut"], ["tax cuts", "cut tax"]),
        ("“tax cut”", ["a tax cut"], ["tax cuts", "cut tax"]),
        ("‘can’t tax’", ["We can't tax it."], ["We tax what we can't see."]),
        ("immigra*", ["immigration", "Immigrants"], ["emigration", "anti immig"]),
        ('"gun contr*"', ["gun controls"], ["guns control"]),
        ("gun control OR firearm", ["firearms", "control of guns"], ["guns", "control"]),
        ("(gun OR firearm) AND ban", ["banned guns"], ["guns", "a ban"]),
        ("trade NOT free", ["trade"], ["free trade", "free"]),
        ("NOT (gun OR tax)", ["trade"], ["guns", "taxes"]),
        ("law and order", ["law and order"], ["order, law"]),
        ("C++", ["We use C++."], ["Plan C failed.", "C+"]),
        ("$15 OR 50%", ["$15 an hour", "50% more"], ["15 dollars", "$150", "50 more"]),
        ("#MeToo", ["the #metoo era"], ["metoo"]),
        ("win", ["We won."], ["We won't."]),
        ("won't", ["We won’t."], ["We won."]),
        ("cafe", ["Café", "cafe\u0301s"], ["cafeteria"]),
        ("Peña", ["Pena", "PEÑA's"], ["penal"]),
        ("1,000", ["1,000 jobs"], ["1,500 and 000"]),
    ],
)
def test_the_index_and_the_marking_find_just_what_a_query_says(query, fitting, others):
    parsed, texts = parse_query(query), fitting + others
    assert found_by_index(parsed, texts) == fitting
    assert [text for text in texts if fits(parsed, text)] == fitting


@pytest.mark.parametrize(
    ("query", "place", "advice"),
    [
        ("trade -free", 7, "write NOT"),
        ("+trade", 1, "side by side"),
        ("guns, firearms", 5, "write OR"),
        ('tax "cut', 5, "never closed"),
        ("tax (cut", 5, "never closed"),
        ("tax) cut", 4, "never opened"),
        ("tax OR", 7, "missing"),
        ("OR tax", 1, "missing"),
        ("tax ()", 6, "missing"),
        ('tax ""', 6, "no word"),
        ("wom*n", 4, "only end a word"),
        ("*ism", 1, "only end a word"),
        ("immigra!", 8, "only wildcard"),
        ("gun w/5 ban", 5, "--near"),
        ("title:gun", 6, "not part of"),
        ("a " * 301, 601, "300 parts"),
        ("(" * 50 + "a", 12, "deep"),
    ],
)
def test_what_cannot_be_parsed_is_refused_with_its_place(query, place, advice):
    with pytest.raises(InputError, match=f"at character {place}\\. .*{advice}"):
        parse_query(query)


def test_the_longest_and_deepest_queries_run_and_a_longer_one_is_refused():
    for query in ("a " * 300, "(b OR a " * 10 + "a" + ")" * 10, "NOT " * 10 + "a"):
        assert found_by_index(parse_query(query), ["a"]) == ["a"]
    with pytest.raises(InputError, match="4,000 characters"):
        parse_query("a " * 2001)


def test_only_the_wanted_words_are_marked_as_the_text_writes_them():
    terms = list(wanted_terms(parse_query('tax "the  rich" NOT poor')))
    text = "Taxes on the\nrich, not the poor, are taxes. Taxes!"
    assert matched_words(terms, text) == ("Taxes", "the rich", "taxes")


PIECES = [
    "tax",
    "taxes",
    "é",
    "e",
    "won",
    "t",
    "C",
    "1",
    "OR",
    "NOT",
    " ",
    " ",
    " ",
    *"\"'’()*+$-.\0",
]
pieces = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(max_examples=400)
@given(pieces, st.lists(pieces.map(lambda text: text.replace("\0", "")), max_size=5))
def test_any_query_is_refused_or_finds_in_the_index_what_it_marks(query, texts):
    with suppress(InputError):
        parsed, texts = parse_query(query), [*texts, query.replace("\0", " ")]
        assert found_by_index(parsed, texts) == [text for text in texts if fits(parsed, text)]
