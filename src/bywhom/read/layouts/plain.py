"""A document that is one article. Nothing marks its headline, so that stays in the text too."""

import re
from collections.abc import Iterable, Iterator

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.cleaning import tidy_line, unwrapped
from bywhom.read.columns import usual_role
from bywhom.read.dates import is_only_a_date, settled_date
from bywhom.read.items import Item
from bywhom.read.layouts.lines import BYLINE, URL, Line, looks_like_a_headline
from bywhom.read.source import Source
from bywhom.records import DETAILS, Article

_DATED = re.compile(
    r"(?i)(?:(?:first |last )?(?:published|posted|updated)(?: on)?:? )?(.*?)(?:updated.*)?"
)
_HEAD_LINES = 8


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    labelled, text = _labelled_head(_text(lines))
    unlabelled, text = _unlabelled_head(text)
    details = unlabelled | labelled
    written = details.pop("date", "")
    date, warning = settled_date(written, source.options.date_orders)
    if warning:
        yield source.note(warning)
    fields = {"original_date": written} if written and not date else {}
    yield source.checked(Article(unwrapped(text), date=date, fields=fields, **details))  # type: ignore[arg-type]


def date_under_headline(line: str) -> str | None:
    """From "Published March 4, 2020 Updated March 6, 2020", the first date as it is written."""
    match = _DATED.fullmatch(tidy_line(line))
    return match[1].strip(" |,") if match and is_only_a_date(match[1]) else None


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
    """A URL, headline, standfirst, byline and date at the top; and the text, which keeps two."""
    details: dict[str, str] = {}
    kept = ""
    for i in range(_HEAD_LINES):
        if not (match := re.match(r"(.{1,500}?)([^\S\n]*\n\s*)(?=(\S.*))", text)):
            break
        line, following = tidy_line(match[1]), tidy_line(match[3][:300])
        is_signed = bool(BYLINE.fullmatch(following) or date_under_headline(following))
        if i == 0 and URL.fullmatch(line):
            details["url"] = line
        elif "author" not in details and BYLINE.fullmatch(line) and (kept or _is_a_name(line)):
            details["author"] = line
        elif "date" not in details and (date := date_under_headline(line)):
            details["date"] = date
        elif details.keys() & {"author", "date"} and kept:
            break
        elif (looks_like_a_headline(line) and not following[:1].islower()) or (
            "url" in details and not kept and len(line) < 150 and match[2].count("\n") > 1
        ):
            if not kept and (match[2].count("\n") > 1 or is_signed):
                details["title"] = line.lstrip("# ")
            kept += match[0]
        elif "url" in details or (kept and BYLINE.fullmatch(following)):  # a standfirst
            kept += match[0]
        else:
            break
        text = text[match.end() :]
    return details, (kept.rstrip() + "\n\n" if kept and details.keys() - {"title"} else kept) + text


def _is_a_name(first_line: str) -> bool:
    """With no headline above it, "By Any Means Necessary" may be the headline."""
    from bywhom.language.census import given_name_frequency

    return given_name_frequency(first_line.split()[1]) > 0
