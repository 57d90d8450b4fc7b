import json
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bywhom.read import ReadOptions, read_records
from bywhom.records import Article, Span

A, B = {"id": 1, "text": "One."}, {"id": 2, "text": "Two."}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(A) + "\n\n" + json.dumps(B),
        json.dumps([A, B]),
        json.dumps([A, B], indent=2),
        json.dumps(A, indent=1) + json.dumps(B, indent=1),
        json.dumps({"status": "ok", "articles": [A, B]}),
        json.dumps({"1": {"text": "One."}, "2": {"text": "Two."}}),
        pd.DataFrame([A, B]).to_json(),
    ],
)
def test_the_shapes_of_json(read, content):
    assert read(content).articles == [Article("One.", id="1"), Article("Two.", id="2")]


@pytest.mark.parametrize("broken", ['{"id": 3, "text": "cut', "not JSON", "7", '{"text": 5}'])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_line_costs_no_other(read, broken, position):
    lines = [json.dumps(A), json.dumps(B)]
    lines.insert(position, broken)
    result = read("\n".join(lines), "a.jsonl")
    assert result.texts == ["One.", "Two."]
    assert [skip.place for skip in result.failures] == [f"line {position + 1}"]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [list, lambda records: {"response": {"results": records}}])
def test_a_truncated_array_gives_the_records_before_the_cut(read, wrap, indent):
    result = read(json.dumps(wrap([A, B]), indent=indent).partition("wo.")[0])
    assert (result.texts, len(result.failures)) == (["One."], 1)


def test_an_array_as_python_and_people_write_it(read):
    content = '[{"text": "NaN, \\ud83d\t]", "n": NaN, "big": 12345678901234567890123, "f": 0.5,},]'
    assert read(content).articles == [
        Article("NaN, \ufffd\t]", fields={"big": 12345678901234567890123, "f": 0.5})
    ]


@given(st.lists(st.text('a\\",]é\n', min_size=1).map("x{}".format), min_size=1), st.integers(1, 9))
def test_an_array_is_read_alike_wherever_its_pieces_end(read, texts, size):
    with mock.patch("bywhom.read.formats.json.CHUNK", size):
        assert read(json.dumps([{"text": text, "n": np.nan} for text in texts])).texts == texts


def test_the_guardian(read):
    fields = {"bodyText": "One. Two.", "body": "<p>One.</p><p>Two.</p>", "byline": "Tom Reed"}
    item = {"webTitle": "Late", "webPublicationDate": "2021-03-04T23:00:00Z", "fields": fields}
    assert read(json.dumps({"response": {"results": [item]}})).articles == [
        Article("One.\n\nTwo.", title="Late", date="2021-03-04", author="Tom Reed")
    ]


def test_the_placeholders_of_news_please(read):
    record = {"maintext": "One.", "title": "NULL", "date_publish": "None", "authors": []}
    assert read(json.dumps(record)).articles == [Article("One.")]


def test_an_annotated_record_keeps_its_text_and_spans_and_drops_what_is_derived(read):
    record = {
        "id": " a 1",
        "text": " Ida\0\ud83d\r\nspoke\u0301\n",
        "meta": {"source": "Post", "story": "a0", "genre": "news"},
        "mentions": [{"start": 1, "end": 4, "chain": "c1"}],
        "statements": [{"content": [[0, 1]]}],
        "coder": 7,
    }
    assert read(json.dumps(record)).articles == [
        Article(
            " Ida \ufffd\r\nspoke\u0301\n",
            id=" a 1",
            outlet="Post",
            fields={"genre": "news", "coder": 7},
            given_mentions=(Span(1, 4),),
        )
    ]


def test_a_mention_outside_the_text_is_refused(read):
    (failure,) = read(json.dumps({**A, "mentions": [{"start": 2, "end": 9}]})).failures
    assert "4 characters" in failure.reason


def test_a_record_without_text_is_no_failure_where_others_have_it(read):
    result = read(json.dumps([{"id": 0}, A]))
    assert (len(result.articles), len(result.skipped), result.failures) == (1, 1, [])


def test_a_nested_value_can_be_named(read):
    assert read(json.dumps({"doc": {"words": "One."}}), text_column="doc.words").texts == ["One."]


def test_a_dataframe_gives_json_values(result):
    frame = pd.DataFrame(
        {
            "id": [1, np.nan],
            "Body": ["One.", "Two."],
            "date": [pd.Timestamp("2021-03-04 10:00"), pd.NaT],
            "score": pd.array([3, None], dtype="Int64"),
            "tags": [np.array([1.5, np.nan]), None],
        }
    )
    first, second = result(read_records(frame, ReadOptions())).articles
    assert (first.id, first.date) == ("1", "2021-03-04")
    assert json.dumps(first.fields) == '{"score": 3, "tags": [1.5, null]}'
    assert second == Article("Two.")


def test_a_generator_is_read_once_even_to_settle_a_date(result):
    records = ({"text": "One.", "date": date} for date in ("03/04/2021", "25/04/2021"))
    assert [a.date for a in result(read_records(records)).articles] == ["2021-04-03", "2021-04-25"]


KEYS = st.sampled_from(
    [
        "id",
        "Id",
        "uuid",
        "title",
        "Headline",
        "date",
        "published",
        "source",
        "outlet",
        "story",
        "body",
        "meta",
        "fields",
        "metadata",
        "mentions",
        "opinions",
        "authors",
        "party",
        "original_date",
    ]
)
VALUES = st.recursive(
    st.none() | st.integers(0, 9) | st.sampled_from(["", "NULL", "2021-03-04", " a  b", "é"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)


@given(st.dictionaries(KEYS, VALUES), st.text(min_size=1))
def test_an_exported_article_is_read_back_equal(result, record, text):
    articles = result(read_records([{**record, "text": text}])).articles
    assume(articles)  # Hypothesis fails the test if few records are read
    for article in articles:
        names = ("title", "date", "outlet", "author", "url", "section")
        meta = {name: value for name in names if (value := getattr(article, name))}
        exported = {
            "id": article.id,
            "text": article.text,
            "meta": {**meta, **article.fields, "story": "s"},
            "mentions": [span._asdict() for span in article.given_mentions],
            "statements": [],
            "opinions": [],
        }
        assert result(read_records([json.loads(json.dumps(exported))])).articles == [article]
