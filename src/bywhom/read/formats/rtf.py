"""RTF. Converters to plain text drop bold and centring, which are all that mark some titles."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.items import Item
from bywhom.read.layouts import read_document
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.S,
)
_NOT_TEXT = re.compile(
    r"\*|fonttbl|colortbl|stylesheet|info|pict|object|shp|nonshppict|fldinst|footnote|annotation"
    r"|(?:header|footer)[lrf]?|list(?:override)?table|bkmkstart|bkmkend|xe|tc"
)
# A Mac ends a paragraph with a backslash and a line end.
_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "sect", "page", "\n", "\r"})
_CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”",
    "emspace": " ", "enspace": " ", "~": "\xa0", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_DEEPEST = 1000


class _Style(NamedTuple):
    hidden: bool = False
    bold: bool = False
    centred: bool = False
    fallback: int = 1  # how many characters repeat each \u escape for old programs


def read(source: Source) -> Iterator[Item]:
    return read_document(source, _Parser().paragraphs(*source.whole()))


class _Parser:
    def __init__(self) -> None:
        self._style = _Style()
        self._outer: list[_Style] = []
        self._encoding = "windows-1252"
        self._pieces: list[str] = []
        self._bytes = bytearray()  # held back, since one character can take two
        self._bold: bool | None = None  # of the paragraph's first word
        self._to_skip = 0

    def paragraphs(self, data: bytes, damage: InputError | None) -> Iterator[Line]:
        position = data.index(b"{")
        while token := _TOKEN.match(data, position):
            position = token.end()
            word = (token["word"] or token["symbol"] or b"").decode("latin-1")
            number = int(token["number"] or 1)
            if token["brace"]:
                self._group(opens=token["brace"] == b"{")
            elif word == "bin":
                position += max(number, 0)
            elif self._style.hidden or not self._outer:
                continue
            elif word in _PARAGRAPH_ENDS:
                yield self._paragraph()
            elif word:
                self._control(word, number)
            else:
                self._add_bytes(token["text"], token["hex"])
        yield self._paragraph()
        if damage or self._outer:
            raise damage or InputError("the RTF is truncated; download or copy the file again")

    def _group(self, opens: bool) -> None:
        self._to_skip = 0
        if len(self._outer) > _DEEPEST:
            raise InputError("the RTF is damaged: its groups are nested too deeply")
        if opens:
            self._outer.append(self._style)
        elif self._outer:
            self._style = self._outer.pop()

    def _control(self, word: str, number: int) -> None:
        if word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u":
            self._add(chr(number % 0x10000))
            self._to_skip = self._style.fallback
        elif word == "uc":
            self._style = self._style._replace(fallback=max(number, 0))
        elif word in ("b", "plain"):
            self._style = self._style._replace(bold=word == "b" and number != 0)
        elif word in ("qc", "ql", "qr", "qj", "pard"):
            self._style = self._style._replace(centred=word == "qc")
        elif word == "ansicpg":
            with suppress(LookupError):
                self._encoding = codecs.lookup(f"cp{number}").name
        elif _NOT_TEXT.fullmatch(word):
            self._style = self._style._replace(hidden=True)

    def _add_bytes(self, text: bytes | None, escaped: bytes) -> None:
        data = text.translate(None, b"\r\n") if text else bytes([int(escaped, 16)])
        skipped = min(self._to_skip, len(data))
        self._to_skip -= skipped
        if len(self._bytes) < limits.RECORD_CHARACTERS:
            self._bytes += data[skipped : limits.RECORD_CHARACTERS]
        if self._bold is None and data[skipped:].strip():
            self._bold = self._style.bold

    def _add(self, text: str) -> None:
        self._pieces += [self._bytes.decode(self._encoding, "replace"), text]
        self._bytes.clear()
        if self._bold is None and text.strip():
            self._bold = self._style.bold

    def _paragraph(self) -> Line:
        self._add("")
        # A character beyond 16 bits comes as two escapes.
        text = "".join(self._pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        line = Line(text.replace("\u2028", "\n"), True, bool(self._bold), self._style.centred)
        self._pieces, self._bold = [], None
        return line
