"""Where paragraphs begin and end, whether or not their lines are hard-wrapped."""

import re
from itertools import pairwise

from bywhom.records import Span

_LINE = re.compile(r"\S(?:[^\n\r\f\u2028\u2029]*\S)?")
_BREAK = re.compile(r"\r\n|[\n\r\u2028]")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")
_WRAP_WIDTHS = range(30, 135)
_FULL_LINE = range(50, 135)


def find_paragraphs(text: str) -> list[Span]:
    """A blank line always ends a paragraph. A single line end does, unless the line was wrapped."""
    lines = [Span(*match.span()) for match in _LINE.finditer(text)]
    adjacent = [(a, b) for a, b in pairwise(lines) if _is_one_break(text[a.end : b.start])]
    capitals = text.isupper()
    joined = {b for a, b in adjacent if _breaks_a_sentence(text, a, b, capitals)}
    if width := _wrap_width(lines, len(joined), len(adjacent)):
        joined.update(b for a, b in adjacent if _is_full(text, a, b, width))
    paragraphs: list[Span] = []
    for line in lines:
        if line in joined:
            paragraphs[-1] = Span(paragraphs[-1].start, line.end)
        else:
            paragraphs.append(line)
    return paragraphs


def _is_one_break(gap: str) -> bool:
    return len(_BREAK.findall(gap)) == 1


def _breaks_a_sentence(text: str, line: Span, following: Span, capitals: bool) -> bool:
    ending = text[max(line.start, line.end - 5) : line.end]
    # A wire in capitals has no small letter to show that a line runs on, so its length must.
    runs_on = line.end - line.start in _FULL_LINE if capitals else text[following.start].islower()
    return runs_on and not _SENTENCE_END.search(ending)


def _wrap_width(lines: list[Span], broken: int, adjacent: int) -> int | None:
    if not broken or broken < adjacent / 4:
        return None
    lengths = sorted(line.end - line.start for line in lines)
    width = lengths[len(lengths) * 9 // 10]
    return width if width in _WRAP_WIDTHS else None


def _is_full(text: str, line: Span, following: Span, width: int) -> bool:
    """The next word would hardly have fitted on this line."""
    next_word = following.of(text).split(maxsplit=1)[0]
    return line.end - line.start + 1 + len(next_word) > 0.9 * width
