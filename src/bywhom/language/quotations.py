"""Pairing quotation marks, in text where they are often mixed, missing or used for other things.

Each paragraph is paired by itself, so one missing mark cannot turn the rest of an article inside
out. This finds everything between marks. Whether it is speech, or a title, is decided later.
"""

from dataclasses import dataclass
from typing import NamedTuple

from bywhom.language.marks import Mark, find_marks
from bywhom.language.parse import Parse, once_per_parse
from bywhom.records import Span

_MOST_DEPTH = 4
_MOST_UNMARKED_PARAGRAPHS = 4
_TAG_VERBS = frozenset(("said", "says", "added", "told", "asked", "wrote", "explained"))
_TAG_TOKENS = 6


@dataclass(frozen=True, slots=True)
class Quotation:
    """A quotation, or the part of a long one that lies in one paragraph."""

    tokens: range  # with its marks
    inner: range  # without them; never empty
    depth: int = 0  # how many other quotations it is inside
    continues: bool = False  # it carries on one that the paragraph before left open


class _Pair(NamedTuple):
    opening: Span  # empty where the mark is missing
    closing: Span


@once_per_parse
def find_quotations(parse: Parse) -> list[Quotation]:
    """In order of their starts. Two quotations are either apart, or one is inside the other."""
    spans = [parse.span(paragraph) for paragraph in parse.paragraphs]
    marks = [find_marks(parse.text, span) for span in spans]
    quotations: list[Quotation] = []
    carried: Mark | None = None
    for index, span in enumerate(spans):
        own = marks[index]
        if carried and not _reopens(own, span, carried):
            own = [Mark(Span(span.start, span.start), carried.double, "open"), *own]
        reopened = index + 1 < len(spans) and _first_mark(marks[index + 1], spans[index + 1])
        pairs, unclosed = _pair(parse, own, reopened or None)
        continues, carried = carried is not None, None
        for mark in unclosed:
            ahead = marks[index + 1 : index + 1 + _MOST_UNMARKED_PARAGRAPHS]
            runs_on = (reopened and reopened.double == mark.double) or _closes_later(mark, ahead)
            if end := _missing_end(parse, mark, span, pairs, bool(runs_on)):
                pairs.append(_Pair(mark.span, Span(end, end)))
                carried = carried or (mark if runs_on and end == span.end else None)
        quotations += _nest(parse, pairs, span.start if continues else None)
    return quotations


def quote_depths(parse: Parse, quotations: list[Quotation]) -> list[int]:
    """For each token, how many quotations it is in. Marks count as inside."""
    depths = [0] * len(parse)
    for quotation in quotations:
        for token in quotation.tokens:
            depths[token] += 1
    return depths


def _first_mark(marks: list[Mark], paragraph: Span) -> Mark | None:
    """The opening mark that the paragraph begins with, if it does."""
    starts = marks and marks[0].span.start == paragraph.start and marks[0].role == "open"
    return marks[0] if starts else None


def _reopens(marks: list[Mark], paragraph: Span, carried: Mark) -> bool:
    first = _first_mark(marks, paragraph)
    return first is not None and first.double == carried.double


def _closes_later(mark: Mark, paragraphs: list[list[Mark]]) -> bool:
    """Some outlets mark only the two ends of a quotation that has several paragraphs."""
    later = (m for marks in paragraphs for m in marks if m.double and m.role != "weak")
    return mark.double and next(later, mark).role == "close"


def _pair(parse: Parse, marks: list[Mark], reopened: Mark | None) -> tuple[list[_Pair], list[Mark]]:
    """The pairs, and the opening marks that are left over, outermost first."""
    pairs: list[_Pair] = []
    stack: list[Mark] = []
    for mark, following in zip(marks, _next_firm_roles(marks), strict=True):
        partners = [i for i, other in enumerate(stack) if other.double == mark.double]
        if mark.role == "open" or (mark.role == "either" and not partners):
            stack = [*stack[-_MOST_DEPTH:], mark]
        elif partners:
            opening = stack[partners[-1]]
            if mark.role != "weak" or _weak_closes(parse, opening, mark, following, reopened):
                pairs.append(_Pair(opening.span, mark.span))
                del stack[partners[-1] :]
        elif mark.double and mark.role == "close" and (start := _missing_start(parse, mark, pairs)):
            pairs.append(_Pair(start, mark.span))
    return pairs, stack


