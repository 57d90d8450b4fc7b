"""Opening ZIPs and compressed files, and keeping each file's faults to itself."""

import importlib
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.formats import office_reader, read_content
from bywhom.read.items import FileStarted, Item, Note
from bywhom.read.misreadings import watched
from bywhom.read.source import CHUNK, Source, damage_reported

UNEXPECTED = "could not be read"
_COMPRESSIONS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh\d1AY&SY", "lzma": rb"\xfd7zXZ\0"}
# The annotated format is no unknown layout, and may hold excerpts on purpose.
_ANNOTATED = re.compile(rb'\{"id": ?"[^\n]*"mentions": ?\[')
_ENCRYPTED = 1  # a bit among a ZIP member's flags


def is_hidden(name: str) -> bool:
    """What an operating system leaves in a folder unasked."""
    return name.startswith(".") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def read_source(source: Source) -> Iterator[Item]:
    """Everything in a file, starting with FileStarted. No content makes this raise."""
    return _guarded(source, _Unpacker(source.path).read(source, 0))


def _guarded(source: Source, items: Iterator[Item]) -> Iterator[Item]:
    started, problem = False, None
    try:
        for item in items:
            if not started and not isinstance(item, FileStarted):
                yield FileStarted(source.name)
            started = True
            yield item
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"cannot be opened: {error.strerror or error}"
    except Exception as error:  # one odd file must not cost the user the other thousand
        problem = f"{UNEXPECTED} ({type(error).__name__}: {str(error)[:100]})"
    if not started:
        yield FileStarted(source.name)
    if problem or not started:
        yield source.failure(problem) if problem else source.passed_over("holds no articles")


class _Unpacker:
    """Reads one file on disk, and bounds what is unpacked from it at all depths together."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unpacked = 0

    def read(self, source: Source, depth: int) -> Iterator[Item]:
        if depth > limits.NESTING:
            raise InputError(f"packed more than {limits.NESTING} levels deep; unpack it first")
        head = next(source.chunks(), b"")
        if source.name.replace("\\", "/").rpartition("/")[2].startswith("~$"):
            yield source.passed_over("a lock file of Word or Excel")
        elif module := next((m for m, magic in _COMPRESSIONS.items() if re.match(magic, head)), ""):
            unpack = partial(importlib.import_module(module).open, source.path)
            yield from self._read_packed(source, unpack, depth)
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._read_zip(source, depth)
        else:
            items = read_content(source, head)
            yield from items if _ANNOTATED.match(head) else watched(source.name, items)

    def _read_zip(self, source: Source, depth: int) -> Iterator[Item]:
        with damage_reported("the ZIP, Word or Excel file"):
            archive = ZipFile(source.path)
        with archive:
            if read_office := office_reader(archive.namelist()):
                self._unpacked = self._with(sum(part.file_size for part in archive.infolist()))
                yield from watched(source.name, read_office(source))
                return
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                *folders, name = member.filename.replace("\\", "/").split("/")
                if name and not any(is_hidden(p) for p in (*folders, name) if p.strip(".")):
                    inner = replace(source, name=f"{source.name}/{member.filename}")
                    unpack = partial(self._open_member, archive, member)
                    yield from _guarded(inner, self._read_packed(inner, unpack, depth))

    def _open_member(self, archive: ZipFile, member: ZipInfo) -> Any:
        if member.flag_bits & _ENCRYPTED:
            raise InputError("protected by a password; unpack it first")
        self._with(member.file_size)  # so one that is too large is refused unread
        return archive.open(member)

    def _read_packed(self, source: Source, unpack: Callable[[], Any], depth: int) -> Iterator[Item]:
        with TemporaryDirectory() as folder:
            source = replace(source, path=Path(folder, "unpacked"))
            damage = self._copy(unpack, source.path)
            if not damage:
                yield from self.read(source, depth + 1)
                return
            held: list[Item] = []  # the damage cuts the last record short
            with suppress(InputError):
                for item in self.read(source, depth + 1):
                    if not isinstance(item, Note):
                        yield from held
                        held = [item]
            raise damage

    def _copy(self, unpack: Callable[[], Any], path: Path) -> InputError | None:
        """Returns the damage that stopped it, if any."""
        with damage_reported("the packed data"):
            stream = unpack()
        with stream, path.open("wb") as copy:
            while True:
                try:
                    with damage_reported("the packed data"):
                        # Unlike `read`, `read1` hands over the bytes that come before any damage.
                        chunk = stream.read1(CHUNK)
                except InputError as damage:
                    return damage
                if not chunk:
                    return None
                self._unpacked = self._with(copy.write(chunk))

    def _with(self, more: int) -> int:
        """The total with so many more bytes, if that is allowed."""
        total = self._unpacked + more
        if total > limits.UNPACKED_BYTES and (
            total > limits.UNPACKED_RATIO * self._path.stat().st_size
        ):
            raise InputError(
                f"unpacks to more than the limit ({limits.UNPACKED_BYTES // limits.MEGABYTE} MB, "
                f"or {limits.UNPACKED_RATIO} times the packed size); unpack it yourself first"
            )
        return total
