"""Factiva's HTML, which marks each article, its title, its author and its paragraphs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from bywhom.read.formats.html import element_lines, parse
from bywhom.read.items import Item
from bywhom.read.layouts.factiva import document_id, indexed_article
from bywhom.read.layouts.factiva_plain import read_plain_head
from bywhom.read.layouts.labels import article_from
from bywhom.read.layouts.lines import Line
from bywhom.read.source import CUT_SHORT, Source
from bywhom.records import Article

# With the language, as in "article enArticle": the bare class is on a wrapper as well.
_START = re.compile(r"""<(?i:div)\s[^<>]{0,200}?(?i:class)=["']article [a-z]{2,4}Article["']""")


def recognises(markup: str) -> bool:
    return _START.search(markup) is not None


def read(source: Source, markup: str) -> Iterator[Item]:
    # Each is parsed alone, so that a tag left open in one cannot swallow the next.
    starts = [match.start() for match in _START.finditer(markup)]
    for number, (start, end) in enumerate(pairwise([*starts, len(markup)]), 1):
        part = markup[start:end]
        article = _article(parse(part).find(".//div"))
        is_open = len(re.findall("(?i)<div", part)) > len(re.findall("(?i)</div", part))
        if end == len(markup) and not article.id and is_open:
            yield source.failure(CUT_SHORT, f"article {number}")
        else:
            yield source.checked(article, f"article {number}")


def _article(element: Any) -> Article:
    if element is None:
        return Article("")
    if codes := _with_class(element, "td", "index"):
        cells = ((_text(code).strip(), code.getnext()) for code in codes)
        return indexed_article({code: _lines(cell) for code, cell in cells if cell is not None})
    divisions = [div for div in element.iterdescendants("div") if div.find(".//p") is None]
    details = read_plain_head([Line(_text(div)) for div in divisions])
    for i, div in enumerate(divisions):
        if div.get("id") == "hd":
            details["title"] = _text(div)
            details["section"] = _text(divisions[0]) if i else ""
        elif div.get("class") == "author":
            details["author"] = _text(div)
    ids = (document_id(_text(p)) for p in element.iter("p") if not p.get("class"))
    details["id"] = next(filter(None, ids), "")
    return article_from(details, _body(element))


def _body(element: Any) -> Iterator[str]:
    """A <pre> or a table closes the paragraph that it is written in, and so comes after it."""
    for paragraph in _with_class(element, "p", "articleParagraph"):
        yield from (line.text for line in _lines(paragraph))
        yield paragraph.tail or ""
        for sibling in paragraph.itersiblings():
            if sibling.tag in ("p", "div"):
                break
            yield from (line.text for line in _lines(sibling))
            yield sibling.tail or ""


def _with_class(element: Any, tag: str, name: str) -> list[Any]:
    return [found for found in element.iter(tag) if name in found.get("class", "").split()]


def _lines(element: Any) -> list[Line]:
    return list(element_lines(element))


def _text(element: Any) -> str:
    return " ".join(line.text for line in element_lines(element))
