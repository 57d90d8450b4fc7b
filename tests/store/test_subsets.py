import csv
import json
import sqlite3
from contextlib import closing

import pytest
from demo_archive import exported
from toy_models import article

import bywhom


@pytest.mark.parametrize(
    "filters",
    [
        {"matching": "ferry", "since": "2021-02"},
        {"about": "tax", "kinds": ["all"]},
        {"near": "NOT ferry", "where_not": {"person": "Ida Holm"}, "min_confidence": 0.5},
        {"mentions": "Renner", "direct": True, "outlet": ["cnn (web news)"]},
    ],
)
@pytest.mark.parametrize("listing", ["said", "people", "count", "articles"])
def test_a_subset_gives_what_its_filters_give(news, listing, filters):
    news.subset("study", **filters)
    ask = getattr(news, listing)
    assert ask(subset="Study") == ask(**filters) != ask()


def test_later_articles_that_fit_are_in_it(news):
    assert news.subset("ferries", matching="ferry").articles == 2
    news.add([{"text": "The ferry sank."}, {"text": "The bus came."}], jobs=1)
    assert news.subset("ferries").articles == 3


def test_the_command_saves_lists_nests_replaces_and_deletes(news, run):
    def subset(*arguments):
        return run("subset", news.path, *arguments)

    assert subset("sea", "--matching", '"the sea" OR ferry').status == 0
    assert subset("late", "--in", "sea", "--where", "year!=2021").status == 0
    assert "which was: --matching" in subset("sea", "--direct").err
    assert subset("sea", "--delete").status == 0
    [late] = subset("--json").json
    assert late["definition"] == """--matching '"the sea" OR ferry' and --where 'year!=2021'"""
    assert [row["id"] for row in run("articles", news.path, "--in", "late", "--json").json] == [
        "echo"
    ]
    assert "There are: late" in run("said", news.path, "--in", "sea").err
    assert (subset("bad", "--outlet", "CNN").status, subset("--direct").status) == (1, 2)
    assert news.subset_names() == ["late"]


def test_a_subset_outlives_its_values_and_a_new_namesake(news):
    news.subset("holm", where={"person": "Ida Holm"}, outlet=["El País", "CNN (Web News)"])
    news.remove("pirates", jobs=1)
    news.rename("Bo Lund", "Ida Holm")
    assert {said.article for said in news.said(subset="holm")} == {"taxes"}


def test_opinions_pass_by_their_article_and_holder(news):
    news.subset("greens", where={"party": "Green"}, matching="lobby")
    assert {row.holder for row in news.opinions(subset="greens", min_confidence=0)} == {"Ida Holm"}


def test_an_opinion_passes_a_filter_on_statements_if_its_own_statement_does(archive, toy):
    archive.add([article("a", "Ida Holm blamed Bo Lund. Ida Holm blamed Sam Reed.")])
    archive.subset("lund", about="Lund")
    assert [row.target for row in archive.opinions(subset="lund")] == ["Bo Lund"]


def test_an_opinion_in_no_statement_passes_a_query_by_its_own_words(archive, toy):
    archive.add([article("a", "Ida Holm resents Bo Lund. Ida Holm resents Sam Reed.")])
    archive.subset("lund", about="Lund")
    assert [row.target for row in archive.opinions(subset="lund")] == ["Bo Lund"]
    archive.subset("quoted", about="Lund", direct=True)
    assert archive.opinions(subset="quoted") == []


def test_exports_take_only_the_subset_but_every_kind_in_it(news, tmp_path):
    news.subset("dam", about="dam")
    [article] = map(json.loads, exported(news, subset="dam").splitlines())
    assert [each["speaker"] for each in article["statements"]] == ["Ida Holm", "Sam Reed"]
    assert "<edge" in exported(news, format="graphml")
    assert "<edge" not in exported(news, format="graphml", subset="dam")
    news.export(tmp_path / "dam", format="csv", subset="dam")

    def rows(name):
        with (tmp_path / "dam" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    assert [row["id"] for row in rows("articles")] == ["pirates"]
    assert [row["speaker"] for row in rows("statements")] == ["Ida Holm", "Sam Reed"]
    assert {row["person"] for row in rows("statements")} == {row["id"] for row in rows("people")}


def test_an_audit_samples_the_subset_as_the_model_left_it(news):
    news.subset("post", outlet="Harbour Post")
    sample = news.audit(subset="post").unjudged
    assert {said.id for said in sample} == {s.id for s in news.said(subset="post") if s.speaker}
    news.dismiss(sample[0].id)
    assert [said.id for said in news.audit(subset="post").unjudged] == [s.id for s in sample]


def test_review_keeps_to_the_subset(news):
    with closing(sqlite3.connect(news.path)) as db, db:
        db.execute("UPDATE found_statements SET model_confidence = 0.6")
    news.subset("tax", about="tax")
    doubted = {doubt.other for doubt in news.review(subset="tax") if doubt.kind == "speaker"}
    assert doubted == {said.id for said in news.said(about="tax")}


def test_trace_gives_each_story_its_wording_and_speaker_earliest_first(news, run):
    words = "We will not sell the harbour to a gang of pirates"
    news.add(
        [{"id": "copy", "text": news.article("pirates")["text"], "date": "2021-07-02"}], jobs=1
    )
    versions = news.trace(f"“{words}.”")
    assert [(v.article, v.speaker, v.wording, v.printed) for v in versions] == [
        ("pirates", "Ida Holm", words, 2),
        ("echo", None, "gang of pirates", 1),
    ]
    assert news.trace(versions[0].statement) == versions
    assert news.trace(words, since="2022") == versions[1:]
    assert [version.article for version in news.trace(words, where={"party": "Green"})] == [
        "pirates"
    ]
    assert "«gang of pirates»" in run("trace", news.path, words).out
    with pytest.raises(bywhom.NotFoundError):
        news.trace("s-aaaaaaaaaa")
