"""Bytes to text, for files that do not say truthfully how they are encoded."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.items import Note
from bywhom.read.source import CHUNK, Source

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("windows-1252", "mac-roman", "cp850")
# What English news has beyond ASCII: punctuation, and an accent inside a name.
_LIKELY = re.compile(r"[‘’“”–—…£€©°\xa0]|(?<=[A-Za-z])[àáâãäåçèéêëíïñóôöøúüß](?![A-Z])")
# Mac Roman's apostrophe is "Õ" in Windows-1252, whose own is "í" in Mac Roman.
_APOSTROPHE = re.compile(r"\w’(?:s|t|re|ve|ll)\b|\s“\w|[.,]”")
_STRAY_AS_WINDOWS = "bywhom-stray-as-windows"


def _stray_as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252", "replace"), error.end


codecs.register_error(_STRAY_AS_WINDOWS, _stray_as_windows)


@dataclass(frozen=True, slots=True)
class Encoding:
    name: str
    errors: str = "replace"
    doubt: str | None = None  # what to tell the user, if this is a guess

    def decode(self, data: bytes) -> str:
        return data.decode(self.name, self.errors).removeprefix("\ufeff")


def wide_encoding(head: bytes) -> Encoding | None:
    """UTF-16 or UTF-32, known by its mark or by the zero beside each English letter."""
    for mark, name in _MARKS:
        if head.startswith(mark):
            return Encoding(name)
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 > 2 and min(even, odd) < len(head) / 50:
        return Encoding("utf-16-be" if even > odd else "utf-16-le")
    return None


def declared_encoding(markup: bytes) -> str | None:
    """The first real encoding other than Unicode that follows "charset=" near the start."""
    for name in re.findall(rb"""(?i)charset=["']?([\w-]{2,30})""", markup[:4096]):
        with suppress(LookupError, ValueError):
            known = codecs.lookup(name.decode()).name
            if not known.startswith("utf") and b"a\xe9".decode(known, "replace").startswith("a"):
                # Browsers read these two as Windows-1252, and so writers of pages mean it.
                return "windows-1252" if known in ("ascii", "iso8859-1") else known
    return None


def find_encoding(chunks: Iterable[bytes], otherwise: str | None) -> Encoding:
    """UTF-8 if the bytes allow it, whatever they declare; else `otherwise`; else a guess."""
    good, bad, sample = _try_utf8(chunks)
    if not bad:
        return Encoding("utf-8-sig")
    if good >= bad:
        doubt = "some bytes are not UTF-8, and were read as windows-1252"
        return Encoding("utf-8-sig", _STRAY_AS_WINDOWS, doubt)
    if otherwise:
        return Encoding(otherwise)
    name = _guess(sample)
    doubt = f"not UTF-8, so read as {name}; if accents look wrong, name another with --encoding"
    if name == "windows-1252" and good:  # files in both encodings, joined
        return Encoding("utf-8-sig", _STRAY_AS_WINDOWS, doubt)
    return Encoding(name, doubt=doubt)


def _try_utf8(chunks: Iterable[bytes]) -> tuple[int, int, bytes]:
    """Count the good characters beyond ASCII and the bad bytes, and keep a sample of the bad."""
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    good = bad = 0
    sample = b""
    with suppress(InputError):  # damage is reported when the reader comes to it
        for chunk in chunks:
            text = decoder.decode(chunk)
            if text.isascii():
                continue
            strays = len(text) - len(text.encode("utf-8", "ignore").decode("utf-8"))
            good += len(text) - len(text.encode("ascii", "ignore")) - strays
            bad += strays
            if strays:
                sample += chunk
            if len(sample) > 4 * CHUNK:
                break
    return good, bad, sample


def _guess(sample: bytes) -> str:
    # Statistical detectors take English with a few accents for Baltic or Czech, so they are
    # asked only about other scripts, whose bytes come in runs.
    runs = re.findall(rb"[\x80-\xff]+", sample)
    if sum(len(run) for run in runs if len(run) > 2) > sum(map(len, runs)) / 2:
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding

    def likelihood(name: str) -> int:
        text = sample.decode(name, "replace")
        return len(_LIKELY.findall(text)) + len(_APOSTROPHE.findall(text))

    return max(_WESTERN, key=likelihood)


@dataclass(frozen=True, slots=True)
class TextFile:
    """A source whose encoding is settled. All its line ends read as a line feed."""

    source: Source
    encoding: Encoding
    head: str

    @classmethod
    def of(cls, source: Source, head: bytes) -> "TextFile":
        declared = declared_encoding(head) if head.lstrip().startswith(b"<") else None
        otherwise = source.options.encoding or declared
        encoding = wide_encoding(head) or find_encoding(source.chunks(), otherwise)
        return cls(source, encoding, re.sub(r"\r\n?", "\n", encoding.decode(head)))

    def notes(self) -> list[Note]:
        return [self.source.note(self.encoding.doubt)] if self.encoding.doubt else []

    def open(self) -> TextIO:
        return io.TextIOWrapper(self.source.open(), self.encoding.name, self.encoding.errors)

    def lines(self) -> Iterator[str]:
        """Lines with their ends. One that is too long for any record is cut, to spare memory."""
        with self.open() as stream:
            while line := stream.readline(limits.RECORD_CHARACTERS):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = stream.readline(CHUNK)
                yield line.lstrip("\ufeff")  # joined files have a mark at each join
