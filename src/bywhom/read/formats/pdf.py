"""PDF with a text layer."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import hypot
from typing import Any

from pypdf import PdfReader

from bywhom.errors import InputError
from bywhom.language.paragraphs import find_paragraphs
from bywhom.read.items import Item
from bywhom.read.layouts import read_document
from bywhom.read.layouts.lines import BYLINE, URL, Line
from bywhom.read.layouts.plain import date_under_headline
from bywhom.read.source import Source, damage_reported

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?")
_FIELD = re.compile(r"[A-Z][\w -]{2,20}:|End of Document$|Body$")

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # it warns of all that it mends


def read(source: Source) -> Iterator[Item]:
    pages, damage = _pages(source)
    if not any(pages):
        raise damage or InputError("a PDF with no text layer; recognise its text (OCR) first")
    return read_document(source, _paragraphs(pages, damage))


def _pages(source: Source) -> tuple[list[list[str]], InputError | None]:
    pages: list[list[str]] = []
    try:
        with source.path.open("rb") as stream, damage_reported("the PDF"):
            document = PdfReader(stream)
            if document.is_encrypted and not document.decrypt(""):
                raise InputError("a PDF with a password; save it without one")
            for page in document.pages:
                lines = [line.strip() for line in page.extract_text().strip().split("\n")]
                if not pages and URL.fullmatch(lines[0]):
                    lines = _with_head_apart(page)
                pages.append(lines if any(lines) else [])
    except InputError as damage:
        return pages, damage
    return pages, None


def _with_head_apart(page: Any) -> list[str]:
    """A printed web page. Only the size of type shows where its URL and its headline wrap."""
    sizes: dict[str, int] = {}  # by the start of each piece of text

    def visit(text: str, matrix: Any, text_matrix: Any, _font: Any, size: float) -> None:
        shown = round(2 * size * hypot(*matrix[2:4]) * hypot(*text_matrix[2:4]))
        for piece in filter(None, map(str.strip, text.split("\n"))):
            sizes.setdefault(piece, shown)

    def size_of(line: str) -> int:
        return next((sizes[line[:n]] for n in range(len(line), 0, -1) if line[:n] in sizes), 0)

    texts = [line.strip() for line in page.extract_text(visitor_text=visit).split("\n")]
    texts = [text for text in texts if text]
    lines = [(text, size_of(text[:300])) for text in texts[:20]]
    largest = max(size for _, size in lines[:8])
    title = next(i for i, (_, size) in enumerate(lines) if size == largest)
    end = next((i for i, (text, _) in enumerate(lines) if date_under_headline(text)), 0) + 1
    end = max(end, *(i + 1 for i, (_, size) in enumerate(lines[:8]) if size == largest))
    head: list[str] = []
    for i, ((before, size_before), (text, size)) in enumerate(pairwise([("", -1), *lines[:end]])):
        is_own = BYLINE.fullmatch(text) or date_under_headline(text)
        if i < title and size != lines[0][1] and not is_own:
            continue  # the name of a section, above the headline
        if size != size_before or is_own or (len(head) == 1 and " " in text):
            head.append(text)
        else:
            head[-1] += text if len(head) == 1 or before.endswith("-") else f" {text}"
    return [part for text in head for part in (text, "")] + texts[end:]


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
        start = int(is_margin(page[0]) and bool(earlier or not URL.fullmatch(page[0])))
        # Nexis Uni repeats the title under the page number.
        start += bool(start and page[1:] and page[1][:40] in earlier and not _FIELD.match(page[1]))
        earlier = {line[:40] for line in page} | (earlier if start > 1 else set())
        yield from page[start : len(page) - is_margin(page[-1])]
