import sqlite3
from contextlib import closing

import pytest
from demo_archive import articles_of, statement_with

NOTICE = "//*[@role = 'status']/p"


def test_a_merge_is_reported_redirects_the_old_id_and_can_be_undone(visitor, demo, holm):
    renner = demo.person("Tobias Renner")
    page = visitor.press(visitor.open(f"/people/{holm.id}/correct", name="renner"), "Merge")
    assert page.texts(NOTICE) == [demo.history()[0].summary]
    moved = visitor.client.get(f"/people/{renner.id}/articles?since=2024")
    assert (moved.status_code, moved.location) == (302, f"/people/{holm.id}/articles?since=2024")
    assert visitor.press(page, "Undo").texts(NOTICE)[0].startswith("Undone: Merged")
    assert visitor.open(f"/people/{renner.id}").texts("//h1") == ["Tobias Renner"]


def test_a_split_leads_to_the_new_person(visitor, demo, holm):
    page = visitor.open(f"/people/{holm.id}/articles")
    page = visitor.press(page, "Split off as another person", article=["demo-01", "demo-02"])
    assert articles_of(demo, page.path.split("/")[2]) == {"demo-01", "demo-02"}


def test_a_contradiction_is_explained_and_changes_nothing(visitor, demo, holm):
    pair = visitor.open(f"/people/{holm.id}/why/{demo.person('Tobias Renner').id}")
    page = visitor.press(
        visitor.press(pair, "Two people: keep them apart"), "One person: merge them"
    )
    assert page.status == 409
    assert "That contradicts correction 1" in page.text
    assert [correction.kind for correction in demo.history()] == ["separate"]
    visitor.press(page, "Undo correction 1")
    assert visitor.press(pair, "One person: merge them").status == 200


def test_a_person_can_be_renamed_and_dismissed(visitor, demo, holm):
    page = visitor.open(f"/people/{holm.id}/correct")
    assert visitor.press(page, "Rename", name="I. <Holm>").texts("//h1") == ["I. <Holm>"]
    assert visitor.press(page, "Not a person").path == "/corrections"
    assert "was dismissed" in visitor.open(f"/people/{holm.id}").text


@pytest.mark.parametrize("name", ["Ruth Calloway", None])
def test_a_statement_can_be_given_to_someone_from_another_article_or_to_nobody(visitor, demo, name):
    said = statement_with(demo, "work would begin")
    page = visitor.open(f"/statements/{said.id}", name="Calloway")
    calloway, nobody = page.html.xpath("//input[@type = 'radio']/@value")
    page = visitor.press(page, "Set the speaker", person=calloway if name else nobody)
    assert statement_with(demo, "work would begin").speaker == name
    assert page.texts("//p[@class = 'name']") == [name or "No named speaker"]


def test_a_dismissed_statement_keeps_its_page(visitor, demo):
    said = statement_with(demo, "work would begin")
    page = visitor.press(visitor.open(f"/statements/{said.id}"), "Not a statement")
    assert page.texts("//p[@class = 'name']") == ["Not a statement"]
    assert said not in demo.said()


def test_outlets_can_be_merged_and_the_history_undoes_it(visitor, demo):
    chosen = {"outlet": "Harbour Post", "other": "Coastal Wire"}
    page = visitor.press(visitor.open("/outlets"), "Merge outlets", **chosen)
    assert page.texts("//tbody/tr/th") == ["Harbour Post", "Vellmouth Courier"]
    history = visitor.press(visitor.open("/corrections"), "Undo")
    assert "Coastal Wire" in demo.outlets()
    assert [bool(row["undone"]) for row in visitor.download(history)] == [True]


@pytest.mark.parametrize(
    ("about_article", "kind"), [("No, split it off", "split"), ("Yes, keep it", "confirm")]
)
def test_answering_a_doubt_takes_it_off_the_queue(visitor, demo, holm, about_article, kind):
    # What the models doubt changes with their training, so plant one doubt of each kind.
    with closing(sqlite3.connect(demo.path)) as db, db:
        db.executescript(f"""
            UPDATE found_statements
                SET model_confidence = iif(words LIKE '%work would begin%', 0.6, 1);
            UPDATE found_sightings SET confidence = iif(name = 'Dario Benn' AND article = (
                SELECT key FROM articles WHERE id = 'demo-03'), 0.6, 1);
            DELETE FROM rivals;
            INSERT INTO rivals SELECT '{holm.id}', min(key), 0.4 FROM found_sightings
                WHERE name = 'Ruth Calloway'""")
    page = visitor.open("/review")
    assert len(visitor.download(page)) == 3
    assert {"Dario Benn", "that work would begin in the spring"} == set(page.texts("//mark"))
    for answer in ("Yes", about_article, "No, keep them apart"):
        page = visitor.press(page, answer)
        assert page.path == "/review"
    assert "Nothing is in doubt" in page.text
    assert [correction.kind for correction in demo.history()] == ["reassign", kind, "separate"]
