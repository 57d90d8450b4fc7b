import sqlite3
from contextlib import closing

import pytest

import bywhom
from bywhom.store import database, migration


def other_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine (x)")


@pytest.mark.parametrize("write", [lambda path: path.write_text("my notes"), other_database])
def test_a_file_that_is_not_an_archive_is_refused_and_left_untouched(tmp_path, write):
    write(path := tmp_path / "mine.db")
    before = path.read_bytes()
    with pytest.raises(bywhom.ArchiveError, match=r"mine\.db is not a bywhom archive"):
        bywhom.Archive(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_an_archive_from_a_later_version_is_refused_and_left_untouched(demo):
    with closing(sqlite3.connect(demo.path)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = demo.path.read_bytes()
    with pytest.raises(bywhom.ArchiveError, match=r"later version.*Upgrade"):
        demo.add([{"text": "Ida Holm said no."}])
    assert demo.path.read_bytes() == before


def test_a_migration_runs_once_and_a_failed_one_leaves_no_trace(demo, monkeypatch):
    def migrate(db):
        db.execute("CREATE TABLE added (x)")

    def fail(db):
        migrate(db)
        raise KeyboardInterrupt

    monkeypatch.setitem(migration.STEPS, format := database.FORMAT, [fail])
    monkeypatch.setattr(database, "FORMAT", format + 1)
    with pytest.raises(KeyboardInterrupt):
        demo.info()
    monkeypatch.setitem(migration.STEPS, format, [migrate])
    assert [demo.info()["format"], demo.info()["articles"]] == [format + 1, 20]


def test_a_truncated_archive_is_called_damaged(demo):
    demo.path.write_bytes(demo.path.read_bytes()[:20_000])
    with pytest.raises(bywhom.ArchiveError, match="damaged"):
        demo.said()


def test_a_question_does_not_create_an_archive(archive, tmp_path):
    with pytest.raises(bywhom.ArchiveError, match=r"no archive at .*bywhom add"):
        archive.people()
    assert list(tmp_path.iterdir()) == []


def test_an_archive_at_rest_is_one_file(demo, tmp_path):
    demo.rename("Ida Holm", "Ida K. Holm")
    assert list(tmp_path.iterdir()) == [demo.path]


def test_readers_go_on_while_a_second_writer_is_told_to_wait(demo, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0.1)
    with (
        database.sole_writer(demo.path),
        closing(database.connect(demo.path)) as db,
        database.transaction(db),
    ):
        db.execute("DELETE FROM people")
        assert demo.person("Ida Holm").statements > 0
        with pytest.raises(bywhom.ArchiveError, match="Another program is writing"):
            demo.rename("Ida Holm", "Someone")


def test_a_full_disk_leaves_a_whole_archive_that_the_same_call_finishes(demo, monkeypatch):
    def connect(path, real=database.connect, **options):
        db = real(path, **options)
        db.execute("PRAGMA max_page_count = 1")  # as large as it is now, and no larger
        return db

    records = [{"text": "Bo Lund said that it was late. " + "The tide rose. " * 3000}]
    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", connect)
        with pytest.raises(bywhom.ArchiveError, match="disk may be full"):
            demo.add(records)
    assert demo.info()["articles"] == 20
    assert demo.add(records).added == 1
