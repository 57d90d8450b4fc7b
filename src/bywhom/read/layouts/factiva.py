"""Factiva: fields under codes (HD, BY, LP), or the same fields bare; then the document's id."""

import re
from collections.abc import Iterable, Iterator

from bywhom.read import limits
from bywhom.read.cleaning import one_line
from bywhom.read.dates import date_of_line
from bywhom.read.items import Item
from bywhom.read.layouts.labels import article_from
from bywhom.read.layouts.lines import Line, Lines, blocks, is_copyright, looks_like_a_headline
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
_HEAD_CODES = {*_KINDS, "CLM", "CR", "WC", "ET", "SC", "ED", "PG", "VOL", "NGC", "GC", "CY"} - {
    "NS"
}
_LATER_CODES = {
    "LP",
    "TD",
    "CX",
    "CT",
    "RF",
    "ART",
    "CO",
    "IN",
    "NS",
    "RE",
    "IPC",
    "IPD",
    "PUB",
    "AN",
}
# A source code, a date and a serial number. "Document checks at the port..." is body.
_ID = re.compile(
    r"(?:AN\s+)?(?:Do[ck]ument\w{0,2}|Документ|文件|文書|文档)\s*(\w{2,8}\d{8}\w{7,11})", re.A
)
_WORD_COUNT = re.compile(
    r"\d[\d,. ]{0,8} ?(?:words?|Wörter|mots|palabras|parole|palavras|слов\w*|字|語)"
)
_TIME = re.compile(r"\d\d?[:.]\d\d(?:\W.{0,12})?")
_PAGE_FURNITURE = re.compile(
    r"(?:(?:Page|Seite|Página) \d+ \w+ \d+ ?)?(?:© ?\d{4} Factiva, Inc\..*)?|Return to Headlines"
)


def recognises(texts: list[str]) -> bool:
    codes = {_code_and_value(text)[0] for text in texts}
    if {"WC", "PD", "SN"} <= codes:
        return True
    return any(map(_ID.fullmatch, texts)) and any(map(_WORD_COUNT.fullmatch, texts))


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    record = Lines()
    number = 0
    for line in lines:
        text = one_line(line.text[:200])
        if not (text and _PAGE_FURNITURE.fullmatch(text)):
            record.add(line)
        if _ID.fullmatch(text):
            for part in [record] if record.too_long else _split_where_ids_are_missing(record):
                number += 1
                if record.too_long:
                    yield source.failure(limits.TOO_LONG, f"article {number}")
                else:
                    yield source.checked(read_record(part), f"article {number}")
            record = Lines()
    # What follows the last id is the summary of the search, unless it has an article's head.
    *whole, last = _split_where_ids_are_missing(record)
    for number, part in enumerate(whole, number + 1):  # noqa: B020
        yield source.checked(read_record(part), f"article {number}")
    codes = {_code_and_value(line.text)[0] for line in last}
    if "AN" in codes:
        yield source.checked(read_record(last), f"article {number + 1}")
    elif codes & {"HD", "SE", "WC"} or _word_count_index(last) is not None:
        yield source.failure(CUT_SHORT, f"article {number + 1}")


def _split_where_ids_are_missing(record: list[Line]) -> list[list[Line]]:
    """Under codes, an article also ends at "AN" and its value, however odd that value is."""
    parts: list[list[Line]] = [[]]
    closed = False
    for line in record:
        code = _code_and_value(line.text)[0]
        if closed and code in ("SE", "HD", "CLM", "WC"):
            parts.append([])
            closed = False
        closed |= code == "AN"
        parts[-1].append(line)
    return parts


def read_record(lines: list[Line]) -> Article:
    """One article, up to and including the line with its id."""
    codes = {_code_and_value(line.text)[0] for line in lines}
    is_indexed = len(codes & {"HD", "WC", "PD", "SN", "LP", "AN"}) > 1
    return indexed_article(_coded_fields(lines)) if is_indexed else _plain_article(lines)


def indexed_article(fields: dict[str, list[Line]]) -> Article:
    values = {code: " ".join(line.text for line in lines) for code, lines in fields.items()}
    details = {kind: values[code] for code, kind in _KINDS.items() if code in values}
    details["id"] = document_id(values.get("AN", ""))
    return article_from(
        details, _paragraphs(fields.get("LP", [])) + _paragraphs(fields.get("TD", []))
    )


def document_id(text: str) -> str:
    return match[1] if (match := _ID.fullmatch(one_line(text))) else ""


def _code_and_value(text: str) -> tuple[str | None, str]:
    """A code stands alone, or before a tab. Firefox writes it between asterisks."""
    first, _, value = text.strip().partition("\t")
    if starred := re.match(r"\*([A-Z]{2,3})\*\s*(.*)", text.strip(), re.S):
        first, value = starred[1], starred[2]
    code = first.strip()
    return (code if code in _HEAD_CODES or code in _LATER_CODES else None), value


def _coded_fields(lines: list[Line]) -> dict[str, list[Line]]:
    fields: dict[str, list[Line]] = {}
    current = None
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


