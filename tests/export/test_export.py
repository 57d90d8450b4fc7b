import csv
import json
import re

import networkx
import pandas
import pytest
from demo_archive import DEMO_ARTICLES, exported

import bywhom
from bywhom.filters import SPEECH


def test_tables_open_in_pandas_and_agree_with_the_listings(demo, tmp_path):
    demo.export(tmp_path / "tables", format="csv")
    articles, people, statements, opinions = (
        pandas.read_csv(tmp_path / "tables" / f"{name}.csv")
        for name in ("articles", "people", "statements", "opinions")
    )
    assert list(articles.text) == [demo.article(name)["text"] for name in articles.id]
    speech = statements[statements.kind.isin(SPEECH) & (statements.hearsay == 0)]
    distinct = speech.groupby("person").first_printing.nunique()
    assert distinct.to_dict() == dict(people[people.statements > 0][["id", "statements"]].values)
    assert (opinions.reprint == 0).sum() == sum(
        o.positive + o.negative for o in demo.opinions(min_confidence=0, kinds="all")
    )


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " ="])
def test_a_cell_never_opens_as_a_formula(archive, tmp_path, start):
    archive.add([{"text": f"{start}SUM(A1) was written.", "title": "=1+1", "=x": "@y", "n": -2}])
    archive.export(tmp_path, format="csv")
    with (tmp_path / "articles.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert row["text"] == f"'{start}SUM(A1) was written."
    assert (row["title"], row["'=x"], row["n"]) == ("'=1+1", "'@y", "-2")


def test_the_graph_opens_in_networkx(demo, tmp_path):
    demo.rename("Ida Holm", "Ida <&> \x01Holm")
    demo.export(tmp_path / "opinions.graphml", format="graphml")
    graph = networkx.read_graphml(tmp_path / "opinions.graphml")
    assert all(re.fullmatch(r"[\w:.-]+", node) for node in graph)
    graph = networkx.relabel_nodes(graph, dict(graph.nodes(data="archive_id")))
    summaries = demo.opinions()
    assert graph.number_of_edges() == len(summaries) > 0
    for summary in summaries:
        edge = graph.edges[summary.holder_id, summary.target_id]
        assert (edge["positive"], edge["negative"]) == (summary.positive, summary.negative)
    assert graph.nodes[demo.person("Ida Holm").id]["label"] == "Ida <&>  Holm"


def test_no_text_leaves_out_the_words_in_every_format(archive, tmp_path):
    text = 'Tobias Renner criticised Ida Holm. "The secretword is out," he said.'
    archive.add([{"id": "a", "text": text, "abstract": "secretword " * 30, "copy": text}])
    archive.export(tmp_path / "tables", format="csv", text=False)
    outputs = [path.read_text(encoding="utf-8") for path in (tmp_path / "tables").iterdir()]
    outputs += [exported(archive, format=name, text=False) for name in ("jsonl", "graphml")]
    assert not [out for out in outputs if "secretword" in out or "criticised" in out]
    record = json.loads(exported(archive, text=False))
    assert record["statements"] == archive.article("a")["statements"]


def test_an_export_never_overwrites_an_archive(demo):
    with pytest.raises(bywhom.InputError, match="is an archive"):
        demo.export(demo.path)
    assert len(demo.articles()) == 20


def test_annotate_gives_what_add_and_export_give(demo):
    records = list(bywhom.annotate(DEMO_ARTICLES, jobs=1))
    assert records == list(map(json.loads, exported(demo).splitlines()))


def test_given_mentions_are_kept_only_when_asked_for():
    record = {"text": "Ida Holm thanked Brussels.", "mentions": [{"start": 17, "end": 24}]}
    for keep in (True, False):
        [result] = bywhom.annotate([record], keep_mentions=keep)
        spans = [(mention["start"], mention["end"]) for mention in result["mentions"]]
        assert (0, 8) in spans
        assert ((17, 24) in spans) is keep


def test_a_surname_that_linking_settles_is_exported_under_the_full_name():
    text = (
        "President Lindqvist vetoed the harbour bill on Monday. Lindqvist said that it was unfair."
        "\n\nCritics of the harbour bill have long counted on Walter Lindqvist."
    )
    [article] = bywhom.annotate([{"text": text}])
    named = [m for m in article["mentions"] if "Lindqvist" in text[m["start"] : m["end"]]]
    assert len(named) == 3
    assert len({(mention["chain"], mention["entity"]) for mention in named}) == 1
    assert article["statements"][0]["speaker"] == "Walter Lindqvist"
