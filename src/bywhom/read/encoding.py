"""Bytes to text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TextIO

import chardet

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.source import CHUNK, Source

# Given the choice of all, chardet reads the "£" of a short English text as Polish or Czech.
_LIKELY = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le",
    "utf-32-be", "cp1252", "iso8859-1", "mac-roman", "cp1251", "cp1253", "cp1255", "cp1256",
    "cp932", "cp949", "gb18030", "big5",
)  # fmt: skip


def find_encoding(chunks: Iterable[bytes], named: str | None) -> str:
    """The name of the codec. `named` serves only for what is not Unicode."""
    telling = (chunk for n, chunk in enumerate(chunks) if n == 0 or not chunk.isascii())
    sample = b"".join(islice(telling, 3)).replace(b"\x1b[", b"[")  # or colours look binary
    choice = None if b"charset" in sample[:4096].lower() else _LIKELY
    found = chardet.detect(sample, compat_names=False, include_encodings=choice)
    name = (found["encoding"] or "").replace("ascii", "utf-8")
    if not name:
        raise InputError("a binary file, in none of the formats that bywhom reads")
    return name if name.startswith("utf") else named or name


@dataclass(frozen=True, slots=True)
class TextFile:
    """A source whose encoding is settled. All its line ends read as a line feed."""

    source: Source
    encoding: str
    head: str

    @classmethod
    def of(cls, source: Source) -> "TextFile":
        encoding = find_encoding(source.chunks(), source.options.encoding)
        with cls(source, encoding, "").open() as stream:
            return cls(source, encoding, stream.read(CHUNK).lstrip("\ufeff"))

    def open(self) -> TextIO:
        return self.source.path.open(encoding=self.encoding, errors="replace")

    def whole(self) -> str:
        return re.sub(r"\r\n?", "\n", self.source.whole().decode(self.encoding, "replace"))

    def lines(self) -> Iterator[str]:
        """Lines with their ends. Of one that no record can hold, only enough to show that."""
        with self.open() as stream:
            while rest := (line := stream.readline(limits.RECORD_CHARACTERS + 2)):
                while rest and not rest.endswith("\n"):
                    rest = stream.readline(CHUNK)
                yield line.lstrip("\ufeff")  # joined files have a mark at each join
