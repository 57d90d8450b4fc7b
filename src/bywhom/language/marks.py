"""Telling quotation marks from apostrophes and inch marks, and opening ones from closing ones."""

import re
from typing import Literal, NamedTuple

from bywhom.records import Span

# "weak" closes a quotation only if nothing better does: the plots' owners, a 24" pipe.
Role = Literal["open", "close", "either", "weak"]

_MARK = re.compile(r"""'''|''|``|‘‘|’’|["“”„«»'‘’`]""")
_OPENING_SHAPES = frozenset(("``", "‘‘", "“", "„", "«", "‘", "`"))
_CLOSING_SHAPES = frozenset(("’’", "”", "»", "’"))
_ELISION = re.compile(r"(?:\d\d(?:s|\b)|(?:em|til|till|tis|twas|cause|bout|n|s)\b)")
_BEFORE_OPENING = frozenset("([{—–―-/:`“‘")
_OTHER_MARKS = "\"'”’"


class Mark(NamedTuple):
    span: Span
    double: bool
    role: Role


def find_marks(text: str, paragraph: Span) -> list[Mark]:
    marks: list[Mark] = []
    for match in _MARK.finditer(text, *paragraph):
        start, end = match.span()
        before = text[max(paragraph.start, start - 3) : start].rjust(3)
        after = text[end : min(paragraph.end, end + 6)].ljust(2)
        if marks and marks[-1].span.end == start and marks[-1].role == "open":
            before = "   "  # "'Never' is a long time"
        if match[0] == "'''":
            marks += _three_strokes(start, opens=before[-1].isspace())
        elif len(match[0]) == 2 or match[0] in '"“”„«»':
            marks.append(Mark(Span(start, end), True, _double_role(match[0], before, after)))
        elif role := _single_role(match[0], before, after):
            marks.append(Mark(Span(start, end), False, role))
    return marks


def _three_strokes(start: int, opens: bool) -> list[Mark]:
    """Where '' stands for a double mark, the single one beside it is the inner one."""
    role: Role = "open" if opens else "close"
    cut = start + (2 if opens else 1)
    return [Mark(Span(start, cut), opens, role), Mark(Span(cut, start + 3), not opens, role)]


def _double_role(shape: str, before: str, after: str) -> Role:
    # Position outranks shape, because word processors often curl a mark the wrong way.
    free_before, free_after = before[-1].isspace(), after[0].isspace()
    if before.isspace() or (free_before and after[0].isalnum()):
        return "open"
    if shape in ('"', "''") and before[-1].isdigit() and not after.isspace():
        return "weak"
    if free_after and not free_before and (before[-1] != ":" or shape not in _OPENING_SHAPES):
        return "close"
    if shape in _OPENING_SHAPES:
        return "open"
    if shape in _CLOSING_SHAPES:
        return "close"
    if free_before and not free_after and after[0] not in ",;:)":
        return "open"
    return "close" if before[-1].isalnum() and not after[0].isalnum() else "either"


def _single_role(shape: str, before: str, after: str) -> Role | None:
    """None for an apostrophe."""
    if before[-1].isspace() or before[-1] in _BEFORE_OPENING:
        if after[0].isspace():
            return "weak"
        return None if _ELISION.match(after) else "open"
    if after[0].isalnum():
        return "open" if shape == "‘" and before[-1] == "," else None
    could_be_apostrophe = before[-1] in "sSz" or before[-1].isdigit() or before.endswith("in")
    ends_clause = after.isspace() or after[0] in ",.;:?!" + _OTHER_MARKS
    return "weak" if could_be_apostrophe and not ends_clause else "close"
