"""Recognising a file by its content. Each format's module is imported when it is first needed."""

import importlib
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

from bywhom.errors import InputError
from bywhom.read.encoding import TextFile, wide_encoding
from bywhom.read.items import Item
from bywhom.read.source import Source

_BY_MAGIC = {
    "rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    "pdf": rb"\s*%PDF-\d",
    "warc": rb"\s*WARC/\d",
    "mhtml": rb"(?is)(?:From|MIME-Version):.{0,2000}?multipart/related",
}
_OFFICE_PARTS = {"docx": r"word/document\d?\.xml", "xlsx": r"xl/workbook\.xml"}
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as DOCX or XLSX",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "a picture; recognise its text first",
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd": "RAR, 7-Zip or Zstandard; unpack it first",
    rb"(?s:.{257})ustar[\0 ]": "a tar file; unpack it first",
    rb"PAR1\x15": "a Parquet file; save it as CSV, or add it from Python as a DataFrame",
}
_JSON = re.compile(r'(?://.*+\s*+)*+(?:\[\s*+)?\{\s*+"|\[\s*+\]\s*+$|(?:.*+\n){1,3}\{"')
_HTML = re.compile(r"<(?:!doctype html|html|head|body|div|p|article|table|meta)[\s>]", re.I)


def _reader(name: str) -> Any:
    return importlib.import_module(f"{__name__}.{name}").read


def office_reader(members: list[str]) -> Callable[[Source, IO[bytes]], Iterator[Item]] | None:
    """The reader of a ZIP that is really a Word or Excel file."""
    for name, part in _OFFICE_PARTS.items():
        if any(re.fullmatch(part, member) for member in members):
            return _reader(name)
    if "mimetype" in members and "META-INF/manifest.xml" in members:
        raise InputError("an OpenDocument file; save it as DOCX, XLSX or CSV")
    return None


def read_content(source: Source, head: bytes) -> Iterator[Item]:
    """Read a file that is not packed."""
    if head.startswith(b"SQLite format 3\0"):
        yield source.passed_over("a database; to read a bywhom archive, export it first")
        return
    for name, magic in _BY_MAGIC.items():
        if re.match(magic, head):
            yield from _reader(name)(source)
            return
    for magic, reason in _REFUSED.items():
        if re.match(magic, head):
            raise InputError(reason)
    if _is_binary(head):
        raise InputError("a binary file, in none of the formats that bywhom reads")
    file = TextFile.of(source, head)
    if not head or (len(head) < 1000 and not file.head.strip()):
        yield source.passed_over("the file is empty")
        return
    yield from file.notes()
    yield from _reader(_text_format(file))(file)


def _is_binary(head: bytes) -> bool:
    wide = wide_encoding(head)
    text = wide.decode(head[:4096]) if wide else head[:4096].decode("ascii", "ignore")
    odd = sum(not (c.isprintable() or c.isspace() or c == "\x1b") for c in text)
    return odd > min(len(text) / 4, 2 + len(text) / 50)


def _text_format(file: TextFile) -> str:
    start = file.head.lstrip()
    if start.startswith("```"):
        raise InputError("starts with a Markdown code fence; remove the lines of ``` around it")
    if _JSON.match(start):
        return "json"
    if start.startswith("<") and _HTML.search(start):
        return "html"
    if start.startswith("<?xml"):
        raise InputError("XML, such as a server's error page; check the download, or save as CSV")
    return "json" if file.source.has_extension(".json", ".jsonl", ".ndjson") else "text"
