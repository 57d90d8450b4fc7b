"""PDF with a text layer."""

import logging
import re
from collections import Counter
from collections.abc import Iterator

from pypdf import PdfReader

from bywhom.errors import InputError
from bywhom.language.paragraphs import find_paragraphs
from bywhom.read.items import Item
from bywhom.read.layouts import read_document
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source
from bywhom.read.unpacking import damage_reported, seekable

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?")
_FIELD = re.compile(r"[A-Z][\w -]{2,20}:|End of Document$|Body$")

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # it warns of all that it mends


def read(source: Source) -> Iterator[Item]:
    pages, damage = _pages(source)
    if not any(pages):
        raise damage or InputError("a PDF with no text layer; recognise its text (OCR) first")
    return read_document(source, _paragraphs(pages, damage))


def _pages(source: Source) -> tuple[list[list[str]], InputError | None]:
    pages = []
    try:
        with seekable(source) as stream, damage_reported("the PDF"):
            document = PdfReader(stream)
            if document.is_encrypted and not document.decrypt(""):
                raise InputError("a PDF with a password; save it without one")
            for page in document.pages:
                lines = page.extract_text().strip().split("\n")
                pages.append([line.strip() for line in lines] if any(lines) else [])
    except InputError as damage:
        return pages, damage
    return pages, None


def _paragraphs(pages: list[list[str]], damage: InputError | None) -> Iterator[Line]:
    text = "\n".join(_without_margins(pages))
    for span in find_paragraphs(text):
        lines = span.of(text).split("\n")
        # A full line before "Load-Date:" does not run on into it.
        starts = [0, *(i for i, line in enumerate(lines) if i and _FIELD.match(line))]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            joined = re.sub(r"(?<=\w-)\n", "", "\n".join(lines[start:end])).replace("\n", " ")
            yield Line(joined, is_paragraph=True)
    if damage:
        raise damage


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Without page numbers, or a header or footer that is on most pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(edge for page in pages for edge in set(map(shape, page[:1] + page[-1:])))
    running = {edge for edge, count in edges.items() if count > max(2, len(pages) / 2)}

    def is_margin(line: str) -> bool:
        is_layout = _FIELD.match(line) or "DOCUMENT" in line
        return bool(_PAGE_NUMBER.fullmatch(line) or (shape(line) in running and not is_layout))

    earlier: set[str] = set()
    for page in filter(None, pages):
        start = int(is_margin(page[0]))
        # Nexis Uni repeats the title under the page number.
        start += bool(start and page[1:] and page[1][:40] in earlier and not _FIELD.match(page[1]))
        earlier = {line[:40] for line in page} | (earlier if start > 1 else set())
        yield from page[start : len(page) - is_margin(page[-1])]
