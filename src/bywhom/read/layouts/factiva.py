"""Factiva: fields under codes (HD, BY, LP), or the same fields bare; then the document's id."""

import re
from collections.abc import Iterable, Iterator

from bywhom.read import limits
from bywhom.read.cleaning import tidy_line
from bywhom.read.items import Item
from bywhom.read.layouts.factiva_plain import (
    WORD_COUNT,
    paragraphs,
    plain_article,
    word_count_index,
)
from bywhom.read.layouts.labels import article_from
from bywhom.read.layouts.lines import Line, Lines
from bywhom.read.source import CUT_SHORT, Source
from bywhom.records import Article

_KINDS = {
    "HD": "title",
    "BY": "author",
    "PD": "date",
    "SN": "outlet",
    "SE": "section",
    "LA": "language",
    "NS": "subject",
}
_HEAD_CODES = {
    "HD", "BY", "PD", "SN", "SE", "LA", "CLM", "CR", "WC", "ET", "SC", "ED", "PG", "VOL", "NGC",
    "GC", "CY",
}  # fmt: skip
_LATER_CODES = {
    "LP", "TD", "CX", "CT", "RF", "ART", "CO", "IN", "NS", "RE", "IPC", "IPD", "PUB", "AN",
}  # fmt: skip
# A source code, a date and a serial number. "Document checks at the port..." is body.
_ID = re.compile(
    r"(?:AN\s+)?(?:Do[ck]ument\w{0,2}|Документ|文件|文書|文档)\s*(\w{2,8}\d{8}\w{7,11})", re.A
)
_PAGE_FURNITURE = re.compile(
    r"(?:(?:Page|Seite|Página) \d+ \w+ \d+ ?)?(?:© ?\d{4} Factiva, Inc\..*)?|Return to Headlines"
)


def recognises(texts: list[str]) -> bool:
    codes = {_code_and_value(text)[0] for text in texts}
    if {"WC", "PD", "SN"} <= codes:
        return True
    return any(map(_ID.fullmatch, texts)) and any(map(WORD_COUNT.fullmatch, texts))


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    for number, (record, is_complete) in enumerate(_records(lines), 1):
        place = f"article {number}"
        if record.too_long or not is_complete:
            yield source.failure(limits.TOO_LONG if record.too_long else CUT_SHORT, place)
        elif len(_codes(record) & {"HD", "WC", "PD", "SN", "LP", "AN"}) > 1:
            yield source.checked(indexed_article(_coded_fields(record)), place)
        else:
            yield source.checked(plain_article(record, document_id(record[-1].text)), place)


def _records(lines: Iterable[Line]) -> Iterator[tuple[Lines, bool]]:
    """Each record, and whether it came to an end: its id, or whatever value follows "AN"."""
    record = Lines()
    awaits_id = False
    for line in lines:
        text = tidy_line(line.text[:200])
        if text and _PAGE_FURNITURE.fullmatch(text):
            continue
        record.add(line)
        if _ID.fullmatch(text) or (awaits_id and re.fullmatch(r"(?:\w+ )?\w*\d\w*", text)):
            yield record, True
            record = Lines()
        awaits_id = _code_and_value(text)[0] == "AN" if text else awaits_id
    # What follows the last id is the summary of the search, unless it has an article's head.
    if _codes(record) & {"HD", "SE", "WC"} or word_count_index(record) is not None:
        yield record, False


def _codes(lines: list[Line]) -> set[str | None]:
    return {_code_and_value(line.text)[0] for line in lines}


def indexed_article(fields: dict[str, list[Line]]) -> Article:
    values = {code: " ".join(line.text for line in lines) for code, lines in fields.items()}
    details = {kind: values[code] for code, kind in _KINDS.items() if code in values}
    details["id"] = document_id(values.get("AN", ""))
    return article_from(
        details, paragraphs(fields.get("LP", [])) + paragraphs(fields.get("TD", []))
    )


def document_id(text: str) -> str:
    return match[1] if (match := _ID.fullmatch(tidy_line(text))) else ""


def _code_and_value(text: str) -> tuple[str | None, str]:
    """A code stands alone, or before a tab. Firefox writes it between asterisks."""
    first, _, value = text.strip().partition("\t")
    if starred := re.match(r"\*([A-Z]{2,3})\*\s*(.*)", text.strip(), re.S):
        first, value = starred[1], starred[2]
    code = first.strip()
    return (code if code in _HEAD_CODES or code in _LATER_CODES else None), value


def _coded_fields(lines: list[Line]) -> dict[str, list[Line]]:
    fields: dict[str, list[Line]] = {}
    current = ""
    for line in lines:
        code, value = _code_and_value(line.text)
        # "SC" is followed by a source code, which can be "SE"; a subheading can be "BY".
        awaits_value = current in ("SC", "GC") and all(x.blank for x in fields[current])
        is_late = code in _HEAD_CODES and "LP" in fields
        if code and not (code in fields or awaits_value or is_late):
            current = code
            fields[code] = [line._replace(text=value)]
        elif current:
            fields[current].append(line)
    return fields
