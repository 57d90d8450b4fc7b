"""Hover cards that a scraper has pasted into the middle of a sentence.

"Sen. Ida Holm Ida Marie HolmDocks to close MORE said" is the name as it was shown, then the card's
full name, run into a few headlines that end in "MORE". The people in those headlines did not speak.
"""

import re
from collections.abc import Iterator

from bywhom.records import Span

_NAME_WORD = r"[^\W\d_a-z][\w'’-]{1,30}"
_END = re.compile(r"MORE(?<!READ MORE)\b")
_LONGEST = 950
_CARDS = tuple(
    re.compile(pattern + r"(?P<headlines>[^\n]{0,700}?(?<!READ\ )MORE)\b", re.VERBOSE)
    for pattern in (
        # The surname comes again, run into the first headline.
        rf"""\b(?P<shown>{_NAME_WORD})(?:\ [JS]r\.|\ I+)?
            (?P<given>(?:\ [^\sa-z]\S{{0,30}}|\ [a-z]{{2,3}}){{1,6}}?\ )
            (?P=shown)(?=[^\sa-z.,'’]|['‘][^s])""",
        # The given name comes again, straight after the surname.
        rf"""\b(?P<first>{_NAME_WORD})(?:\ {_NAME_WORD})?\ (?P<shown>{_NAME_WORD}?)
            (?P<given>\ ?(?P=first)\ )(?=[^\sa-z])""",
    )
)


def find_hover_cards(text: str) -> Iterator[Span]:
    """All of each card but one form of the name."""
    end = 0
    for mark in _END.finditer(text):
        # The patterns are slow, so they see only the stretch that a card can fill.
        earliest = max(end, mark.start() - _LONGEST)
        start = max(earliest, text.rfind("\n", earliest, mark.start()))
        if card := next(filter(None, (c.search(text, start, mark.end()) for c in _CARDS)), None):
            name = _name(card)
            around = Span(card.start(), name.start), Span(name.end, card.end())
            yield from (span for span in around if span.start < span.end)
        end = mark.end()


def _name(card: re.Match[str]) -> Span:
    from bywhom.language.names import is_particle, is_title  # most queries meet no card

    text, shown = card.string, card.start("shown")
    before = text[max(0, shown - 40) : shown].split()
    while before and before[-1].islower() and is_particle(before[-1]):
        before.pop()
    given = re.sub(r"^(?:[a-z]+-|\W+)", "", "".join(before[-1:]))  # "pro-Ida", or in quotes
    if "first" in card.re.groupindex or (given[:1].isupper() and not is_title(given)):
        return Span(card.start(), card.start("given"))
    # "President Holm" is a surname alone, so the card's full name is the one to keep.
    return Span(card.start("given"), card.start("headlines"))
