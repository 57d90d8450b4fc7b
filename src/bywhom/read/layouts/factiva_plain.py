"""Factiva's plain layout, where nothing is labelled and the word count is the anchor."""

import re
from itertools import pairwise

from bywhom.read.cleaning import tidy_line, unwrapped
from bywhom.read.dates import date_of_line
from bywhom.read.layouts.labels import article_from
from bywhom.read.layouts.lines import Line, blocks, is_copyright, looks_like_a_headline
from bywhom.records import Article

WORD_COUNT = re.compile(
    r"\d[\d,. ]{0,8} ?(?:words?|Wörter|mots|palabras|parole|palavras|слов\w*|字|語)"
)
_SENTENCE_END = re.compile(r"""[.!?]["”’')]*$""")
_TIME = re.compile(r"\d\d?[:.]\d\d(?:\W.{0,12})?")


def paragraphs(lines: list[Line]) -> list[str]:
    """Text may be wrapped, with blank lines between paragraphs, or have a paragraph a line."""
    if _is_wire([text for line in lines if (text := line.text.strip())]):
        return _wire_paragraphs([line.text.rstrip() for line in lines])
    found = blocks(lines)
    if len(found) > 2 and all(line.is_paragraph or len(line.text) < 135 for line in lines):
        return [block.text for block in found]
    parts = ([b.text] if b.is_paragraph else unwrapped(b.text).split("\n") for b in found)
    return [text for part in parts for text in part]


def _is_wire(texts: list[str]) -> bool:
    """A wire story can come as it was sent, with each line of its sentences a paragraph."""
    broken = sum(
        len(text) in range(40, 85) and not _SENTENCE_END.search(text)
        and (following[0].islower() or (text + following).isupper())
        for text, following in pairwise(texts)
    )  # fmt: skip
    return broken > len(texts) / 5 and sum(len(text) > 85 for text in texts) <= len(texts) / 20


def _wire_paragraphs(texts: list[str]) -> list[str]:
    """One starts at an indent, or after a blank line, a heading in capitals or a short line."""
    found: list[list[str]] = []
    is_mixed = not "".join(texts).isupper()
    margin = min(len(text) - len(text.lstrip()) for text in texts if text)
    for before, text in pairwise(["", *texts]):
        is_heading = is_mixed and any(x.isupper() and x[-1].isalnum() for x in (before, text))
        starts = len(before) < 35 or text[margin : margin + 1].isspace()
        if starts or (is_heading and not text.lstrip()[:1].islower()):
            found.append([])
        found[-1].append(text)
    return [" ".join(lines) for lines in found if any(lines)]


def word_count_index(lines: list[Line]) -> int | None:
    texts = [tidy_line(line.text[:100]) for line in lines]
    for i, text in enumerate(texts):
        following = next(filter(None, texts[i + 1 : i + 4]), "")
        is_count = WORD_COUNT.fullmatch(text) or re.fullmatch(r"\d[\d,.]* \w+", text)
        if is_count and (date_of_line(following) or WORD_COUNT.fullmatch(text)):
            return i
    return None


def read_plain_head(lines: list[Line]) -> dict[str, str]:
    """What is under the word count: date, time, outlet and, before the copyright, language."""
    count = word_count_index(lines)
    if count is None:
        return {}
    texts = [text for line in lines[count + 1 :] if (text := tidy_line(line.text))]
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


def plain_article(lines: list[Line], document_id: str) -> Article:
    """From the lines of one article, of which the last has its id."""
    # The head can be one paragraph with soft breaks.
    count = next((i for i, x in enumerate(lines) if "\n" in x.text and _has_count(x)), None)
    if count is not None:
        parts = [lines[count]._replace(text=text) for text in lines[count].text.split("\n")]
        lines = [*lines[:count], *parts, *lines[count + 1 :]]
    details = {"id": document_id}
    count = word_count_index(lines)
    start = 0 if count is None else _body_start(lines, count)
    if count is not None:
        details |= _read_headline(lines[:count]) | read_plain_head(lines[count:start])
    body = paragraphs([x for x in lines[start:-1] if not re.match(r"Released: \d{4}-", x.text)])
    if len(body) > 1 and len(body[-1]) < 100 and _is_publisher(body[-1].strip()):
        del body[-1]
    return article_from(details, body)


def _has_count(line: Line) -> bool:
    return any(WORD_COUNT.fullmatch(text.strip()) for text in line.text.split("\n"))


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