def _next_firm_roles(marks: list[Mark]) -> list[str | None]:
    """For each mark, the role of the next one of its kind that is not weak."""
    roles: list[str | None] = []
    upcoming: dict[bool, str] = {}
    for mark in reversed(marks):
        roles.append(upcoming.get(mark.double))
        if mark.role != "weak":
            upcoming[mark.double] = mark.role
    return roles[::-1]


def _weak_closes(
    parse: Parse, opening: Mark, mark: Mark, following: str | None, reopened: Mark | None
) -> bool:
    if following == "close":
        return False
    if following or not reopened or reopened.double != mark.double:
        return True
    # 'The plots' owners are angry.  [new paragraph]  'They were never asked.'
    inner = parse.tokens(Span(opening.span.end, mark.span.start))
    sentence_like = len(inner) > 1 and parse.text[opening.span.end].isupper()
    return not (sentence_like and parse.words[inner[-1]].islower())


def _missing_start(parse: Parse, closing: Mark, pairs: list[_Pair]) -> Span | None:
    """We did all we could," she said."""
    at = closing.span.start
    if parse.text[at - 1] not in ",.?!" or not (last := parse.tokens(Span(at - 1, at))):
        return None
    start = parse.starts[parse.sentences[parse.sentence_of[last.start]].start]
    return None if pairs and pairs[-1].closing.end > start else Span(start, start)


def _missing_end(
    parse: Parse, opening: Mark, paragraph: Span, pairs: list[_Pair], runs_on: bool
) -> int | None:
    """Where a quotation without a closing mark ends, or None if it is no quotation."""
    rest = parse.tokens(Span(opening.span.end, paragraph.end))
    if not rest:
        return None
    sentence_like = parse.text[opening.span.end].isupper()
    if not (opening.double or (sentence_like and (runs_on or opening.span[0] == paragraph.start))):
        return None
    later = [pair.opening.start for pair in pairs if pair.opening.start >= opening.span.end]
    unquoted = parse.tokens(Span(opening.span.end, min(later, default=paragraph.end)))
    if comma := next((token for token in unquoted if _starts_tag(parse, token, rest.stop)), None):
        return parse.ends[comma]
    if runs_on or (sentence_like and not later):
        return paragraph.end
    return parse.ends[parse.sentences[parse.sentence_of[rest.start]].stop - 1]


def _starts_tag(parse: Parse, comma: int, stop: int) -> bool:
    """The ", said Ida Holm." or ", she said." after a quotation that was never closed."""
    if parse.words[comma] != ",":
        return False
    for verb in range(comma + 1, min(comma + _TAG_TOKENS, stop - 1)):
        if parse.words[verb] in _TAG_VERBS:
            if verb == comma + 1:
                return parse.pos[verb + 1] in ("PROPN", "NOUN", "DET", "ADJ")
            return parse.words[verb + 1] == "."
        if parse.pos[verb] not in ("PROPN", "NOUN", "DET") and parse.lower[verb] not in (
            "he",
            "she",
        ):
            break
    return False


def _nest(parse: Parse, pairs: list[_Pair], continued_at: int | None) -> list[Quotation]:
    """Turn one paragraph's pairs into tokens, leaving out any that cross an earlier one."""
    quotations: list[Quotation] = []
    around: list[range] = []
    for opening, closing in sorted(pairs, key=lambda pair: (pair.opening.start, -pair.closing.end)):
        tokens = parse.tokens(Span(opening.start, closing.end))
        inner = parse.tokens(Span(opening.end, closing.start))
        while around and around[-1].stop <= tokens.start:
            around.pop()
        if inner and opening.end < closing.start and (not around or tokens.stop <= around[-1].stop):
            quotations.append(Quotation(tokens, inner, len(around), opening.start == continued_at))
            around.append(tokens)
    return quotations
