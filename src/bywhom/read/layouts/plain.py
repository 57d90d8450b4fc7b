"""A document that is one article. Nothing marks its headline, so that stays in the text too."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.cleaning import one_line, unwrapped
from bywhom.read.columns import usual_role
from bywhom.read.dates import date_of_line, numeric_readings, parse_date
from bywhom.read.items import Item
from bywhom.read.layouts.lines import Line, looks_like_a_headline
from bywhom.read.source import Source
from bywhom.records import Article

_DETAILS = ("title", "date", "outlet", "author", "url", "section")
_BYLINE = re.compile(r"(?:By|BY) (?:[A-Z]\S* ){1,}[^.]{1,60}")


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    pieces, size = [], 0
    for line in lines:
        if (size := size + len(line.text) + 1) > limits.ARTICLE_CHARACTERS + 2:
            raise InputError(limits.TOO_LONG)
        if not line.is_paragraph:
            pieces.append(line.text + "\n")
        elif not line.blank:
            pieces.append(line.text.strip() + "\n\n")
    details, text = _labelled_head("".join(pieces).strip())
    text = unwrapped(text)
    details = _unlabelled_head(text) | details
    written = details.pop("date", "")
    date = parse_date(written, source.options.date_order)
    if not date and numeric_readings(written):
        raise InputError(f"the date {written} is ambiguous; use --date-order dmy or mdy")
    fields = {"original_date": written} if written and not date else {}
    yield source.checked(replace(Article(text, date=date, fields=fields), **details))  # type: ignore[arg-type]


def _labelled_head(text: str) -> tuple[dict[str, str], str]:
    """Opening lines like "Title: ..." and "Date: ...", and the text without them."""
    details: dict[str, str] = {}
    rest = text
    while match := re.match(r"([\w ]{2,20}):[ \t]+(.{1,300})\n\s*", rest):
        role = usual_role(match[1])
        if role is None or role not in _DETAILS or role in details:
            break
        details[role], rest = one_line(match[2]), rest[match.end() :]
    # One such line alone may be the article's own: "Source: talks have failed".
    return (details, rest) if len(details) > 1 or "title" in details else ({}, text)


def _unlabelled_head(text: str) -> dict[str, str]:
    lines = [line for line in map(one_line, text[:2000].split("\n")) if line]
    details: dict[str, str] = {}
    for i, line in enumerate(takewhile(looks_like_a_headline, lines[:-1][:4])):
        if _BYLINE.fullmatch(line):
            details.setdefault("author", line)
        elif len(line.split()) <= 5 and date_of_line(line):
            details.setdefault("date", line)
        elif i == 0:
            details["title"] = line.lstrip("# ")
    return details
