"""HTML and XML: a database's export, or a saved page."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from itertools import pairwise

from bywhom.errors import InputError
from bywhom.read.encoding import TextFile
from bywhom.read.formats import europresse, factiva_html, factiva_xml, proquest_html
from bywhom.read.formats.markup import element_lines, parse
from bywhom.read.formats.web_page import decode_page, read_page
from bywhom.read.items import Item, Note
from bywhom.read.layouts import find_layout
from bywhom.read.misreadings import many_in_page
from bywhom.read.source import CUT_SHORT, Source

_MARKED_EXPORTS = (factiva_html, factiva_xml, europresse, proquest_html)
_CENTRED_CLASS = re.compile(r"\.(\w{1,40})\s*\{[^{}]{0,200}text-align:\s*center")


def read(file: TextFile) -> Iterator[Item]:
    return _read_markup(file.source, file.whole(), None)


def read_mhtml(source: Source) -> Iterator[Item]:
    """A web page saved as a single file."""
    for part in message_from_bytes(source.whole()).walk():
        payload = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(payload, bytes):
            markup = decode_page(payload, str(part["Content-Type"]))
            return _read_markup(source, markup, str(part.get("Content-Location", "")) or None)
    raise InputError("a web archive with no page in it")


def _read_markup(source: Source, markup: str, url: str | None) -> Iterator[Item]:
    for export in _MARKED_EXPORTS:
        if starts := [match.start() for match in export.START.finditer(markup)]:
            # Each is parsed alone, so that a tag left open in one cannot swallow the next.
            for number, (start, end) in enumerate(pairwise([*starts, len(markup)]), 1):
                article, place = export.article(markup[start:end]), f"article {number}"
                yield (
                    source.checked(article, place) if article else source.failure(CUT_SHORT, place)
                )
            return
    if re.match(r"\W*<\?xml", markup) and not re.search(r"(?i)<html[\s>]", markup):
        raise InputError("XML of an unknown kind, or a server's error page; save it as CSV")
    layout, lines = find_layout(element_lines(parse(markup), set(_CENTRED_CLASS.findall(markup))))
    if layout:
        yield from layout.read(source, lines)
        return
    yield source.checked(read_page(markup, url))
    if doubt := many_in_page(text for line in lines for text in line.text.split("\n")):
        yield Note(source.name, doubt, misread=True)
