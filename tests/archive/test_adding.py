import json
import random
import sqlite3
from contextlib import closing

import pandas
import pytest
from demo_archive import DEMO_ARTICLES, articles_of, demo_records, exported, named_in

import bywhom
from bywhom.store import blocks

SHORT = "Mayor Ida Holm said that the bridge was late."


def test_namesakes_are_two_people_and_variants_one(demo):
    engineer = named_in(demo, "Peter Walsh", "demo-02")
    assert articles_of(demo, engineer.id) == {"demo-02", "demo-07", "demo-16", "demo-20"}
    coach = named_in(demo, "Peter Walsh", "demo-03")
    assert articles_of(demo, coach.id) == {"demo-03", "demo-06", "demo-15"}
    [auditor] = demo.people("Oduya")
    assert {auditor.name, *auditor.aliases} == {
        "Katherine M. Oduya",
        "Katherine Oduya",
        "Kate Oduya",
    }


def test_the_text_comes_back_untouched_and_offsets_point_into_it(archive):
    text = "\tIt rained 😀.\r\n\r\nZoë Müller\u00a0said: “The café\u2028is closed.”  \n\n\n"
    archive.add([{"id": "odd", "text": text}])
    [record] = map(json.loads, exported(archive).splitlines())
    assert record["text"] == text
    assert "Zoë Müller" in [text[m["start"] : m["end"]] for m in record["mentions"]]
    [said] = archive.said()
    assert "The café is closed." in said.text
    assert said.content[0].of(text) in said.sentence


def test_adding_the_same_records_again_changes_nothing(demo):
    before = exported(demo)
    account = demo.add(DEMO_ARTICLES)
    assert (account.added, account.already_present) == (0, 20)
    assert exported(demo) == before


def test_an_export_added_to_its_own_archive_is_already_present(demo, tmp_path):
    demo.export(tmp_path / "all.jsonl.gz")
    assert demo.add(tmp_path / "all.jsonl.gz").already_present == 20


def test_the_order_of_the_records_does_not_matter(demo, archive):
    records = demo_records()
    random.Random(1).shuffle(records)
    archive.add(records[:9], records[9:], jobs=1)
    assert exported(archive) == exported(demo)


@pytest.mark.parametrize("flipped", [False, True])
def test_one_id_with_other_content_is_another_article(tmp_path, archive, flipped):
    tables = [[{"id": 1, "text": SHORT}], [{"id": 1, "text": "Tobias Renner said it was dear."}]]
    account = archive.add(*tables[:: -1 if flipped else 1])
    first, second = (article.id for article in archive.articles())
    assert first == "1"
    assert second.startswith("1~")
    assert [second in note for note in account.notes] == [True]
    other = bywhom.Archive(tmp_path / "other.db")
    other.add(*tables)
    assert exported(other) == exported(archive)


def test_a_record_that_repeats_in_one_file_is_a_reprint_but_not_across_files(archive):
    record = {"text": SHORT}
    account = archive.add([record] * 3, [record] * 2)
    assert (account.added, account.already_present) == (3, 2)
    assert len({article.story for article in archive.articles()}) == 1
    assert [said.printed for said in archive.said()] == [3]
    assert archive.add([record] * 4).added == 1


def test_an_article_in_another_language_is_stored_but_not_analysed(archive):
    german = (
        "Die Bürgermeisterin Ida Holm sagte am Montag, dass die neue Brücke über den Fluss "
        "nicht rechtzeitig fertig wird und dass sie sich bei den Bürgern der Stadt entschuldigt."
    )
    account = archive.add([{"id": "de", "text": german}])
    assert (account.added, account.not_english, account.complete) == (1, 1, True)
    assert archive.article("de")["text"] == german
    assert archive.people() == []


def test_a_dry_run_counts_and_writes_nothing(archive, tmp_path):
    account = archive.add(DEMO_ARTICLES, [{"text": ""}], dry_run=True)
    assert (account.added, len(account.skipped)) == (20, 1)
    assert list(tmp_path.iterdir()) == []


def test_a_dataframe_goes_in_and_comes_out(archive):
    archive.add(pandas.DataFrame({"Text": [SHORT], "Date": ["2021-03-04"], "wave": [2]}))
    frame = archive.people(by="wave").to_pandas()
    assert frame[["wave", "name", "statements"]].values.tolist() == [["2", "Ida Holm", 1]]


def test_an_article_that_crashes_the_analysis_is_reported_and_the_rest_go_in(archive, monkeypatch):
    from bywhom.analyse import article

    def analyse(parse, *rest, real=article.analyse):
        return 1 / 0 if "poison" in parse.text else real(parse, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(article, "analyse", analyse)
        account = archive.add([{"id": "bad", "text": "Bo Lund said poison."}, {"text": SHORT}])
    [failure] = account.not_analysed
    assert (failure.place, account.complete) == ("article bad", False)
    assert [person.name for person in archive.people()] == ["Ida Holm"]
    assert archive.reanalyse() == []
    assert archive.info()["failed"] == 0


@pytest.mark.parametrize("small_block", [60, 1], ids=["afresh", "with summaries"])
def test_later_additions_keep_ids_and_find_the_same_people(demo, archive, monkeypatch, small_block):
    monkeypatch.setattr(blocks, "SMALL_BLOCK", small_block)
    records = demo_records()
    archive.add(records[10:])
    before = {person.id: articles_of(archive, person.id) for person in archive.people()}
    assert len(before) > 5
    archive.add(records[:10])
    for person, articles in before.items():
        assert articles <= articles_of(archive, person)
    assert [(p.name, p.articles, p.statements) for p in archive.people()] == [
        (p.name, p.articles, p.statements) for p in demo.people()
    ]


def test_reanalysing_changes_nothing_when_the_models_are_the_same(demo):
    before = exported(demo)
    demo.reanalyse(everything=True, jobs=1)
    assert exported(demo) == before


def test_removing_articles_leaves_what_the_rest_would_have_given(demo, archive):
    gone = ["demo-08", "demo-13"]  # a first printing, and the only article with Mei Lindgren
    assert demo.remove(gone) == 2
    archive.add([record for record in demo_records() if record["id"] not in gone], jobs=1)
    assert demo.info() == archive.info()
    assert [(s.id, s.speaker, s.printed) for s in demo.said()] == [
        (s.id, s.speaker, s.printed) for s in archive.said()
    ]
    assert demo.people("Lindgren") == []


def test_removing_everything_leaves_nothing_behind(demo):
    demo.remove(article.id for article in demo.articles())
    with closing(sqlite3.connect(demo.path)) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        left = {name for (name,) in tables if db.execute(f"SELECT 1 FROM {name}").fetchone()}
    assert {name for name in left if "_index_" not in name} == {
        "model_sets",
        "readings",
        "settings",
    }


def test_an_unknown_id_removes_nothing(demo):
    with pytest.raises(bywhom.NotFoundError, match="demo-99"):
        demo.remove(["demo-01", "demo-99"])
    assert len(demo.articles()) == 20
