"""Output files that appear whole or not at all."""

import gzip
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from bywhom.errors import InputError
from bywhom.store.database import is_archive


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.is_file() and is_archive(path):
        raise InputError(f"{path} is an archive, and would be lost. Name another file to write.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")


@contextmanager
def writing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Gzipped if the name ends in .gz."""
    check_writable(path)
    is_device = path.exists() and not path.is_file()  # /dev/stdout, or a pipe
    partial = (
        path if is_device or path.is_symlink() else path.with_name(f".{path.name}.{os.getpid()}")
    )
    try:
        with partial.open("wb") as raw:
            packed = gzip.GzipFile("", "wb", fileobj=raw, mtime=0) if path.suffix == ".gz" else raw
            with io.TextIOWrapper(packed, encoding=encoding, newline="") as file:
                yield file
        if partial != path:
            partial.replace(path)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Close it in other programs, "
            "or choose a place where you may write and that has room."
        ) from error
    finally:
        if partial != path:
            partial.unlink(missing_ok=True)
