"""Archives and models as releases stored them. Never write these files again: add new ones."""

import gzip
import json
import os
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from demo_archive import DEMO_ARTICLES, articles_of, exported

import bywhom

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(params=sorted(int(path.name[8:-6]) for path in SAMPLES.glob("archive-*.db.gz")))
def format(request):
    return request.param


@pytest.fixture
def stored(format, tmp_path):
    return bywhom.Archive(unpacked(f"archive-{format}.db.gz", tmp_path))


def unpacked(sample, folder):
    (path := folder / sample[:-3]).write_bytes(gzip.decompress((SAMPLES / sample).read_bytes()))
    return path


def holds(now, then):
    """All that was there then is there now; fields may have been added."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_an_archive_opens_whole(stored, format):
    then = json.loads(gzip.decompress((SAMPLES / f"archive-{format}.json.gz").read_bytes()))
    # Format 1's samples were listed when every kind of statement was the default.
    every_kind = {"kinds": "all"} if format == 1 else {}
    now = {
        name: getattr(stored, name)(**{} if name == "history" else every_kind).to_dicts()
        for name in then
        if name != "export"
    }
    now["export"] = list(map(json.loads, exported(stored).splitlines()))
    if format == 1:  # and an opinion counted each time it was told; the export has every telling
        for listed in (now, then):
            listed["opinions"] = sorted(
                [row["holder_id"], row["target_id"], row["stance"]] for row in listed["opinions"]
            )
            for person in listed["people"]:  # summarised afresh, perhaps in another spelling
                person["descriptions"] = list(map(str.lower, person["descriptions"]))
        for article in then["export"]:  # its export alone kept the opinions of a dismissed person
            article["opinions"] = [o for o in article["opinions"] if o["target_id"]]
    assert all(then[name] for name in ("export", "people", "said", "opinions", "history"))
    for name in then:
        assert holds(json.loads(json.dumps(now[name])), then[name]), name


def test_its_summaries_and_indexes_are_those_of_today(stored):
    assert stored.people() == stored.people(since="1900")
    assert stored.said(about="librar*").matched == {"librar*": ("libraries",)}
    assert stored.articles(matching=f'"{stored.articles()[0].title}"')


def test_it_has_the_schema_of_a_new_one_and_knows_of_newer_models(stored, demo, run):
    def schema(archive):
        with closing(sqlite3.connect(archive.path)) as db:
            assert db.execute("PRAGMA foreign_key_check").fetchall() == []
            return sorted(db.execute("SELECT name, sql FROM sqlite_master"))

    assert schema(stored) == schema(demo)
    assert demo.info()["stale"] == 0
    assert (
        "Newer models are available"
        in run("info", unpacked("archive-1.db.gz", demo.path.parent)).err
    )


def test_the_users_own_tables_and_views_stay(tmp_path):
    with closing(sqlite3.connect(path := unpacked("archive-1.db.gz", tmp_path))) as db:
        db.executescript("""CREATE TABLE mine AS SELECT id FROM articles;
                            CREATE VIEW quoted AS SELECT id FROM statements""")
    bywhom.Archive(path)
    with closing(sqlite3.connect(path)) as db:
        assert all(db.execute(f"SELECT 1 FROM {name}").fetchone() for name in ("mine", "quoted"))


def test_its_own_file_added_again_changes_nothing(stored):
    account = stored.add(DEMO_ARTICLES, dry_run=True)
    assert (account.added, account.updated) == (0, 0)


def test_a_write_protected_one_is_read_and_left_as_it_is(tmp_path, monkeypatch):
    before = (path := unpacked("archive-1.db.gz", tmp_path)).read_bytes()
    monkeypatch.setattr(os, "access", lambda file, _: Path(file) != path)  # root may write to all
    assert bywhom.Archive(path).person("Kate Oduya").name == "K. M. Oduya"
    assert path.read_bytes() == before


def test_corrections_that_built_on_each_other_come_apart_as_they_did(tmp_path):
    """The sample lists who was who at first, and after each `undo` by format 1's own code."""
    archive = bywhom.Archive(unpacked("corrected-1.db.gz", tmp_path))
    states = json.loads(gzip.decompress((SAMPLES / "corrected-1.json.gz").read_bytes()))
    assert len(states) > 1
    for undone, then in enumerate(states):
        if undone:
            archive.undo()
        people = {p.id: sorted(articles_of(archive, p.id)) for p in archive.people()}
        speakers = {said.id: said.person for said in archive.said(kinds="all")}
        assert {"people": people, "speakers": speakers} == then, undone


def test_new_articles_join_its_people_and_stories(stored):
    holm = stored.person("Ida Holm")
    stored.add([{"id": "new", "text": stored.article("demo-08")["text"], "date": "2024-01-01"}])
    assert stored.person(holm.id).articles == holm.articles + 1
    assert stored.article("new")["meta"]["story"] == "demo-08"
    assert stored.why(holm.id).supporting


def test_its_corrections_survive_reanalysis_and_can_be_undone(stored):
    quoted = {person.id: person.name for person in stored.people() if person.statements}
    stored.reanalyse(everything=True, jobs=1)
    assert {id: stored.person(id).name for id in quoted} == quoted
    assert stored.person("Kate Oduya").name == "K. M. Oduya"
    assert [person.codes for person in stored.people("Ida Holm")] == [{"party": "Green"}]
    for _ in stored.history():
        stored.undo()
    assert stored.person("Kate Oduya").name != "K. M. Oduya"


@pytest.mark.parametrize("packed", sorted(SAMPLES.glob("models-*.zip")), ids=lambda path: path.stem)
def test_trained_models_still_find_what_the_shipped_ones_do(packed, demo, archive, tmp_path):
    with zipfile.ZipFile(packed) as models:
        models.extractall(folder := tmp_path / "models")
    archive.add(DEMO_ARTICLES, model=folder, jobs=1)
    theirs, ours = findings(archive), findings(demo)
    for kind, least in {"by name": 0.9, "by pronoun": 0.8, "opinions": 0.6}.items():
        assert len(ours[kind]) >= 10, kind
        shared = len(theirs[kind] & ours[kind])
        assert shared >= least * max(len(theirs[kind]), len(ours[kind])), kind
    assert [person.name for person in archive.people(namesakes=True)] == ["Peter Walsh"] * 2
    assert archive.person("Ida Holm").articles == demo.person("Ida Holm").articles
    if packed.stem.startswith("models-1"):  # they were used; format 2's began as the shipped ones
        assert exported(archive) != exported(demo)


def findings(archive):
    found = {"by name": set(), "by pronoun": set()}
    for said in archive.said():
        if said.speaker:
            kind = "by pronoun" if re.search(r"\b(?i:s?he)\b", said.sentence) else "by name"
            found[kind].add((said.article, said.sentence_start, said.speaker))
    return found | {"opinions": {(row.holder, row.target) for row in archive.opinions()}}
