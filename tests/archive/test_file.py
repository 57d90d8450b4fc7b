import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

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


@pytest.mark.parametrize(
    ("file", "address"),
    [
        (PurePosixPath("/a b/50%?.db"), "file:///a%20b/50%25%3F.db"),
        (PureWindowsPath(r"C:\news\a.db"), "file:///C:/news/a.db"),
        (PureWindowsPath(r"\\server\share\a.db"), "file:////server/share/a.db"),
    ],
)
def test_a_files_address_never_names_a_host(file, address):
    assert database.uri(file, "mode=rw") == f"{address}?mode=rw"


@pytest.fixture
def as_owner(monkeypatch):
    """Goes by the owner's permissions, even if the tests are run by root."""
    monkeypatch.setattr(os, "access", lambda path, _: bool(Path(path).stat().st_mode & 0o200))


def test_reading_a_write_protected_archive_leaves_nothing_to_block_a_later_write(
    demo, tmp_path, as_owner
):
    demo.path.chmod(0o444)
    with closing(database.connect(demo.path)) as db:
        assert db.execute("SELECT count(*) FROM articles").fetchone()[0] == 20
        assert list(tmp_path.iterdir()) == [demo.path]
    with pytest.raises(bywhom.ArchiveError, match="Check that you may write"):
        demo.rename("Ida Holm", "Ida K. Holm")
    demo.path.chmod(0o644)
    (leftover := Path(f"{demo.path}-shm")).touch(0o444)  # as another program leaves it
    with closing(database.connect(demo.path)):
        assert leftover.stat().st_mode & 0o200


def test_a_link_into_a_read_only_folder_is_read(demo, tmp_path, as_owner):
    (shelf := tmp_path / "shelf").mkdir()
    (link := tmp_path / "link.db").symlink_to(shutil.copy(demo.path, shelf))
    shelf.chmod(0o555)
    with closing(database.connect(link)) as db:
        assert db.execute("SELECT count(*) FROM articles").fetchone()[0] == 20
        assert len(list(shelf.iterdir())) == 1
    shelf.chmod(0o755)


def test_an_archive_is_made_where_a_link_leads(tmp_path, toy):
    (link := tmp_path / "link.db").symlink_to(tmp_path / "real.db")
    bywhom.Archive(link).add([{"text": "Ida Holm left."}])
    assert link.is_symlink()
    assert bywhom.Archive(tmp_path / "real.db").info()["articles"] == 1


def test_no_sql_needs_a_later_sqlite_than_the_oldest_that_we_take():
    sources = [path for path in Path(database.__file__).parent.glob("*.*") if path.is_file()]
    assert {"schema.sql", "selection.py"} <= {path.name for path in sources}
    later = ["RETURNING", "MATERIALIZED", "DROP COLUMN", "RIGHT JOIN", "FULL JOIN", "->>", "STRICT"]
    assert [(p.name, w) for p in sources for w in later if w in p.read_text("utf-8")] == []
