"""Opening ZIPs and compressed files, and keeping each file's faults to itself."""

import importlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, TYPE_CHECKING

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.items import FileStarted, Item
from bywhom.read.source import Source
from bywhom.read.unpacking import Allowance, Packed, damage_reported, seekable

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

UNEXPECTED = "could not be read"
_COMPRESSIONS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh\d1AY&SY", "lzma": rb"\xfd7zXZ\0"}
_ENCRYPTED = 1  # a bit among a ZIP member's flags


def is_hidden(name: str) -> bool:
    """What an operating system leaves in a folder unasked."""
    return name.startswith(".") or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def read_source(source: Source, allowance: Allowance, depth: int = 0) -> Iterator[Item]:
    """Everything in a file, starting with FileStarted. No content makes this raise."""
    started = False
    for item in _guarded(source, allowance, depth):
        if not started and not isinstance(item, FileStarted):
            yield FileStarted(source.name)
        started = True
        yield item


def _guarded(source: Source, allowance: Allowance, depth: int) -> Iterator[Item]:
    try:
        empty = True
        for item in _read(source, allowance, depth):
            empty = False
            yield item
        if empty:
            yield source.passed_over("holds no articles")
    except InputError as error:
        yield source.failure(str(error))
    except OSError as error:
        yield source.failure(f"cannot be opened: {error.strerror or error}")
    except Exception as error:  # one odd file must not cost the user the other thousand
        yield source.failure(f"{UNEXPECTED} ({type(error).__name__}: {str(error)[:100]})")


def _read(source: Source, allowance: Allowance, depth: int) -> Iterator[Item]:
    from bywhom.read.formats import read_content

    if source.name.replace("\\", "/").rpartition("/")[2].startswith("~$"):
        return iter([source.passed_over("a lock file of Word or Excel")])
    if depth > limits.NESTING:
        raise InputError(f"packed more than {limits.NESTING} levels deep; unpack it first")
    head = source.head()
    for module, magic in _COMPRESSIONS.items():
        if re.match(magic, head):
            return _read(_decompressed(source, module, allowance), allowance, depth + 1)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_zip(source, allowance, depth)
    return read_content(source, head)


def _decompressed(source: Source, module: str, allowance: Allowance) -> Source:
    decompress = importlib.import_module(module).open
    packed = Packed(lambda stack: decompress(stack.enter_context(source.open())), allowance)
    return replace(source, open=packed.open)


def _read_zip(source: Source, allowance: Allowance, depth: int) -> Iterator[Item]:
    from zipfile import ZipFile

    from bywhom.read.formats import office_reader

    with seekable(source) as stream:
        with damage_reported("the ZIP, Word or Excel file"):
            archive = ZipFile(stream)
        if read_office := office_reader(archive.namelist()):
            allowance.spend(sum(member.file_size for member in archive.infolist()))
            yield from read_office(source, stream)
            return
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            *folders, name = member.filename.replace("\\", "/").split("/")
            hidden = any(is_hidden(part) for part in (*folders, name) if part.strip("."))
            if name and not hidden:
                opener = _Member(archive, member, allowance).open
                inner = Source(f"{source.name}/{member.filename}", opener, source.options)
                yield from read_source(inner, allowance, depth + 1)


class _Member:
    """A ZIP states each member's size, so one that is too large is refused unread."""

    def __init__(self, archive: "ZipFile", member: "ZipInfo", allowance: Allowance) -> None:
        self._member = member
        self._packed = Packed(lambda _: archive.open(member), allowance)

    def open(self) -> IO[bytes]:
        if self._member.flag_bits & _ENCRYPTED:
            raise InputError("protected by a password; unpack it first")
        self._packed.charge(self._member.file_size)
        return self._packed.open()
