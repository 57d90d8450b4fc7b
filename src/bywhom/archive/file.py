"""The file behind an `Archive`, and the three ways to open it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from bywhom.store import (
    database,
)
from bywhom.store.pending import is_unfinished

FilePath = str | os.PathLike[str]


class ArchiveFile:
    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        if database.exists(self.path):
            database.connect(self.path).close()

    @property
    def exists(self) -> bool:
        """False until the first `add`."""
        return database.exists(self.path)

    @property
    def unfinished(self) -> bool:
        """Whether an `add` is running or was stopped, so that listings are incomplete."""
        with self._reading() as db:
            return is_unfinished(db)

    @property
    def revision(self) -> str:
        """A mark that changes whenever any program writes to the archive, to cache results on."""
        marks = []
        for file in (self.path, Path(f"{self.path.resolve()}-wal")):
            with suppress(FileNotFoundError):
                if (status := file.stat()).st_size:  # readers make an empty log, and delete it
                    marks.append(f"{status.st_size}:{status.st_mtime_ns}")
        return " ".join(marks)

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with (
            database.explaining(self.path),
            closing(database.connect(self.path)) as db,
            database.transaction(db, write=False),
        ):
            yield db

    @contextmanager
    def _locked(self) -> Iterator[Connection]:
        with closing(database.connect(self.path)) as db, database.sole_writer(self.path):
            yield db

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._locked() as db, database.transaction(db):
            yield db


def as_list(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)
