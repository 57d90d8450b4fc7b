import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest
from toy_models import article, said

import bywhom
from bywhom.store import database


@pytest.fixture
def town(archive, toy, monkeypatch):
    def connect(path, real=database.connect, **options):
        db = real(path, **options)
        db.execute("PRAGMA secure_delete = OFF")  # as most builds of SQLite have it
        return db

    monkeypatch.setattr(database, "connect", connect)
    gone = 'Zed Quuxley said "the xyzzy is late". Ida Holm blamed Zed Quuxley. Ida Plugh left.'
    archive.add([article("kept", 'Ida Holm said "no".'), article("gone", gone, title="Frobnitz")])
    return archive


def traces(archive):
    stored = b"".join(path.read_bytes() for path in archive.path.parent.iterdir()).lower()
    words = [b"uuxley", b"yzzy", b"robnitz", b"plugh", b"grault", b"garply", b"waldo"]
    return [word for word in words if word in stored]


def test_neither_text_nor_names_are_left_even_while_the_archive_is_open_elsewhere(town):
    town.import_codes(
        [{"name": "Zed Quuxley", "party": "Grault"}, {"name": "Holm", "party": "Red"}]
    )
    town.judge(said(town, "xyzzy").id, correct=True)
    town.reassign(said(town, "xyzzy").id, "Ida Holm")
    town.reassign(said(town, "no").id, "Zed Quuxley")
    town.dismiss(town.opinions()[0].evidence[0].id)
    town.merge("Ida Holm", "Ida Plugh")
    town.rename("Zed Quuxley", "Zed Garply")
    town.rename("Ida Holm", "Ida K. Holm")
    town.add([town.article("gone") | {"text": town.article("gone")["text"] + " A waldo."}])
    with closing(sqlite3.connect(town.path)) as elsewhere:
        elsewhere.execute("SELECT * FROM texts").fetchall()
        assert len(traces(town)) == 7
        town.remove("gone")
        assert traces(town) == []
    assert [(p.name, p.codes) for p in town.people()] == [("Ida K. Holm", {"party": "Red"})]
    assert town.history()[-1].summary.startswith("Renamed Ida Holm")


def test_it_says_so_if_a_reader_holds_on_to_the_text(town, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0.1)
    with closing(sqlite3.connect(town.path)) as elsewhere:
        elsewhere.execute("BEGIN")
        elsewhere.execute("SELECT * FROM texts").fetchall()
        with pytest.raises(bywhom.ArchiveError, match="their text is still in the file"):
            town.remove("gone")
    assert town.remove("gone") == 1
    assert traces(town) == []


def test_it_finishes_when_run_again_after_a_full_disk(town, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bywhom.pipeline.job.link_names", Mock(side_effect=OSError("disk full")))
        with pytest.raises(OSError, match="disk full"):
            town.remove("gone")
    assert town.unfinished
    assert town.remove("gone") == 1
    assert (town.unfinished, town.info()["people"], traces(town)) == (False, 1, [])
    with pytest.raises(bywhom.NotFoundError):
        town.remove("gone")
