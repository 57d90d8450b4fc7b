"""Recognising a file by its content. Each format's module is imported when it is first needed."""

import re
from collections.abc import Callable, Iterator

from bywhom.errors import InputError
from bywhom.read.cleaning import visible
from bywhom.read.encoding import TextFile
from bywhom.read.formats import csv
from bywhom.read.items import Item
from bywhom.read.layouts import find_layout, plain
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source

_REFUSED = {
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as DOCX or XLSX",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "a picture; recognise its text first",
    rb"Rar!\x1a|7z\xbc\xaf|\x28\xb5\x2f\xfd": "RAR, 7-Zip or Zstandard; unpack it first",
    rb"(?s:.{257})ustar[\0 ]": "a tar file; unpack it first",
    rb"PAR1\x15": "a Parquet file; save it as CSV, or add it from Python as a DataFrame",
}
_JSON = re.compile(r'(?://.*+\s*+)*+(?:\[\s*+)?\{\s*+"|\[\s*+\]\s*+$|(?:.*+\n){1,3}\{"')
_HTML = re.compile(r"<(?:\?xml|!doctype html|html|head|body|div|p|article|table|meta)[\s>]", re.I)

Reader = Callable[[Source], Iterator[Item]]


def office_reader(members: list[str]) -> Reader | None:
    """The reader of a ZIP that is really a Word or Excel file."""
    if any(re.fullmatch(r"word/document\d?\.xml", member) for member in members):
        from bywhom.read.formats import docx

        return docx.read
    if "xl/workbook.xml" in members:
        from bywhom.read.formats import xlsx

        return xlsx.read
    if "mimetype" in members and "META-INF/manifest.xml" in members:
        raise InputError("an OpenDocument file; save it as DOCX, XLSX or CSV")
    return None


def read_content(source: Source, head: bytes) -> Iterator[Item]:
    """Read a file that is not packed."""
    if head.startswith(b"SQLite format 3\0"):
        yield source.passed_over("a database; to read a bywhom archive, export it first")
    elif read := _binary_reader(head):
        yield from read(source)
    elif why := next((why for magic, why in _REFUSED.items() if re.match(magic, head)), None):
        raise InputError(why)
    elif not (file := TextFile.of(source)).head.strip() and len(head) < 1000:
        yield source.passed_over("the file is empty")
    else:
        if not (file.encoding.startswith("utf") or source.options.encoding):
            advice = "if accents look wrong, name another with --encoding"
            yield source.note(f"not UTF-8, so read as {file.encoding}; {advice}")
        yield from _text_reader(file)(file)


def _binary_reader(head: bytes) -> Reader | None:
    if re.match(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf", head):
        from bywhom.read.formats.rtf import read
    elif re.match(rb"\s*%PDF-\d", head):
        from bywhom.read.formats.pdf import read
    elif re.match(rb"\s*WARC/\d", head):
        from bywhom.read.formats.warc import read
    elif re.match(rb"(?is)(?:From|MIME-Version):.{0,2000}?multipart/related", head):
        from bywhom.read.formats.html import read_mhtml as read
    else:
        return None
    return read


def _text_reader(file: TextFile) -> Callable[[TextFile], Iterator[Item]]:
    start = file.head.lstrip()
    if start.startswith("```"):
        raise InputError("starts with a Markdown code fence; remove the lines of ``` around it")
    if start.startswith("<") and _HTML.search(start) and not _JSON.match(start):
        from bywhom.read.formats import html

        return html.read
    if _JSON.match(start) or file.source.has_extension(".json", ".jsonl", ".ndjson"):
        from bywhom.read.formats import json

        return json.read
    return _read_plain_text


def _read_plain_text(file: TextFile) -> Iterator[Item]:
    """A table, a database's export, or one article."""
    if delimiter := csv.delimiter_of_known_table(file):
        return csv.read(file, delimiter)
    layout, lines = find_layout(Line(visible(text.removesuffix("\n"))) for text in file.lines())
    if layout is None and (delimiter := csv.delimiter_of_any_table(file)):
        return csv.read(file, delimiter)
    return (layout or plain).read(file.source, lines)
