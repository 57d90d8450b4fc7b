"""Nexis Uni and Lexis Advance: title, outlet, date, labels, "Body", text, "End of Document"."""

import re
from collections.abc import Iterable, Iterator

from bywhom.language.wordlists import word_groups
from bywhom.read import limits
from bywhom.read.cleaning import label_key, tidy_line
from bywhom.read.dates import date_of_line
from bywhom.read.items import Item
from bywhom.read.layouts.labels import article_from, labelled
from bywhom.read.layouts.lines import Line, Lines, is_copyright, looks_like_names
from bywhom.read.source import CUT_SHORT, Source

_START = re.compile(r"Bookmark_\d+")
_BODY = re.compile(r"Body(?:_\d+)?")
_COVER_COUNT = re.compile(r"Do[ck]ument\w* \((\d{1,6})\)")
_COVER = re.compile(
    r"(?:User Name|Date and Time|Job Number|Client/Matter|Search Terms|Search Type|Narrowed by)\b"
    r"|Content Type\b|.*\bContent Type:"
)
_AGGREGATOR = re.compile(r"Newstex\b[\w ]*|[\w ]+ Blogs")
_CAPTION = re.compile(
    r"(?:PHOTO|DRAWING|CHART|GRAPHIC|MAP|DIAGRAM)S?(?: \(.{1,40}\))?:"
    r"|.*\((?:PHOTOGRAPH|ILLUSTRATION)S? (?:BY|FROM|VIA) .*\)\W*$"
)
_HEAD = ("author", "section", "length", "dateline", "highlight", "head")


def recognises(texts: list[str]) -> bool:
    if any(_is("body", text) for text in texts):
        marks = ("Load-Date:", "Length:\xa0")
        return any(_is("end", text) or text.startswith(marks) for text in texts)
    return _is_cover(texts)


def has_bookmarks(lines: list[Line]) -> bool:
    """Word's bookmarks show the layout in an interface language whose headings are unknown."""
    names = {line.bookmark for line in lines}
    return "Body" in names and "Bookmark_1" in names


def read(source: Source, lines: Iterable[Line]) -> Iterator[Item]:
    number = listed = 0
    for record, is_complete in _records(lines):
        texts = [line.text.strip() for line in record if not line.blank]
        if _is_cover(texts):
            listed += next((int(m[1]) for m in map(_COVER_COUNT.fullmatch, texts) if m), 0)
            if not any(map(_is_in_article, record)):
                continue
            record[:] = record[_cover_end(record) :]
        if not texts:
            continue
        number += 1
        if record.too_long or not is_complete:
            reason = limits.TOO_LONG if record.too_long else CUT_SHORT
            yield source.failure(reason, f"article {number}")
        else:
            yield _article(source, record, f"article {number}")
    if not number:
        yield source.passed_over("a contents list, not an article")
    elif listed and listed != number:
        yield source.note(f"the cover lists {listed} articles, but there are {number}")


def _is(heading: str, text: str) -> bool:
    return len(text) < 60 and tidy_line(text) in word_groups("nexis-headings")[heading]


def _is_body(line: Line) -> bool:
    return bool(_BODY.fullmatch(line.bookmark)) or _is("body", line.text)


def _is_in_article(line: Line) -> bool:
    return _is_body(line) or _kind(line) in ("length", "load_date")


def _is_cover(texts: list[str]) -> bool:
    has_count = any(map(_COVER_COUNT.fullmatch, texts[:10]))
    return has_count and (any(map(_COVER.match, texts[:20])) or all(":" in t for t in texts[:2]))


def _records(lines: Iterable[Line]) -> Iterator[tuple[Lines, bool]]:
    """Each record, and whether it came to an end. A bookmark starts one, where there are any."""
    record = Lines()
    for line in lines:
        if _START.fullmatch(line.bookmark) and line.blank:
            start = _head_start(record)  # since 2024 the bookmark is under the title and date
            if any(map(_is_body, record)) or _is_cover([x.text for x in record if not x.blank]):
                record, ended = Lines(record[start:]), record
                del ended[start:]
                yield ended, True
        elif _is("end", (parts := line.text.rstrip().rpartition("\n"))[2]):
            record.add(line._replace(text=parts[0]))
            yield record, True
            record = Lines()
        else:
            record.add(line)
    if any(map(_is_body, record)):
        yield record, any(_kind(line) == "load_date" for line in record)
    elif len([line for line in record if not line.blank]) > 1:  # more than a page's footer
        yield record, False


def _head_start(lines: list[Line]) -> int:
    """Where the bold title is, if these lines end in a title, outlet and date; else their end."""
    last = [i for i in range(len(lines))[-12:] if not lines[i].blank][-6:]
    bold = [i for i in last if lines[i].bold]
    if not bold or bold[-1] == last[-1] or any(_is_in_article(x) for x in lines[bold[-1] :]):
        return len(lines)
    if not any(date_of_line(line.text) for line in lines[bold[-1] + 1 :]):
        return len(lines)
    return bold[-1] - (bold[-1] - 1 in bold and not _kind(lines[bold[-1] - 1]))


