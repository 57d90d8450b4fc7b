"""ProQuest: a rule of underscores, the title, then fields. The body starts at "Full text:"."""

import re
from collections.abc import Iterable, Iterator

from bywhom.read import limits
from bywhom.read.dates import parse_date
from bywhom.read.items import Item
from bywhom.read.layouts.labels import Field, article_from, labelled
from bywhom.read.layouts.lines import Line, Lines, split
from bywhom.read.source import CUT_SHORT, Source
from bywhom.records import Article

_RULE = "_" * 60
_NUMBER = re.compile(r"Do[ck]ument\w? \d+ \w+ \d+")
_FOOTER = re.compile(r"Contact us at:|Database copyright|Terms and Conditions:|Bibliography$")
_CLOSING_LINE = re.compile(r"(CAPTION|CREDIT|Credit|Caption|Illustration)(?:\(S\))?:(.*)")
_NO_TEXT = ("not available.", "not available", "nicht verfügbar.", "non disponible.")
_OPENING = ("body", "abstract", "info")
_CITATION = ("outlet", "id", "url")


def recognises(texts: list[str]) -> bool:
    if _RULE not in texts:
        return False
    return any((field := _field(text)) and field.kind in (*_CITATION, "body") for text in texts)


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    for number, (record, is_last) in enumerate(_records(lines), 1):
        place = f"article {number}"
        texts = _texts(record)
        if record.too_long:
            yield source.failure(limits.TOO_LONG, place)
        elif is_last and not has_citation(texts):
            yield source.failure(CUT_SHORT, place)
        else:
            yield source.checked(article(texts), place)


def _records(lines: Iterable[Line]) -> Iterator[tuple[Lines, bool]]:
    """Each record, and whether it is the last thing in the file."""
    record, is_open = None, False
    for part in split(lines, lambda line: line.text.strip() == _RULE):
        texts = _texts(part)
        kinds = _kinds(texts)
        is_footer = any(map(_FOOTER.match, texts)) and kinds.isdisjoint(_OPENING + _CITATION)
        if record is not None and is_open and not is_footer and kinds.isdisjoint(_OPENING):
            for line in part:  # the rule was in the body
                record.add(line)
        elif any(texts) or part.too_long:
            if record is not None:
                yield record, False
            is_cover = record is None and kinds.isdisjoint(_OPENING + _CITATION)
            record = None if is_footer or is_cover else part
        is_open = kinds.isdisjoint(_CITATION)
    if record is not None:
        yield record, True


def _texts(lines: list[Line]) -> list[str]:
    return [text.strip() for line in lines for text in line.text.split("\n")]


def _field(text: str) -> Field | None:
    return labelled(text, "proquest")


def _kinds(texts: list[str]) -> set[str]:
    return {field.kind for field in map(_field, texts) if field}


def has_citation(texts: list[str]) -> bool:
    return not _kinds(texts).isdisjoint(_CITATION)


def article(texts: list[str], body_end: int | None = None) -> Article:
    fields = [_field(text) for text in texts]
    start = next((i for i, f in enumerate(fields) if f and f.kind == "body"), len(texts))
    end = body_end or _body_end(texts, fields, start)
    details: dict[str, str] = {}
    for field in filter(None, fields[end:] + fields[: start + 1]):
        details.setdefault(field.kind, field.value)
    body, credit = _without_credit([details.get("body", ""), *texts[start + 1 : end]])
    details["title"] = _title(texts[:start], details.get("labelled_title", ""))
    details["outlet"] = details.get("outlet", "").partition(";")[0]
    details["author"] = details.get("author") or credit or details.get("credit", "")
    details["date"] = _date(details.get("date", ""), details.get("info", "")) or ""
    return article_from(details, body)


def _date(written: str, citation: str) -> str | None:
    # Spaces get into dates, as in "Ju n 7, 2024".
    return parse_date(written.replace(" ", "")) or parse_date(citation.rpartition("]")[2])


def _body_end(texts: list[str], fields: list[Field | None], start: int) -> int:
    """Walk back from the outlet. Closing fields follow blank lines, and no label comes twice."""
    outlets = [i for i, f in enumerate(fields) if f and f.kind == "outlet" and i > start]
    end = outlets[-1] if outlets else len(texts)
    seen = {field.label for field in fields[end:] if field}
    is_spaced = end > 0 and not texts[end - 1]
    for i in reversed(range(start + 1, end)):
        if not texts[i]:
            continue
        field = fields[i]
        if not field or field.label in seen or field.label == "CREDIT":
            break
        if is_spaced and texts[i - 1]:
            break
        seen.add(field.label)
        end = i
    return end


def _without_credit(body: list[str]) -> tuple[list[str], str]:
    """The body without its closing captions, and the writer that its credit names."""
    body = [text.strip() for text in body if text.strip()]
    credit = ""
    while body and (match := _CLOSING_LINE.fullmatch(body[-1])):
        del body[-1]
        value = match[2].strip(" ;")
        is_a_quote = len(value.split()) > 15 or value.startswith(('"', "“"))
        if match[1].upper() == "CREDIT" and not is_a_quote:
            credit = value or credit
    return ([] if len(body) == 1 and body[0].lower() in _NO_TEXT else body), credit


def _title(head: list[str], labelled_title: str) -> str:
    first = next((text for text in head if text and not _NUMBER.fullmatch(text)), "")
    # A title can start like a field: "People: who is moving where".
    field = _field(first)
    if first.startswith("http") or (field and first[:15] != labelled_title[:15]):
        return labelled_title
    return first or labelled_title
