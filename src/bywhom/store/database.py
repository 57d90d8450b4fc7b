"""Opening an archive's file, and writing to it safely."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path, PurePath
from sqlite3 import Connection

from bywhom.errors import ArchiveError
from bywhom.store.excerpts import define_excerpt

FORMAT = 2

_APPLICATION_ID = int.from_bytes(b"BYWH")
_WAIT_SECONDS = 5
_MIGRATION_SECONDS = 600  # to wait for another program that is migrating the archive
_OLDEST_SQLITE = (3, 34)


def exists(path: Path) -> bool:
    """An empty file, such as a fresh temporary one, is no archive yet."""
    return path.is_dir() or (path.exists() and path.stat().st_size > 0)


def connect(path: Path, *, create: bool = False) -> Connection:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ArchiveError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and bywhom needs 3.34 or later. "
            "Use a Python from python.org or conda-forge."
        )
    file = path.resolve()  # SQLite keeps its log beside the file, not beside a link to it
    with explaining(path):
        if not exists(path):
            if not create:
                raise ArchiveError(
                    f"There is no archive at {path}. Check the name, or create it with: "
                    f"bywhom add {path} YOUR_FILES"
                )
            _create(file)
        if not is_archive(path):
            raise ArchiveError(
                f"{path} is not a bywhom archive, so it was left as it is. "
                "The archive comes first, as in: bywhom add news.db YOUR_FILES"
            )
        db = _open(file)
        try:
            if (format := _format(db)) > FORMAT:
                raise ArchiveError(
                    f"{path} was written by a later version of bywhom (format {format}; this one "
                    f"reads up to {FORMAT}), so it was left as it is. Upgrade bywhom to open it."
                )
            if format < FORMAT and _is_writable(file):
                _migrate(db)
            elif format < FORMAT:
                db.close()
                db = _open(_migrated_copy(file, file.stat().st_mtime_ns), frozen=True)
            db.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            db.close()
            raise
    return db


def uri(file: PurePath, options: str) -> str:
    """SQLite refuses a host, so a Windows network drive's must be written as part of the path."""
    address = file.as_uri().removeprefix("file://")
    return f"file://{'' if address.startswith('/') else '//'}{address}?{options}"


def _is_writable(file: Path) -> bool:
    return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)


def _open(file: Path, frozen: bool = False) -> Connection:
    """Unless told that a write-protected file cannot change, SQLite makes its -wal and -shm files
    for it: in vain in a read-only folder, and elsewhere as protected ones that it cannot delete."""
    beside = [Path(f"{file}{suffix}") for suffix in ("-wal", "-shm")]
    if _is_writable(file):
        for leftover in beside:  # of such a reading, by another program
            with suppress(OSError):
                if not os.access(leftover, os.W_OK):
                    leftover.chmod(file.stat().st_mode)
    elif not beside[0].exists():
        frozen = True
    address = uri(file, "immutable=1" if frozen else "mode=rw")
    db = sqlite3.connect(address, uri=True, isolation_level=None, timeout=_WAIT_SECONDS)
    try:
        db.row_factory = sqlite3.Row
        db.create_function("casefold", 1, _casefold, deterministic=True)
        define_excerpt(db)
        db.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -64000")
    except BaseException:
        db.close()
        raise
    return db


def _casefold(value: object) -> str | None:
    return None if value is None else str(value).casefold()


def schema() -> str:
    files = (Path(__file__).with_name(f"{name}.sql") for name in ("schema", "views", "search"))
    return "".join(file.read_text(encoding="utf-8") for file in files)


def _create(path: Path) -> None:
    """Built aside and renamed, so that a reader never meets half a schema."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with closing(sqlite3.connect(partial, isolation_level=None)) as db:
            db.executescript(
                f"BEGIN; PRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT}; {schema()} COMMIT; PRAGMA journal_mode = WAL;"
            )
        for leftover in ("-wal", "-shm"):  # of a deleted archive; SQLite would apply them to ours
            Path(f"{path}{leftover}").unlink(missing_ok=True)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def is_archive(path: Path) -> bool:
    """Opened as immutable, since SQLite may otherwise write to a stranger's file on opening it."""
    if not path.is_file():
        return False
    with closing(sqlite3.connect(uri(path.resolve(), "immutable=1"), uri=True)) as db:
        try:
            # This spares the check of the size, which a file in mid-checkpoint would fail.
            db.execute("PRAGMA writable_schema = ON")
            return db.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID
        except sqlite3.DatabaseError:
            return False


def _format(db: Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _migrate(db: Connection) -> None:
    from bywhom.store.migration import migrate

    db.execute("PRAGMA foreign_keys = OFF")  # or dropping an old table would delete from the new
    db.execute(f"PRAGMA busy_timeout = {1000 * _MIGRATION_SECONDS}")
    with transaction(db):
        if (format := _format(db)) < FORMAT:  # another program may have been quicker
            migrate(db, format, schema())
            db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute(f"PRAGMA busy_timeout = {1000 * _WAIT_SECONDS}")


@lru_cache
def _migrated_copy(file: Path, modified: int) -> Path:
    """For reading a write-protected archive of an earlier format. It lasts as long as we run."""
    import atexit
    from tempfile import TemporaryDirectory

    atexit.register((folder := TemporaryDirectory(prefix="bywhom-")).cleanup)
    copy = Path(folder.name, file.name)
    copy.touch()
    with closing(_open(file)) as source, closing(_open(copy)) as db:
        source.backup(db)
        _migrate(db)
    return copy


@contextmanager
def transaction(db: Connection, *, write: bool = True) -> Iterator[None]:
    """Without `write`, a snapshot: several queries see one state while a writer goes on."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            with suppress(sqlite3.Error):  # what went wrong first is the thing to report
                db.execute("ROLLBACK")


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Held for a whole job, which spans many transactions. It dies with its process."""
    from filelock import FileLock, Timeout

    if not (folder := (path.resolve() if path.is_symlink() else path).parent).is_dir():
        raise ArchiveError(f"Cannot create {path}: there is no folder {folder}. Make it first.")
    marker = Path(f"{path.resolve()}.lock")
    lock = FileLock(marker, timeout=_WAIT_SECONDS)
    try:
        while not lock.is_locked:
            with marker.open("a") as opened:
                lock.acquire()
                # Writers delete the marker as they leave, and a lock on a deleted one is no lock.
                if not os.fstat(opened.fileno()).st_nlink:
                    lock.release()
    except Timeout:
        raise ArchiveError(_busy(path)) from None
    except OSError as error:
        raise ArchiveError(_unwritable(path, error)) from error
    try:
        with explaining(path):
            yield
    finally:
        with suppress(OSError):  # Windows deletes it on release instead
            marker.unlink()
        lock.release()


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn what the disk or another program can do to an archive into plain words."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                message = _busy(path)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                message = (
                    f"Cannot write {path} ({error}): the disk may be full. What was stored is "
                    "safe. Free some space and run the same command again to go on."
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                message = _unwritable(path, error)
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                message = (
                    f"{path} is damaged ({error}), perhaps by an unfinished copy. Copy it again, "
                    "or add your files to a new archive."
                )
            case _:
                raise
        raise ArchiveError(message) from error


def _busy(path: Path) -> str:
    return f"Another program is writing to {path}. Try again when it has finished; reading works."


def _unwritable(path: Path, error: Exception) -> str:
    return f"Cannot use {path} ({error}). Check that you may write to it and to its folder."


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