def _paragraphs(lines: list[Line]) -> list[str]:
    """Text saved from a browser is wrapped, with blank lines between its paragraphs."""
    texts = [line.text for line in lines if not line.blank]
    if any(len(text) > 135 for text in texts):
        return texts
    return [block.text for block in blocks(lines)]


def _word_count_index(lines: list[Line]) -> int | None:
    texts = [one_line(line.text[:100]) for line in lines]
    for i, text in enumerate(texts):
        following = next(filter(None, texts[i + 1 : i + 4]), "")
        is_count = _WORD_COUNT.fullmatch(text) or re.fullmatch(r"\d[\d,.]* \w+", text)
        if is_count and (date_of_line(following) or _WORD_COUNT.fullmatch(text)):
            return i
    return None


def read_plain_head(lines: list[Line]) -> dict[str, str]:
    """The details under the word count: date, time, outlet, and the language before the copyright."""
    count = _word_count_index(lines)
    if count is None:
        return {}
    texts = [text for line in lines[count + 1 :] if (text := one_line(line.text))]
    details = {}
    if texts and date_of_line(texts[0]):
        details["date"] = texts.pop(0)
    if texts and _TIME.fullmatch(texts[0]):
        del texts[0]
    if texts:
        details["outlet"] = texts[0]
    if (rights := next((i for i, t in enumerate(texts) if _is_rights(t)), 0)) > 1:
        details["language"] = texts[rights - 1]
    return details


def _is_rights(text: str) -> bool:
    return is_copyright(text) or bool(
        re.search(r"(?i)©|\(c\)|copyright|rights reserved", text[:200])
    )


def _plain_article(lines: list[Line]) -> Article:
    # The head can be one paragraph with soft breaks.
    count = next((i for i, x in enumerate(lines) if "\n" in x.text and _has_count(x)), None)
    if count is not None:
        parts = [lines[count]._replace(text=text) for text in lines[count].text.split("\n")]
        lines = [*lines[:count], *parts, *lines[count + 1 :]]
    details = {"id": document_id(lines[-1].text)}
    count = _word_count_index(lines)
    start = 0 if count is None else _body_start(lines, count)
    if count is not None:
        details |= _read_headline(lines[:count]) | read_plain_head(lines[count:start])
    body = _paragraphs(lines[start:-1])
    if body and len(body[-1]) < 100 and _is_publisher(body[-1].strip()):
        del body[-1]
    return article_from(details, body)


def _has_count(line: Line) -> bool:
    return any(_WORD_COUNT.fullmatch(text.strip()) for text in line.text.split("\n"))


def _is_publisher(text: str) -> bool:
    company = r"(?i)\b(?:inc|ltd|limited|llc|co|corp|plc|l\.?p|s\.a|b\.v|pty|gmbh|ag)\.$"
    return looks_like_a_headline(text) or bool(re.search(company, text))


def _body_start(lines: list[Line], count: int) -> int:
    """The head ends with the copyright, or else at the first line that reads like prose."""
    filled = [i for i in range(count + 1, len(lines) - 1) if not lines[i].blank][:14]
    for n, i in enumerate(filled):
        text = lines[i].text.strip()
        if n > 1 and _is_rights(text):
            end = i + 1
            while _is_wrapped_on(lines, end):
                end += 1
            return end
        if n > 2 and len(text.split()) > 5 and (len(text) > 60 or not looks_like_a_headline(text)):
            return i
    return filled[-1] + 1 if filled else count + 1


def _is_wrapped_on(lines: list[Line], i: int) -> bool:
    """The last line of a copyright notice that did not fit on one."""
    if i >= len(lines) - 1 or lines[i].blank or lines[i].is_paragraph:
        return False
    return len(lines[i - 1].text) > 55 and len(lines[i].text) < 80 and lines[i + 1].blank


def _read_headline(lines: list[Line]) -> dict[str, str]:
    """Section, title, author and credit, of which only the title is always there."""
    lines = [line for line in lines if not line.blank][-4:]
    if not lines:
        return {}
    title = _title_index(lines)
    details = {"title": lines[title].text.strip().strip("*")}
    if title and len(lines[title - 1].text) < 60:
        details["section"] = lines[title - 1].text
    if title + 1 < len(lines):
        details["author"] = lines[title + 1].text
    return details


def _title_index(lines: list[Line]) -> int:
    bold = [i for i, line in enumerate(lines) if line.bold or line.text.strip().startswith("*")]
    if bold:
        return bold[-1]
    byline = next(
        (i for i, x in enumerate(lines) if i and re.match(r"\s*(?:By|BY) ", x.text)), None
    )
    if byline:
        return byline - 1

    def headline_words(i: int) -> tuple[bool, int]:  # a name or a section is short and capitalised
        words = lines[i].text.split()
        is_credit = i > 1 or bool(re.match(r"\s*(?:Special to|Staff|From)\b", lines[i].text))
        return not is_credit, len(words) + sum(word.islower() for word in words)

    return max(range(len(lines)), key=headline_words)
