"""ProQuest: a rule of underscores, the title, then fields. The body starts at "Full text:"."""

import re
from collections.abc import Iterable, Iterator

from bywhom.read import limits
from bywhom.read.dates import parse_date
from bywhom.read.items import Item
from bywhom.read.layouts.labels import Field, article_from, labelled
from bywhom.read.layouts.lines import Line, split
from bywhom.read.source import CUT_SHORT, Source
from bywhom.records import Article

_RULE = "_" * 60
_NUMBER = re.compile(r"Do[ck]ument\w? \d+ \w+ \d+")
_FOOTER = re.compile(r"Contact us at:|Database copyright|Terms and Conditions:|Bibliography$")
_CLOSING_LINE = re.compile(r"(CAPTION|CREDIT|Credit|Caption|Illustration)(?:\(S\))?:(.*)")
_NO_TEXT = ("not available.", "not available", "nicht verfügbar.", "non disponible.")
_CITATION = ("outlet", "id", "url")


def recognises(texts: list[str]) -> bool:
    if _RULE not in texts:
        return False
    return any((field := _field(text)) and field.kind in (*_CITATION, "body") for text in texts)


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    number = 0
    held: list[str] = []  # a record that a rule in its own body may have cut in two
    for record in split(lines, lambda line: line.text.strip() == _RULE):
        texts = [text.strip() for line in record for text in line.text.split("\n")]
        if held and not _starts_a_record(texts):
            texts, held = held + texts, []
        if held or record.too_long:
            number += 1
            if held:
                yield source.checked(_article(held), f"article {number}")
                number += record.too_long
            if record.too_long:
                yield source.failure(limits.TOO_LONG, f"article {number}")
                texts = []
            held = []
        kinds = {field.kind for text in texts if (field := _field(text))}
        if kinds.intersection(_CITATION):
            number += 1
            yield source.checked(_article(texts), f"article {number}")
        elif kinds & {"body", "abstract", "info"}:
            held = texts
    if held:
        yield source.failure(CUT_SHORT, f"article {number + 1}")


def _field(text: str) -> Field | None:
    return labelled(text, "proquest")


def _starts_a_record(texts: list[str]) -> bool:
    kinds = {field.kind for text in texts if (field := _field(text))}
    return bool(kinds & {"body", "abstract", "info"}) or any(map(_FOOTER.match, texts))


def _article(texts: list[str]) -> Article:
    fields = [_field(text) for text in texts]
    start = next((i for i, f in enumerate(fields) if f and f.kind == "body"), len(texts))
    end = _body_end(texts, fields, start)
    details: dict[str, str] = {}
    for field in filter(None, fields[end:] + fields[1:start]):
        details.setdefault(field.kind, field.value)
    body, credit = (
        _without_credit([texts[start].partition(":")[2], *texts[start + 1 : end]])
        if start < end
        else ([], "")
    )
    details["title"] = _title(texts[:start], details.get("labelled_title", ""))
    details["outlet"] = details.get("outlet", "").partition(";")[0]
    details["author"] = details.get("author") or credit
    # Spaces get into dates: "Ju n 7, 2024".
    written = re.sub(r"(?<=\w) (?=[^\W\d])|(?<=\d) (?=\d)", "", details.get("date", ""))
    cited = details.get("info", "").rpartition("]")[2]
    details["date"] = (
        parse_date(details.get("date", "")) or parse_date(written) or parse_date(cited) or ""
    )
    return article_from(details, body)


def _body_end(texts: list[str], fields: list[Field | None], start: int) -> int:
    """The closing fields each follow a blank line, and no label comes twice among them."""
    end = next(
        (i for i in reversed(range(len(texts))) if (f := fields[i]) and f.kind == "outlet"),
        len(texts),
    )
    if end <= start:
        end = len(texts)
    seen = {field.label for field in fields[end:] if field}
    is_spaced = end > 0 and not texts[end - 1]
    for i in reversed(range(start + 1, end)):
        field = fields[i]
        if not texts[i]:
            continue
        if not field or field.label in seen or field.label.isupper() and field.label != "URL":
            break
        if is_spaced and texts[i - 1] and not fields[i - 1]:
            break
        if texts[i - 1] and i - 1 == start:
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
