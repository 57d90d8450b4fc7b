"""Output files that appear whole or not at all, and never in place of a file of the user's."""

import gzip
import hashlib
import io
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from platformdirs import user_state_path

from bywhom.errors import InputError
from bywhom.store.database import is_archive

# Whether a file, open at its start, is an earlier output of the kind that is about to be written.
Recogniser = Callable[[TextIO], bool]


def check_replaceable(path: Path, is_ours: Recogniser, inputs: Iterable[Path] = ()) -> None:
    """`inputs` are files and folders."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
    if not path.exists() or _is_stream(path):
        return
    if is_archive(path):
        raise InputError(f"{path} is an archive, and would be lost. Name another file to write.")
    if any(_holds(source, path) for source in inputs):
        raise InputError(f"{path} is an input, and would be lost. Name another file to write.")
    status = path.stat()
    # Renaming needs only the folder's permission, and the administrator has every permission.
    if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only, so it was left as it is. Name another file.")
    if status.st_size and not _recognised(path, is_ours):
        raise InputError(
            f"{path} exists and is not an earlier export of this kind, so it was left as it is. "
            "Name another place to write, or move that file away."
        )
    if status.st_size and _was_edited(path):
        raise InputError(
            f"{path} has been changed since bywhom wrote it, so it was left as it is. "
            "Name another place to write, or move that file away."
        )


def _holds(source: Path, path: Path) -> bool:
    """By identity, since links and some disks give one file several names."""
    with suppress(OSError, ValueError):
        return any(map(source.samefile, (path, *path.resolve().parents)))
    return False


def _recognised(path: Path, is_ours: Recogniser) -> bool:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8", newline="") as file:
            return is_ours(file)
    except (OSError, ValueError, EOFError, zlib.error):
        return False


def _was_edited(path: Path) -> bool:
    try:
        return _checksum_file(path).read_bytes() not in (_checksum(path), b"")  # b"": a full disk
    except OSError:  # written by another account, machine or version
        return False


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _checksum_file(path: Path) -> Path:
    """A CSV file has no room for its own checksum, and nothing else belongs in its folder."""
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
    return user_state_path("bywhom") / "outputs" / name


def _note_checksum(path: Path) -> None:
    with suppress(OSError):  # an export must not need a home folder
        (note := _checksum_file(path)).parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(_checksum(path))


def _is_stream(path: Path) -> bool:
    """A pipe or a device. /dev/stdout counts even when the shell has sent it to a file."""
    named = path.absolute().parent in (Path("/dev"), Path("/dev/fd"))
    return named or (path.exists() and not path.is_file())


@contextmanager
def writing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """For a path that `check_replaceable` passed. Gzipped if the name ends in .gz."""
    try:
        with path.open("ab") if _is_stream(path) else _replacing(path.resolve()) as raw:
            packed = gzip.GzipFile("", "wb", fileobj=raw, mtime=0) if path.suffix == ".gz" else raw
            with io.TextIOWrapper(packed, encoding=encoding, newline="") as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Close it in other programs, "
            "or choose a place where you may write and that has room."
        ) from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """The new file is never open to more people than the old one was."""
    partial = path.with_name(f".bywhom-{os.urandom(6).hex()}")
    earlier = path.stat() if path.exists() else None
    mode = 0o600 if earlier else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        if earlier:
            _keep_access(partial, earlier)
        partial.replace(path)
        _note_checksum(path)
    finally:
        partial.unlink(missing_ok=True)


def _keep_access(path: Path, earlier: os.stat_result) -> None:
    mode = stat.S_IMODE(earlier.st_mode)
    if hasattr(os, "chown"):
        with suppress(OSError):  # only the administrator may give a file away
            os.chown(path, earlier.st_uid, -1)
        with suppress(OSError):
            os.chown(path, -1, earlier.st_gid)
    if path.stat().st_gid != earlier.st_gid:
        mode &= ~stat.S_IRWXG
    with suppress(OSError):  # some network and USB disks keep no modes
        path.chmod(mode)
