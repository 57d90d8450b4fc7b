"""HTML: an export of Factiva or LexisNexis, or a saved page."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from bywhom.errors import InputError
from bywhom.read.cleaning import storable
from bywhom.read.encoding import TextFile
from bywhom.read.items import Item
from bywhom.read.layouts import find_layout
from bywhom.read.layouts.lines import Line
from bywhom.read.source import Source

_BLOCKS = re.compile(r"p|div|h[1-6]|li|tr|pre|blockquote|table|section|article|body|d[dt]|center")
_UNSEEN = ("script", "style", "head", "figure", "aside", "noscript", "template")
_CENTRED_CLASS = re.compile(r"\.(\w{1,40})\s*\{[^{}]{0,200}text-align:\s*center")


def read(file: TextFile) -> Iterator[Item]:
    data, damage = file.source.whole()
    yield from read_markup(file.source, re.sub(r"\r\n?", "\n", file.encoding.decode(data)))
    if damage:
        raise damage


def read_markup(source: Source, markup: str, url: str | None = None) -> Iterator[Item]:
    from bywhom.read.formats import factiva_html, web_page

    if factiva_html.recognises(markup):
        return factiva_html.read(source, markup)
    layout, lines = find_layout(element_lines(parse(markup), set(_CENTRED_CLASS.findall(markup))))
    if layout:
        return layout.read(source, lines)
    return iter([source.checked(web_page.read_page(markup, url))])


def parse(markup: str) -> Any:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # Joined files have several ends, and the parser would stop at the first.
    whole = re.sub(r"(?i)</(?:html|body)\s*>", "", storable(markup))
    root = etree.fromstring(whole.encode() or b" ", parser)
    if root is None:
        raise InputError("HTML with nothing in it")
    return root


def fragment_lines(markup: str) -> list[Line]:
    return list(element_lines(parse(markup)))


def element_lines(root: Any, centred_classes: set[str] | None = None) -> Iterator[Line]:
    """The paragraphs that a browser would show."""
    pieces: list[str] = []
    centred = [False]
    preformatted = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        starts = event == "start"
        if _BLOCKS.fullmatch(element.tag) or element is root:
            yield from _paragraphs("".join(pieces), centred[-1])
            pieces = []
        if starts:
            centred.append(centred[-1] or _is_centred(element, centred_classes or set()))
        else:
            centred.pop()
        if starts and element.tag in _UNSEEN:
            walk.skip_subtree()
            continue
        preformatted += (element.tag == "pre") * (1 if starts else -1)
        text = (element.text if starts else element.tail) or ""
        gap = {"br": "\n", "td": "\t", "th": "\t"}.get(element.tag, "") if starts else ""
        pieces += [gap, text if preformatted else re.sub(r"[ \t\n]+", " ", text)]


def _is_centred(element: Any, classes: set[str]) -> bool:
    aligned = element.tag == "center" or element.get("align", "").lower() == "center"
    return aligned or element.get("class") in classes


def _paragraphs(text: str, centred: bool) -> Iterator[Line]:
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        if paragraph:
            lines = "\n".join(line.strip() for line in paragraph.split("\n"))
            yield Line(lines, is_paragraph=True, centred=centred)
