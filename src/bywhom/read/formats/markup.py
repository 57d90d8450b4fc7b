"""HTML as a tree, and as the paragraphs that a browser would show."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree
from lxml.html import HTMLParser

from bywhom.errors import InputError
from bywhom.read.cleaning import storable
from bywhom.read.layouts.lines import Line

_BLOCKS = re.compile(
    r"p|div|h[1-6]|li|tr|pre|blockquote|table|section|article|header|footer|body|d[dt]|center"
)
_UNSEEN = ("script", "style", "head", "title", "figure", "aside", "noscript", "template")


def parse(markup: str) -> Any:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Joined files have several ends, and the parser would stop at the first.
    whole = re.sub(r"(?i)</(?:html|body)\s*>", "", storable(markup))
    root = etree.fromstring(whole.encode() + b"<p>", parser)
    if root is None:
        raise InputError("HTML with nothing in it")
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise InputError("HTML that is nested past the limit of 2,048 levels; save it as text")
    return root


def fragment_lines(markup: str) -> list[Line]:
    return list(element_lines(parse(markup)))


def text_of(element: Any) -> str:
    return " ".join(line.text for line in element_lines(element))


def with_class(root: Any, name: str) -> list[Any]:
    return [
        found for found in root.iter() if name.lower() in found.get("class", "").lower().split()
    ]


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
