"""Recognising a file by its content. Each format's module is imported when it is first needed."""

import importlib
import re
from collections.abc import Callable, Iterator
from typing import Any

from bywhom.errors import InputError
from bywhom.read.cleaning import visible
from bywhom.read.encoding import TextFile
from bywhom.read.formats import csv
from bywhom.read.items import Item
from bywhom.read.layouts import find_layout, plain
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source

_BY_MAGIC = {
    "rtf.read": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    "pdf.read": rb"\s*%PDF-\d",
    "warc.read": rb"\s*WARC/\d",
    "html.read_mhtml": rb"(?is)(?:From|MIME-Version):.{0,2000}?multipart/related",
}
_OFFICE_PARTS = {"docx.read": r"word/document\d?\.xml", "xlsx.read": r"xl/workbook\.xml"}
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as DOCX or XLSX",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "a picture; recognise its text first",
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd": "RAR, 7-Zip or Zstandard; unpack it first",
    rb"(?s:.{257})ustar[\0 ]": "a tar file; unpack it first",
    rb"PAR1\x15": "a Parquet file; save it as CSV, or add it from Python as a DataFrame",
}
_JSON = re.compile(r'(?://.*+\s*+)*+(?:\[\s*+)?\{\s*+"|\[\s*+\]\s*+$|(?:.*+\n){1,3}\{"')
_HTML = re.compile(r"<(?:\?xml|!doctype html|html|head|body|div|p|article|table|meta)[\s>]", re.I)


def _reader(name: str) -> Any:
    module, function = name.split(".")
    return getattr(importlib.import_module(f"{__name__}.{module}"), function)


def office_reader(members: list[str]) -> Callable[[Source], Iterator[Item]] | None:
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
    elif name := next((name for name, magic in _BY_MAGIC.items() if re.match(magic, head)), None):
        yield from _reader(name)(source)
    elif why := next((why for magic, why in _REFUSED.items() if re.match(magic, head)), None):
        raise InputError(why)
    elif not (file := TextFile.of(source)).head.strip() and len(head) < 1000:
        yield source.passed_over("the file is empty")
    else:
        if not (file.encoding.startswith("utf") or source.options.encoding):
            advice = "if accents look wrong, name another with --encoding"
            yield source.note(f"not UTF-8, so read as {file.encoding}; {advice}")
        yield from _text_reader(file)(file)


def _text_reader(file: TextFile) -> Callable[[TextFile], Iterator[Item]]:
    start = file.head.lstrip()
    if start.startswith("```"):
        raise InputError("starts with a Markdown code fence; remove the lines of ``` around it")
    if _JSON.match(start):
        return _reader("json.read")
    if start.startswith("<") and _HTML.search(start):
        return _reader("html.read")
    is_json = file.source.has_extension(".json", ".jsonl", ".ndjson")
    return _reader("json.read") if is_json else _read_plain_text


def _read_plain_text(file: TextFile) -> Iterator[Item]:
    """A table, a database's export, or one article."""
    if delimiter := csv.delimiter_of_known_table(file):
        return csv.read(file, delimiter)
    layout, lines = find_layout(Line(visible(text.removesuffix("\n"))) for text in file.lines())
    if layout is None and (delimiter := csv.delimiter_of_any_table(file)):
        return csv.read(file, delimiter)
    return (layout or plain).read(file.source, lines)
