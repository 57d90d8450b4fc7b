"""Classic LexisNexis: "3 of 10 DOCUMENTS", outlet and date, labels in capitals, body, labels."""

import re
from collections.abc import Iterable, Iterator

from bywhom.read import limits
from bywhom.read.dates import date_of_line
from bywhom.read.items import Item
from bywhom.read.layouts.labels import Field, article_from, labelled
from bywhom.read.layouts.lexisnexis_front import read_front
from bywhom.read.layouts.lines import Line, Lines, blocks, is_copyright, split
from bywhom.read.source import CUT_SHORT, Source

_SEPARATOR = re.compile(
    r"(?:FOCUS\s+-\s+)?\d[\d,.]*\s+(?:of|OF|von|van|de|di|sur)\s+\d[\d,.]*\s+(?i:DO[CK]UMENT\w{0,2})"
    r"|(?:Do[ck]umento?|DO[CK]UMENTO?)\s+\d+\s+(?:von|van|de|di|sur|of)\s+\d[\d,.]*"
)
_ANY_LABEL = re.compile(r"[A-Z][A-Z-]+: ")
_REQUESTED = re.compile(r"(\d{1,6})-(\d{1,6})$")
_APOLOGY = re.compile(r"\s*We are sorry,? but there is an error in this document")
_ERROR_NOTICE = re.compile(r"(?is)(?:document.{0,80}error|error.{0,80}document).{0,100}display")
_HEAD = ("title", "author", "section", "length", "dateline", "highlight", "head", "body")
_MANY_PARAGRAPHS = ("graphic", "correction", "notes")
_LONGEST_CAPTION = 40  # paragraphs


def recognises(texts: list[str]) -> bool:
    kinds = {field.kind for text in texts if (field := _field(text))}
    if any(map(_SEPARATOR.fullmatch, texts)):
        return bool(kinds) or any(map(is_copyright, texts))
    # A file of one article may have no separator.
    return len(kinds & {"length", "load_date", "language", "publication_type"}) > 1


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    records = split(
        _with_notices_apart(lines), lambda line: _SEPARATOR.fullmatch(line.text.strip())
    )
    record = next(records)
    number = closed = 0
    requested = _requested(record)
    is_cover = not any(_kind(line) in ("length", "load_date") for line in record)
    for following in records:
        if not is_cover:
            number += 1
            closed += _is_closed(record)
            yield _article(source, record, number)
        record, is_cover = following, False
        requested += _requested(record)
    if (0 < closed == number or requested > number + 1) and not _is_closed(record):
        yield source.failure(_fault(record) or CUT_SHORT, f"article {number + 1}")
    else:
        yield _article(source, record, number + 1)
    if requested > number + 1:
        yield source.note(f"the cover asks for {requested} articles, but there are {number + 1}")


def _with_notices_apart(lines: Iterable[Line]) -> Iterator[Line]:
    """An error notice can come with no separator, and would be lost behind a copyright line."""
    before = ""
    for line in lines:
        if _APOLOGY.match(line.text) and not _SEPARATOR.fullmatch(before):
            yield Line("0 of 0 DOCUMENTS")
        before = line.text.strip() or before
        yield line


def _field(text: str) -> Field | None:
    field = labelled(text, "lexis")
    return field if field and (field.label.isupper() or field.kind == "cover") else None


def _kind(line: Line) -> str | None:
    return field.kind if (field := _field(line.text)) else None


def _requested(record: Lines) -> int:
    """How many articles the covers here ask for: "Download Request: Selected Items: 1-4"."""
    covers = (line.text.strip() for line in record if _kind(line) == "cover")
    ranges = (_REQUESTED.search(text) for text in covers if text.count("-") == 1)
    return sum(int(found[2]) - int(found[1]) + 1 for found in ranges if found)


def _is_closed(record: Lines) -> bool:
    kinds = {_kind(line) for line in record}
    last = [line for line in record if not line.blank][-4:]
    return bool(kinds & {"load_date", "language"}) or any(is_copyright(line.text) for line in last)


def _fault(record: Lines) -> str | None:
    if record.too_long:
        return limits.TOO_LONG
    text = " ".join(line.text for line in record)
    if len(text) < 1000 and _ERROR_NOTICE.search(text) and not any(map(_kind, record)):
        return "LexisNexis gave an error notice in place of the article; download it again"
    return None


def _article(source: Source, record: Lines, number: int) -> Item:
    place = f"article {number}"
    if fault := _fault(record):
        return source.failure(fault, place)
    paragraphs = _own_paragraphs(record)
    end = _closing_start(paragraphs)
    details, start = read_front(paragraphs[:end], lambda line: _kind(line) in _HEAD)
    start = _head_end(paragraphs, start, end)
    for paragraph in paragraphs[:start] + paragraphs[end:]:
        if field := _field(paragraph.text):
            details[field.kind] = field.value
    body = [details.get("body", ""), *(paragraph.text for paragraph in paragraphs[start:end])]
    return source.checked(article_from(details, body), place)


