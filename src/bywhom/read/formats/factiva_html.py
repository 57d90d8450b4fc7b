"""Factiva's HTML, which marks each article, its title, its author and its paragraphs."""

import re
from collections.abc import Iterator
from typing import Any

from bywhom.read.formats.markup import element_lines, parse, text_of, with_class
from bywhom.read.layouts.factiva import document_id, indexed_article
from bywhom.read.layouts.factiva_plain import read_plain_head
from bywhom.read.layouts.labels import article_from
from bywhom.read.layouts.lines import Line
from bywhom.records import Article

# With the language, as in "article enArticle": the bare class is on a wrapper as well.
START = re.compile(r"""<(?i:div)\s[^<>]{0,200}?(?i:class)=["']article [a-z]{2,4}Article["']""")


def article(markup: str) -> Article | None:
    """From the markup between one start and the next. None if it is cut short."""
    found = _article(parse(markup).find(".//div"))
    is_open = len(re.findall("(?i)<div", markup)) > len(re.findall("(?i)</div", markup))
    return None if is_open and not found.id and not markup.rstrip().endswith("</div>") else found


def _article(element: Any) -> Article:
    if element is None:
        return Article("")
    if codes := [cell for cell in with_class(element, "index") if cell.tag == "td"]:
        cells = ((text_of(code).strip(), code.getnext()) for code in codes)
        return indexed_article(
            {code: list(element_lines(cell)) for code, cell in cells if cell is not None}
        )
    divisions = [div for div in element.iterdescendants("div") if div.find(".//p") is None]
    details = read_plain_head([Line(text_of(div)) for div in divisions])
    for i, div in enumerate(divisions):
        if div.get("id") == "hd":
            details["title"] = text_of(div)
            details["section"] = text_of(divisions[0]) if i else ""
        elif div.get("class") == "author":
            details["author"] = text_of(div)
    ids = (document_id(text_of(p)) for p in element.iter("p") if not p.get("class"))
    details["id"] = next(filter(None, ids), "")
    return article_from(details, _body(element))


def _body(element: Any) -> Iterator[str]:
    """A <pre> or a table closes the paragraph that it is written in, and so comes after it."""
    for paragraph in with_class(element, "articleParagraph"):
        yield from (line.text for line in element_lines(paragraph))
        yield paragraph.tail or ""
        for sibling in paragraph.itersiblings():
            if sibling.tag in ("p", "div"):
                break
            yield from (line.text for line in element_lines(sibling))
            yield sibling.tail or ""
