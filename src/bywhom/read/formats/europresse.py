"""Europresse's HTML: each article is an <article> or, in older files, a table."""

import re

from bywhom.read.dates import date_of_line
from bywhom.read.formats.markup import element_lines, parse, text_of, with_class
from bywhom.read.layouts.labels import article_from
from bywhom.read.layouts.lines import is_copyright, looks_like_names
from bywhom.records import Article

START = re.compile(r"""<(?i:span)\s[^<>]{0,200}?(?i:class)=["']?DocPublicationName\b""")
_NUMBER = re.compile(r"(?i)(?:numéro de document|document number)\s*:\s*(\S+)")
_AFTER_TITLE = "\ue000"  # a private character, to find the place among the lines


def article(markup: str) -> Article | None:
    """From the markup between one outlet's name and the next. None if it is cut short."""
    root = parse(markup)
    header = " ".join(map(text_of, with_class(root, "DocHeader")))
    number = _NUMBER.search(text_of(root))
    if not number and not re.search(
        r"(?i)</(?:article|table)>\s*(?:<|$)", markup.rpartition("©")[2]
    ):
        return None
    details = {
        "outlet": text_of(with_class(root, "DocPublicationName")[0]),
        "id": number[1] if number else "",
        "date": header,
        # "Local, mardi 9 mars 2021, p. 3", in which the section is optional
        "section": "" if date_of_line(header) else header.partition(",")[0],
    }
    titles = with_class(root, "TitreArticleVisu")
    details["title"] = " ".join(map(text_of, titles))
    last = (titles or with_class(root, "DocHeader") or with_class(root, "DocPublicationName"))[-1]
    last.tail = _AFTER_TITLE + (last.tail or "")
    if (section := root.find(".//section")) is not None:
        bare = last.xpath("following::div[not(.//p or .//div)][following::section]")
        details["author"] = next(filter(None, map(text_of, bare)), "").lstrip(_AFTER_TITLE)
        return article_from(details, (line.text for line in element_lines(section)))
    text = "\n".join(line.text for line in element_lines(root)).partition(_AFTER_TITLE)[2]
    lines = [line for line in text.split("\n") if line.strip()]
    end = next((i for i, line in enumerate(lines) if _NUMBER.match(line)), len(lines))
    end = next((i for i in reversed(range(end)[-3:]) if is_copyright(lines[i])), end)
    if end > 1 and looks_like_names(lines[0]):
        return article_from(details | {"author": lines[0]}, lines[1:end])
    return article_from(details, lines[:end])
