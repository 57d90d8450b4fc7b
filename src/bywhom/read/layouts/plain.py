"""A document that is one article. Nothing marks its headline, so that stays in the text too."""

import re
from collections.abc import Iterable, Iterator

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.cleaning import tidy_line, unwrapped
from bywhom.read.columns import DETAILS, usual_role
from bywhom.read.dates import date_of_line, numeric_readings, parse_date
from bywhom.read.items import Item
from bywhom.read.layouts.lines import Line, is_copyright, looks_like_a_headline
from bywhom.read.source import Source
from bywhom.records import Article

_BYLINE = re.compile(r"(?:By|BY)(?: (?:[A-Z][\w.'’-]*,?|and|de|van|von)){2,12}")


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    labelled, text = _labelled_head(_text(lines))
    unlabelled, text = _unlabelled_head(text)
    details = unlabelled | labelled
    written = details.get("date", "")
    date = parse_date(written, source.options.date_order)
    if not date and numeric_readings(written):
        raise InputError(f"the date {written} is ambiguous; use --date-order dmy or mdy")
    if sum(map(is_copyright, text.split("\n"))) > 1:
        yield source.note("read as one article, but it looks like several in an unknown layout")
    yield source.checked(
        Article(
            unwrapped(text),
            title=details.get("title"),
            date=date,
            outlet=details.get("outlet"),
            author=details.get("author"),
            url=details.get("url"),
            section=details.get("section"),
            fields={"original_date": written} if written and not date else {},
        )
    )


def _text(lines: Iterable[Line]) -> str:
    pieces, size = [], 0
    for line in lines:
        if (size := size + len(line.text) + 1) > limits.ARTICLE_CHARACTERS + 2:
            raise InputError(limits.TOO_LONG)
        if not line.is_paragraph:
            pieces.append(line.text + "\n")
        elif not line.blank:
            pieces.append(line.text.strip() + "\n\n")
    return "".join(pieces).strip()


def _labelled_head(text: str) -> tuple[dict[str, str], str]:
    """Opening lines like "Title: ..." and "Date: ...", and the text without them."""
    details: dict[str, str] = {}
    rest = text
    while match := re.match(r"([\w ]{2,20}):[ \t]+(.{1,300})\n\s*", rest):
        role = usual_role(match[1])
        if role is None or role not in DETAILS or role in details:
            break
        details[role], rest = tidy_line(match[2]), rest[match.end() :]
    # One such line alone may be the article's own: "Source: talks have failed".
    return (details, rest) if len(details) > 1 or "title" in details else ({}, text)


def _unlabelled_head(text: str) -> tuple[dict[str, str], str]:
    """A headline, byline and date at the top, and the text without the last two."""
    details: dict[str, str] = {}
    kept = ""
    for i in range(4):
        match = re.match(r"(.{1,250})(\s*\n)(?=\s*(\S))", text)
        if not match or not looks_like_a_headline(match[1]) or match[3].islower():
            break
        line, text = tidy_line(match[1]), text[match.end() :]
        if "author" not in details and _BYLINE.fullmatch(line):
            details["author"] = line
        elif "date" not in details and len(line.split()) <= 5 and date_of_line(line):
            details["date"] = line
        else:
            kept += match[0]
            if i == 0 and (match[2].count("\n") > 1 or _BYLINE.match(text)):
                details["title"] = line.lstrip("# ")
            continue
        kept = kept.rstrip() + "\n\n"
    return details, kept + text
