"""Characters left as HTML entities (&quot;), or garbled by a wrong encoding (â€œ)."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

_NEXT_BYTE = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"  # of UTF-8, as Windows-1252 shows it
_GARBLED = re.compile(
    rf"&(?:amp;)*#?\w{{2,10}};|â€(?:{_NEXT_BYTE}|\")?|[âï]{_NEXT_BYTE}{{2}}"
    rf"|ð{_NEXT_BYTE}{{3}}|[ÂÃÄÅ]{_NEXT_BYTE}|‚Ä[^\x00-\x7f]|[√¬][^\x00-\x7f]|[ﬀ-ﬆ]"
)
_FIRST_CHARACTERS = "&âïðÂÃÄÅ√¬ﬀﬁﬂﬃﬄﬅﬆ"
# The last byte of ” is often dropped, and that of a dash straightened as if it were a mark.
_DAMAGED_FURTHER = {"â€": "”", 'â€"': "—"}


@dataclass
class Aligned:
    """A repaired text that is as long as the original, and where spaces were put to make it so."""

    text: str
    spaces_before: dict[int, int] = field(default_factory=dict)  # by the start of an opening mark
    spaces_after: dict[int, int] = field(default_factory=dict)  # by the end of a word or mark


def repaired(text: str) -> str:
    return _GARBLED.sub(lambda match: _repair(match[0]), text) if _may_be_garbled(text) else text


def _may_be_garbled(text: str) -> bool:
    return any(map(text.__contains__, _FIRST_CHARACTERS))  # quicker than the pattern


@lru_cache(maxsize=1024)
def _repair(garbled: str) -> str:
    import ftfy

    if garbled in _DAMAGED_FURTHER:
        return _DAMAGED_FURTHER[garbled]
    return ftfy.fix_text(garbled, unescape_html=True, uncurl_quotes=False, normalization=None)


def repaired_in_place(text: str) -> Aligned:
    """Spaces go before an opening mark, and else after the word: "O&#39;Dea," is "O'Dea    ,"."""
    aligned = Aligned(text)
    pieces: list[str] = []
    at, last = 0, " "
    for match in _GARBLED.finditer(text) if _may_be_garbled(text) else ():
        start, end = match.span()
        if start < at or not 0 < len(fixed := _repair(match[0])) < end - start:
            continue
        before = text[start - 1] if start > at else last
        opens = fixed in "\"'“‘" and (before.isspace() or before in '([—"“')
        if not opens and (fixed.isalpha() or fixed in "'’&"):
            while rest := _letter_at(text, end):
                fixed, end = fixed + repaired(rest), end + len(rest)
        spaces = end - start - len(fixed)
        if opens:
            aligned.spaces_before[start + spaces] = spaces
        else:
            aligned.spaces_after[start + len(fixed)] = spaces
        pieces += [text[at:start], fixed.rjust(end - start) if opens else fixed.ljust(end - start)]
        at, last = end, fixed[-1]
    aligned.text = "".join(pieces) + text[at:]
    return aligned


def _letter_at(text: str, at: int) -> str:
    """The next letter, garbled or not."""
    written = match[0] if (match := _GARBLED.match(text, at)) else text[at : at + 1]
    letter = repaired(written)
    return written if letter.isalpha() and len(letter) <= len(written) else ""
