"""The part of a classic LexisNexis article that has no labels: outlet, date and title."""

import re
from collections.abc import Callable

from bywhom.read.dates import date_of_line
from bywhom.read.layouts.lines import Line, is_copyright, looks_like_a_headline
from bywhom.wording import one_line

_RIGHTS = re.compile(r"(?i)rights? reserved|rechte vorbehalten|droits réservés|rechten voorbeh")
_NOTICE = re.compile(r"(?i)https?://|www\.|^\(.*\)$|^delivered by|may not be|not be construed")
_EDITION = re.compile(
    r"(?i)(?:\S+ +){0,5}(?:edition|ausgabe|édition|editie)(?: \d+)?;?|correction appended"
    r"|\d\d?:\d\d(?: .{0,30})?|late edition - \w+"
)
_PAGE_WIDTH = 80
_MOST_PARAGRAPHS = 12


def read_front(
    paragraphs: list[Line], is_labelled: Callable[[Line], bool]
) -> tuple[dict[str, str], int]:
    """The details found, and the index of the first paragraph after them."""
    front = paragraphs[:_MOST_PARAGRAPHS]
    first_label = next((i for i, p in enumerate(front) if is_labelled(p)), None)
    front = front[:first_label]
    dated = next((i for i, p in enumerate(front) if _date_line(p)), None)
    details: dict[str, str] = {}
    if dated is None:
        position = _masthead_end(front, first_label is not None)
        above = _without_copyright(front[:position])
    else:
        before, details["date"] = _date_line(front[dated]) or ("", "")
        above = _without_copyright([*front[:dated], front[dated]._replace(text=before)])
        position = dated + 1
    has_centring = any(map(_is_centred, front[:position]))
    while position < len(front) and _is_edition(front[position], has_centring):
        position += 1
    if above:
        details["outlet"] = _outlet(above[0])
    title = [p.text for p in above[1:] if not (_is_centred(p) or _NOTICE.search(p.text.strip()))]
    below = [p.text for p in front[position:]]
    if first_label is not None and below and sum(map(len, below)) < 600 and len(below) <= 3:
        title, position = below, first_label
    elif below and not title and looks_like_a_headline(below[0]):
        title, position = below[:1], position + 1
    return details | {"title": " ".join(title)}, position


def _date_line(paragraph: Line) -> tuple[str, str] | None:
    """What stands above the date in its paragraph, and the date."""
    lines = paragraph.text.split("\n")
    for i, line in enumerate(lines[:4]):
        if len(line.strip()) < 100 and (i == 0 or _is_centred(paragraph)) and date_of_line(line):
            return "\n".join(lines[:i]), line
    return None


def _masthead_end(front: list[Line], has_labels: bool) -> int:
    """With no date to go by, the outlet is what is centred, or else what comes first."""
    centred = next((i for i, p in enumerate(front) if not _is_centred(p)), len(front))
    return centred or int(has_labels and len(front) > 1)


def _without_copyright(paragraphs: list[Line]) -> list[Line]:
    kept = []
    for paragraph in paragraphs:
        lines = paragraph.text.split("\n")
        if is_copyright(lines[0]) or _RIGHTS.search(paragraph.text):
            # The outlet can follow the copyright with no blank line between them.
            last = max((i for i, line in enumerate(lines) if _RIGHTS.search(line)), default=None)
            is_alone = not any(not p.blank for p in paragraphs if p is not paragraph)
            lines = lines[last + 1 :] if last is not None else lines[1:][-1:] if is_alone else []
        if "".join(lines).strip():
            kept.append(paragraph._replace(text="\n".join(lines)))
    return kept


def _outlet(paragraph: Line) -> str:
    first, *rest = paragraph.text.split("\n")
    return " ".join([first, *rest[:1]]) if len(first.strip()) > 65 else first


def _is_edition(paragraph: Line, has_centring: bool) -> bool:
    if has_centring:
        return _is_centred(paragraph) and not paragraph.bold
    text = one_line(paragraph.text)
    is_date = len(text.split()) <= 4 and date_of_line(text)  # some articles give it twice
    return bool(is_date or _EDITION.fullmatch(text))


def _is_centred(paragraph: Line) -> bool:
    def is_padded(line: str) -> bool:
        indent = len(line) - len(line.lstrip())
        return indent >= 8 or (indent > 0 and abs(indent + len(line.rstrip()) - _PAGE_WIDTH) <= 2)

    return paragraph.centred or all(map(is_padded, paragraph.text.split("\n")))