def _own_paragraphs(record: Lines) -> list[Line]:
    """Without the closing copyright, or the cover of the next file where files were joined."""
    covers = [i for i, line in enumerate(record) if _kind(line) == "cover"]
    paragraphs = blocks(record)
    if covers and any(map(_kind, record[: covers[0]])):
        paragraphs = blocks(record[: covers[0]])
    elif covers:  # this article's own cover, in a file with no separator
        last = (i for i, p in enumerate(paragraphs) if "Project ID:" in p.text)
        paragraphs = paragraphs[next(last, -1) + 1 :]
    paragraphs = [p for p in paragraphs if p.text.strip() != "Return to List"]
    for i in reversed(range(max(1, len(paragraphs) - 4), len(paragraphs))):
        if _kind(paragraphs[i]) or date_of_line(paragraphs[i].text):
            break
        if re.match(r"\s*(?:Copyright|©)\W{0,6}\d{4}", paragraphs[i].text):
            return paragraphs[:i]
    return paragraphs


def _closing_start(paragraphs: list[Line]) -> int:
    """Walk back from the end through the labels, since a body can have lines like labels too."""
    fields = [_field(paragraph.text) for paragraph in paragraphs]
    labels = [field and field.label for field in fields]
    # "UPDATE:" is the German load date, and also a way to start a paragraph.
    load_dates = [i for i, f in enumerate(fields) if f and f.kind == "load_date" and f.is_date]
    start = max(load_dates, default=len(fields))
    while (before := _field_before(paragraphs, fields, start)) is not None:
        field = fields[before]
        assert field
        if field.label in labels[start:] or field.kind in ("title", "highlight", "head", "body"):
            break
        if field.kind in _HEAD and field.label in labels[:before]:
            break
        if field.kind == "load_date" or _is_in_body(paragraphs, fields, before):
            break
        start = before
    return start


def _field_before(paragraphs: list[Line], fields: list[Field | None], end: int) -> int | None:
    """The nearest known field, if only its own paragraphs or unknown fields lie between."""
    for i in reversed(range(max(0, end - _LONGEST_CAPTION), end)):
        if field := fields[i]:
            between = paragraphs[i + 1 : end]
            are_labels = field.kind not in _HEAD and all(_ANY_LABEL.match(p.text) for p in between)
            return i if not between or are_labels or field.kind in _MANY_PARAGRAPHS else None
    return None


def _is_in_body(paragraphs: list[Line], fields: list[Field | None], index: int) -> bool:
    """A column of corrections starts with "CORRECTION:". The stated length gives it away."""
    if not (field := fields[index]) or field.kind not in _MANY_PARAGRAPHS:
        return False
    if index and _kind(paragraphs[index - 1]) not in (None, *_HEAD):  # the closing block has begun
        return False
    for i, earlier in enumerate(fields[:index]):
        if earlier and earlier.kind == "length" and (stated := re.match(r"\d{1,7}", earlier.value)):
            words = sum(len(p.text.split()) for p in paragraphs[i + 1 : index])
            return field.kind != "graphic" and words < int(stated[0]) / 2
    return False


def _length_in_head(paragraphs: list[Line], start: int, end: int) -> int | None:
    """Above "LENGTH:" all is head, even an unknown label or a byline's second paragraph."""
    for i in range(start, min(end, start + 8)):
        field = _field(paragraphs[i].text)
        if field and field.kind == "length" and re.fullmatch(r"\d+\s+\w+", field.value):
            above = sum(len(p.text) for p in paragraphs[start:i] if not _ANY_LABEL.match(p.text))
            return (
                i if above < min(200, sum(len(p.text) for p in paragraphs[i + 1 : end])) else None
            )
    return None


def _head_end(paragraphs: list[Line], start: int, end: int) -> int:
    # In the labelled layout "BODY:" settles it, however many paragraphs the highlight has.
    for i in range(start, min(end, start + 30)):
        field = _field(paragraphs[i].text)
        if field and field.kind == "body" and not field.value:
            return i + 1
    start = _length_in_head(paragraphs, start, end) or start
    seen = {field.label for p in paragraphs[:start] if (field := _field(p.text))}
    while start < end and (field := _field(paragraphs[start].text)):
        if field.kind not in _HEAD or field.label in seen or "body" in seen:
            break
        seen |= {field.label, field.kind}
        start += 1
    return start
