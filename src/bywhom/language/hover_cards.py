"""Hover cards that a scraper has pasted into the middle of a sentence.

"Sen. Ida Holm Ida Marie HolmDocks to close MORE said" is the name as it was shown, then the card's
full name, run into a few headlines that end in "MORE". The people in those headlines did not speak.
"""

import re

from bywhom.language.names import is_title

_CARD = re.compile(
    r"""\b(?P<shown>[^\W\d_a-z][\w'’-]{1,30})(?:\ [JS]r\.|\ I+)?
        (?P<given>(?:\ [^\sa-z]\S{0,30}|\ [a-z]{2,3}){1,6}?\ )
        (?P=shown)(?=[^\sa-z.,'’]|['‘][^s])
        (?P<headlines>[^\n]{0,700}?MORE)\b""",
    re.VERBOSE,
)


def hide_hover_cards(text: str) -> str:
    """Put spaces in their place, so that offsets stay as they are."""
    return _CARD.sub(_blanked, text) if "MORE" in text else text


def _blanked(card: re.Match[str]) -> str:
    text = card.string
    *_, before = ["", *text[max(0, card.start() - 40) : card.start()].split()]
    if before[:1].isupper() and not is_title(before):
        start, end = card.start(), card.start("given")
    else:  # "President Holm" is a surname alone, so the card's full name is the one to keep
        start, end = card.start("given"), card.start("headlines")
    return " " * (start - card.start()) + text[start:end].ljust(card.end() - start)
