"""Factiva's XML. Search hits are elements of their own, and text can stand outside paragraphs."""

import re
from typing import Any

from lxml import etree

from bywhom.read.layouts.labels import article_from
from bywhom.read.source import damage_reported
from bywhom.records import Article

# Not the <article> of a web page.
START = re.compile(r"<(?:\w+:)?article\b[^<>]{0,300}>(?=(?:[^<]*+<){1,40}?(?:\w+:)?accessionNo>)")
_KINDS = {
    "accessionNo": "id", "headline": "title", "byline": "author", "publicationDate": "date",
    "sourceName": "outlet", "sectionName": "section", "baseLanguage": "language",
}  # fmt: skip


def article(markup: str) -> Article | None:
    """From the markup between one start and the next. None if it is cut short."""
    markup = re.sub(r'(?<=<)\w+:|(?<=</)\w+:| xsi:\w+="[^"]*"', "", markup)  # declared outside it
    inner, end, _ = re.sub(r"</?paragraph\b[^<>]*>", "\n\n", markup).partition("</article>")
    if not end:
        return None
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    with damage_reported("the XML"):
        root = etree.fromstring(inner + end, parser)
    body = _text(root, "leadParagraph") + "\n\n" + _text(root, "tailParagraphs")
    details = {kind: _text(root, tag) for tag, kind in _KINDS.items()}
    return article_from(details, re.split(r"\n\s*\n", body))


def _text(root: Any, tag: str) -> str:
    return "\n\n".join("".join(field.itertext()) for field in root.findall("{*}" + tag))
