"""RTF, with striprtf's tables. Its converter drops the bold and centring that mark some titles,
reads deleted text, and stops at the end of the first of several joined files."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from striprtf.striprtf import charset_map, destinations, specialchars

from bywhom.errors import InputError
from bywhom.read.items import Item
from bywhom.read.layouts import read_document
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.S,
)
_NOT_TEXT = destinations - {"result", "upr", "pntext"} | {"*", "nonshppict"}
# A Mac ends a paragraph with a backslash and a line end.
_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "sect", "page", "\n", "\r"})
_CHARACTERS = specialchars | {"row": "", "_": "-"}
_SWITCHES = {"b": "bold", "v": "hidden", "deleted": "deleted"}
_CODE_PAGES = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850", "ansi": "cp1252"}
_DEEPEST = 1000


class _Style(NamedTuple):
    is_text: bool = True
    hidden: bool = False
    deleted: bool = False
    bold: bool = False
    centred: bool = False
    font: int | None = None
    fallback: int = 1  # how many characters repeat each \u escape for old programs


def read(source: Source) -> Iterator[Item]:
    return read_document(source, _Parser().paragraphs(source.whole()))


class _Parser:
    def __init__(self) -> None:
        self._styles = [_Style(is_text=False)]
        self._codecs: dict[int | None, str] = {None: "cp1252"}  # by font; None is the document's
        self._default_font: int | None = None
        self._pieces: list[tuple[str, bytes]] = []  # with their codecs
        self._bold: bool | None = None  # of the paragraph's first word
        self._to_skip = 0

    def paragraphs(self, data: bytes) -> Iterator[Line]:
        position = data.index(b"{")
        while token := _TOKEN.match(data, position):
            position = token.end()
            word = (token["word"] or token["symbol"] or b"").decode("latin-1")
            number = int(token["number"] or 1)
            if token["brace"]:
                self._group(opens=token["brace"] == b"{")
            elif word == "bin":
                position += max(number, 0)
            elif not word:
                self._add_bytes(token["text"] or bytes([int(token["hex"], 16)]))
            elif self._to_skip and word not in ("u", "uc", *_PARAGRAPH_ENDS):
                self._to_skip -= 1  # a control word counts as one character
            elif word not in _PARAGRAPH_ENDS:
                self._control(word, number)
            elif self._is_shown():
                yield self._paragraph()
        yield self._paragraph()
        if len(self._styles) > 1:
            raise InputError("the RTF is truncated; download or copy the file again")

    def _group(self, opens: bool) -> None:
        self._to_skip = 0
        if len(self._styles) > _DEEPEST:
            raise InputError("the RTF is damaged: its groups are nested too deeply")
        if opens:
            self._styles.append(self._styles[-1] if self._styles[1:] else _Style())
        elif self._styles[1:]:
            self._styles.pop()

    def _control(self, word: str, number: int) -> None:
        style = self._styles[-1]
        if word in _CHARACTERS or word == "u":
            text = _CHARACTERS.get(word, chr(number % 0x10000))
            self._add("utf-16-le", text.encode("utf-16-le", "surrogatepass"), bool(text.strip()))
            self._to_skip = style.fallback * (word == "u")
        elif word in _SWITCHES:
            style = style._replace(**{_SWITCHES[word]: number != 0})
        elif word == "plain":
            style = style._replace(hidden=False, deleted=False, bold=False, font=None)
        elif word in ("qc", "ql", "qr", "qj", "pard"):
            style = style._replace(centred=word == "qc")
        elif word in ("f", "uc"):
            style = style._replace(font=number) if word == "f" else style._replace(fallback=number)
        elif word in _NOT_TEXT:
            style = style._replace(is_text=False)
        else:
            self._choose_codec(word, number)
        self._styles[-1] = style

    def _choose_codec(self, word: str, number: int) -> None:
        """A font's character set overrules the document's code page."""
        with suppress(LookupError):
            if word == "deff":
                self._default_font = number
            elif word == "fcharset" and number:
                self._codecs[self._styles[-1].font] = codecs.lookup(charset_map[number]).name
            elif word == "ansicpg":
                name = "mac_roman" if number == 10000 else f"cp{number}"
                self._codecs[None] = codecs.lookup(name).name
            elif word in _CODE_PAGES:
                self._codecs = {None: _CODE_PAGES[word]}

    def _is_shown(self) -> bool:
        style = self._styles[-1]
        return style.is_text and not (style.hidden or style.deleted)

    def _add_bytes(self, data: bytes) -> None:
        data = data.translate(None, b"\r\n")
        data, self._to_skip = data[max(self._to_skip, 0) :], max(self._to_skip - len(data), 0)
        font = self._default_font if self._styles[-1].font is None else self._styles[-1].font
        self._add(self._codecs.get(font, self._codecs[None]), data, bool(data.strip()))

    def _add(self, codec: str, data: bytes, is_word: bool) -> None:
        if data and self._is_shown():
            self._pieces.append((codec, data))
            if self._bold is None and is_word:
                self._bold = self._styles[-1].bold

    def _paragraph(self) -> Line:
        runs = groupby(self._pieces, lambda piece: piece[0])  # one character can take two pieces
        text = "".join(b"".join(b for _, b in run).decode(codec, "replace") for codec, run in runs)
        line = Line(text.replace("\u2028", "\n"), True, bool(self._bold), self._styles[-1].centred)
        self._pieces, self._bold, self._to_skip = [], None, 0
        return line
