"""The article in a web page, without its menus, comments and advertisements."""

import codecs
import logging
import warnings

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.cleaning import joined, tidy_line
from bywhom.read.dates import parse_date
from bywhom.read.encoding import find_encoding
from bywhom.read.formats.markup import parse
from bywhom.records import Article

TOO_LARGE = f"a web page larger than the limit of {limits.PAGE_BYTES // limits.MEGABYTE} MB"

for _library in ("trafilatura", "htmldate"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def read_page(markup: str, url: str | None) -> Article:
    with warnings.catch_warnings(action="ignore"):  # about proxies, and nothing is fetched here
        from trafilatura import bare_extraction

    if len(markup) > limits.PAGE_BYTES:
        raise InputError(TOO_LARGE)
    page = bare_extraction(
        parse(markup),  # its own parser stops in silence at 10 MB of script, or 256 open tags
        url=url,
        with_metadata=True,
        include_comments=False,
        # A wider search takes the year of a copyright line for the date. By default a date must
        # also be in the past, which would make the result depend on the clock.
        date_extraction_params={
            "original_date": True,
            "extensive_search": False,
            "max_date": "2099-12-31",
        },
    )
    if page is None or isinstance(page, dict):
        return Article("")
    title = _label(page.title)
    paragraphs = (page.text or "").split("\n")
    author = _label(page.author)
    paragraphs[:3] = [text for text in paragraphs[:3] if not _is_head(text, title, author)]
    return Article(
        joined(paragraphs),
        title=title,
        date=parse_date(page.date or ""),
        outlet=_label(page.sitename or page.hostname),
        author=author,
        url=_label(url or page.url),
        section=_label(page.categories[0] if page.categories else None),
    )


def _is_head(paragraph: str, title: str | None, author: str | None) -> bool:
    """The headline or the byline, which pages often put inside the article."""
    text = tidy_line(paragraph)
    return text in (title, author) or bool(author and text.lower() == f"by {author.lower()}")


def _label(text: str | None) -> str | None:
    return tidy_line(text or "") or None


def decode_page(data: bytes, content_type: str) -> str:
    """Decode a page whose server or tags state an encoding, perhaps a wrong or unknown one."""
    try:
        named = codecs.lookup(content_type.lower().partition("charset=")[2].strip("\"'; ")).name
        b"a".decode(named)
    except (LookupError, ValueError):
        named = "utf-8"
    # Browsers read Latin-1 as Windows-1252, and so servers mean it.
    named = {"utf-8": "", "ascii": "", "iso8859-1": "cp1252"}.get(named, named)
    return data.decode(find_encoding([data], named), "replace")
