"""Walking through a folder to the files that may hold articles."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bywhom.errors import InputError
from bywhom.read.cleaning import storable
from bywhom.read.containers import is_hidden, read_source
from bywhom.read.items import FileStarted, Item
from bywhom.read.options import ReadOptions
from bywhom.read.source import Source
from bywhom.records import Skipped

_LOGS = ("-wal", "-shm")  # SQLite keeps these beside an archive while it is open


@dataclass(frozen=True)
class NamedFile:
    """A file that goes by another name than it has on disk, as an upload does."""

    path: Path
    name: str


def read_path(path: Path | NamedFile, options: ReadOptions | None = None) -> Iterator[Item]:
    """Read a file, folder or ZIP, in sorted order. Bad content is yielded as Skipped.

    >>> articles = [item for item in read_path(Path("exports")) if isinstance(item, Article)]
    """
    if isinstance(path, NamedFile):
        return read_source(Source(storable(path.name), path.path, options or ReadOptions()))
    try:
        path.stat()
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Name a file, a folder or a ZIP.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from None
    options = options or ReadOptions()
    if path.is_dir():
        return _read_folder(path, options, set())
    return (_read_file if path.is_file() else _read_pipe)(path, options)


def _read_folder(folder: Path, options: ReadOptions, seen: set[Path]) -> Iterator[Item]:
    if folder.resolve() in seen:  # a link back to a folder above
        return
    seen.add(folder.resolve())
    try:
        names = {path.name for path in folder.iterdir()}
        paths = [folder / name for name in sorted(names) if not _is_passed_over(name, names)]
        kinds = [(path, path.is_dir(), path.is_file()) for path in paths]
    except OSError as error:
        yield from _skip(folder, f"cannot be opened: {error.strerror}")
        return
    for path, is_folder, is_file in kinds:
        if is_folder and _is_beside_a_page(path.name, names):
            yield from _skip(path, "the pictures and scripts of a saved page", failed=False)
        elif is_folder:
            yield from _read_folder(path, options, seen)
        elif is_file:
            yield from _read_file(path, options)
        else:
            yield from _skip(path, "a broken link, or not an ordinary file")


def _is_passed_over(name: str, siblings: set[str]) -> bool:
    # An archive in use must not even be opened: closing it would drop this process's locks on it.
    in_use = any(name + ending in siblings for ending in _LOGS)
    serves_another = any(
        name.endswith(ending) and name.removesuffix(ending) in siblings
        for ending in (*_LOGS, ".lock")
    )
    return is_hidden(name) or in_use or serves_another


def _is_beside_a_page(name: str, siblings: set[str]) -> bool:
    page = name.removesuffix("_files")
    return page != name and not siblings.isdisjoint((f"{page}.html", f"{page}.htm"))


def _read_file(path: Path, options: ReadOptions) -> Iterator[Item]:
    return read_source(Source(storable(str(path)), path, options))


def _read_pipe(pipe: Path, options: ReadOptions) -> Iterator[Item]:
    """Readers go through a file more than once, which a pipe does not allow."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        try:
            with pipe.open("rb") as stream, copy.open("wb") as target:
                shutil.copyfileobj(stream, target)
        except OSError as error:
            yield from _skip(pipe, f"cannot be opened: {error.strerror}")
        else:
            yield from read_source(Source(storable(str(pipe)), copy, options))


def _skip(path: Path, reason: str, failed: bool = True) -> Iterator[Item]:
    name = storable(str(path))
    yield FileStarted(name)
    yield Skipped(name, None, reason, failed)