def _cover_end(record: list[Line]) -> int:
    """Where no title is bold, the cover's first entry still is that of the first article."""
    body = next(i for i, line in enumerate(record) if _is_in_article(line))
    rights = next((i for i in reversed(range(body)) if is_copyright(record[i].text)), body)
    if (start := _head_start(record[:rights])) < rights:
        return start
    texts = ["".join(line.text.split()) for line in record[:body]]
    last = max((i for i in range(body) if _COVER.match(record[i].text.strip())), default=0)
    entry = next((text[2:] for text in texts if text.startswith("1.")), "")
    for i in range(last + 1, body):
        if len(texts[i]) > 3 and (entry.startswith(texts[i]) or texts[i][:40] == entry[:40]):
            return i
    outlet = _outlet_index(record[:body], last + 1)
    return next((i for i in reversed(range(last + 1, outlet)) if texts[i]), outlet)


def _kind(line: Line) -> str | None:
    return field.kind if (field := labelled(line.text, "lexis")) else None


def _article(source: Source, record: list[Line], place: str) -> Item:
    body = next((i for i, line in enumerate(record) if _is_body(line)), None)
    if body is None:
        body = next((i for i, line in enumerate(record) if _starts_closing(line)), len(record))
        details = _read_head(record[:body])
        return source.checked(article_from(details, _unheaded_body(record[:body])), place)
    details = _read_head(record[:body])
    end = _body_end(record, body)
    for line in record[end:]:
        if field := labelled(line.text, "lexis"):
            details.setdefault(field.kind, field.value)
    return source.checked(article_from(details, _paragraphs(record[body + 1 : end])), place)


def _unheaded_body(lines: list[Line]) -> list[str]:
    """What follows the head of a record that has no "Body"."""
    head = [
        i for i, line in enumerate(lines[:30]) if _kind(line) in _HEAD or is_copyright(line.text)
    ]
    return _paragraphs(lines[head[-1] + 1 :]) if head else []


def _paragraphs(lines: list[Line]) -> list[str]:
    """Some papers end the body with captions and a list of headlines, under no heading."""
    parts = (part.strip() for line in lines for part in re.split(r"\n\s*\n", line.text))
    texts = [text for text in parts if text and text != "Link to Image"]
    if "Related Articles" in texts:
        links = len(texts) - texts[::-1].index("Related Articles")
        if all(len(text) < 250 for text in texts[links:]):
            del texts[links - 1 :]
    while texts and _CAPTION.match(texts[-1]):
        del texts[-1]
    return texts


def _starts_closing(line: Line) -> bool:
    if _is("closing", line.text):
        return True
    field = labelled(line.text, "lexis")
    return bool(field and field.kind == "load_date" and field.is_date)


def _body_end(record: list[Line], body: int) -> int:
    for i in range(body + 1, len(record)):
        # Where headings are bold, a plain paragraph that reads "Correction" is the writer's own.
        is_heading = record[i].bold or not record[body].bold or ":" in record[i].text
        if is_heading and _starts_closing(record[i]):
            later = (_kind(line) for line in record[i + 1 :] if _starts_closing(line))
            if _kind(record[i]) != "load_date" or "load_date" not in later:  # "Update: May 3, 2002"
                return i
    return len(record)


def _read_head(head: list[Line]) -> dict[str, str]:
    head = [line for line in head if not line.blank]
    # A blog's name is under that of the service which collected it.
    is_blog = len(head) > 3 and _AGGREGATOR.fullmatch(head[1].text.strip()) and not (
        date_of_line(head[2].text) or head[2].text.lstrip().startswith(("(", "["))
        or is_copyright(head[2].text)
    )  # fmt: skip
    aggregator = head.pop(1).text if is_blog else ""
    outlet = _outlet_index(head, 0)
    details = {
        "aggregator": aggregator,
        "title": " ".join(line.text for line in head[:outlet]),
        "outlet": " ".join(line.text for line in head[outlet : outlet + 1]),
    }
    if details["title"].strip() == "No Headline In Original":
        del details["title"]
    kind = None
    for line in head[outlet + 1 :]:
        if field := labelled(line.text, "lexis"):
            kind = field.kind
            details.setdefault(kind, field.value)
        elif kind == "author" and _is_more_byline(tidy_line(line.text), details["outlet"]):
            is_whole = " " in details[kind] and not re.search(r"(?:[,;]| and)$", details[kind])
            details[kind] += ("; " if is_whole else " ") + line.text.strip()
        elif kind is None and date_of_line(line.text):
            details.setdefault("date", line.text)
    return details


def _is_more_byline(text: str, outlet: str) -> bool:
    """Further names, and not a biography, an address, the paper's name or a picture's label."""
    is_paper = label_key(text).removeprefix("the") in label_key(outlet) or label_key(
        outlet
    ) in label_key(text)
    return looks_like_names(text) and not is_paper and not text.endswith(("Image", "Photo"))


def _outlet_index(head: list[Line], start: int) -> int:
    """The outlet is the last plain line above the date, the copyright and the labels."""
    above: list[int] = []
    for i, line in enumerate(head[start:], start):
        text = line.text.strip()
        if len(above) >= 2 and (date_of_line(text) or _kind(line) in _HEAD or is_copyright(text)):
            break
        if len(above) == 1 and (date_of_line(text) or is_copyright(text)):
            break  # there is no title
        is_aside = re.fullmatch(r"\(.*\)|\[.*\]|Correction Appended|https?://\S+", text)
        if text and not (is_aside and len(above) >= 2):
            above.append(i)
    if len(above) > 2 and head[above[0]].is_paragraph and head[above[0]].bold:
        return next((i for i in above if not head[i].bold), above[-1])
    return above[-1] if above else len(head)
